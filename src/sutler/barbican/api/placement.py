"""Which nodes a Barbican's pods run on."""

from typing import Annotated, Any, Literal

from pydantic import Field

from sutler.kube.markers import Rule
from sutler.kube.model import DNS_LABEL, Int64, Model

_WORD = "[A-Za-z0-9]([-._A-Za-z0-9]{0,61}[A-Za-z0-9])?"
_KEY = f"({DNS_LABEL}([.]{DNS_LABEL})*/)?{_WORD}"
_LabelValue = Annotated[str, Field(max_length=63, pattern=f"^({_WORD})?$")]


class Toleration(Model):
    """Lets the pods run on nodes with a matching taint."""

    admission = (
        Rule(
            "has(self.operator) && self.operator == 'Exists'"
            " ? !has(self.value) || self.value == '' : has(self.key) && self.key != ''",
            "set a key, or else the operator Exists, which takes no value",
        ),
        Rule(
            "!has(self.tolerationSeconds) || has(self.effect) && self.effect == 'NoExecute'",
            "needs the effect NoExecute",
            ".tolerationSeconds",
        ),
    )

    key: Annotated[str, Field(max_length=317, pattern=f"^({_KEY})?$")] | None = None
    """The taint's key; any if omitted."""
    operator: Literal["Equal", "Exists", ""] | None = None
    """Equal if omitted."""
    value: _LabelValue | None = None
    """The taint's value, for Equal."""
    effect: Literal["NoSchedule", "PreferNoSchedule", "NoExecute", ""] | None = None
    """The taint's effect; any if omitted."""
    toleration_seconds: Int64 | None = None
    """How long a pod stays once the taint appears; for ever if omitted."""


NodeSelector = Annotated[
    dict[str, _LabelValue],
    Field(max_length=64),
    Rule(f"self.all(key, key.matches('^{_KEY}$'))", "each key must be a label's, such as example.com/pool"),
]
Tolerations = Annotated[list[Toleration], Field(max_length=64)]
Affinity = dict[str, Any]
