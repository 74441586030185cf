"""The one controller behind streams, consumers, key-value buckets and object stores."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from typing import ClassVar

from sutler.kube.errors import KubeError
from sutler.nats.api.buckets import NatsKeyValue, NatsObjectStore
from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.api.stream import NatsStream
from sutler.nats.auth.temporary import TEMPORARY_RBAC
from sutler.nats.connection.logins import LOGIN_RBAC
from sutler.nats.connection.pool import POOL_RBAC
from sutler.nats.connection.reasons import PoolReason
from sutler.nats.grants import GrantCondition, GrantReason
from sutler.nats.jetstream import deletion, plan, preview, records, status
from sutler.nats.jetstream.apply import Sync, add_cluster
from sutler.nats.jetstream.drift import DriftWatcher
from sutler.nats.jetstream.errors import DataMissing, Terminal, outcome_of
from sutler.nats.jetstream.logins import Logins
from sutler.nats.jetstream.objects import Managed, server_object
from sutler.nats.jetstream.observe import KINDS, locate
from sutler.nats.jetstream.reasons import JetStreamCondition, JetStreamEvent, JetStreamReason
from sutler.nats.jetstream.remote import Remote
from sutler.nats.jetstream.settings import JetStreamSettings
from sutler.nats.labels import JETSTREAM_FINALIZER
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.jetstream import ApiError
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.environment import Environment
from sutler.runtime.installation import USES_CLUSTER_ID, InstallationReason, cluster_id
from sutler.runtime.outcome import Outcome, Ready, Waiting
from sutler.runtime.rbac import RbacRule, reads


class ObjectController(Controller[Managed]):
    finalizer = JETSTREAM_FINALIZER
    reports = (
        JetStreamCondition,
        JetStreamReason,
        JetStreamEvent,
        PoolReason,
        InstallationReason,
        GrantCondition,
        GrantReason,
    )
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
        _raise_if_terminal(ctx)
        try:
            remote = await locate(ctx)
            _check_server_version(ctx.obj, remote)
            if ctx.obj.spec.deletion_policy == "Delete":
                await self.env.shared(Logins).keep(ctx, remote)
            return await self._sync(ctx, remote)
        except NatsError as error:
            raise outcome_of(error, str(server_object(ctx.obj))) from None

    async def _sync(self, ctx: Context[Managed], remote: Remote) -> Ready:
        last = ctx.status.last_synced_time
        due = ctx.requested or last is None or last + self._resync <= ctx.now
        cluster = await cluster_id(ctx)
        sync, watcher = Sync(ctx, remote, due, cluster), self.env.shared(DriftWatcher)
        try:
            result = await sync.run()
        except DataMissing:
            watcher.watch(ctx, remote, sync.seen)
            ctx.wake_after(self._resync.total_seconds())  # or the watcher would forget it in the end
            status.forget_sequence(ctx)
            raise
        except (ApiError, Waiting):
            await status.record_if_ours(ctx, remote, sync.seen, cluster)
            raise
        if isinstance(result, plan.Refuse):
            await status.record_if_ours(ctx, remote, sync.seen, cluster)
            raise status.refused(ctx, result, sync.seen)
        watcher.watch(ctx, remote, sync.seen)
        if isinstance(result, plan.Await):
            raise status.absent(ctx, self._resync)
        return await status.conclude(ctx, remote, result, self._resync, due, cluster)

    def summarize(self, ctx: Context[Managed], outcome: Outcome) -> None:
        if isinstance(outcome, DataMissing):
            ctx.drop_condition(JetStreamCondition.SYNCED)
            if outcome.reason == JetStreamReason.DATA_LOST:
                ctx.condition(
                    JetStreamCondition.DATA_LOST, True, JetStreamReason.MESSAGES_LOST, outcome.message
                )
        if not isinstance(outcome, Terminal):
            ctx.drop_condition(JetStreamCondition.TERMINAL)
            ctx.status.next_check_time = None
            if outcome.reason in (
                JetStreamReason.SYNC_FAILED,
                JetStreamReason.MOVING,
                JetStreamReason.SERVER_TOO_OLD,
                JetStreamReason.UNREAD_MESSAGES,
            ):
                ctx.condition(JetStreamCondition.SYNCED, False, outcome.reason, outcome.message)
            return
        if ctx.obj.spec.terminal_policy == "Hold":
            ctx.status.next_check_time = None
        else:
            check = ctx.status.next_check_time
            if check is None or not _stays_terminal(ctx):
                check = ctx.status.next_check_time = ctx.now + self._resync
            ctx.wake_at(check)
        ctx.condition(JetStreamCondition.TERMINAL, True, outcome.cause, outcome.message)
        ctx.drop_condition(JetStreamCondition.SYNCED)

    async def finalize(self, ctx: Context[Managed]) -> None:
        ownership = ctx.obj.status.ownership
        if ownership and not ownership.cluster:  # or a resource of this name could not regain it
            with suppress(Waiting, NatsError):
                remote = await locate(ctx)
                if found := await remote.read():
                    await add_cluster(ctx.obj, remote, found, await cluster_id(ctx))
        if ctx.obj.spec.deletion_policy == "Delete":
            await deletion.delete(ctx)
            await records.save(ctx, None)

    async def abandon(self, ctx: Context[Managed]) -> None:
        if ctx.obj.spec.deletion_policy == "Delete":
            await records.save(ctx, None)

    async def while_leading(self) -> None:
        self.env.shared(Logins)  # it removes those that are no longer needed
        while True:
            await self.env.clock.sleep(self._resync.total_seconds())  # first, as a restore may be under way
            with suppress(KubeError):  # the next round tries again
                await records.prune(self.env, self.kind)

    @classmethod
    def preview(cls, before: Managed | None, after: Managed, related: Related) -> Iterable[Effect]:
        return preview.effects(before, after)


def _stays_terminal(ctx: Context[Managed]) -> bool:
    """Whether the resource stays Terminal, so that this reconcile need not ask the server."""
    resource = ctx.obj
    terminal, check = resource.status.condition(JetStreamCondition.TERMINAL), resource.status.next_check_time
    if terminal is None or terminal.observed_generation != resource.metadata.generation or ctx.requested:
        return False
    return resource.spec.terminal_policy == "Hold" or (check is not None and ctx.now < check)


def _raise_if_terminal(ctx: Context[Managed]) -> None:
    terminal = ctx.status.condition(JetStreamCondition.TERMINAL)
    adopted = ctx.status.condition(JetStreamCondition.ADOPTED)
    if terminal is None or not _stays_terminal(ctx):
        return
    taken_over = adopted and adopted.reason == JetStreamReason.TAKEN_OVER
    awaits_owner = terminal.reason == JetStreamReason.OWNED_BY_OTHER and not taken_over
    from_earlier_release = ctx.status.ownership and ctx.status.ownership.connection is None
    if not awaits_owner and not from_earlier_release:
        raise Terminal(JetStreamReason(terminal.reason), terminal.message)


def _check_server_version(resource: Managed, remote: Remote) -> None:
    server = remote.api.client.server
    if lacking := plan.too_new(resource, server.release):
        needs = ", ".join(f"{name} needs {major}.{minor}" for name, (major, minor) in lacking.items())
        raise Waiting(
            JetStreamReason.SERVER_TOO_OLD,
            f"nats-server is {server.version}, and {needs}; upgrade it, or do without",
        )


class StreamController(ObjectController):
    kind = NatsStream


class ConsumerController(ObjectController):
    kind = NatsConsumer


class KeyValueController(ObjectController):
    kind = NatsKeyValue


class ObjectStoreController(ObjectController):
    kind = NatsObjectStore
