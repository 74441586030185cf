"""Decides whether a NatsUser gets a new JWT, and which of its keys are revoked. Pure."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from sutler.credentials.policy import OVERLAP, Policy
from sutler.credentials.rotation import Cause, RotationPlan, plan_rotation
from sutler.kube.resource import Key
from sutler.nats.api.user import NatsUserSpec, SubjectPermissions
from sutler.nats.auth import revocations
from sutler.nats.auth.failures import KeyInUse
from sutler.nats.auth.reasons import KeyReason
from sutler.nats.auth.revocations import Revocation
from sutler.nats.auth.user.observe import UserSnapshot
from sutler.nats.auth.user.requests import MAX_CLOCK_SKEW, Requests
from sutler.nats.auth.user_records import IssuedKey, with_key
from sutler.nats.protocol import claims, jwt, nkeys, presets, subjects
from sutler.nats.protocol.permissions import Access, UserPermissions, narrows
from sutler.runtime.outcome import NotReady, Stalled
from sutler.runtime.reasons import CommonCondition

NARROWING_OVERLAP = timedelta(minutes=2)
"""Time enough for the kubelet to refresh a mounted Secret."""


@dataclass(frozen=True)
class Issue:
    """A JWT to sign."""

    key: str | None
    """The user's public key. None asks for a new one."""
    user: claims.User
    issued_at: int


@dataclass(frozen=True)
class Credential:
    """What goes into the Secret, or into status.jwt."""

    token: jwt.Token | Issue
    """The current JWT if it stays."""
    rotation: RotationPlan
    recorded_keys: Mapping[str, IssuedKey]
    """The keys for the user's record, apart from one that is yet to be signed for."""
    revocations: tuple[Revocation, ...]
    """The user's requests once this is stored."""


@dataclass(frozen=True)
class UserPlan:
    revocations: tuple[Revocation, ...]
    """The user's requests. They and `rotation` are stored first, so that none waits for new creds."""
    last_signed: int
    rotation: RotationPlan | None = None
    credential: Credential | None = None
    """None if there is none to store. `failure` then says why."""
    failure: NotReady | None = None
    revoke_by: datetime | None = None
    """When creds that are lost or too wide are revoked, even if they could not be replaced."""
    releases_key: bool = False
    """Two users took the key at once. This one forgets it, and leaves it to the other."""
    deletes_secrets: bool = False
    skipped_foreign_key: bool = False

    @property
    def issue(self) -> Issue | None:
        return self.credential.token if self.credential and isinstance(self.credential.token, Issue) else None


def plan_user(snapshot: UserSnapshot, now: datetime) -> UserPlan:
    """With an invalid spec or nothing to sign with, the current JWT stays and revocations go on."""
    plan = _plan_client_held if snapshot.user.spec.public_key else _plan_secret
    return plan(snapshot, Requests(snapshot, now), now)


def claims_of(spec: NatsUserSpec, account: str) -> claims.User:
    """All that the spec puts into the JWT. Raises Stalled for a subject that servers would refuse."""
    return claims.User(account, _permissions(spec))


def _permissions(spec: NatsUserSpec) -> UserPermissions:
    if spec.preset:
        return presets.USERS[spec.preset]
    given = spec.permissions
    publish, subscribe = (given.publish, given.subscribe) if given else (None, None)
    permissions = UserPermissions(_access(publish), _access(subscribe), tuple(spec.connection_types or ()))
    try:
        permissions.check()
    except subjects.InvalidSubject as error:
        raise Stalled(KeyReason.INVALID_JWT, f"spec.permissions: {error}") from None
    return permissions


