"""The lifecycle that streams, consumers, key-value buckets and object stores share."""

from collections.abc import Iterable
from datetime import timedelta
from typing import ClassVar

from sutler.nats.api.buckets import NatsKeyValue, NatsObjectStore
from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.api.jetstream import FINALIZER
from sutler.nats.api.stream import NatsStream
from sutler.nats.connection.endpoint import ConnectionNotFound
from sutler.nats.connection.pool import POOL_RIGHTS, ConnectionFailed
from sutler.nats.grants import NotPermitted
from sutler.nats.jetstream import decide, preview, status
from sutler.nats.jetstream.locate import KINDS, StreamNotFound, locate
from sutler.nats.jetstream.refusals import Terminal, outcome_of
from sutler.nats.jetstream.remote import Remote
from sutler.nats.jetstream.settings import JetStreamSettings
from sutler.nats.jetstream.shapes import Managed, shape_of
from sutler.nats.jetstream.survey import Survey
from sutler.nats.jetstream.sync import Sync
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.jetstream import ApiError, Code, explain
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect
from sutler.runtime.controls import ABANDON
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Failed, Outcome, Ready, Waiting
from sutler.runtime.rights import Right, reads

_WAY_OUT = f'to leave it on the server, set deletionPolicy to Retain, or annotate with {ABANDON}="true"'


class ObjectController(Controller[Managed]):
    finalizer = FINALIZER
    settings = (JetStreamSettings,)
    rights: ClassVar[tuple[Right, ...]] = (*POOL_RIGHTS, *map(reads, KINDS))

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        self._resync: timedelta = env.settings(JetStreamSettings).resync_period.delta

    async def reconcile(self, ctx: Context[Managed]) -> Ready:
        _hold_if_terminal(ctx)
        try:
            remote = await locate(ctx)
            _check_server_version(ctx.obj, remote)
            return await self._sync(ctx, remote)
        except NatsError as error:
            raise outcome_of(error, str(shape_of(ctx.obj))) from None

    async def _sync(self, ctx: Context[Managed], remote: Remote) -> Ready:
        last = ctx.status.last_synced_time
        due = ctx.requested or last is None or last + self._resync <= ctx.now
        sync, survey = Sync(ctx, remote, due), self.env.shared(Survey)
        try:
            result = await sync.run()
        except ApiError:
            if sync.seen and decide.owns(ctx.obj, sync.seen):
                await status.record(ctx, remote, sync.seen)
            raise
        if isinstance(result, decide.Refuse):
            raise status.refused(ctx, result, sync.seen)
        survey.watch(ctx, remote, sync.seen)
        if isinstance(result, decide.Await):
            raise status.absent(ctx, self._resync)
        return await status.conclude(ctx, remote, result, self._resync, due)

    def summarize(self, ctx: Context[Managed], outcome: Outcome) -> None:
        if not isinstance(outcome, Terminal):
            ctx.drop_condition("Terminal")
            ctx.status.next_check_time = None
            if outcome.reason in ("SyncFailed", "Moving", "ServerTooOld"):
                ctx.condition("Synced", False, outcome.reason, outcome.message)
            return
        if ctx.obj.spec.terminal_policy == "Hold":
            ctx.status.next_check_time = None
        else:
            check = ctx.status.next_check_time
            if check is None or not _is_held(ctx):
                check = ctx.status.next_check_time = ctx.now + self._resync
            ctx.wake_at(check)
        ctx.condition("Terminal", True, outcome.cause, outcome.message)
        ctx.drop_condition("Synced")

    async def finalize(self, ctx: Context[Managed]) -> None:
        resource, shape = ctx.obj, shape_of(ctx.obj)
        if resource.spec.deletion_policy == "Retain":
            return
        try:
            await self._delete(ctx, await locate(ctx))
        except (ConnectionNotFound, StreamNotFound, NotPermitted) as gone:
            if resource.status.ownership:
                ctx.event("Orphaned", f"{shape} is not deleted from the server: {gone.message}", warning=True)
        except ConnectionFailed as failure:
            # A resource that never reached a server has nothing there. A restored one cannot know.
            if resource.status.ownership or resource.first_uid != resource.metadata.uid:
                raise Waiting(
                    failure.reason, f"cannot delete {shape}: {failure.message}; {_WAY_OUT}"
                ) from None
        except NatsError as error:
            if not isinstance(error, ApiError) or error.err_code != Code.STREAM_NOT_FOUND:
                raise Failed("DeleteFailed", f"cannot delete {shape}: {explain(error)}; {_WAY_OUT}") from None

    async def _delete(self, ctx: Context[Managed], remote: Remote) -> None:
        found = await remote.read()
        if found and decide.owns(ctx.obj, found):
            await ctx.confirm()
            await remote.delete()
            self.env.shared(Survey).forget(remote.address)

    @classmethod
    def preview(cls, before: Managed | None, after: Managed) -> Iterable[Effect]:
        return preview.effects(before, after)


def _is_held(ctx: Context[Managed]) -> bool:
    """Whether an earlier Terminal verdict still stands, without asking the server."""
    resource = ctx.obj
    terminal, check = resource.status.condition("Terminal"), resource.status.next_check_time
    if terminal is None or terminal.observed_generation != resource.metadata.generation or ctx.requested:
        return False
    return resource.spec.terminal_policy == "Hold" or (check is not None and ctx.now < check)


def _hold_if_terminal(ctx: Context[Managed]) -> None:
    if (terminal := ctx.status.condition("Terminal")) and _is_held(ctx):
        raise Terminal(terminal.reason, terminal.message)


def _check_server_version(resource: Managed, remote: Remote) -> None:
    server = remote.api.client.server
    if lacking := decide.too_new(resource, server.release):
        needs = ", ".join(f"{name} needs {major}.{minor}" for name, (major, minor) in lacking.items())
        raise Waiting(
            "ServerTooOld", f"nats-server is {server.version}, and {needs}; upgrade it, or do without"
        )


class StreamController(ObjectController):
    kind = NatsStream


class ConsumerController(ObjectController):
    kind = NatsConsumer


class KeyValueController(ObjectController):
    kind = NatsKeyValue


class ObjectStoreController(ObjectController):
    kind = NatsObjectStore


CONTROLLERS = (StreamController, ConsumerController, KeyValueController, ObjectStoreController)
