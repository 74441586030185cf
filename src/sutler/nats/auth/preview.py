"""What applying a manifest would do, for `sutler plan`."""

from collections.abc import Iterator

from sutler.nats.api.account import AnyAccount, NatsAccount
from sutler.nats.api.keys import Owner, generated_seed
from sutler.nats.api.operator import NatsOperator
from sutler.nats.api.user import NatsUser
from sutler.nats.auth import terms
from sutler.nats.protocol.permissions import narrows
from sutler.runtime.controller import Effect
from sutler.runtime.outcome import Stalled

_OWNERS: dict[str, Owner] = {
    "NatsOperator": "operator",
    "NatsSystemAccount": "systemaccount",
    "NatsAccount": "account",
}


def of_operator(before: NatsOperator | None, after: NatsOperator) -> Iterator[Effect]:
    if before is None:
        return
    signed = [
        (
            each.spec.jwt,
            each.spec.keys and each.spec.keys.identity,
            _seeds(each),
            each.spec.system_account_ref.key(each.namespace),
        )
        for each in (before, after)
    ]
    if signed[0] != signed[1]:
        yield Effect("changes the operator JWT: every server that trusts it must restart")
    if _signer(before) != _signer(after):
        yield Effect("signs every account again, once the servers trust the new key")


def of_account(before: AnyAccount | None, after: AnyAccount) -> Iterator[Effect]:
    try:
        new = terms.of_account(after)
    except Stalled as fault:
        yield Effect(f"stalls: {fault.message}")
        return
    if before is None or before.spec == after.spec:
        return
    if before.spec.operator_ref.key(before.namespace) != after.spec.operator_ref.key(after.namespace):
        text = "ends the account on its present operator's servers; its streams do not move along"
        yield Effect(text, loses_data=isinstance(after, NatsAccount))
    if after.spec.public_key and before.status.public_key not in (None, after.spec.public_key):
        yield Effect("stalls: an account's identity cannot change")
        return
    if _signer(before) != _signer(after):
        yield Effect("re-issues the creds of all its users")
    if _seeds(before) - _seeds(after):
        yield Effect("disconnects the clients whose creds a removed key signed")
    if isinstance(before, NatsAccount) and isinstance(after, NatsAccount):
        if before.spec.limits and before.spec.limits.jetstream and "streams" not in new.limits:
            yield Effect(
                "turns JetStream off, which drops memory streams; it is held while there are streams", True
            )
        if gone := {e.name or e.preset or "" for e in before.spec.exports} - {
            e.name or e.preset for e in after.spec.exports
        }:
            yield Effect(f"cuts off whoever imports {', '.join(sorted(gone))}")
    yield Effect("sends a new JWT to the servers, with no restart")


def of_user(before: NatsUser | None, after: NatsUser) -> Iterator[Effect]:
    where = f"Secret {after.secret_name}" if after.secret_name else "status.jwt"
    try:
        new = terms.of_user(after.spec)
    except Stalled as fault:
        yield Effect(f"stalls: {fault.message}")
        return
    if before is None:
        yield Effect(f"issues a credential in {where}")
        return
    if before.spec.public_key != after.spec.public_key:
        yield Effect(f"issues a credential in {where}, and revokes the present key at once")
        return
    if before.secret_name != after.secret_name:
        yield Effect(f"moves the creds to {where}, and deletes Secret {before.secret_name}")
    try:
        old = terms.of_user(before.spec)
    except Stalled:
        yield Effect(f"re-issues the credential in {where}")
        return
    if narrows(old, new):
        overlap = terms.overlap(after, terms.NARROWING_OVERLAP)
        yield Effect(
            f"narrows its rights: re-issues {where}, and revokes the old after {overlap.total_seconds():g}s"
        )
    elif old != new:
        yield Effect(f"re-issues the credential in {where}; the old one keeps working")


def _signing(owner: NatsOperator | AnyAccount) -> list[tuple[str, str, bool]]:
    """The Secret and entry of each signing key, generated or not, and whether it is retiring."""
    if owner.spec.keys and owner.spec.keys.signing:
        return [
            (k.secret_key_ref.name, k.secret_key_ref.key, bool(k.retiring)) for k in owner.spec.keys.signing
        ]
    place = generated_seed(owner.name, _OWNERS[owner.resource.kind], "signing-1")
    return [(place.name, place.key, False)]


def _seeds(owner: NatsOperator | AnyAccount) -> set[tuple[str, str]]:
    return {(secret, entry) for secret, entry, _ in _signing(owner)}


def _signer(owner: NatsOperator | AnyAccount) -> tuple[str, str] | None:
    return next(((secret, entry) for secret, entry, retiring in _signing(owner) if not retiring), None)
