"""Moves clients to a user's new creds before the old ones are revoked.

A revocation makes some clients, nats-py among them, close for good. After a plain disconnection they log in
again, and read their creds file anew.
"""

from datetime import datetime, timedelta

from sutler.credentials import consumers
from sutler.credentials.ledger import overlap_end
from sutler.credentials.status import Retired
from sutler.kube.resource import Key
from sutler.nats.auth import revocations
from sutler.nats.auth.reasons import UserEvent
from sutler.nats.auth.servers.operator_servers import servers_of
from sutler.nats.auth.user.observe import UserContext

LEAD = timedelta(seconds=10)


def disconnection_time(retired: Retired, rolling_out: bool = False) -> datetime | None:
    """Late, so that the new file has arrived. None without an overlap, as that revocation must not wait."""
    overlap = retired.until - retired.replaced_at
    return overlap_end(retired, rolling_out) - min(LEAD, overlap / 2) if overlap else None


async def prompt(ctx: UserContext, operator: Key, account: str) -> None:
    """Disconnects once near the end of each overlap. Call it before the status with the request is saved."""
    status = ctx.status
    retired = status.credential.previous if status.credential else []
    done = status.disconnected = [each.id for each in retired if each.id in status.disconnected]
    asked, asking = ({each.public_key for each in at.replaced_keys} for at in (ctx.obj.status, status))
    for each in retired:
        moment, key = disconnection_time(each), revocations.ledger_key(each)
        if moment and moment <= ctx.now and each.id not in done and await _is_rolling_out(ctx):
            moment = disconnection_time(each, rolling_out=True)  # the old pods cannot log in with new creds
        if moment is None:
            continue
        if moment > ctx.now:
            ctx.wake_at(moment)
        elif each.id not in done:
            kicked, _ = await (await servers_of(ctx, operator)).kick(account, key)
            done.append(each.id)
            if kicked:
                ctx.event(
                    UserEvent.RECONNECTING,
                    f"connections closed, so that they log in with the new creds: {kicked}",
                )
        elif each.id in asking - asked and (
            stayed := await (await servers_of(ctx, operator)).count(account, key)
        ):
            message = f"connections that are cut off, since they still use the earlier creds: {stayed}"
            ctx.event(UserEvent.OLD_CREDS_IN_USE, message, warning=True)


async def _is_rolling_out(ctx: UserContext) -> bool:
    """Goes by the Secret as just written, which the snapshot may predate."""
    secret = await ctx.secret(ctx.obj.creds_place.name)
    return secret is not None and consumers.rolling_out(ctx, secret)
