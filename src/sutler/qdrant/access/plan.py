"""Decides which of a QdrantAccessKey's tokens are revoked, and whether a new one is issued. Pure."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from enum import Enum, auto

from sutler.credentials.ledger import Ledger
from sutler.credentials.rotation import Cause, RotationPlan, RotationSnapshot, plan_rotation
from sutler.qdrant.access import claims
from sutler.qdrant.access.claims import Timeline
from sutler.qdrant.access.point_writer import SweepFailure
from sutler.qdrant.access.reasons import KeyReason
from sutler.qdrant.access.signing import ALLOW_IRREVOCABLE, ALLOW_NAMESPACES, ClusterView, SigningKey
from sutler.qdrant.api.access_key import REVOCABLE, TOKEN, QdrantAccessKey
from sutler.qdrant.irrevocable import Irrevocable, Token
from sutler.qdrant.protocol import points, tokens, versions
from sutler.qdrant.records import Record
from sutler.runtime.outcome import Stalled, Waiting
from sutler.runtime.reasons import CommonReason
from sutler.runtime.secrets import Secret

ISSUED_FOR = "sutler.dev/issued-for"
TOKEN_ID = "sutler.dev/token-id"
OPTED_OUT = "none"
"""As TOKEN_ID, it tells a token of a key that opted out of revocation from one of an earlier release."""


@dataclass(frozen=True)
class AccessKeySnapshot:
    key: QdrantAccessKey
    view: ClusterView | None
    rotation: RotationSnapshot
    """Has the key's Secret, if the key owns it."""
    record: Record
    signing_key: SigningKey | Waiting | None
    """Or why there is none. None if the cluster does not exist."""
    admitted: bool = True
    irrevocable_allowed: bool = True
    foreign_secret: bool = False
    sweep_failure: SweepFailure | None = None

    @property
    def token_id(self) -> str | None:
        """The ID of the token in the Secret. None if it cannot be revoked."""
        stored = self.rotation.secret.annotations.get(TOKEN_ID) if self.rotation.secret else None
        return None if stored == OPTED_OUT else stored


@dataclass(frozen=True)
class RevocationPlan:
    rotation: RotationPlan
    record: Record
    """Without the tokens to revoke."""
    rotation_refusal: str | None


def plan_revocation(snapshot: AccessKeySnapshot, now: datetime) -> RevocationPlan:
    """Keeps the token in the Secret, the next one, and those whose overlap goes on."""
    rotation, record, current = snapshot.rotation, snapshot.record, snapshot.token_id
    asked = rotation.ledger.is_requested(rotation.policy) or rotation.policy.every
    # A key that has just opted out still has a token that can be revoked.
    if refusal := snapshot.key.rotation_refusal if asked and not current else None:
        rotation = replace(rotation, policy=replace(rotation.policy, request=None, every=None))
    # Without an ID there is no token to revoke, so revoke-now takes effect with the next token.
    due = plan_rotation(rotation, now, current, revoke_all=None if current else False)
    if record.next == current:
        record = replace(record, next=None)
    live = {None if due.cause is Cause.ENDED else current, record.next, *(r.id for r in due.ledger.retired)}
    return RevocationPlan(due, record.keeping(live - {each.id for each in due.expired}), refusal)


@dataclass(frozen=True)
class StoredToken:
    """The token in a key's Secret."""

    id: str | None
    """None if it cannot be revoked."""
    times: Timeline
    current: bool = True
    """It was issued for the present spec."""
    intact: bool = True
    """Signing again for the same moment gives the same token."""
    signed: bool = True
    """It has the signature of the present API key."""
    opted_out: bool = False
    irrevocable: Token | None = None
    """Set if it is signed, and its claims name no point of Sutler's."""

    def works(self, now: datetime) -> bool:
        return self.signed and (self.times.expires_at is None or now < self.times.expires_at)


class Action(Enum):
    KEEP = auto()
    RENEW = auto()
    """Signs again under the same ID. The old token works until it expires, and Qdrant is not needed."""
    REPLACE = auto()
    """Issues under a new ID, if the key is revocable. The old token is revoked after its overlap."""


@dataclass(frozen=True)
class TokenPlan:
    view: ClusterView
    signing_key: SigningKey
    action: Action
    stored: StoredToken | None
    record: Record
    """To write before the token. A new ID has yet to be added."""
    needs_point_first: bool = False
    """The stored token works, so it stays until Qdrant accepts the new one."""
    wake_at: datetime | None = None
    refusal: Waiting | None = None
    """Why the token that is due may not be issued."""


def plan_token(snapshot: AccessKeySnapshot, revocation: RevocationPlan, now: datetime) -> TokenPlan:
    """Raises Waiting or Stalled if no token can be made that the cluster would accept."""
    key, cause = snapshot.key, revocation.rotation.cause
    view, signing_key = _check(snapshot)
    stored = _stored_token(snapshot, signing_key.value, revocation.record, now)
    action = choose_action(key, stored, now, cause)
    plan = TokenPlan(view, signing_key, action, stored, _with_unrecorded(key, stored, revocation.record))
    if action is not Action.REPLACE:
        return plan
    working = stored if stored and stored.works(now) and cause is not Cause.ENDED else None
    if key.revocable:
        return replace(plan, needs_point_first=working is not None)

    digest, known = claims.digest(key.spec), plan.record.irrevocable
    if not (snapshot.irrevocable_allowed or known.renewable_for == digest):
        return replace(plan, refusal=_irrevocable_not_allowed(key))
    if working and not working.id and working.current and working.intact:
        next_second = working.times.issued_at + timedelta(seconds=1)
        if now < next_second:  # within one second, the new token would equal the old
            return replace(plan, action=Action.KEEP, wake_at=next_second)
    expires = claims.timeline(key.spec, now).expires_at
    new = Token(signed_by=tokens.fingerprint(signing_key.value), expires_at=expires, issued_for=digest)
    return replace(plan, record=replace(plan.record, irrevocable=known.adding(new)))


