"""The base class of every controller."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, ClassVar, Generic, TypeVar

from sutler.kube.model import Kind, Model
from sutler.kube.resource import Key
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Outcome, Ready
from sutler.runtime.rbac import RbacRule, allow, reads
from sutler.runtime.reasons import Reports
from sutler.runtime.secrets import Secret

K = TypeVar("K", bound=Kind)
R = TypeVar("R", bound=Kind)


@dataclass(frozen=True)
class Effect:
    """Something that applying a manifest would cause, as `sutler plan` prints it."""

    text: str
    loses_data: bool = False


@dataclass(frozen=True)
class Related:
    """What `sutler plan` read from the cluster for one resource, beside the resource itself.

    It holds the `references()` of the old and the new spec, and the Secret that the resource issues.
    An object is left out if it does not exist yet, is invalid, or the caller may not read it.
    """

    resources: Sequence[Kind] = ()
    secrets: Mapping[Key, Secret] = field(default_factory=dict)
    """Metadata only: `data` is empty."""
    now: datetime = field(default_factory=lambda: datetime.now(UTC))

    def get(self, kind: type[R], key: Key) -> R | None:
        return next((each for each in self.resources if isinstance(each, kind) and each.key == key), None)


class Controller(ABC, Generic[K]):
    """Reconciles one kind. One resource is never reconciled twice at the same time."""

    kind: ClassVar[type[Kind]]
    rbac: ClassVar[tuple[RbacRule, ...]] = ()
    """The rules that it needs beyond those for its own kind."""
    reports: ClassVar[Reports] = ()
    """The condition types, reasons and Event reasons that it can report, beyond `reasons.COMMON`."""
    settings: ClassVar[tuple[type[Model], ...]] = ()
    """Each field of these becomes a flag of `sutler run`. Read them with `env.settings`."""
    finalizer: ClassVar[str | None] = None
    """Added before the first reconcile, and removed once `finalize` returns."""
    keeps_first_uid: ClassVar[bool] = True
    """Whether to save the UID in sutler.dev/first-uid, by which a restored resource finds its objects."""

    def __init__(self, env: Environment) -> None:
        self.env = env

    @abstractmethod
    async def reconcile(self, ctx: Context[K]) -> Ready:
        """Observes, plans and applies. Raises Waiting, Stalled or Failed when not ready."""

    async def finalize(self, ctx: Context[K]) -> None:
        """Cleans up, from any partial state. Raising keeps the finalizer, and says why in Ready."""
        return

    async def abandon(self, ctx: Context[K]) -> None:
        """Runs in place of `finalize` under sutler.dev/abandon, to record that nothing was cleaned up."""
        return

    def summarize(self, ctx: Context[K], outcome: Outcome) -> None:
        """Derives status fields such as `phase`, after every reconcile, however it ended."""
        return

    async def while_leading(self) -> None:
        """Background work on the leader. An exception ends the process."""
        return

    @classmethod
    def preview(cls, before: K | None, after: K, related: Related) -> Iterable[Effect]:
        """The effects of replacing `before`, which has its status, with `after`. Does no I/O."""
        return ()

    @classmethod
    def name(cls) -> str:
        return cls.kind.resource.kind.lower()

    @classmethod
    def all_rbac(cls) -> list[RbacRule]:
        own = [reads(cls.kind)]
        if cls.finalizer or cls.keeps_first_uid or cls.kind.has_status():
            own.append(allow(cls.kind, "patch"))
        if cls.kind.has_status():
            own.append(allow(cls.kind, "update", subresource="status"))
        return [*own, *cls.rbac]


AnyController = type[Controller[Any]]