def _plan_secret(snapshot: UserSnapshot, requests: Requests, now: datetime) -> UserPlan:
    old, last_key = snapshot.token, snapshot.status.public_key
    if old and old.subject != last_key and _other_owner(snapshot, old.subject):
        old = None  # another user's creds were copied into the Secret
    last_key = old.subject if old else last_key
    if old and requests.up_to(old.subject) >= old.issued_at:
        old = None  # a revoked seed is never made valid again
    wanted, invalid = _wanted(snapshot, old)
    narrowed = old is not None and narrows(claims.User.of(old).permissions, wanted.permissions)

    policy, revoke_by = snapshot.rotation.policy, None
    if narrowed or not old:
        policy = replace(policy, overlap=_overlap(snapshot, NARROWING_OVERLAP if old else timedelta()))
        revoke_by = _deadline(snapshot, policy, now) if last_key else None
    overdue = bool((invalid or snapshot.blocked) and revoke_by and revoke_by <= now)
    current = last_key if last_key and not requests.is_revoked(last_key) else None
    rotation = plan_rotation(
        replace(snapshot.rotation, policy=policy), now, current, revoke_all=overdue or None
    )
    rotation = requests.add_expired(rotation)
    old = None if rotation.cause is Cause.ENDED else old

    plan = _plan(requests, rotation=rotation, failure=invalid or snapshot.blocked, revoke_by=revoke_by)
    if snapshot.operator_uid is None or (plan.failure and not old):
        return plan
    # A new credential restarts the schedule, so with a schedule narrowing brings a new key too.
    new_key = rotation.cause is not None or (narrowed and policy.every is not None)
    token = _keep_or_issue(snapshot, requests, old.subject if old and not new_key else None, wanted, old, now)
    if old is None:
        rotation = rotation.issued(previous=last_key)
    elif token is not old and (narrowed or new_key):
        rotation = rotation.issued(previous=revocations.narrowed_id(old) if narrowed else old.subject)
    overlapping = set(map(revocations.ledger_key, rotation.ledger.retired))
    return replace(plan, credential=_credential(snapshot, requests, token, rotation, overlapping, now))


def _plan_client_held(snapshot: UserSnapshot, requests: Requests, now: datetime) -> UserPlan:
    """There is no Secret, so the ledger is an annotation of the user. Only narrowing starts an overlap."""
    status, old = snapshot.status, snapshot.token
    key, bad_key = _client_key(snapshot)
    releases_key = isinstance(bad_key, KeyInUse) and status.public_key == key
    if bad_key:
        if old is None or releases_key:
            return _plan(requests, failure=bad_key, releases_key=releases_key)
        key = old.subject
    wanted, invalid = _wanted(snapshot, old)
    if invalid and not old:
        return _plan(requests, failure=invalid)
    had_secret = status.credential is not None
    same = old if old and old.subject == key and not had_secret else None
    if snapshot.blocked and not same:
        requests.add_key(status.public_key if status.public_key != key else None)
        requests.drop_distributed()
        return _plan(requests, failure=snapshot.blocked)

    if had_secret:
        requests.add_all()
    token = _keep_or_issue(snapshot, requests, key, wanted, same, now)
    policy, revoke_by = Policy(overlap=_overlap(snapshot, NARROWING_OVERLAP)), None
    rotation = requests.add_expired(plan_rotation(replace(snapshot.rotation, policy=policy), now))
    if same and narrows(claims.User.of(same).permissions, wanted.permissions):
        if token is not same:
            rotation = rotation.issued(previous=revocations.narrowed_id(same))
        elif (revoke_by := _deadline(snapshot, policy, now)) <= now:
            requests.add_key(key)
    failure = invalid or bad_key or snapshot.blocked
    plan = _plan(
        requests, rotation=rotation, failure=failure, revoke_by=revoke_by, deletes_secrets=had_secret
    )
    if snapshot.operator_uid is None:
        return plan
    return replace(plan, credential=_credential(snapshot, requests, token, rotation, set(), now))


def _plan(requests: Requests, **fields: Any) -> UserPlan:
    return UserPlan(
        requests.listed(), requests.last_signed, skipped_foreign_key=requests.skipped_foreign_key, **fields
    )


