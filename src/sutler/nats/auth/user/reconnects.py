"""Moves clients to a user's new creds before the old ones are revoked.

A revocation makes some clients, nats-py among them, close for good. After a plain disconnection they log in
again, and read their creds file anew.
"""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from sutler.credentials.status import Retired
from sutler.nats.auth.servers.operator_servers import OperatorServers
from sutler.nats.auth.user.revoker import UserContext
from sutler.nats.auth.user_index import NARROWED

LEAD = timedelta(seconds=10)


def disconnection_time(retired: Retired) -> datetime | None:
    """Late, so that the new file has arrived. None without an overlap: nothing may delay that revocation."""
    overlap = retired.until - retired.replaced_at
    return retired.until - min(LEAD, overlap / 2) if overlap else None


async def prompt(ctx: UserContext, account: str, servers: Callable[[], Awaitable[OperatorServers]]) -> None:
    """Call it before status asks the account for the revocation."""
    status = ctx.status
    retired = status.credential.previous if status.credential else []
    done = status.disconnected = [each.id for each in retired if each.id in status.disconnected]
    asked, asking = ({each.public_key for each in at.replaced_keys} for at in (ctx.obj.status, status))
    for each in retired:
        moment, key = disconnection_time(each), each.id.partition(NARROWED)[0]
        if moment is None:
            continue
        if moment > ctx.now:
            ctx.wake_at(moment)
        elif each.id not in done:
            kicked, _ = await (await servers()).kick(account, key)
            done.append(each.id)
            if kicked:
                ctx.event(
                    "Reconnecting", f"connections closed, so that they log in with the new creds: {kicked}"
                )
        elif each.id in asking - asked and (stayed := await (await servers()).count(account, key)):
            message = f"connections that are cut off, since they still use the earlier creds: {stayed}"
            ctx.event("OldCredsInUse", message, warning=True)
