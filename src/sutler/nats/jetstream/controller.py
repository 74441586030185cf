"""The lifecycle that streams, consumers, key-value buckets and object stores share."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from typing import ClassVar

from sutler.nats.api.buckets import NatsKeyValue, NatsObjectStore
from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.api.stream import NatsStream
from sutler.nats.auth.temporary import TEMPORARY_RBAC
from sutler.nats.connection.pool import POOL_RBAC
from sutler.nats.jetstream import decide, deletion, preview, status
from sutler.nats.jetstream.locate import KINDS, locate
from sutler.nats.jetstream.logins import LOGIN_RBAC, Logins
from sutler.nats.jetstream.refusals import Held, Terminal, outcome_of
from sutler.nats.jetstream.remote import Remote
from sutler.nats.jetstream.settings import JetStreamSettings
from sutler.nats.jetstream.shapes import Managed, shape_of
from sutler.nats.jetstream.survey import Survey
from sutler.nats.jetstream.sync import Sync, add_cluster
from sutler.nats.labels import JETSTREAM_FINALIZER
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.jetstream import ApiError
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.environment import Environment
from sutler.runtime.installation import USES_CLUSTER_ID, cluster_id
from sutler.runtime.outcome import Outcome, Ready, Waiting
from sutler.runtime.rbac import RbacRule, reads


class ObjectController(Controller[Managed]):
    finalizer = JETSTREAM_FINALIZER
    settings = (JetStreamSettings,)
    rbac: ClassVar[tuple[RbacRule, ...]] = (
        *POOL_RBAC,
        *LOGIN_RBAC,
        *TEMPORARY_RBAC,
        *USES_CLUSTER_ID,
        *map(reads, KINDS),
    )

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        self._resync: timedelta = env.settings(JetStreamSettings).resync_period.delta

    async def reconcile(self, ctx: Context[Managed]) -> Ready:
        _hold_if_terminal(ctx)
        try:
            remote = await locate(ctx)
            _check_server_version(ctx.obj, remote)
            if ctx.obj.spec.deletion_policy == "Delete":
                await self.env.shared(Logins).keep(ctx, remote)
            return await self._sync(ctx, remote)
        except NatsError as error:
            raise outcome_of(error, str(shape_of(ctx.obj))) from None

    async def _sync(self, ctx: Context[Managed], remote: Remote) -> Ready:
        last = ctx.status.last_synced_time
        due = ctx.requested or last is None or last + self._resync <= ctx.now
        cluster = await cluster_id(ctx)
        sync, survey = Sync(ctx, remote, due, cluster), self.env.shared(Survey)
        try:
            result = await sync.run()
        except Held:
            survey.watch(ctx, remote, sync.seen)
            raise
        except (ApiError, Waiting):
            if sync.seen and decide.owns(ctx.obj, sync.seen):
                await status.record(ctx, remote, sync.seen, cluster)
            raise
        if isinstance(result, decide.Refuse):
            if sync.seen and decide.owns(ctx.obj, sync.seen):
                await status.record(ctx, remote, sync.seen, cluster)
            raise status.refused(ctx, result, sync.seen)
        survey.watch(ctx, remote, sync.seen)
        if isinstance(result, decide.Await):
            raise status.absent(ctx, self._resync)
        return await status.conclude(ctx, remote, result, self._resync, due, cluster)

    def summarize(self, ctx: Context[Managed], outcome: Outcome) -> None:
        if isinstance(outcome, Held):
            ctx.drop_condition("Synced")
            if outcome.reason == "DataLost":
                ctx.condition("DataLost", True, "MessagesLost", outcome.message)
        if not isinstance(outcome, Terminal):
            ctx.drop_condition("Terminal")
            ctx.status.next_check_time = None
            if outcome.reason in ("SyncFailed", "Moving", "ServerTooOld", "UnreadMessages"):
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
        ownership = ctx.obj.status.ownership
        if ownership and not ownership.cluster:  # or a resource of this name could not regain it
            with suppress(Waiting, NatsError):
                remote = await locate(ctx)
                if found := await remote.read():
                    await add_cluster(ctx.obj, remote, found, await cluster_id(ctx))
        if ctx.obj.spec.deletion_policy == "Delete":
            await deletion.delete(ctx)

    async def while_leading(self) -> None:
        self.env.shared(Logins)  # it removes those that are no longer needed

    @classmethod
    def preview(cls, before: Managed | None, after: Managed, related: Related) -> Iterable[Effect]:
        return preview.effects(before, after)


def _is_held(ctx: Context[Managed]) -> bool:
    """Whether an earlier Terminal verdict still stands, without asking the server."""
    resource = ctx.obj
    terminal, check = resource.status.condition("Terminal"), resource.status.next_check_time
    if terminal is None or terminal.observed_generation != resource.metadata.generation or ctx.requested:
        return False
    return resource.spec.terminal_policy == "Hold" or (check is not None and ctx.now < check)


def _hold_if_terminal(ctx: Context[Managed]) -> None:
    terminal, adopted = ctx.status.condition("Terminal"), ctx.status.condition("Adopted")
    if terminal is None or not _is_held(ctx):
        return
    taken_over = adopted and adopted.reason == decide.TAKEN_OVER
    awaits_rival = terminal.reason == decide.OWNED_BY_OTHER and not taken_over
    from_earlier_release = ctx.status.ownership and ctx.status.ownership.connection is None
    if not awaits_rival and not from_earlier_release:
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
