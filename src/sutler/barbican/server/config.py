"""The files of /etc/barbican."""

from collections.abc import Mapping

from sutler.barbican.api.barbican import Barbican, BarbicanSpec
from sutler.barbican.api.settings import Logging
from sutler.barbican.protocol import ini
from sutler.barbican.protocol.options import Finding, catalogue
from sutler.barbican.protocol.releases import Release
from sutler.barbican.server.policy import render_policy
from sutler.barbican.stores.projection import Projection
from sutler.runtime.environment import DEFAULT_CLUSTER_DOMAIN

CONFIG_DIR = "/etc/barbican"
STORE_CA_DIR = "/etc/barbican-secret-store-ca"
MAIN_FILE = "barbican.conf"
PASTE_FILE = "barbican-api-paste.ini"
POLICY_FILE = "policy.yaml"
TIMEOUT_SECONDS = 10
"""For Keystone and the database. Without it, a server that hangs takes every worker with it."""

# Owned even while Sutler leaves them out, since the spec has a field for each.
_OWNED = {
    "DEFAULT": {"db_auto_create", "host_href"},
    "database": {"connection"},
    "keystone_authtoken": {
        *("auth_type", "auth_url", "www_authenticate_uri", "region_name", "memcached_servers"),
        *("username", "project_name", "user_domain_name", "project_domain_name"),
    },
    "secretstore": {"enable_multiple_secret_stores", "stores_lookup_suffix"},
    "vault_plugin": {
        *("vault_url", "use_ssl", "ssl_ca_crt_file", "approle_role_id", "kv_mountpoint", "namespace"),
    },
    "queue": {"enable"},
    "oslo_policy": {"policy_file"},
}

_CHATTY_LOGGERS = ("keystoneauth", "keystonemiddleware", "sqlalchemy", "stevedore", "urllib3")

_FILTERS = {
    "cors": "oslo_middleware.cors:filter_factory",
    "request_id": "oslo_middleware.request_id:RequestId.factory",
    "http_proxy_to_wsgi": "oslo_middleware:HTTPProxyToWSGI.factory",
    "authtoken": "keystonemiddleware.auth_token:filter_factory",
    "context": "barbican.api.middleware.context:ContextMiddleware.factory",
    "microversion": "barbican.api.middleware.microversion:MicroversionMiddleware.factory",
}
_FIRST_WITH_REQUEST_ID = Release(2026, 1)


def render(
    barbican: Barbican,
    release: Release,
    store: Projection,
    policy: Mapping[str, str],
    cluster_domain: str = DEFAULT_CLUSTER_DOMAIN,
    *,
    timeouts: bool = True,
) -> dict[str, str]:
    """`policy` is the rules from the ConfigMap, if there is one."""
    spec = barbican.spec
    rules = {**policy, **(spec.policy_overrides.rules if spec.policy_overrides else {})}
    sections = ini.merge(
        {"keystone_authtoken": {"http_connect_timeout": str(TIMEOUT_SECONDS)}} if timeouts else {},
        *({plugin.config_section: plugin.config} for plugin in spec.plugins),
        _derived(barbican, store, barbican.endpoint(cluster_domain)),
        {"oslo_policy": {"policy_file": f"{CONFIG_DIR}/{POLICY_FILE}"}} if rules else {},
        spec.extra_config,
    )
    files = {MAIN_FILE: ini.render_oslo(sections), PASTE_FILE: ini.render_paste(_paste(spec, release))}
    if rules:
        files[POLICY_FILE] = render_policy(rules)
    return files


def overridden(spec: BarbicanSpec) -> list[str]:
    """The options of Sutler's own that extraConfig replaces."""
    return sorted(
        f"[{section}] {option}"
        for section, options in ini.merge(spec.extra_config).items()
        for option in _OWNED.get(section, set()) & options.keys()
    )


def check_options(spec: BarbicanSpec) -> list[Finding] | None:
    """The unknown and deprecated options of extraConfig. None if the release has no catalogue."""
    known = catalogue(spec.open_stack_release)
    if not known:
        return None
    of_plugins = {ini.section_name(plugin.config_section) for plugin in spec.plugins}
    return known.check(spec.extra_config, exempt=of_plugins - known.current.keys())


