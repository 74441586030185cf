"""Decides an operator's JWT, its signing key, and the accounts that it lists as deleted. Pure."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from sutler.nats import labels
from sutler.nats.api.keys import Signer, generated_seed
from sutler.nats.api.operator import DeletedAccount, NatsOperator, SeedSecrets
from sutler.nats.auth import revocations, views
from sutler.nats.auth.account import signing
from sutler.nats.auth.keys import KeySet
from sutler.nats.auth.reasons import KeyReason, OperatorReason, SigningReason
from sutler.nats.auth.records import AccountRecord, RecordHeader
from sutler.nats.auth.revocations import Revocation
from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.nkeys import KeyPair
from sutler.runtime.outcome import Stalled
from sutler.runtime.reasons import Reason


def operator_claims(operator: NatsOperator, identity: str, keys: KeySet, system_account: str) -> jwt.Claims:
    spec, strict = operator.spec, operator.spec.strict_signing_key_usage
    if strict is None:  # under an adopted identity, nsc may have signed accounts and users with identity keys
        strict = not (spec.keys and spec.keys.identity) or any(map(claims.is_strict, _last_jwts(operator)))
    return claims.operator(identity, operator.name, keys.listed, system_account, strict)


def plan_jwt(operator: NatsOperator, keys: KeySet, system_account: str, now: datetime) -> jwt.Token:
    """Keeps the last JWT if it says the same, since any change to its text restarts every server."""
    if keys.identity is None:
        return _checked_offline(operator.spec.jwt or "", keys, system_account)
    wanted = operator_claims(operator, keys.identity.public_key, keys, system_account)
    for last in _last_jwts(operator):
        if (last.claims, last.issuer) == (wanted, wanted.subject):
            return last
    return jwt.sign(wanted, keys.identity, int(now.timestamp()))


def plan_signer(
    keys: KeySet, token: jwt.Token, last: Signer | None, trusted: Collection[str], all_reachable: bool
) -> tuple[Signer, Reason | None]:
    """Returns the key that signs accounts, and why it is not yet the wanted one, if so.

    A new key signs only once every server trusts it. `trusted` has the keys that none is known to refuse.
    """
    wanted, current = keys.wanted, keys.find(last.public_key if last else None)
    if wanted.public_key in trusted and (all_reachable or current in (None, wanted)):
        return wanted, None
    usable = set(trusted) & set(claims.signing_keys(token))
    signer = next((each for each in (current, *keys.signing) if each and each.public_key in usable), wanted)
    unknown = wanted.public_key in trusted
    return signer, OperatorReason.TRUST_UNKNOWN if unknown else SigningReason.UNTRUSTED_SIGNER


def deleted_accounts(
    listed: Iterable[DeletedAccount],
    headers: Sequence[RecordHeader],
    system_account: str | None,
    now: datetime,
) -> list[DeletedAccount]:
    """The new status.deletedAccounts. The old one, `listed`, may name accounts that have no record."""
    ends = {each.public_key: each.expires for each in listed if not each.retained}
    ends |= {each.account: each.expires for each in headers if each.state == "Deleted"}
    active = {system_account, *(each.account for each in headers if each.state == "Active")}
    closed = {each.account for each in headers if each.state == "Closed"} - active
    return [DeletedAccount(public_key=key, retained=True) for key in sorted(closed)] + [
        DeletedAccount(public_key=key, expires=end)
        for key, end in sorted(ends.items())
        if key not in active and key not in closed and (end is None or end > now)
    ]


def with_revocations(
    record: AccountRecord, requests: Iterable[Revocation], signer: KeyPair, now: datetime
) -> AccountRecord:
    """Adds revocations to an abandoned account's JWT. All else stays, and it expires as before."""
    draft, token = signing.last_draft(record), record.token
    assert draft and token
    added = revocations.signed(requests, record.account, draft.account.signing_keys)
    draft = replace(draft, revocations=revocations.merged(record.revocations, added))
    draft = signing.fitted(draft, record.revocations, signing.capacity(draft, signing.MAX_JWT_BYTES))
    if draft.revocations == record.revocations:
        return record
    token = jwt.sign(draft.claims(), signer, max(int(now.timestamp()), token.issued_at + 1), token.expires_at)
    return replace(record, token=token, revocations=draft.revocations)


def seed_secrets(operator: NatsOperator) -> SeedSecrets | None:
    keys = operator.spec.keys
    identity = not operator.spec.jwt and not (keys and keys.identity)
    signing = not (keys and keys.signing)
    if not identity and not signing:
        return None
    return SeedSecrets(
        identity=generated_seed(operator.name, "operator", "identity").name if identity else None,
        signing=[generated_seed(operator.name, "operator", "signing-1").name] if signing else None,
    )


def _last_jwts(operator: NatsOperator) -> list[jwt.Token]:
    texts = (operator.status.jwt, operator.metadata.annotations.get(labels.OPERATOR_JWT))
    return list(filter(None, map(views.token_in, texts)))


def _checked_offline(text: str, keys: KeySet, system_account: str) -> jwt.Token:
    try:
        token = jwt.decode(text, "operator")
    except jwt.InvalidJWT as error:
        raise Stalled(KeyReason.INVALID_JWT, f"spec.jwt is unusable: {error}") from None
    if token.issuer != token.subject:
        raise Stalled(KeyReason.INVALID_JWT, "spec.jwt must be signed by the operator's own identity key")
    if token.nats.get("system_account") != system_account:
        raise Stalled(KeyReason.INVALID_JWT, f"spec.jwt must name {system_account} as its system account")
    if missing := set(keys.listed) - keys.retiring - set(claims.signing_keys(token)):
        raise Stalled(KeyReason.INVALID_JWT, f"spec.jwt must list the signing key {min(missing)}")
    return token
