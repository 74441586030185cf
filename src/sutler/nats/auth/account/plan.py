"""Decides what an account's JWT says, and whether it is signed anew. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sutler.nats.api.account import AnyAccount
from sutler.nats.auth import revocations
from sutler.nats.auth.account import signing, storage
from sutler.nats.auth.account.config import AccountConfig, config_of
from sutler.nats.auth.account.key_ownership import AccountBinding
from sutler.nats.auth.account.observe import AccountSnapshot
from sutler.nats.auth.account.signing import Draft
from sutler.nats.auth.failures import AdoptionNotPermitted, StreamsRemain
from sutler.nats.auth.reasons import AccountReason, SigningCondition
from sutler.nats.auth.records import AccountRecord
from sutler.nats.auth.revocations import Revocation, Revocations
from sutler.nats.auth.servers.operator_servers import RECHECK_SECONDS
from sutler.nats.grants import GrantReason
from sutler.nats.protocol import claims, jwt
from sutler.runtime import controls
from sutler.runtime.outcome import NotReady, Stalled, Waiting

SHRINK = "rotate the account's signing key and remove the old one, which drops the revocations made under it"


@dataclass(frozen=True)
class AccountPlan:
    record: AccountRecord
    """To be saved, with the JWT of `sign` if there is one."""
    sign: Draft | None
    wait: float
    """Seconds to sleep before observing and planning again, so that more changes go into the same JWT."""
    failures: Sequence[NotReady]
    """For each, the part of the JWT concerned stays as it was last signed."""
    near_limit: str | None
    """A warning, if over half of the room for revocations is used."""
    recovered: bool
    """It has new revocations that no user requested, so its users must look at their keys again."""


def plan_recovery(
    account: AnyAccount,
    binding: AccountBinding,
    server_jwts: Sequence[jwt.Token],
    all_answered: bool | None,
    now: datetime,
) -> AccountBinding:
    """Compares the record with what servers hold. Raises if the account may be somebody else's.

    `all_answered` is None if the operator has no system connection.
    """
    record, status = binding.record, account.status
    if not record.proven:
        ours = set(claims.signing_keys(record.token)) if record.token else set()
        if any(ours.isdisjoint(claims.signing_keys(token)) for token in server_jwts):
            raise AdoptionNotPermitted(
                account.namespace, binding.operator.key, record.account, "the servers already hold"
            )
        if record.token is None and all_answered is False:
            message = "not every server has said whether it holds this account already"
            raise Waiting(AccountReason.RECOVERING_REVOCATIONS, message, recheck=RECHECK_SECONDS)
    if record.token is None:
        closed = [claims.Account.of(token).is_closed for token in server_jwts]
        if all(closed) and (closed or binding.record_lost):  # nothing says which users ended with it
            record = record.revoking_all_users(now)
    restored = record.token is not None and (
        status.jwt is None or status.holds(SigningCondition.REVOCATIONS_UNRECOVERED)
    )
    checked = replace(record, recovered=True, proven=True) if all_answered else record
    return replace(binding, record=checked, incomplete=restored or not record.recovered)


def plan_account(snapshot: AccountSnapshot, now: datetime) -> AccountPlan:
    """Raises Stalled if the spec is unusable and there is no earlier JWT to go on with."""
    record, keys, imports = snapshot.record, snapshot.keys, snapshot.imports
    last = signing.last_draft(record) if record.header.state == "Active" else None
    config, failures = _config(snapshot, last)
    if imports.problems:
        reason = (
            GrantReason.REFERENCE_NOT_PERMITTED if imports.lacks_grant else AccountReason.IMPORTS_UNRESOLVED
        )
        failures.append(Waiting(reason, "; ".join(imports.problems)))
    listed = keys.listed if keys else last.account.signing_keys if last else ()
    listed = tuple(dict.fromkeys(filter(None, (*listed, snapshot.cleanup_key))))
    body = claims.Account(
        record.account, snapshot.account.name, listed, config.limits, config.exports, imports.accepted
    )
    revoked, recovered = _revocations(snapshot, listed)
    draft, limit = Draft(body, revoked, config.ttl), min(signing.MAX_JWT_BYTES, snapshot.max_payload)

    if not signing.fits(draft, sum(key in record.revocations for key in revoked), limit):
        too_large = Stalled(
            AccountReason.JWT_TOO_LARGE,
            f"the JWT would exceed {limit} bytes; use fewer exports and imports, raise the servers' "
            "max_payload if it is lower than 1MB, or " + SHRINK,
        )
        if last is None:
            raise too_large
        failures.append(too_large)
        before = set(last.account.imports)  # those that are no longer allowed still go
        body = replace(last.account, imports=tuple(each for each in body.imports if each in before))
        revoked, recovered = _revocations(snapshot, body.signing_keys)
        draft = Draft(body, revoked, last.ttl)

    room, fix = signing.capacity(draft, limit), SHRINK
    if permanent := sum(record.account in entry.issuers for entry in revoked.values()):
        fix += f" ({permanent} are tied to no signing key, and go only with the account)"
    draft = signing.fitted(draft, record.revocations, room)
    if len(draft.revocations) < len(revoked):
        failures.append(
            Stalled(AccountReason.JWT_TOO_LARGE, f"the JWT has no room for more revocations; {fix}")
        )
    near_limit = f"the JWT has room for {room} revocations, and over half is used; {fix}"

    due = _is_due(snapshot, draft, now)
    return AccountPlan(
        record=replace(
            record,
            user_keys=None,
            removed_keys=_removed_keys(record, draft.account.signing_keys, now),
            awaited=imports.awaited,
            signer=keys.wanted if keys else record.signer,
        ),
        sign=draft if due else None,
        wait=signing.pause(record, now.timestamp()) if due else 0,
        failures=failures,
        near_limit=near_limit if len(revoked) > room / 2 else None,
        recovered=recovered,
    )


def _config(snapshot: AccountSnapshot, last: Draft | None) -> tuple[AccountConfig, list[NotReady]]:
    try:
        config = config_of(snapshot.account)
    except Stalled as failure:
        if last is None:
            raise
        return AccountConfig(dict(last.account.limits), last.account.exports, last.ttl), [failure]
    if not snapshot.may_have_streams:
        return config, []
    # Turning JetStream off would drop the memory streams.
    kept = replace(config, limits=config.limits | storage.signed_limits(snapshot.record))
    return kept, [StreamsRemain(controls.how_to_accept(storage.loss_token(snapshot.account)))]


def _revocations(snapshot: AccountSnapshot, signing_keys: Sequence[str]) -> tuple[Revocations, bool]:
    """Returns the list for the JWT, and whether it gains any that no user requested."""
    record, token = snapshot.record, snapshot.record.token
    known = revocations.still_needed(record.revocations, (record.account, *signing_keys))
    unrequested = [
        each
        for held in snapshot.server_jwts
        if snapshot.incomplete or token is None or held.issued_at >= token.issued_at
        for each in revocations.from_jwt(held)
    ]
    gone = [  # deleted while the account was out of service
        Revocation(key, up_to, permanent=True)
        for key, up_to in (record.user_keys or {}).items()
        if key not in snapshot.user_keys
    ]
    # A removed signing key took its revocations along. If it is listed again, all that it signed stays dead.
    gone += [
        Revocation(claims.ALL_USERS, record.removed_keys[key], permanent=True)
        for key in signing_keys
        if key in record.removed_keys and key != snapshot.cleanup_key
    ]
    gone += [each for stored in snapshot.orphans for each in stored.record.revocations()]
    unrequested += revocations.signed(gone, record.account, signing_keys)
    recovered = revocations.merged(known, unrequested) if unrequested else known
    requested = revocations.signed(snapshot.requests, record.account, signing_keys)
    return revocations.merged(recovered, requested), recovered is not known and recovered != known


def _removed_keys(record: AccountRecord, listed: Sequence[str], now: datetime) -> dict[str, int]:
    before = set(claims.signing_keys(record.token)) if record.token else set()
    if record.signer and record.header.state != "Active":  # a closed JWT lists no keys
        before.add(record.signer.public_key)
    issuers = {key for entry in record.revocations.values() for key in entry.issuers}
    removed = (before | (issuers - record.removed_keys.keys())) - {record.account, *listed}
    latest = max((entry.up_to for entry in record.revocations.values()), default=0) if removed else 0
    return {**record.removed_keys, **dict.fromkeys(sorted(removed), max(int(now.timestamp()), latest))}


def _is_due(snapshot: AccountSnapshot, draft: Draft, now: datetime) -> bool:
    record, token, status = snapshot.record, snapshot.record.token, snapshot.account.status
    if token is None or record.header.state != "Active":
        return True
    renewal, spread = signing.renewal_time(record), status.distribution
    was_everywhere = spread is not None and spread.current == spread.servers and status.jwt == token.text
    return (
        (token.issuer, record.ttl, token.claims) != (snapshot.operator_signer, draft.ttl, draft.claims())
        or (renewal is not None and renewal <= now.timestamp())
        # Ours must be the newest, or the servers' own sync would undo it.
        or any(held.issued_at >= token.issued_at for held in snapshot.server_jwts)
        # After a late deletion, servers store the same JWT again but refuse clients until they get another.
        or (snapshot.missing_on_servers and was_everywhere)
        or storage.should_resend(status, token, now)
    )
