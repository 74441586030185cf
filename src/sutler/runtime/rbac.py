"""The RBAC rules that a controller declares. Its watches and the chart's roles both come from them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.cache import Watchable, resource_of
from sutler.kube.resource import Json

_READ = ("get", "list", "watch")
_WRITE = ("create", "update", "patch", "delete")


@dataclass(frozen=True)
class RbacRule:
    what: Watchable
    verbs: tuple[str, ...]
    subresource: str = ""
    names: tuple[str, ...] = ()
    watched: bool = False
    own_namespace: bool = False
    """Needed only in the operator's own namespace."""

    @property
    def namespaced(self) -> bool:
        return resource_of(self.what).namespaced


def reads(what: Watchable) -> RbacRule:
    """Allows reading a resource, and watches it, for `ctx.get`, `ctx.view` and `ctx.find`."""
    return RbacRule(what, _READ, watched=True)


def owns(what: Watchable) -> RbacRule:
    """Allows reading and writing a resource, and watches it, for `ctx.apply` and `ctx.remove`."""
    return RbacRule(what, _READ + _WRITE, watched=True)


def allow(
    what: Watchable,
    *verbs: str,
    subresource: str = "",
    names: tuple[str, ...] = (),
    own_namespace: bool = False,
) -> RbacRule:
    """Allows calls through `ctx.kube`, and watches nothing."""
    return RbacRule(what, verbs, subresource, names, own_namespace=own_namespace)


READS_SECRETS = reads(SECRET_METADATA)
OWNS_SECRETS = owns(SECRET_METADATA)


def policy_rules(rules: Iterable[RbacRule]) -> list[Json]:
    """The `rules` of a Role or ClusterRole, in a stable order."""
    verbs: defaultdict[tuple[str, str, tuple[str, ...]], set[str]] = defaultdict(set)
    for rule in rules:
        resource = resource_of(rule.what)
        path = f"{resource.plural}/{rule.subresource}".rstrip("/")
        verbs[resource.group, path, rule.names].update(rule.verbs)
    return [
        {"apiGroups": [group], "resources": [path], "verbs": sorted(allowed)}
        | ({"resourceNames": list(names)} if names else {})
        for (group, path, names), allowed in sorted(verbs.items())
    ]
