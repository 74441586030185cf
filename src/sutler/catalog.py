"""Every service. The CRDs, RBAC rules, flags and reference all follow from this list."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import partial

from sutler.barbican.service import SERVICE as BARBICAN
from sutler.credentials import webhook
from sutler.credentials.service import SERVICE as WORKLOADS
from sutler.kube.model import Kind, Model
from sutler.nats.service import SERVICE as NATS
from sutler.qdrant.service import SERVICE as QDRANT
from sutler.runtime.controller import AnyController
from sutler.runtime.operator import rbac_of
from sutler.runtime.rbac import RbacRule
from sutler.runtime.service import Service, Task
from sutler.runtime.webhook import Webhook, WebhookSettings
from sutler.s3.service import SERVICE as S3

SERVICES = {service.name: service for service in (NATS, S3, QDRANT, BARBICAN, WORKLOADS)}
GROUPS = {name: group for service in SERVICES.values() for name, group in service.groups.items()}
CONTROLLERS = [controller for group in GROUPS.values() for controller in group]


class UnknownController(ValueError):
    pass


def select(selection: str = "all") -> list[AnyController]:
    """The controllers in a comma-separated list of services, groups and kinds. A leading `-` excludes one."""
    words = [word.strip().lower() for word in selection.split(",") if word.strip()]
    wanted = [word for word in words if not word.startswith("-")] or ["all"]
    chosen = {controller for word in wanted for controller in _named(word)}
    chosen -= {controller for word in words if word.startswith("-") for controller in _named(word[1:])}
    return [controller for controller in CONTROLLERS if controller in chosen]


def kinds(controllers: Sequence[AnyController] = CONTROLLERS) -> list[type[Kind]]:
    """The kinds whose CRDs these controllers need."""
    used = {rule.what for controller in controllers for rule in controller.all_rbac()}
    ours = [what for what in used if isinstance(what, type) and "." in what.resource.group]
    return sorted((kind for kind in ours if not kind.resource.optional), key=lambda kind: kind.resource.kind)


def webhooks(controllers: Sequence[AnyController] = CONTROLLERS) -> list[Webhook]:
    return [each for service in _services_of(controllers) for each in service.webhooks]


def tasks(controllers: Sequence[AnyController]) -> list[Task]:
    """The background tasks of these controllers' services, with one server for all their webhooks."""
    found = [task for service in _services_of(controllers) for task in service.tasks]
    if served := webhooks(controllers):
        found += [
            Task(partial(webhook.serve, webhooks=served), leader_only=False, settings=(WebhookSettings,)),
            Task(webhook.keep_certificate, rbac=webhook.RBAC),
        ]
    return found


def rbac(controllers: Sequence[AnyController]) -> list[RbacRule]:
    """The rules that `sutler run` needs for these controllers and their services' tasks."""
    return rbac_of(controllers, tasks(controllers))


def settings(controllers: Sequence[AnyController] = CONTROLLERS) -> list[type[Model]]:
    """The models whose fields are flags of `sutler run`."""
    models = [model for controller in controllers for model in controller.settings]
    return list(dict.fromkeys(models + [model for task in tasks(controllers) for model in task.settings]))


def controllers_of(kind: type[Kind]) -> list[AnyController]:
    """Empty for a kind that is only read, such as a grant."""
    return [controller for controller in CONTROLLERS if controller.kind is kind]


def service_of(kind: type[Kind]) -> Service:
    return _services_of(controllers_of(kind))[0]


def _services_of(controllers: Sequence[AnyController]) -> list[Service]:
    return [service for service in SERVICES.values() if set(service.controllers) & set(controllers)]


def _named(word: str) -> Sequence[AnyController]:
    wider = {**{name: service.controllers for name, service in SERVICES.items()}, **GROUPS}
    names = {each.name(): [each] for each in CONTROLLERS} | wider | {"all": CONTROLLERS}
    if word not in names:
        close = get_close_matches(word, names, 1)
        fix = f"did you mean {close[0]}?" if close else f"choose from nats, {', '.join(GROUPS)}, or a kind"
        raise UnknownController(f"no controller is called {word!r}; {fix}")
    return names[word]
