"""Creates or updates one object on the server, as the plan says."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

import msgspec

from sutler.nats.jetstream import adoption, held, loss, plan, records, report, unread
from sutler.nats.jetstream.drift import DriftWatcher
from sutler.nats.jetstream.errors import DataMissing
from sutler.nats.jetstream.objects import Managed, server_object
from sutler.nats.jetstream.observe import observe
from sutler.nats.jetstream.plan import Await, Create, Keep, Refuse, Replace, Step, Update
from sutler.nats.jetstream.reasons import JetStreamCondition, JetStreamEvent, JetStreamReason
from sutler.nats.jetstream.remote import Info, Remote
from sutler.nats.labels import HELD_FIELDS, RECREATED
from sutler.nats.protocol.errors import PermissionDenied
from sutler.nats.protocol.jetstream import ApiError, Config
from sutler.runtime.context import Context
from sutler.runtime.controls import how_to_accept, loss_accepted, loss_token
from sutler.runtime.outcome import Waiting

UNREAD_RECHECK = 5

# By name alone, since two connections may lead to one account.
_adoption_locks: WeakValueDictionary[tuple[str, str | None], asyncio.Lock] = WeakValueDictionary()


@dataclass(frozen=True)
class Synced:
    info: Info
    drift: str | None = None
    """Describes a change made on the server, which has now been undone."""
    deferred: str | None = None
    """A field that is still to be changed."""


class Sync:
    """One reconcile. With `due`, it repeats even an update that the server has ignored before."""

    def __init__(self, ctx: Context[Managed], remote: Remote, due: bool, cluster: str) -> None:
        self.seen: Info | None = None
        """The object as last read, for when the pass fails."""
        self._ctx = ctx
        self._remote = remote
        self._due = due
        self._cluster = cluster
        self._loss_accepted = False
        self._target = server_object(ctx.obj)
        self._listed = ctx.env.shared(DriftWatcher).position(remote)  # before this reconcile reads
        self._applied = report.was_synced(ctx.obj) and not held.accepted(ctx.obj)

    async def run(self) -> Synced | Await | Refuse:
        await records.recover(self._ctx)
        result = await self._unchanged() or await self._converge()
        if isinstance(result, Synced):
            self.seen = result.info
            await self._note_data(result.info)
            if held.accepted(self._ctx.obj):
                await records.annotate(self._ctx, HELD_FIELDS, None)
            if not result.deferred:
                await adoption.initialise(self._ctx, result.info)
        return result

    async def _unchanged(self) -> Synced | None:
        """Returns the object from the last listing, if that shows nothing to do."""
        ctx = self._ctx
        if not self._applied or ctx.requested:
            return None
        info = await ctx.env.shared(DriftWatcher).cached(self._remote)
        if info is None or plan.next_step(ctx.obj, info, None, ctx.now, self._cluster) != Keep():
            return None
        lost = loss.detect(ctx.obj, info, self._remote.account, self._listed)
        if lost or plan.with_cluster(ctx.obj, info, self._cluster) or report.wrong_leader(ctx.obj, info):
            return None
        return Synced(info)

    async def _converge(self) -> Synced | Await | Refuse:
        step = await self._observe_and_plan()
        if isinstance(step, Update | Replace) and self.seen and not plan.owns(self._ctx.obj, self.seen):
            # The server has no conditional update, so adopters take turns, and each reads again.
            async with _adoption_locks.setdefault(self._remote.address[1:], asyncio.Lock()):
                return await self._apply(await self._observe_and_plan())
        return await self._apply(step)

    async def _observe_and_plan(self) -> Step:
        ctx, cluster = self._ctx, self._cluster
        snapshot = await observe(ctx, self._remote, cluster)
        found = self.seen = snapshot.found
        if record := loss.record_from_status(ctx.obj, found):
            await records.save(ctx, record)
        if found and (clearing := plan.newly_clearing(ctx.obj, found, ctx.now)):
            await records.annotate(ctx, HELD_FIELDS, held.annotation(ctx.obj, clearing))
        await self._hold_for_loss(found)
        if found:
            found = self.seen = await add_cluster(ctx.obj, self._remote, found, cluster)
        return plan.next_step(ctx.obj, found, snapshot.other_owner, ctx.now, cluster)

    async def _apply(self, step: Step) -> Synced | Await | Refuse:
        if isinstance(step, Await | Refuse):
            return step
        if isinstance(step, Create):
            return await self._create(step)
        assert self.seen
        if isinstance(step, Replace):
            await self._hold_for_unread(self.seen, None)
            return await self._replace(step)
        if isinstance(step, Keep) or self._server_overrides(self.seen):
            return Synced(self.seen)
        return await self._update(step, self.seen)

    async def _create(self, step: Create) -> Synced:
        ctx, drift = self._ctx, None
        if loss.may_have_lost(ctx.obj) and not self._loss_accepted:
            await records.annotate(ctx, RECREATED, ctx.now.isoformat(timespec="seconds"))
        info = self.seen = await self._remote.create(step.config)
        if ctx.obj.status.ownership and not self._loss_accepted:
            lost = "position" if self._remote.address.consumer else "data"
            drift = f"{self._target} was gone from the server, and has been made anew; its {lost} was lost"
            ctx.event(JetStreamEvent.RECREATED, drift, warning=True)
        rest = plan.next_step(ctx.obj, info, None, ctx.now, self._cluster)  # only an update can seal
        if isinstance(rest, Update):
            info = await self._remote.update(rest.config, rest.keys)
        return Synced(info, drift)

    async def _replace(self, step: Replace) -> Synced:
        await self._ctx.confirm()
        info = await self._remote.replace(step.config)
        message = f"replaced {self._target} to change {', '.join(step.fields)}; its position was lost"
        self._ctx.event(JetStreamEvent.RECREATED, message, warning=True)
        return Synced(info)

    async def _update(self, step: Update, found: Info) -> Synced:
        ctx, drift = self._ctx, None
        if step.deferred and not step.keys and plan.owns(ctx.obj, found):
            return Synced(found, deferred=step.deferred)
        if step.adopts and ctx.obj.spec.adoption_policy == "Adopt":
            await adoption.copy_into_spec(ctx, found)
        await self._hold_for_unread(found, step.config)
        info = await self._remote.update(step.config, step.keys)
        if dropped := report.dropped(ctx.obj, found, info, step.keys):
            ctx.event(JetStreamEvent.MESSAGES_DROPPED, dropped, warning=True)
        if step.adopts:
            ctx.event(JetStreamEvent.ADOPTED, f"took over {self._target}")
        elif not plan.owns(ctx.obj, found) and ctx.obj.status.ownership is None:
            ctx.event(
                JetStreamEvent.REGAINED, f"took back {self._target}, which a resource of this name had left"
            )
        elif self._applied and (restored := report.restored(ctx.obj, found.config, info.config, step.keys)):
            drift = f"put back what had been changed on the server: {', '.join(restored)} of {self._target}"
            ctx.event(JetStreamEvent.DRIFT_CORRECTED, drift, warning=True)
        return Synced(info, drift, step.deferred)

    def _server_overrides(self, found: Info) -> bool:
        """Whether the server has already answered this update by keeping what it has now."""
        resource, before = self._ctx.obj, self._ctx.status.condition(JetStreamCondition.SYNCED)
        if self._due or before is None or not self._applied or not plan.owns(resource, found):
            return False
        return report.overrides(resource, found.config, self._ctx.now) == (before.reason, before.message)

    async def _hold_for_loss(self, found: Info | None) -> None:
        ctx = self._ctx
        lost = loss.detect(ctx.obj, found, self._remote.account, self._listed)
        self._loss_accepted = bool(lost and lost.accepted)
        if lost is None or lost.accepted:
            return
        if lost.emptied and (record := loss.record_of(ctx.obj)):
            await records.save(ctx, msgspec.structs.replace(record, emptied=True))
        raise DataMissing(lost.reason, lost.message)

    async def _hold_for_unread(self, found: Info, config: Config | None) -> None:
        """`config` is None for a consumer that is to be replaced."""
        resource = self._ctx.obj
        if not (count := await unread.at_risk(self._remote, found, config)):
            return
        token = loss_token(resource.metadata.uid, resource.metadata.generation)
        text = f"this edit of {self._target} drops up to {count} unread messages of an Interest stream"
        if not unread.may_drop(resource) and not loss_accepted(resource.metadata.annotations, token):
            message = f"{text}, and waits until they are read; to drop them, {how_to_accept(token)}"
            raise Waiting(JetStreamReason.UNREAD_MESSAGES, message, recheck=UNREAD_RECHECK)
        self._ctx.event(JetStreamEvent.MESSAGES_DROPPED, text, warning=True)

    async def _note_data(self, info: Info) -> None:
        ctx = self._ctx
        record = loss.next_record(ctx.obj, info, self._remote.account, ctx.now)
        await records.save(ctx, record)
        possible_loss = loss.possible_loss(ctx.obj)
        if possible_loss and not possible_loss.accepted:
            ctx.condition(JetStreamCondition.DATA_LOST, None, possible_loss.reason, possible_loss.message)
        else:
            await records.annotate(ctx, RECREATED, None)
            ctx.drop_condition(JetStreamCondition.DATA_LOST)


async def add_cluster(resource: Managed, remote: Remote, found: Info, cluster: str) -> Info:
    """Adds this Kubernetes cluster's ID to the marker. A refusal, as for a full quota, is retried later."""
    if config := plan.with_cluster(resource, found, cluster):
        with suppress(ApiError, PermissionDenied):
            return await remote.update(config, [])
    return found
