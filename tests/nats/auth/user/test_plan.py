"""The rules for users: a snapshot goes in, and a plan comes out."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from sutler.credentials.ledger import Ledger
from sutler.credentials.policy import Policy
from sutler.credentials.rotation import RotationSnapshot
from sutler.credentials.status import Retired
from sutler.kube.resource import Key
from sutler.nats.api.keys import Signer, generated_seed
from sutler.nats.api.user import NatsUser
from sutler.nats.auth.revocations import State
from sutler.nats.auth.user.observe import UserSnapshot
from sutler.nats.auth.user.plan import plan_user
from sutler.nats.auth.user_records import IssuedKey, StoredRecord, UserRecord
from sutler.nats.auth.views import AccountView, RevocationView
from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.nats.protocol.permissions import Access, UserPermissions
from sutler.runtime.outcome import Waiting
from tests.support.realm import user

NOW = datetime(2026, 1, 1, tzinfo=UTC)
T = int(NOW.timestamp())
SIGNED = T - 3600
KEY, OTHER = (KeyPair.generate(Role.USER).public_key for _ in range(2))
OPERATOR, NEIGHBOUR = Key("platform", "main"), Key("team", "neighbour")
NO_SEED = Waiting("KeysPending", "the signing key is gone")
ANYTHING, ONLY_A = UserPermissions(), UserPermissions(Access(("a",)))
NARROW = {"permissions": {"publish": {"allow": ["a"]}}}
INVALID = {"permissions": {"publish": {"allow": ["a b"]}}}
CLIENT = {"publicKey": KEY}
ROTATE = {"sutler.dev/rotate": "1"}
REVOKE_NOW = ROTATE | {"sutler.dev/revoke-now": "1"}


def token(key=KEY, permissions=ANYTHING, issuer="signer"):
    return jwt.Token("", claims.user(key, "app", "account", permissions), issuer, SIGNED, None)


def retired(id_, ends_in):
    return Retired(id=id_, replaced_at=NOW - timedelta(seconds=600), until=NOW + timedelta(seconds=ends_in))


def record(**keys):
    issued = {key: IssuedKey(signed) for key, signed in keys.items()}
    return StoredRecord(OPERATOR, "1", UserRecord("main", "uid", "account", "team", "app", ("uid",), issued))


def not_ready_for(seconds):
    since = (NOW - timedelta(seconds=seconds)).isoformat()
    ready = {
        "type": "Ready",
        "status": "False",
        "reason": "KeysPending",
        "message": "",
        "lastTransitionTime": since,
    }
    return {"conditions": [ready]}


def plan(spec=None, annotations=None, status=None, ledger=(), in_jwt=None, distributed=True, **changes):
    """By default: a user whose creds are an hour old, and are as its spec asks."""
    manifest = user("app", "shop", annotations, **spec or {})
    manifest["metadata"]["namespace"] = "team"
    signed = {"publicKey": KEY, "signedAt": datetime.fromtimestamp(SIGNED, UTC).isoformat()}
    obj = NatsUser.model_validate(manifest | {"status": signed | (status or {})})
    signer = Signer(public_key="signer", secret_key_ref=generated_seed("shop", "account", "signing-1"))
    history = Ledger(issued_at=NOW - timedelta(hours=1), retired=tuple(ledger))
    snapshot = UserSnapshot(
        user=obj,
        status=obj.status,
        revoked=RevocationView("account", OPERATOR, True, ("signer",), in_jwt or {}, distributed),
        account=AccountView("account", OPERATOR, signer, True, True, None),
        account_key="account",
        signer=signer,
        operator_uid="uid",
        rotation=RotationSnapshot(Policy.read(annotations or {}), history),
        token=token(),
    )
    return plan_user(replace(snapshot, **changes), NOW)


def outcome(plan):
    """Which key is signed for, the keys requested, the overlaps in seconds, and the failure's reason."""
    last = plan.credential or plan
    overlaps = last.rotation.ledger.retired if last.rotation else ()
    return (
        (plan.issue.key or "new") if plan.issue else None,
        {each.key for each in last.revocations},
        [int((each.until - NOW).total_seconds()) for each in overlaps if each.until > NOW],
        plan.failure and plan.failure.reason,
    )


