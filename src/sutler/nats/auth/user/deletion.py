"""Revokes every key of a NatsUser that is deleted, or that has lost its grant."""

from collections.abc import Sequence

import msgspec

from sutler.credentials.reasons import CredentialEvent
from sutler.nats import grants
from sutler.nats.api.operator import NatsOperator
from sutler.nats.auth import revocations, user_records, views
from sutler.nats.auth.reasons import KeyReason, UserEvent, UserReason
from sutler.nats.auth.revocations import Revocation, State
from sutler.nats.auth.servers.operator_servers import OperatorServers, servers_of
from sutler.nats.auth.user.apply import delete_secrets, list_revocations, watch_revocations
from sutler.nats.auth.user.observe import KeySnapshot, UserContext, observe_keys
from sutler.nats.auth.user.requests import Requests
from sutler.runtime.outcome import Waiting


async def finalize(ctx: UserContext) -> None:
    """Raises Waiting until every server refuses the user's keys, and has closed its connections."""
    snapshot, status = await observe_keys(ctx), ctx.status
    account = watch_revocations(ctx) if ctx.env.cache.covers(ctx.obj.account.namespace) else None
    has_keys = snapshot.secrets or status.public_key or revocations.from_user_status(status)
    if account and account.in_service and has_keys:
        servers = await servers_of(ctx, account.operator)
        if connection := servers.logins.get(status.public_key or ""):
            raise Waiting(
                KeyReason.IN_USE,
                f"the system connection {connection} logs in as this user, and is needed to revoke it; "
                "give that NatsConnection other creds, or delete the NatsOperator",
            )
        requests, name = _request_all(ctx, snapshot), f"{ctx.obj.spec.account_ref.kind} {ctx.obj.account}"
        if any(each.state < State.SIGNED for each in requests):
            raise Waiting(UserReason.REVOKING, f"waiting for {name} to revoke the user's key")
        if not account.distributed:
            raise Waiting(
                UserReason.DISTRIBUTING, f"waiting for every server to get the revocation; see {name}"
            )
        await _kick(ctx, servers, account.public_key or "", requests)
        _report_revoked(ctx, requests, "the user is deleted")
    await delete_secrets(ctx, snapshot)
    if account:  # a record with a key that still works is left for the account to revoke
        own = user_records.of_user(ctx.env, ctx.obj)
        await user_records.remove(ctx, (each for each in own if each.record.covered_by(account.revocations)))


async def withdraw(ctx: UserContext) -> None:
    """For a user without a grant. The Secret may be all that knows a key, so it goes once that is revoked."""
    snapshot, status = await observe_keys(ctx), ctx.status
    status.jwt = None
    requests = _request_all(ctx, snapshot)
    if snapshot.revoked and snapshot.revoked.in_service:
        if any(each.state < State.SIGNED for each in requests):
            return
        _report_revoked(ctx, requests, "no grant admits the user")
    await delete_secrets(ctx, snapshot)
    status.public_key = status.signed_by = status.credential = None
    revocations.to_user_status((), status)


def awaits_grant(ctx: UserContext) -> bool:
    """Whether a restore may yet bring the missing grant back, so that nothing is to be revoked for it."""
    for stored in user_records.of_user(ctx.env, ctx.obj):
        if user_records.is_awaited(ctx, stored):
            return True
        origin = ctx.view(NatsOperator, views.origin, stored.record.operator, stored.secret.namespace)
        if origin is None:
            return grants.may_be_restored_yet(ctx)
        return views.awaits_restore(ctx, origin, stored.record.operator_uid)
    return not ctx.status.public_key and grants.may_be_restored_yet(ctx)


async def abandon(ctx: UserContext) -> None:
    """Marks the user's record, so that its account does not revoke the keys when the user is gone."""
    for stored in user_records.of_user(ctx.env, ctx.obj):
        if not stored.record.abandoned:
            await user_records.write(
                ctx, stored.secret, msgspec.structs.replace(stored.record, abandoned=True), stored
            )


def _request_all(ctx: UserContext, snapshot: KeySnapshot) -> Sequence[Revocation]:
    requests = Requests(snapshot, ctx.now)
    requests.add_all()
    list_revocations(ctx, snapshot, requests.listed(), requests.last_signed)
    return requests.listed()


def _report_revoked(ctx: UserContext, requests: Sequence[Revocation], cause: str) -> None:
    if requests:
        ctx.event(
            CredentialEvent.REVOKED, f"revoked {', '.join(each.key for each in requests)}, since {cause}"
        )


async def _kick(
    ctx: UserContext, servers: OperatorServers, account: str, requests: Sequence[Revocation]
) -> None:
    """Servers close a revoked user's connections by themselves. This makes sure."""
    for each in requests:
        kicked, complete = await servers.kick(account, each.key)
        if kicked:
            ctx.event(UserEvent.USER_KICKED, f"closed {kicked} connections")
        if kicked or not complete:
            message = "waiting for every server to report no connection of the user"
            raise Waiting(UserReason.KICKING, message, recheck=1)
