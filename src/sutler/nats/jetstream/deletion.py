"""Deletes an object from the server, even if its connection, user or account was deleted first."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from weakref import WeakValueDictionary

import structlog

from sutler.kube.resource import Key
from sutler.nats.auth.temporary import temporary_creds
from sutler.nats.connection.endpoint import ConnectionNotFound
from sutler.nats.connection.pool import ConnectionFailed, usable_inbox
from sutler.nats.grants import NotPermitted
from sutler.nats.jetstream import loss, plan, unread
from sutler.nats.jetstream.drift import DriftWatcher
from sutler.nats.jetstream.logins import Logins
from sutler.nats.jetstream.objects import Managed, server_object
from sutler.nats.jetstream.observe import StreamNotFound, address_of, reach
from sutler.nats.jetstream.reasons import JetStreamEvent, JetStreamReason
from sutler.nats.jetstream.remote import Address, Remote
from sutler.nats.jetstream.settings import JetStreamSettings
from sutler.nats.protocol.client import JETSTREAM_INBOX, Endpoint, NatsClient, connect
from sutler.nats.protocol.errors import Disconnected, NatsError, NoResponders, PermissionDenied
from sutler.nats.protocol.jetstream import ApiError, Code, JetStream, explain
from sutler.nats.protocol.permissions import Access, UserPermissions
from sutler.runtime.context import Context
from sutler.runtime.controls import ABANDON
from sutler.runtime.outcome import Failed, NotReady, Waiting

LOGINS_AT_ONCE = 4  # per connection, since accounts limit their connections

_HOW_TO_SKIP = (
    f'to leave it on the server, set deletionPolicy to Retain, or add the annotation {ABANDON}: "true"'
)

_slots: WeakValueDictionary[Key, asyncio.Semaphore] = WeakValueDictionary()

log = structlog.get_logger()


class AccessEnded(NatsError):
    def __init__(self) -> None:
        super().__init__("the server rejects its last creds, and no NatsAccount lets Sutler sign new ones")


async def delete(ctx: Context[Managed]) -> None:
    """Returns once the resource may go."""
    ctx.status.orphan_time = None  # it lasts only while every try ends in _retry_or_orphan
    try:
        address = address_of(ctx)
    except (StreamNotFound, NotPermitted) as gone:
        return _orphan(ctx, gone.message)
    try:
        remote = await reach(ctx, address)
    except ConnectionFailed as failure:
        return await _delete_past_failure(ctx, address, failure)
    except ConnectionNotFound:
        return await _delete_without_connection(
            ctx, address, f"NatsConnection {address.connection} does not exist"
        )
    home = loss.last_account(ctx.obj)
    if home and remote.account and remote.account != home:
        return await _delete_without_connection(
            ctx, address, f"NatsConnection {address.connection} no longer logs in to the account {home}"
        )
    try:
        await _delete(ctx, remote)
    except NatsError as error:
        message = f"cannot delete {server_object(ctx.obj)}: {explain(error)}; {_HOW_TO_SKIP}"
        raise Failed(JetStreamReason.DELETE_FAILED, message) from None


def permissions_to_delete(address: Address, user: UserPermissions) -> UserPermissions:
    """Returns the permissions needed to delete the object, less any that this user lacked."""
    _, stream, consumer = address
    operations = [f"STREAM.INFO.{stream}"]
    if consumer:
        operations += [f"CONSUMER.INFO.{stream}.{consumer}", f"CONSUMER.DELETE.{stream}.{consumer}"]
    else:
        operations += [f"STREAM.DELETE.{stream}"]
    needed = tuple(f"$JS.API.{operation}" for operation in operations)
    lacking = tuple(subject for subject in needed if not user.publish.permits(subject))
    return UserPermissions(Access(needed, lacking), Access((f"{JETSTREAM_INBOX}.>",)))


async def _delete_past_failure(ctx: Context[Managed], address: Address, failure: ConnectionFailed) -> None:
    """Waits for the connection to be repaired, unless the account no longer lets its namespace in."""
    try:
        if await _delete_with_kept_login(ctx, address):
            return
    except AccessEnded as error:
        _retry_or_orphan(ctx, f"{failure.message}, and {error}")
        return
    except (NatsError, NotReady) as error:
        log.debug("the kept login fails too", cause=str(error))
    if _may_exist(ctx.obj):
        message = f"cannot delete {server_object(ctx.obj)}: {failure.message}; {_HOW_TO_SKIP}"
        raise Waiting(failure.reason, message, recheck=30)


async def _delete_without_connection(ctx: Context[Managed], address: Address, cause: str) -> None:
    try:
        if not await _delete_with_kept_login(ctx, address):
            _orphan(ctx, cause)
    except (NatsError, NotReady) as error:
        _retry_or_orphan(ctx, f"{cause}, and its last login fails: {error}")


def _retry_or_orphan(ctx: Context[Managed], cause: str) -> None:
    """Gives up once this has failed for --orphan-after, since a namespace's deletion must finish."""
    timeout = ctx.env.settings(JetStreamSettings).orphan_after
    deadline = ctx.status.orphan_time = ctx.obj.status.orphan_time or ctx.now + timeout.delta
    if ctx.now < deadline and _may_exist(ctx.obj):
        ctx.wake_at(deadline)
        message = f"cannot delete {server_object(ctx.obj)}: {cause}; Sutler tries for {timeout}"
        raise Failed(JetStreamReason.DELETE_FAILED, message) from None
    _orphan(ctx, cause)


