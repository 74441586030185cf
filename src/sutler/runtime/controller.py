"""What a kind's author writes."""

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
    """Something that applying a manifest would cause, as `sutler plan` tells it."""

    text: str
    loses_data: bool = False


@dataclass(frozen=True)
class Related:
    """What `sutler plan` read from the cluster for one resource, beside the resource itself.

    It holds what the old and the new spec name in `references()`, and the Secret that the resource has issued.
    An object is left out if it does not exist yet, is invalid, or the caller may not read it.
    """

    resources: Sequence[Kind] = ()
    secrets: Mapping[Key, Secret] = field(default_factory=dict)
    """Metadata only: `data` is empty."""
    now: datetime = field(default_factory=lambda: datetime.now(UTC))

    def get(self, kind: type[R], key: Key) -> R | None:
        return next((each for each in self.resources if isinstance(each, kind) and each.key == key), None)


class Controller(ABC, Generic[K]):
    """Looks after one kind. Two passes over the same resource never run at once."""

    kind: ClassVar[type[Kind]]
    rbac: ClassVar[tuple[RbacRule, ...]] = ()
    """Beyond those on its own kind."""
    reports: ClassVar[Reports] = ()
    """The condition types, reasons and Event reasons that it can report, beyond `reasons.COMMON`."""
    settings: ClassVar[tuple[type[Model], ...]] = ()
    """Each field of these becomes a flag of `sutler run`. Read them with `env.settings`."""
    finalizer: ClassVar[str | None] = None
    """Added before the first pass, and removed once `finalize` returns."""
    keeps_first_uid: ClassVar[bool] = True
    """Whether to record the UID in an annotation. A kind that owns nothing needs it only if suspended."""

    def __init__(self, env: Environment) -> None:
        self.env = env

    @abstractmethod
    async def reconcile(self, ctx: Context[K]) -> Ready:
        """One pass: read, decide, act. Raises Waiting, Stalled or Failed when not ready."""

    async def finalize(self, ctx: Context[K]) -> None:
        """Cleans up, from any partial state. Raising keeps the finalizer, and says why in Ready."""
        return

    async def abandon(self, ctx: Context[K]) -> None:
        """Runs in place of `finalize` for a resource that is abandoned, to note that it was not deleted."""
        return

    def summarize(self, ctx: Context[K], outcome: Outcome) -> None:
        """Derives status fields such as `phase`, after every pass, however it ended."""
        return

    async def while_leading(self) -> None:
        """Runs beside the passes. An exception ends the process."""
        return

    @classmethod
    def preview(cls, before: K | None, after: K, related: Related) -> Iterable[Effect]:
        """What replacing `before`, which carries its status, with `after` would do. Pure."""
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