def choose_action(
    key: QdrantAccessKey, stored: StoredToken | None, now: datetime, cause: Cause | None
) -> Action:
    """`cause` is the rotation's. An intact token of an earlier release is kept."""
    if stored is None or not stored.current or cause in (Cause.REQUESTED, Cause.ENDED):
        return Action.REPLACE
    if (stored.id and not key.revocable) or (stored.opted_out and key.revocable):
        return Action.REPLACE
    expiring = stored.times.renew_at is not None and stored.times.renew_at <= now
    if cause and not expiring:
        return Action.REPLACE
    if expiring or not stored.intact:
        return Action.RENEW if stored.id else Action.REPLACE
    return Action.KEEP


def not_admitted(key: QdrantAccessKey) -> Waiting:
    """The message reveals neither whether the cluster exists, nor whom it admits."""
    return Waiting(
        KeyReason.NAMESPACE_NOT_ALLOWED,
        f"QdrantCluster {key.cluster} does not exist, or does not admit this namespace; its owner can "
        f"add {key.namespace} to the comma-separated annotation {ALLOW_NAMESPACES} in its manifest",
    )


def _irrevocable_not_allowed(key: QdrantAccessKey) -> Waiting:
    cause = "spec.valueExists" if key.spec.value_exists else f"the annotation {REVOCABLE}"
    return Waiting(
        KeyReason.IRREVOCABLE_NOT_ALLOWED,
        f"with {cause}, QdrantCluster {key.cluster} could not revoke the token; remove it, or have the "
        f"cluster's owner add {key.namespace} to the comma-separated annotation {ALLOW_IRREVOCABLE}",
    )


def _check(snapshot: AccessKeySnapshot) -> tuple[ClusterView, SigningKey]:
    key, view, signing_key = snapshot.key, snapshot.view, snapshot.signing_key
    if not snapshot.admitted:  # the Secret stays: a restore may bring the key back before its cluster
        raise not_admitted(key)
    if error := claims.spec_error(key.spec):
        raise Stalled(CommonReason.INVALID_SPEC, error)
    if view is None or signing_key is None:
        raise Waiting(KeyReason.CLUSTER_NOT_FOUND, f"QdrantCluster {key.cluster} does not exist; create it")
    if not view.cluster.spec.api_key.jwt_rbac:
        message = f"QdrantCluster {key.cluster} accepts no tokens; set its apiKey.jwtRbac to true"
        raise Waiting(KeyReason.JWT_RBAC_DISABLED, message)
    if view.cluster.spec.release < (needed := claims.minimum_version(key.spec)):
        message = f"only Qdrant {versions.tag(needed)} and later read this token; upgrade {key.cluster}"
        raise Waiting(KeyReason.VERSION_TOO_OLD, message)
    if isinstance(signing_key, Waiting):
        raise signing_key
    if snapshot.foreign_secret:
        fix = "delete it, or create this QdrantAccessKey again with another secretName"
        message = f"Secret {key.secret_name} belongs to something else; {fix}"
        raise Waiting(KeyReason.SECRET_NOT_OWNED, message)
    return view, signing_key


def _stored_token(
    snapshot: AccessKeySnapshot, api_key: bytes, record: Record, now: datetime
) -> StoredToken | None:
    """None if the Secret is missing, or its token is revoked."""
    spec, secret, id_ = snapshot.key.spec, snapshot.rotation.secret, snapshot.token_id
    if secret is None or (id_ and id_ not in record.ids):
        return None
    token, ledger = secret.data.get(TOKEN, b""), Ledger.read(secret.annotations)
    # An issue date in the future would let whoever edits the Secret choose the expiry.
    dated = ledger is not None and ledger.issued_at <= now
    times = claims.timeline(spec, ledger.issued_at if ledger and dated else now)
    signed = tokens.is_signed(token, api_key)
    return StoredToken(
        id_,
        times,
        current=secret.annotations.get(ISSUED_FOR) == claims.digest(spec),
        intact=dated and token == claims.sign(spec, api_key, times, id_).encode(),
        signed=signed,
        opted_out=secret.annotations.get(TOKEN_ID) == OPTED_OUT,
        irrevocable=_as_irrevocable(secret, api_key) if signed else None,
    )


def _as_irrevocable(secret: Secret, api_key: bytes) -> Token | None:
    """Judges by the signed claims, since a Secret's annotations can be edited."""
    expires, digest = None, secret.annotations.get(ISSUED_FOR, "")[:16] or None
    match tokens.claims_of(secret.data[TOKEN]):
        case {"value_exists": {"collection": points.COLLECTION}}:
            return None
        case {"exp": int(seconds)} if 0 <= seconds < 2**37:
            expires = datetime.fromtimestamp(seconds, UTC)
    return Token(signed_by=tokens.fingerprint(api_key), expires_at=expires, issued_for=digest)


def _with_unrecorded(key: QdrantAccessKey, stored: StoredToken | None, record: Record) -> Record:
    """Adds an irrevocable token from before they were recorded.

    One that has its own `valueExists` goes on being renewed. The status has to confirm its issue date,
    since a key's owner could put an old token into the Secret.
    """
    if not (stored and stored.irrevocable) or record.irrevocable.tokens:
        return record
    confirmed = stored.intact and not record.ids and key.status.issued_at == stored.times.issued_at
    renewable_for = claims.digest(key.spec) if confirmed and key.spec.value_exists else None
    return replace(record, irrevocable=Irrevocable(tokens=(stored.irrevocable,), renewable_for=renewable_for))
