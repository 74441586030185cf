"""The JetStream resources that an account's deletion waits for."""

from collections.abc import Sequence

from sutler.kube.model import Kind
from sutler.nats import grants
from sutler.nats.api.account import AnyAccount, NatsAccount
from sutler.nats.api.buckets import NatsKeyValue, NatsObjectStore
from sutler.nats.api.connection import NatsConnection
from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.api.stream import NatsStream
from sutler.nats.api.user import NatsUser
from sutler.nats.auth.reasons import AccountDeletionReason
from sutler.nats.declared import Declared, declared_in
from sutler.runtime.context import Context
from sutler.runtime.outcome import Waiting

NAMED = 10

_KINDS: dict[str, type[Kind]] = {
    kind.resource.kind: kind for kind in (NatsStream, NatsKeyValue, NatsObjectStore, NatsConsumer)
}


def of(ctx: Context[AnyAccount]) -> list[Declared]:
    """Counts only those that grants permit. A namespace takes its grants with it, so its deletion ends."""
    account = ctx.obj
    return [
        each
        for each in (declared_in(ctx, account.status.public_key) if account.status.public_key else ())
        if grants.permitted(ctx, NatsUser, each.connection.namespace, NatsAccount, account.key)
        and grants.permitted(ctx, _KINDS[each.kind], each.key.namespace, NatsConnection, each.connection)
    ]


def waiting_for(declared: Sequence[Declared]) -> Waiting:
    names = ", ".join(map(str, declared[:NAMED]))
    more = f" and {len(declared) - NAMED} more" if len(declared) > NAMED else ""
    return Waiting(
        AccountDeletionReason.STREAMS_DECLARED,
        f"the account stays in service for {names}{more}; delete those, and what they retain is kept",
    )