def sets(spec: BarbicanSpec, section: str, option: str) -> bool:
    """Whether extraConfig or a plugin's section has the option."""
    given = ini.merge(*({plugin.config_section: plugin.config} for plugin in spec.plugins), spec.extra_config)
    return option in given.get(section, {})


def _derived(barbican: Barbican, store: Projection, endpoint: str) -> ini.Sections:
    spec, user = barbican.spec, barbican.spec.service_user
    sections: dict[str, Mapping[str, str | None]] = {
        "DEFAULT": {"db_auto_create": "false", "host_href": endpoint, **_logging(spec.logging)},
        # The real address holds the password, so it comes from the environment.
        "database": {
            "connection": "mysql+pymysql://placeholder",
            "max_retries": "-1",
            "connection_recycle_time": "600",
        },
        "keystone_authtoken": {
            "auth_type": "password",
            "auth_url": spec.keystone_endpoint,
            "www_authenticate_uri": spec.keystone_public_endpoint or spec.keystone_endpoint,
            "username": user.username,
            "project_name": user.project_name,
            "user_domain_name": user.user_domain_name,
            "project_domain_name": user.project_domain_name,
            "region_name": spec.region or None,
            "memcached_servers": ",".join(spec.cache.addresses),
        },
        "secretstore": {"enable_multiple_secret_stores": "true", "stores_lookup_suffix": store.name},
        f"secretstore:{store.name}": {"secret_store_plugin": "vault_plugin", "global_default": "True"},
        "vault_plugin": {
            **store.options,
            "vault_url": store.server.url,
            "use_ssl": "true",
            "ssl_ca_crt_file": f"{STORE_CA_DIR}/ca.crt" if store.server.ca else None,
            "approle_role_id": ini.literal(store.role.role_id),  # the plugin expands it once more
            "kv_mountpoint": store.mount,
            "namespace": store.server.namespace,
        },
        # No worker is deployed, so a queued order would stay pending for ever.
        "queue": {"enable": "false"},
    }
    return {
        section: {option: value for option, value in options.items() if value is not None}
        for section, options in sections.items()
    }


def _logging(logging: Logging) -> dict[str, str]:
    options = {}
    if logging.debug:
        options["debug"] = "true"
    if logging.format == "json":
        options["use_json"] = "true"
    root = "DEBUG" if logging.debug else logging.level
    if root != "INFO" or logging.per_logger_levels:
        # The option replaces oslo's own list of libraries to keep quiet.
        quiet = dict.fromkeys(_CHATTY_LOGGERS, "WARNING") if root in ("DEBUG", "INFO") else {}
        levels = {"root": root, **quiet, **logging.per_logger_levels}
        options["default_log_levels"] = ",".join(f"{name}={levels[name]}" for name in sorted(levels))
    return options


def _paste(spec: BarbicanSpec, release: Release) -> ini.Sections:
    front = ["cors", *(["request_id"] if release >= _FIRST_WITH_REQUEST_ID else []), "http_proxy_to_wsgi"]
    own = [*front, "authtoken", "context", "microversion"]
    before = [entry.name for entry in spec.middleware if entry.position == "before"]
    after = [entry.name for entry in spec.middleware if entry.position == "after"]
    sections = {
        "composite:main": {
            "use": "egg:Paste#urlmap",
            "/": "barbican_version",
            "/healthcheck": "healthcheck",
            "/v1": "barbican-api-keystone",
        },
        "pipeline:barbican_version": {"pipeline": " ".join([*front, "microversion", "versionapp"])},
        "pipeline:barbican-api-keystone": {"pipeline": " ".join([*before, *own, *after, "apiapp"])},
        "app:apiapp": {"paste.app_factory": "barbican.api.app:create_main_app"},
        "app:versionapp": {"paste.app_factory": "barbican.api.app:create_version_app"},
        "app:healthcheck": {
            "paste.app_factory": "oslo_middleware:Healthcheck.app_factory",
            "backends": "disable_by_file",
            "disable_by_file_path": f"{CONFIG_DIR}/healthcheck_disable",
        },
    }
    for entry in spec.middleware:
        sections[f"filter:{entry.name}"] = {**entry.config, "paste.filter_factory": entry.filter_factory}
    for name in own:
        sections[f"filter:{name}"] = {"paste.filter_factory": _FILTERS[name]}
    sections["filter:cors"]["oslo_config_project"] = "barbican"
    return sections
