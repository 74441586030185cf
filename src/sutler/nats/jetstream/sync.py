"""Brings one object on the server into line with its resource: read, decide, act."""

import asyncio
from dataclasses import dataclass
from weakref import WeakValueDictionary

from sutler.nats.jetstream import decide, report
from sutler.nats.jetstream.decide import Await, Create, Keep, Refuse, Replace, Step, Update
from sutler.nats.jetstream.locate import rival
from sutler.nats.jetstream.marker import Marker
from sutler.nats.jetstream.remote import Info, Remote
from sutler.nats.jetstream.shapes import Managed, shape_of
from sutler.nats.jetstream.survey import Survey
from sutler.runtime.context import Context
from sutler.runtime.outcome import Waiting

# By name alone, since two connections may lead to one account.
_claims: WeakValueDictionary[tuple[str, str | None], asyncio.Lock] = WeakValueDictionary()


@dataclass(frozen=True)
class Synced:
    info: Info
    drift: str | None = None
    """What somebody else had done, now undone."""
    deferred: str | None = None
    """A field that is still to be changed."""


class Sync:
    """One pass. With `due`, even an update that the server has ignored before is sent again."""

    def __init__(self, ctx: Context[Managed], remote: Remote, due: bool) -> None:
        self.seen: Info | None = None
        """The object as last read, for when the pass fails."""
        self._ctx = ctx
        self._remote = remote
        self._due = due
        self._shape = shape_of(ctx.obj)
        self._applied = report.was_applied(ctx.obj)

    async def run(self) -> Synced | Await | Refuse:
        result = await self._unchanged() or await self._converge()
        if isinstance(result, Synced):
            self.seen = result.info
            if not result.deferred:
                await self._initialise_late(result.info)
        return result

    async def _unchanged(self) -> Synced | None:
        """From the connection's listing, if that shows nothing to do."""
        ctx = self._ctx
        if not self._applied or ctx.requested:
            return None
        info = await ctx.env.shared(Survey).recall(self._remote)
        if info is None or decide.decide(ctx.obj, info, None, ctx.now) != Keep():
            return None
        return None if report.wrong_leader(ctx.obj, info) else Synced(info)

    async def _converge(self) -> Synced | Await | Refuse:
        step = await self._look()
        if isinstance(step, Update | Replace) and self.seen and not decide.owns(self._ctx.obj, self.seen):
            # The server has no conditional update, so two claimants take turns, and the second looks again.
            async with _claims.setdefault(self._remote.address[1:], asyncio.Lock()):
                return await self._act(await self._look())
        return await self._act(step)

    async def _look(self) -> Step:
        found = self.seen = await self._remote.read()
        marker = Marker.read(found.config.get("metadata")) if found else None
        return decide.decide(self._ctx.obj, found, await rival(self._ctx, marker), self._ctx.now)

    async def _act(self, step: Step) -> Synced | Await | Refuse:
        if isinstance(step, Await | Refuse):
            return step
        if isinstance(step, Create):
            return await self._create(step)
        if isinstance(step, Replace):
            return await self._replace(step)
        assert self.seen
        if isinstance(step, Keep) or self._is_futile(self.seen):
            return Synced(self.seen)
        return await self._update(step, self.seen)

    async def _create(self, step: Create) -> Synced:
        ctx, drift = self._ctx, None
        info = self.seen = await self._remote.create(step.config)
        if ctx.obj.status.ownership:
            lost = "position" if self._remote.address.consumer else "data"
            drift = f"{self._shape} was gone from the server, and has been made anew; its {lost} was lost"
            ctx.event("Recreated", drift, warning=True)
        rest = decide.decide(ctx.obj, info, None, ctx.now)  # only an update can seal
        if isinstance(rest, Update):
            info = await self._remote.update(rest.config, rest.keys)
        return Synced(info, drift)

    async def _replace(self, step: Replace) -> Synced:
        await self._ctx.confirm()
        info = await self._remote.replace(step.config)
        message = f"replaced {self._shape} to change {', '.join(step.fields)}; its position was lost"
        self._ctx.event("Recreated", message, warning=True)
        return Synced(info)

    async def _update(self, step: Update, found: Info) -> Synced:
        ctx, drift = self._ctx, None
        if step.deferred and not step.keys and decide.owns(ctx.obj, found):
            return Synced(found, deferred=step.deferred)
        if step.adopts and ctx.obj.spec.adoption_policy == "Adopt":
            await self._copy_into_spec(found)
        info = await self._remote.update(step.config, step.keys)
        if step.adopts:
            ctx.event("Adopted", f"took over {self._shape}")
        elif self._applied and (restored := report.restored(ctx.obj, found.config, info.config, step.keys)):
            drift = f"put back what had been changed on the server: {', '.join(restored)} of {self._shape}"
            ctx.event("DriftCorrected", drift, warning=True)
        return Synced(info, drift, step.deferred)

    def _is_futile(self, found: Info) -> bool:
        """Whether the server has already answered this update by keeping what it has now."""
        resource, before = self._ctx.obj, self._ctx.status.condition("Synced")
        if self._due or before is None or not self._applied or not decide.owns(resource, found):
            return False
        return report.overrides(resource, found.config, self._ctx.now) == (before.reason, before.message)

    async def _copy_into_spec(self, found: Info) -> None:
        """Before marking, or a crash would leave the old spec to be applied to the object."""
        ctx = self._ctx
        if ctx.suspended:
            raise Waiting("SyncFailed", "Adopt writes the spec, which is held; remove sutler.dev/suspend")
        if contradicted := decide.contradicted(ctx.obj, found.config, ctx.now):
            await ctx.patch({"spec": dict.fromkeys(contradicted)})  # admission lets no fixed field change
        await self._initialise_late(found)

    async def _initialise_late(self, info: Info) -> None:
        ctx = self._ctx
        if ctx.obj.spec.adoption_policy == "Never" or ctx.suspended:
            return
        if fields := decide.late_fields(ctx.obj, info.config, ctx.now):
            await ctx.patch({"spec": fields})
