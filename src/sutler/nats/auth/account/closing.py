"""Closes a deleted account on the servers, if its NatsOperator can no longer tell them.

The operator may be pruned first, or its namespace deleted with its seeds and records. So the account keeps a
closed JWT in its status, signed in advance, and pushes that with a copy of the operator's system login.
"""

from contextlib import suppress
from datetime import timedelta

import structlog

from sutler.kube.resource import Key
from sutler.nats.api.account import NatsAccountStatus
from sutler.nats.api.operator import NatsOperator
from sutler.nats.auth import records, views
from sutler.nats.auth.account.key_ownership import AccountContext
from sutler.nats.auth.keys import read_signer
from sutler.nats.auth.reasons import AccountDeletionEvent, AccountDeletionReason
from sutler.nats.auth.records import Owner
from sutler.nats.auth.servers.logins import SystemLogins
from sutler.nats.auth.servers.operator_servers import RECHECK_SECONDS, SystemConnections
from sutler.nats.connection.pool import usable_inbox
from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.client import AUTH_INBOX, Endpoint, connect
from sutler.nats.protocol.errors import BadReply, NatsError
from sutler.nats.protocol.monitoring import Monitor
from sutler.nats.protocol.nkeys import Role
from sutler.nats.protocol.resolver import Resolver
from sutler.runtime.outcome import NotReady, Waiting

PATIENCE = timedelta(seconds=30)
"""From the deletion. It is short, since the servers may have gone with the same namespace."""


async def close_without_operator(ctx: AccountContext, operator: Key) -> None:
    """Raises Waiting while servers fail, for at most PATIENCE."""
    assert isinstance(ctx.status, NatsAccountStatus)
    closed = views.token_in(ctx.status.closed_jwt)
    view = ctx.view(NatsOperator, views.operator_view, operator.name, operator.namespace)
    if closed is None or (view and await _can_tell_servers(ctx, view)):
        return
    record = await records.read(ctx, operator, closed.subject)
    if record and (record.header.state == "Active" or record.header.owner != Owner.of(ctx.obj)):
        return  # another resource has taken the key over
    endpoints, errors = await ctx.env.shared(SystemLogins).find(operator), []
    for endpoint in endpoints:
        try:
            await _push(ctx, endpoint, closed)
        except NatsError as error:
            errors.append(str(error))
    if view or (endpoints and not errors):  # an operator that exists goes on trying by itself
        return
    cause = f"NatsOperator {operator} is gone, and {'; '.join(errors) or 'it left no system login'}"
    if errors and ctx.now < (ctx.obj.metadata.deletion_timestamp or ctx.now) + PATIENCE:
        message = f"cannot close the account yet: {cause}; Sutler tries for {PATIENCE.seconds}s"
        raise Waiting(AccountDeletionReason.DELETING, message, recheck=RECHECK_SECONDS)
    message = (
        f"servers that live on accept the account's users until its JWT expires: {cause}; "
        "to end them now, apply the operator and its system connection again"
    )
    ctx.event(AccountDeletionEvent.NOT_ENDED, message, warning=True)
    structlog.get_logger().warning("not ended", cause=message)  # a terminating namespace takes no Events


async def _can_tell_servers(ctx: AccountContext, operator: views.OperatorView) -> bool:
    with suppress(NotReady):
        if operator.signer and await read_signer(ctx, operator.signer, Role.OPERATOR, operator.key.namespace):
            return not (await ctx.env.shared(SystemConnections).of(ctx, operator)).problems
    return False


async def _push(ctx: AccountContext, endpoint: Endpoint, closed: jwt.Token) -> None:
    async with connect(endpoint, usable_inbox(endpoint, AUTH_INBOX)) as client:
        resolver, count = Resolver(client), len(await Monitor(client).roster())
        answers = await resolver.lookup(closed.subject, count)
        held = filter(None, map(views.token_in, answers))
        serving = [token for token in held if not claims.Account.of(token).is_closed]
        if len(answers) >= count and not serving:
            return
        if any(token.issued_at >= closed.issued_at for token in serving):
            return  # something else signs the account now
        ctx.env.fence()
        receipt = await resolver.push(closed.text, count)
        if len(receipt.accepted) < count:
            raise BadReply(receipt.refusal or "a server did not answer")
