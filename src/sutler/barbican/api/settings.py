"""What goes into Barbican's config files, beyond what Sutler derives."""

from typing import Annotated, Literal

from pydantic import Field

from sutler.barbican.api.common import Line, LocalReference
from sutler.barbican.protocol.ini import LINE_PATTERN, OPTION_PATTERN, SECTION_PATTERN
from sutler.kube.markers import Rule
from sutler.kube.model import Model

Level = Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"]

_OPTION_NAMES = Rule(
    f"self.all(key, key.matches('{OPTION_PATTERN}'))", "a name holds only letters, digits and _ . -"
)
Options = Annotated[
    dict[str, Annotated[str, Field(max_length=4096, pattern=LINE_PATTERN)]],
    Field(max_length=128),
    _OPTION_NAMES,
]

_BUILT_IN_FILTERS = [
    *("cors", "request_id", "http_proxy_to_wsgi", "authtoken", "context", "microversion"),
    *("apiapp", "versionapp", "healthcheck"),
]
_NO_CREDENTIALS = (
    "[keystone_authtoken] password, [vault_plugin] approle_secret_id and [vault_plugin] root_token_id"
    " cannot be set here; use serviceUser.secretRef or a BarbicanSecretStore"
)


def _without_credentials(section: str, options: str) -> str:
    return (
        f"!({section}.lowerAscii() == 'keystone_authtoken' && 'password' in {options})"
        f" && !({section}.lowerAscii() == 'vault_plugin'"
        f" && ('approle_secret_id' in {options} || 'root_token_id' in {options}))"
    )


ExtraConfig = Annotated[
    dict[str, Options],
    Field(max_length=64),
    Rule(
        f"self.all(section, section.matches('{SECTION_PATTERN}'))",
        "a section's name holds only letters, digits and _ . : -",
    ),
    Rule(f"self.all(section, {_without_credentials('section', 'self[section]')})", _NO_CREDENTIALS),
]


class Logging(Model):
    """What the API logs."""

    format: Literal["text", "json"] = "text"
    """The format of each line."""
    level: Level = "INFO"
    """The least severe level that is logged."""
    debug: bool = False
    """Turns on oslo's debug mode, which includes SQL. It overrides `level`."""
    per_logger_levels: Annotated[dict[str, Level], Field(max_length=128), _OPTION_NAMES] = Field(
        default_factory=dict
    )
    """Levels for single Python loggers, such as `keystonemiddleware`."""


class PolicyOverrides(Model):
    """Rules that replace those of Barbican's built-in policy."""

    admission = (Rule("has(self.rules) || has(self.configMapRef)", "set rules, configMapRef or both"),)

    rules: Annotated[
        dict[str, Annotated[str, Field(min_length=1, max_length=4096)]],
        Field(max_length=512),
        Rule("!('' in self)", "a rule needs a name"),
    ] = Field(default_factory=dict)
    """Rules by name. They win over the ConfigMap's."""
    config_map_ref: LocalReference | None = None
    """A ConfigMap with rules under the key `policy.yaml`."""


class Middleware(Model):
    """A WSGI filter in front of the API. Its code must be in the image."""

    name: Annotated[
        str,
        Field(max_length=63, pattern=OPTION_PATTERN),
        Rule(f"!(self in {_BUILT_IN_FILTERS})", "this name belongs to one of Barbican's own filters"),
    ]
    """The filter's name in the pipeline."""
    filter_factory: Annotated[str, Field(max_length=255, pattern=r"^[A-Za-z0-9_.]+(:[A-Za-z0-9_.]+)?$")]
    """The factory, as module:callable."""
    position: Literal["before", "after"]
    """Whether it runs before or after all of Barbican's own filters, authentication among them."""
    config: Options = Field(default_factory=dict)
    """Options passed to the factory."""


class Plugin(Model):
    """A section of barbican.conf for a plugin."""

    admission = (
        Rule(
            f"!has(self.config) || {_without_credentials('self.configSection', 'self.config')}",
            _NO_CREDENTIALS,
        ),
    )

    name: Annotated[Line, Field(min_length=1)]
    """A name for people to know it by."""
    config_section: Annotated[str, Field(max_length=255, pattern=SECTION_PATTERN)]
    """The section."""
    config: Options = Field(default_factory=dict)
    """The section's options. Those that Sutler sets win over them."""
