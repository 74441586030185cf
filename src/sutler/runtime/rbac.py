"""What a controller may do. Both its watches and its RBAC rules follow from this."""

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
    """Watches it, for `ctx.get`, `ctx.view` and `ctx.find`."""
    return RbacRule(what, _READ, watched=True)


def owns(what: Watchable) -> RbacRule:
    """Watches and writes it, for `ctx.apply` and `ctx.remove`."""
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


def policy_rules(rights: Iterable[RbacRule]) -> list[Json]:
    """The `rules` of a Role or ClusterRole, in a stable order."""
    verbs: defaultdict[tuple[str, str, tuple[str, ...]], set[str]] = defaultdict(set)
    for right in rights:
        resource = resource_of(right.what)
        path = f"{resource.plural}/{right.subresource}".rstrip("/")
        verbs[resource.group, path, right.names].update(right.verbs)
    return [
        {"apiGroups": [group], "resources": [path], "verbs": sorted(allowed)}
        | ({"resourceNames": list(names)} if names else {})
        for (group, path, names), allowed in sorted(verbs.items())
    ]