NEW = {"token": None, "status": {"publicKey": None, "signedAt": None}}
NONE = set()
RULES = {
    "nothing has changed": ({}, (None, NONE, [], None)),
    "a new user": (NEW, ("new", NONE, [], None)),
    "status is lost": ({"status": NEW["status"]}, (None, NONE, [], None)),
    "wider permissions": ({"token": token(permissions=ONLY_A)}, (KEY, NONE, [], None)),
    "narrower permissions": ({"spec": NARROW}, (KEY, NONE, [120], None)),
    "narrower, with an overlap set": (
        {"spec": NARROW, "annotations": {"sutler.dev/overlap": "9s"}},
        (KEY, NONE, [9], None),
    ),
    "narrower, on a schedule": (
        {"spec": NARROW, "annotations": {"sutler.dev/rotate-every": "24h"}},
        ("new", NONE, [120], None),
    ),
    "a new signing key": ({"token": token(issuer="retiring")}, (KEY, NONE, [], None)),
    "all users are revoked": ({"in_jwt": {"*": T}}, (KEY, NONE, [], None)),
    "its own key is revoked": ({"in_jwt": {KEY: T}}, ("new", NONE, [], None)),
    "a rotation": ({"annotations": ROTATE}, ("new", NONE, [300], None)),
    "a rotation is due": ({"annotations": {"sutler.dev/rotate-every": "1h"}}, ("new", NONE, [300], None)),
    "revoke now": ({"annotations": REVOKE_NOW}, ("new", {KEY}, [], None)),
    "an overlap is under way": ({"ledger": [retired(OTHER, 5)]}, (None, NONE, [5], None)),
    "an overlap is over": ({"ledger": [retired(OTHER, 0)]}, (None, {OTHER}, [], None)),
    "narrowing ends older overlaps": (
        {"ledger": [retired(OTHER, 5), retired(f"{KEY}@{SIGNED - 1}", 0)]},
        (None, {KEY, OTHER}, [5], None),
    ),
    "the ledger names another user's key": (
        {"ledger": [retired(OTHER, 0)], "owners": {OTHER: [NEIGHBOUR]}},
        (None, NONE, [], None),
    ),
    "the Secret has another user's creds": (
        {"token": token(OTHER), "owners": {OTHER: [NEIGHBOUR]}},
        ("new", NONE, [], None),
    ),
    "only the record knows the old key": (
        NEW | {"record": record(**{KEY: SIGNED})},
        ("new", {KEY}, [], None),
    ),
    "an invalid spec": ({"spec": INVALID}, (None, NONE, [], "InvalidJWT")),
    "an invalid spec at first": (NEW | {"spec": INVALID}, (None, NONE, [], "InvalidJWT")),
    "no seed: a rotation waits": (
        {"annotations": ROTATE, "blocked": NO_SEED},
        (None, NONE, [], "KeysPending"),
    ),
    "no seed: revoke now": (
        {"annotations": REVOKE_NOW, "blocked": NO_SEED},
        (None, {KEY}, [], "KeysPending"),
    ),
    "no seed: the Secret is lost": ({"token": None, "blocked": NO_SEED}, (None, {KEY}, [], "KeysPending")),
    "no seed: narrowed a moment ago": (
        {"spec": NARROW, "blocked": NO_SEED, "status": not_ready_for(119)},
        (None, NONE, [], "KeysPending"),
    ),
    "no seed: narrowed an overlap ago": (
        {"spec": NARROW, "blocked": NO_SEED, "status": not_ready_for(120)},
        (None, {KEY}, [], "KeysPending"),
    ),
    "client: nothing has changed": ({"spec": CLIENT}, (None, NONE, [], None)),
    "client: new": (NEW | {"spec": CLIENT}, (KEY, NONE, [], None)),
    "client: cannot be rotated": ({"spec": CLIENT, "annotations": REVOKE_NOW}, (None, NONE, [], None)),
    "client: narrower": ({"spec": CLIENT | NARROW}, (KEY, NONE, [120], None)),
    "client: another key": ({"spec": {"publicKey": OTHER}}, (OTHER, {KEY}, [], None)),
    "client: another key, and no seed": (
        {"spec": {"publicKey": OTHER}, "blocked": NO_SEED},
        (None, {KEY}, [], "KeysPending"),
    ),
    "client: a malformed key": ({"spec": {"publicKey": "U"}}, (None, NONE, [], "InvalidKeys")),
    "client: another user's key": (
        {"spec": {"publicKey": OTHER}, "owners": {OTHER: [NEIGHBOUR]}},
        (None, NONE, [], "PublicKeyInUse"),
    ),
    "client: a key that is being revoked": (
        {"spec": {"publicKey": OTHER}, "former_owners": [NEIGHBOUR]},
        (None, NONE, [], "PublicKeyInUse"),
    ),
    "client: restored from git": (
        NEW | {"spec": CLIENT, "inherited": [record(**{KEY: SIGNED, OTHER: SIGNED})]},
        (KEY, {OTHER}, [], None),
    ),
}


@pytest.mark.parametrize(("given", "expected"), RULES.values(), ids=RULES)
def test_the_rules(given, expected):
    assert outcome(plan(**given)) == expected


@pytest.mark.parametrize(
    ("in_jwt", "distributed", "states"),
    [
        ({}, True, [State.REQUESTED]),
        ({OTHER: SIGNED}, True, [State.REQUESTED]),
        ({OTHER: T}, False, [State.SIGNED]),
        ({OTHER: T}, True, []),
    ],
)
def test_a_key_stays_in_the_ledger_until_every_server_refuses_it(in_jwt, distributed, states):
    found = plan(ledger=[retired(OTHER, 0)], in_jwt=in_jwt, distributed=distributed)
    assert [each.state for each in found.revocations] == states
    assert len(found.rotation.ledger.retired) == len(states)


def test_a_lost_secret_s_key_has_no_overlap():
    [old] = plan(token=None).credential.rotation.ledger.retired
    assert (old.id, old.until) == (KEY, NOW)


def test_a_new_jwt_is_later_than_any_revocation_of_it():
    assert plan(in_jwt={"*": T + 5}).issue.issued_at == T + 6


def test_of_two_users_that_took_a_key_at_once_the_younger_revokes_nothing():
    found = plan(CLIENT, owners={KEY: [NEIGHBOUR, Key("team", "app")]})
    assert (found.releases_key, found.revocations, found.credential) == (True, (), None)
