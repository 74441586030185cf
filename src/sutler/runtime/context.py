"""The Context that a controller gets for one reconcile: its reads, its status and its writes."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any, Generic, Protocol, TypeVar

from sutler.kube.builtin import SECRETS
from sutler.kube.client import KubeClient
from sutler.kube.errors import Conflict
from sutler.kube.model import Kind, Status
from sutler.kube.resource import Json, Key, Resource
from sutler.kube.store import Entry
from sutler.runtime import ownership
from sutler.runtime.conditions import drop_condition, set_condition
from sutler.runtime.controls import RECONCILE, SUSPEND, parse_bool
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Stalled
from sutler.runtime.reader import Reader
from sutler.runtime.reasons import CommonCondition, CommonReason, ConditionType, EventReason, Reason
from sutler.runtime.secrets import Secret
from sutler.runtime.tracker import Dependant

_KEPT_WHEN_RECREATED = ("name", "namespace", "labels", "annotations", "ownerReferences")

K_co = TypeVar("K_co", covariant=True)
S = TypeVar("S", bound=Status)
S_co = TypeVar("S_co", bound=Status, covariant=True)


class HasStatus(Protocol[S_co]):
    @property
    def status(self) -> S_co: ...


class Context(Reader, Generic[K_co]):
    def __init__(self, env: Environment, dependant: Dependant, entry: Entry, obj: Kind) -> None:
        super().__init__(env, dependant)
        self.now: datetime = env.clock.now()
        """The time at which this reconcile began."""
        self._delays: list[float] = []
        self._deadlines: list[datetime] = []
        self.entry = entry
        """The resource as last read or written."""
        self._obj: Any = obj
        found = getattr(obj, "status", None)
        self._status: Any = _mutable_copy(found) if isinstance(found, Status) else Status()

    @property
    def obj(self) -> K_co:
        """The resource. Its `status` stays as it was when the reconcile began."""
        obj: K_co = self._obj
        return obj

    @property
    def status(self: "Context[HasStatus[S]]") -> S:
        """The status to be written, however the reconcile ends. It starts as a copy of the last one."""
        status: S = self._status
        return status

    @property
    def kube(self) -> KubeClient:
        """The raw client: its reads trigger no later reconcile, and its writes record no owner."""
        return self.env.kube

    @property
    def requested(self) -> bool:
        """Whether sutler.dev/reconcile has a new value. The user then expects a full reconcile, at once."""
        return self._obj.metadata.annotations.get(RECONCILE) not in (
            None,
            self._status.last_handled_reconcile,
        )

    @property
    def suspended(self) -> bool:
        """Whether the resource is suspended. `obj.spec` is then the spec from before the suspension."""
        asked = parse_bool(self._obj.metadata.annotations.get(SUSPEND))
        return bool(asked and self._obj.has_status() and not self._obj.deleting)

    async def confirm(self) -> None:
        """Raises Conflict if the resource has changed since it was read. Call it before deleting data."""
        live = await self.kube.get(self._obj.resource, self.entry.key)
        if live is None or live["metadata"]["resourceVersion"] != self.entry.version:
            raise Conflict(409, f"{self._obj.resource.kind} {self.entry.key} has changed since it was read")

    # Reporting

    def condition(self, type_: ConditionType, holds: bool | None, reason: Reason, message: str = "") -> None:
        """Sets a condition until it is set again or dropped. None is Unknown. The outcome sets Ready."""
        set_condition(self._status, type_, holds, reason, message, self._obj.metadata.generation, self.now)

    def drop_condition(self, type_: ConditionType) -> None:
        drop_condition(self._status, type_)

    def event(self, reason: EventReason | Reason, message: str, *, warning: bool = False) -> None:
        self.env.events.record(self._obj, reason, message, warning)

    def wake_after(self, seconds: float) -> None:
        """Schedules another reconcile, whatever the outcome. Of several requests the earliest wins."""
        self._delays.append(seconds)

    def wake_at(self, moment: datetime) -> None:
        self._deadlines.append(moment)

    @property
    def wake_in(self) -> float | None:
        """Seconds from now. A deadline comes closer while the reconcile runs."""
        now = self.env.clock.now()
        return min([*self._delays, *((each - now).total_seconds() for each in self._deadlines)], default=None)

    # Writing the resource itself

    async def save_status(self) -> None:
        """Writes status if it differs. Call it to store an intent before acting on it."""
        manifest = self.entry.manifest()
        stored = manifest.get("status")
        wanted = {name: value for name, value in self._status.to_json().items() if value != []}
        if wanted == stored:
            return
        resource = self._obj.resource
        try:
            written = await self.kube.replace(resource, manifest | {"status": wanted}, "status")
        except Conflict:
            # An edit elsewhere in the resource must not lose the new status.
            live = await self.kube.get(resource, self.entry.key)
            if not live or live["metadata"]["uid"] != self._obj.metadata.uid or live.get("status") != stored:
                raise
            self.env.cache.wrote(
                type(self._obj), await self.kube.replace(resource, live | {"status": wanted}, "status")
            )
            raise
        self._written(written)

    async def patch(self, changes: Json) -> None:
        """A merge patch that applies only to the version that was read. Refreshes `obj`."""
        if self.suspended:
            changes = {name: value for name, value in changes.items() if name != "spec"}
        guard = {"metadata": changes.get("metadata", {}) | {"resourceVersion": self.entry.version}}
        self._written(await self.kube.patch(self._obj.resource, self.entry.key, changes | guard))
        patched = self.entry.parse()
        self._obj = self._obj.model_copy(update={"metadata": patched.metadata, "spec": patched.spec})

    def _written(self, manifest: Json) -> None:
        self.entry = self.env.cache.store(type(self._obj)).entry_for(manifest)
        self.env.cache.wrote(type(self._obj), manifest)

    # Writing what the resource owns

    def owns(self, metadata: Json) -> bool:
        return ownership.is_owned(metadata, self._obj)

    async def apply(self, resource: Resource, manifest: Json, *, collected: bool = True) -> Json:
        """Makes an object of ours match `manifest`, writing only if it differs, and returns it.

        Its namespace defaults to the resource's. Without `collected` it gets no owner reference,
        and so is not garbage-collected.
        """
        metadata = ownership.marked(manifest["metadata"], self._obj, collected)
        wanted = ownership.with_digest(manifest | {"metadata": metadata})
        key = Key.of(wanted)
        live = self.get(resource, key.name, key.namespace) or await self.kube.get(resource, key)
        if live and not self.owns(live["metadata"]):
            raise self._owned_by_another(resource.kind, key, CommonReason.RESOURCE_CONFLICT)
        if live and ownership.covers(live, wanted):
            return live
        if not live:
            await self._confirm_if_replacing()
        written = await self.kube.apply(resource, wanted)
        if resource.selector is None or self.get(resource, key.name, key.namespace):
            self.env.cache.wrote(resource, written)
        return written

    async def remove(self, resource: Resource, name: str, namespace: str | None = None) -> None:
        """Deletes an object if it is there and ours. For a Secret, pass SECRET_METADATA."""
        live = self.get(resource, name, namespace)
        if live and self.owns(live["metadata"]) and "deletionTimestamp" not in live["metadata"]:
            await self.kube.delete(resource, Key.of(live), uid=live["metadata"]["uid"])

    async def own_secret(self, name: str, namespace: str | None = None) -> Secret | None:
        """Like `secret`, but raises Stalled if the Secret does not belong to this resource."""
        secret = await self.secret(name, namespace)
        if secret and not self.owns(secret.metadata):
            raise self._owned_by_another("Secret", secret.key, CommonReason.SECRET_CONFLICT)
        return secret

    async def write_secret(
        self,
        name: str,
        data: Mapping[str, str | bytes],
        *,
        namespace: str | None = None,
        labels: Mapping[str, str | None] | None = None,
        annotations: Mapping[str, str | None] | None = None,
        type_: str = "Opaque",
        immutable: bool = False,
        collected: bool = True,
    ) -> Secret:
        """Makes a Secret of ours hold exactly `data`. Others' labels and annotations stay; None removes one.

        The write is conditional on what this reconcile read, so a stale read cannot overwrite a key.
        A Secret that someone made immutable is deleted and made again.
        """
        old = await self.own_secret(name, namespace)
        base = old or Secret({"name": name, "namespace": namespace or self._obj.namespace}, {}, type_)
        metadata = base.metadata | {"annotations": _merged(base.annotations, annotations)}
        if labels:
            metadata["labels"] = _merged(base.labels, labels)
        wanted = replace(
            base,
            metadata=ownership.marked(metadata, self._obj, collected),
            data={key: value.encode() if isinstance(value, str) else value for key, value in data.items()},
            immutable=immutable or base.immutable,
        )
        if not old:
            await self._confirm_if_replacing()
        elif old == wanted:
            return old
        elif old.immutable and old.data != wanted.data:
            await self.kube.delete(SECRETS, old.key, version=old.version)
            kept = {name: value for name, value in wanted.metadata.items() if name in _KEPT_WHEN_RECREATED}
            wanted = replace(wanted, metadata=kept)
        return await self.store_secret(wanted)

    async def store_secret(self, secret: Secret) -> Secret:
        """Creates a Secret, or replaces the resourceVersion that it names. Records no owner."""
        write = self.kube.replace if "resourceVersion" in secret.metadata else self.kube.create
        stored = self._secrets[secret.key] = self.env.secrets.remember(
            await write(SECRETS, secret.manifest())
        )
        return stored

    async def _confirm_if_replacing(self) -> None:
        """Avoids recreating an object that went with its owner, whose deletion is not in the cache yet."""
        if (ready := self._status.condition(CommonCondition.READY)) and ready.status == "True":
            await self.confirm()

    def _owned_by_another(self, kind: str, key: Key, reason: Reason) -> Stalled:
        owner = self._obj.resource.kind
        return Stalled(
            reason, f"{kind} {key} exists and does not belong to this {owner}; delete it, or use another name"
        )


def _mutable_copy(status: S) -> S:
    return status.model_copy(
        update={name: value.copy() for name, value in status if isinstance(value, list | dict)}
    )


def _merged(present: Mapping[str, str], changes: Mapping[str, str | None] | None) -> dict[str, str]:
    return {name: value for name, value in {**present, **(changes or {})}.items() if value is not None}
