"""For `sutler plan`: runs `plan_account` on the new spec, as if the old spec were fully applied."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from sutler.nats.api.account import AnyAccount, NatsAccount
from sutler.nats.auth.account import storage
from sutler.nats.auth.account.observe import AccountSnapshot
from sutler.nats.auth.account.plan import plan_account
from sutler.nats.auth.failures import StreamsRemain
from sutler.nats.auth.keys import keys_by_name
from sutler.nats.auth.records import AccountRecord, Owner, RecordHeader
from sutler.nats.protocol import claims, jwt
from sutler.runtime.controller import Effect
from sutler.runtime.outcome import Stalled


def effects(before: AnyAccount | None, after: AnyAccount, now: datetime) -> Iterator[Effect]:
    record = AccountRecord(RecordHeader("operator", "account", Owner.of(after), after.first_uid))
    with suppress(Stalled):  # what an invalid spec last had signed is unknown
        if before and (first := plan_account(_snapshot(before, record), now)).sign:
            # `sutler plan` reads no seeds, so the current JWT is an unsigned stand-in.
            token = jwt.Token("", first.sign.claims(), "operator", int(now.timestamp()), None)
            record = replace(first.record, token=token, ttl=first.sign.ttl)
    try:
        plan = plan_account(_snapshot(after, record), now)
        if failures := [each for each in plan.failures if not isinstance(each, StreamsRemain)]:
            raise failures[0]
    except Stalled as failure:
        yield Effect(f"stalls: {failure.message}")
        return
    if before is None or before.spec == after.spec:
        return
    if before.spec.operator_ref.key(before.namespace) != after.spec.operator_ref.key(after.namespace):
        text = "ends the account on its present operator's servers; its streams do not move along"
        yield Effect(text, loses_data=isinstance(after, NatsAccount))
    if after.spec.public_key and before.status.public_key not in (None, after.spec.public_key.strip()):
        yield Effect("stalls: an account's identity cannot change")
        return
    if record.signer not in (None, plan.record.signer):
        yield Effect("re-issues the creds of all its users")
    if storage.signed_limits(record) and not storage.wants_jetstream(after):
        held = "; it is held while there are streams" if plan.failures else ""
        yield Effect(f"turns JetStream off, which drops memory streams{held}", loses_data=True)
    if record.token and plan.sign:
        old, new = claims.Account.of(record.token), plan.sign.account
        if set(old.signing_keys) - set(new.signing_keys):
            yield Effect("disconnects the clients whose creds a removed key signed")
        if gone := {each.name for each in old.exports} - {each.name for each in new.exports}:
            yield Effect(f"cuts off whoever imports {', '.join(sorted(gone))}")
    yield Effect("sends a new JWT to the servers, with no restart")


def _snapshot(account: AnyAccount, record: AccountRecord) -> AccountSnapshot:
    return AccountSnapshot(
        account=account,
        record=record,
        keys=keys_by_name(account),
        operator_signer="operator",
        may_have_streams=storage.turns_jetstream_off(account, record),
    )