async def _delete_with_kept_login(ctx: Context[Managed], address: Address) -> bool:
    """Deletes with the saved copy of the connection's login. Returns False if there is none."""
    endpoints = await ctx.env.shared(Logins).find(address.connection, loss.last_account(ctx.obj))
    for endpoint in endpoints:
        async with (
            _slots.setdefault(address.connection, asyncio.Semaphore(LOGINS_AT_ONCE)),
            _logged_in(ctx, address, endpoint) as client,
        ):
            await _delete(ctx, Remote(JetStream(client), address, ctx.env.fence))
    return bool(endpoints)


@asynccontextmanager
async def _logged_in(
    ctx: Context[Managed], address: Address, endpoint: Endpoint
) -> AsyncIterator[NatsClient]:
    """Connects as the connection's last user or, if that was revoked, as a temporary user of its account."""
    async with AsyncExitStack() as stack:
        try:
            client = await stack.enter_async_context(connect(endpoint, usable_inbox(endpoint)))
        except Disconnected as error:
            if endpoint.creds is None or "authorization violation" not in str(error).lower():
                raise
            user = endpoint.creds.token
            rights = permissions_to_delete(address, UserPermissions.from_wire(user.nats))
            creds = await temporary_creds(ctx, user.account, address.connection.namespace, rights)
            if creds is None:
                raise AccessEnded from None
            client = await stack.enter_async_context(connect(replace(endpoint, creds=creds), JETSTREAM_INBOX))
        yield client


async def _delete(ctx: Context[Managed], remote: Remote) -> None:
    try:
        found = await remote.read()
    except (ApiError, PermissionDenied, NoResponders) as error:
        code = error.err_code if isinstance(error, ApiError) else None
        never_created = code in (None, Code.NOT_ENABLED_FOR_ACCOUNT) and not _may_exist(ctx.obj)
        if code == Code.STREAM_NOT_FOUND or never_created:
            return
        raise
    if found is None or not plan.owns(ctx.obj, found):
        return
    if not unread.may_drop(ctx.obj) and (count := await unread.at_risk(remote, found)):
        ctx.event(
            JetStreamEvent.RETAINED,
            f"{server_object(ctx.obj)} stays on the server, since stream {remote.address.stream} would "
            f"drop its {count} unread messages; to remove it, apply the resource with "
            "dropUnreadMessages: true, and delete it again",
            warning=True,
        )
    else:
        await ctx.confirm()
        await remote.delete()
    ctx.env.shared(DriftWatcher).forget(remote.address)


def _may_exist(resource: Managed) -> bool:
    """Whether the object may exist. A restored resource has no status, so it cannot rule that out."""
    return resource.status.ownership is not None or resource.first_uid != resource.metadata.uid


def _orphan(ctx: Context[Managed], cause: str) -> None:
    if ctx.obj.status.ownership:
        message = f"{server_object(ctx.obj)} is not deleted from the server: {cause}"
        ctx.event(JetStreamEvent.ORPHANED, message, warning=True)
        log.warning("orphaned", cause=message)  # a terminating namespace takes no Events
