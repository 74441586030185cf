"""Reads all that the plan for an account needs."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import cast

from sutler.nats import grants
from sutler.nats.api.account import AnyAccount, NatsAccount
from sutler.nats.auth import orphans, records, views
from sutler.nats.auth.account import storage
from sutler.nats.auth.account.delivery import Delivery
from sutler.nats.auth.account.imports import Importer, ResolvedImports
from sutler.nats.auth.account.key_ownership import AccountBinding, AccountContext
from sutler.nats.auth.keys import KeySet
from sutler.nats.auth.records import AccountRecord
from sutler.nats.auth.revocations import Revocation
from sutler.nats.auth.temporary import cleanup_key
from sutler.nats.auth.user_index import UserIndex
from sutler.nats.auth.user_records import StoredRecord
from sutler.nats.protocol import claims, jwt, presets
from sutler.nats.protocol.nkeys import KeyPair
from sutler.runtime.context import Context


@dataclass(frozen=True, kw_only=True)
class AccountSnapshot:
    account: AnyAccount
    record: AccountRecord
    keys: KeySet | None
    """None while the spec's keys are unusable."""
    operator_signer: str
    """The public key that signs the JWT."""
    cleanup_key: str | None = None
    """One more signing key, while the account is being deleted."""
    imports: ResolvedImports = field(default_factory=ResolvedImports)
    requests: Sequence[Revocation] = ()
    """From the status of its users."""
    orphans: Sequence[StoredRecord] = ()
    """The records of users that are gone, or have lost their grant."""
    user_keys: Collection[str] = ()
    """The keys of the users that exist. Read only when the account returns to service."""
    server_jwts: Sequence[jwt.Token] = ()
    """The JWTs that servers hold in place of the record's."""
    incomplete: bool = False
    """Servers may know revocations that the record lacks."""
    missing_on_servers: bool = False
    """No server of some NATS system holds any JWT of the account."""
    may_have_streams: bool = False
    """Read only when the spec turns JetStream off."""
    max_payload: int = jwt.MAX_BYTES


async def observe(
    ctx: AccountContext, binding: AccountBinding, delivery: Delivery, operator_key: KeyPair
) -> AccountSnapshot:
    account, record, servers, users = ctx.obj, binding.record, delivery.servers, UserIndex.of(ctx, ctx.obj)
    check_streams = servers.configured and storage.turns_jetstream_off(account, record)
    return AccountSnapshot(
        account=account,
        record=record,
        keys=binding.keys,
        operator_signer=operator_key.public_key,
        cleanup_key=cleanup_key(operator_key, record.account).public_key if account.deleting else None,
        may_have_streams=check_streams and not await servers.holds_no_streams(record.account),
        orphans=await orphans.find(ctx, binding.operator, record),
        imports=await _imports(ctx, binding),
        requests=users.requests(),
        user_keys=users.keys() if record.user_keys else (),
        server_jwts=delivery.others(record.token),
        incomplete=binding.incomplete,
        missing_on_servers=delivery.missing,
        max_payload=servers.max_payload,
    )


async def _imports(ctx: AccountContext, binding: AccountBinding) -> ResolvedImports:
    operator, record = binding.operator, binding.record
    if not isinstance(ctx.obj, NatsAccount):
        offering = ctx.find(
            NatsAccount, views.public_key_of, views.account_index, views.OffersStepdown(operator.key)
        )
        return ResolvedImports(
            tuple(each for key in sorted(set(offering)) for each in presets.stepdown_imports(key))
        )
    last = claims.Account.of(record.token).imports if record.token and record.header.state == "Active" else ()
    importer = Importer(cast(Context[NatsAccount], ctx), operator.key, record.account, last)
    restoring = bool(record.awaited) and grants.within_grace(ctx, operator.origin.created)
    awaited = (each for each in record.awaited if restoring or records.is_awaited(ctx, operator.key, each[0]))
    return await importer.resolve(frozenset(awaited))
