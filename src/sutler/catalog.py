"""Every controller, under the name by which `--controllers` selects it."""

from collections.abc import Sequence
from difflib import get_close_matches

from sutler.barbican import controllers as barbican
from sutler.credentials import restart
from sutler.kube.model import Kind
from sutler.nats.auth import controllers as auth
from sutler.nats.cluster import controller as cluster
from sutler.nats.connection import controller as connection
from sutler.nats.jetstream import controller as jetstream
from sutler.nats.placement import controllers as placement
from sutler.qdrant import controllers as qdrant
from sutler.runtime.controller import AnyController
from sutler.s3.claims import controllers as s3

GROUPS: dict[str, Sequence[AnyController]] = {
    "nats-connection": connection.CONTROLLERS,
    "nats-auth": auth.CONTROLLERS,
    "nats-cluster": cluster.CONTROLLERS,
    "nats-jetstream": jetstream.CONTROLLERS,
    "nats-placement": placement.CONTROLLERS,
    "s3": s3.CONTROLLERS,
    "qdrant": qdrant.CONTROLLERS,
    "barbican": barbican.CONTROLLERS,
    "workloads": restart.CONTROLLERS,
}

CONTROLLERS = [controller for group in GROUPS.values() for controller in group]
SERVICES = list(dict.fromkeys(group.partition("-")[0] for group in GROUPS))


class UnknownController(ValueError):
    pass


def select(selection: str = "all") -> list[AnyController]:
    """From a comma-separated list of services, groups and kinds. A leading `-` leaves one out."""
    words = [word.strip().lower() for word in selection.split(",") if word.strip()]
    wanted = [word for word in words if not word.startswith("-")] or ["all"]
    chosen = {controller for word in wanted for controller in _named(word)}
    chosen -= {controller for word in words if word.startswith("-") for controller in _named(word[1:])}
    return [controller for controller in CONTROLLERS if controller in chosen]


def kinds(controllers: Sequence[AnyController] = CONTROLLERS) -> list[type[Kind]]:
    """The kinds whose CRDs these controllers need."""
    used = {right.what for controller in controllers for right in controller.all_rbac()}
    ours = [what for what in used if isinstance(what, type) and "." in what.resource.group]
    return sorted((kind for kind in ours if not kind.resource.optional), key=lambda kind: kind.resource.kind)


def service_of(kind: type[Kind]) -> str:
    group = next(name for name, members in GROUPS.items() if any(each.kind is kind for each in members))
    return group.partition("-")[0]


def _named(word: str) -> Sequence[AnyController]:
    nats = [controller for name, group in GROUPS.items() if name.startswith("nats-") for controller in group]
    names = {"all": CONTROLLERS, "nats": nats, **GROUPS} | {
        each.name(): [each] for each in CONTROLLERS if each.name() not in GROUPS
    }
    if word not in names:
        close = get_close_matches(word, names, 1)
        cure = f"did you mean {close[0]}?" if close else f"choose from nats, {', '.join(GROUPS)}, or a kind"
        raise UnknownController(f"no controller is called {word!r}; {cure}")
    return names[word]
