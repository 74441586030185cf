"""The record that declares a service: everything that Sutler runs, serves and grants for it."""

from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sutler.kube.client import KubeClient
from sutler.kube.model import Kind, Model
from sutler.runtime.controller import AnyController
from sutler.runtime.environment import Environment
from sutler.runtime.rbac import RbacRule
from sutler.runtime.secrets import Secret
from sutler.runtime.webhook import Webhook

Check = Callable[[KubeClient, Any, Secret, str | None], Awaitable[str]]
"""For `sutler check`: tries a resource's Secret against the server, at `--address` if given.

Returns what worked, or raises CheckFailed.
"""


@dataclass(frozen=True)
class Task:
    """Background work that belongs to no one kind. An exception from it ends the process."""

    run: Callable[[Environment], Coroutine[None, None, None]]
    """Started once the cache is filled."""
    leader_only: bool = True
    rbac: Sequence[RbacRule] = ()
    settings: Sequence[type[Model]] = ()


@dataclass(frozen=True)
class Service:
    """Its webhooks and tasks run in any process that runs at least one of its controllers."""

    name: str
    groups: Mapping[str, Sequence[AnyController]]
    """Its controllers, under the names that `--controllers` takes. Each group has a reference page."""
    webhooks: Sequence[Webhook] = ()
    tasks: Sequence[Task] = ()
    check: Check | None = None
    edit_kinds: Sequence[type[Kind]] = ()
    """The kinds that Kubernetes' roles `edit` and `admin` may write.

    Leave out those that run servers, are roots of trust, or make Sutler create other operators' resources.
    Only the service's owner role may write them.
    """
    admin_kinds: Sequence[type[Kind]] = ()
    """The kinds that `admin` may write, and `edit` may not."""
    proxy_rbac: Sequence[RbacRule] = ()
    """The Role of the service's proxy, if it has one."""

    @property
    def controllers(self) -> list[AnyController]:
        return [controller for group in self.groups.values() for controller in group]