def _keep_or_issue(
    snapshot: UserSnapshot,
    requests: Requests,
    key: str | None,
    wanted: claims.User,
    old: jwt.Token | None,
    now: datetime,
) -> jwt.Token | Issue:
    """Returns `old` if it is as wanted, or if nothing can be signed."""
    revoked = max(requests.up_to(key) if key else 0, requests.in_jwt.get(claims.ALL_USERS, 0))
    if old:
        same = (old.subject, old.issuer, claims.User.of(old)) == (key, snapshot.signer.public_key, wanted)
        if snapshot.blocked or (same and old.issued_at > revoked):
            return old
    # Revocation goes by whole seconds, so each JWT of a key bears a later one than the last.
    seconds, same_key = int(now.timestamp()), key is not None and key == snapshot.status.public_key
    times = [seconds, revoked + 1, requests.last_signed + same_key]
    times += (each.record.keys[key].signed for each in snapshot.inherited if key and key in each.record.keys)
    if old and old.subject == key:
        times.append(min(old.issued_at, seconds + MAX_CLOCK_SKEW) + 1)
    return Issue(key, wanted, max(times))


def _credential(
    snapshot: UserSnapshot,
    requests: Requests,
    token: jwt.Token | Issue,
    rotation: RotationPlan,
    overlapping: set[str],
    now: datetime,
) -> Credential:
    """Also requests the revocation of each earlier key that is not in an overlap."""
    key = token.key if isinstance(token, Issue) else token.subject
    # Version 0.1 kept no record, so an overlapping key may be missing from it.
    issued = IssuedKey(requests.last_signed or int(now.timestamp()))
    known = dict.fromkeys(filter(requests.may_revoke, overlapping - {key}), issued)
    for stored in filter(None, (*snapshot.inherited, snapshot.record)):
        known |= stored.record.keys
    if isinstance(token, jwt.Token):
        known = with_key(known, token, client_held=snapshot.user.secret_name is None)
    recorded = {
        each: issued
        for each, issued in known.items()
        if issued.signed > claims.revoked_until(requests.in_jwt, each)
    }

    if snapshot.status.public_key not in (key, *overlapping):
        requests.add_key(snapshot.status.public_key)
    for each, issued in recorded.items():  # as after a crash between the record and the Secret
        if each != key and each not in overlapping and requests.may_revoke(each):
            requests.add(Revocation(each, issued.signed, permanent=issued.client_held))
    requests.drop_distributed()
    return Credential(token, rotation, recorded, requests.listed())


def _wanted(snapshot: UserSnapshot, old: jwt.Token | None) -> tuple[claims.User, Stalled | None]:
    """If the spec is invalid, returns what `old` says, and the failure. Without `old` nothing is signed."""
    try:
        return claims_of(snapshot.user.spec, snapshot.account_key), None
    except Stalled as failure:
        last = claims.User.of(old) if old else claims.User("", UserPermissions())
        return replace(last, account=snapshot.account_key), failure


def _client_key(snapshot: UserSnapshot) -> tuple[str, Stalled | None]:
    key = (snapshot.user.spec.public_key or "").strip()
    try:
        nkeys.check_public_key(key, nkeys.Role.USER)
    except nkeys.InvalidKey as error:
        return key, Stalled(KeyReason.INVALID_KEYS, f"spec.publicKey is unusable: {error}")
    if other := _other_owner(snapshot, key):
        return key, KeyInUse(f"NatsUser {other} has this key; use another, or delete that user")
    return key, None


def _other_owner(snapshot: UserSnapshot, key: str) -> Key | None:
    """The user that had this key first, if that is another."""
    own, owners = snapshot.user.key, list(snapshot.owners.get(key, ()))
    earlier = owners[: owners.index(own)] if own in owners else [*owners, *snapshot.former_owners]
    return next((other for other in earlier if other != own), None)


def _overlap(snapshot: UserSnapshot, default: timedelta) -> timedelta:
    """For a replacement that is more urgent than a rotation. The user's own annotation still wins."""
    return snapshot.rotation.policy.overlap if OVERLAP in snapshot.user.metadata.annotations else default


def _deadline(snapshot: UserSnapshot, policy: Policy, now: datetime) -> datetime:
    """One overlap after the user stopped being Ready."""
    ready = snapshot.status.condition(CommonCondition.READY)
    return (ready.last_transition_time if ready and ready.status == "False" else now) + policy.overlap


def _access(permissions: SubjectPermissions | None) -> Access:
    return Access(tuple(permissions.allow), tuple(permissions.deny)) if permissions else Access()
