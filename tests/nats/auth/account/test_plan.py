"""The rules for accounts and operators: a snapshot goes in, and a plan comes out."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from sutler.kube.resource import Key
from sutler.nats.api.account import NatsAccount
from sutler.nats.api.keys import Signer, generated_seed
from sutler.nats.api.operator import NatsOperator
from sutler.nats.auth import views
from sutler.nats.auth.account import signing
from sutler.nats.auth.account.imports import ResolvedImports
from sutler.nats.auth.account.key_ownership import AccountBinding
from sutler.nats.auth.account.observe import AccountSnapshot
from sutler.nats.auth.account.plan import plan_account, plan_recovery
from sutler.nats.auth.keys import KeySet
from sutler.nats.auth.operator.plan import plan_jwt
from sutler.nats.auth.records import AccountRecord, Owner, RecordHeader
from sutler.nats.auth.revocations import Revocation, to_jwt
from sutler.nats.auth.user_records import IssuedKey, StoredRecord, UserRecord
from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.runtime.outcome import NotReady, Stalled
from tests.nats.auth import rig
from tests.support.realm import account, manifest

T = 1_767_225_600
HOUR = 3600
OPERATOR_KEY = KeyPair.generate(Role.OPERATOR)
EMPTY = AccountRecord(RecordHeader("main", "identity", Owner("NatsAccount", "team", "shop"), "uid"))
JETSTREAM = {"limits": {"jetstream": {}}}


def at(seconds):
    return datetime.fromtimestamp(T + seconds, UTC)


def keys(*names):
    place = generated_seed("shop", "account", "signing-1")
    return KeySet(None, tuple(Signer(public_key=name, secret_key_ref=place) for name in names), frozenset())


def parsed(kind, obj):
    return kind.model_validate(obj | {"metadata": obj["metadata"] | {"namespace": "team"}})


def plan(record, now, spec=None, **changes):
    snapshot = AccountSnapshot(
        account=parsed(NatsAccount, account("shop", **spec or {})),
        record=record,
        keys=keys("first"),
        operator_signer=OPERATOR_KEY.public_key,
    )
    return plan_account(replace(snapshot, **changes), at(now))


def signed(record=EMPTY, now=0, **changes):
    """The record after that plan is carried out."""
    found = plan(record, now, **changes)
    return signing.signed(found.record, found.sign, OPERATOR_KEY, (), T + now)


def held(issued, **body):
    """A JWT that a server holds."""
    return jwt.sign(claims.Account("identity", "shop", **body).claims(), OPERATOR_KEY, T + issued)


def orphan(key, client_held=False):
    record = UserRecord("main", "uid", "identity", "team", "app", ("uid",), {key: IssuedKey(T, client_held)})
    return StoredRecord(Key("platform", "record"), "1", record)


CURRENT = signed()
REVOKING = signed(requests=[Revocation("u", T)])
AWAY = replace(CURRENT, user_keys={"u": T, "v": T})
UNCHANGED = None
RULES = {
    "a new account": ({"record": EMPTY}, {}, []),
    "nothing has changed": ({}, UNCHANGED, []),
    "just before half of the lifetime": ({"now": 24 * HOUR - 1}, UNCHANGED, []),
    "at half of the lifetime": ({"now": 24 * HOUR}, {}, []),
    "new limits": ({"spec": {"limits": {"connections": 1}}}, {}, []),
    "the operator has a new key": ({"operator_signer": "other"}, {}, []),
    "it had ended": ({"record": CURRENT.with_header(state="Deleted")}, {}, []),
    "a user requests a revocation": ({"requests": [Revocation("u", T)]}, {"u": T}, []),
    "that request is signed already": ({"record": REVOKING, "requests": [Revocation("u", T)]}, UNCHANGED, []),
    "the user is gone since": ({"record": REVOKING}, UNCHANGED, []),
    "a user went without its finalizer": ({"orphans": [orphan("u")]}, {"u": T}, []),
    "a user went while the account was away": ({"record": AWAY, "user_keys": {"v"}}, {"u": T}, []),
    "the revoked JWTs' signing key is removed": ({"record": REVOKING, "keys": keys("second")}, {}, []),
    "that key is listed again": ({"record": signed(REVOKING, 10, keys=keys("second"))}, {"*": T + 10}, []),
    "a client's key stays revoked": (
        {"record": signed(orphans=[orphan("u", client_held=True)]), "keys": keys("second")},
        {"u": T},
        [],
    ),
    "a server has an older JWT": ({"server_jwts": [held(-1, revocations={"u": T})]}, UNCHANGED, []),
    "a server has a newer JWT": ({"server_jwts": [held(1, revocations={"u": T})]}, {"u": T}, []),
    "an older JWT after a restore": (
        {"server_jwts": [held(-1, revocations={"u": T})], "incomplete": True},
        {"u": T},
        [],
    ),
    "an invalid spec": ({"spec": {"jwtTTL": "1s"}}, UNCHANGED, ["InvalidJWT"]),
    "an invalid spec still revokes": (
        {"spec": {"jwtTTL": "1s"}, "requests": [Revocation("u", T)]},
        {"u": T},
        ["InvalidJWT"],
    ),
    "unusable keys still renew": ({"keys": None, "now": 24 * HOUR}, {}, []),
    "JetStream is turned off": ({"record": signed(spec=JETSTREAM)}, {}, []),
    "but there may be streams": (
        {"record": signed(spec=JETSTREAM), "may_have_streams": True},
        UNCHANGED,
        ["StreamsRemain"],
    ),
    "an import fails": ({"imports": ResolvedImports(problems=["no"])}, UNCHANGED, ["ImportsUnresolved"]),
    "an import has no grant": (
        {"imports": ResolvedImports(problems=["no"], lacks_grant=True)},
        UNCHANGED,
        ["ReferenceNotPermitted"],
    ),
    "no room for a revocation": (
        {"max_payload": 3000, "requests": [Revocation("u", T)]},
        UNCHANGED,
        ["JWTTooLarge"],
    ),
}


@pytest.mark.parametrize(("given", "revocations", "failures"), RULES.values(), ids=RULES)
def test_the_rules(given, revocations, failures):
    found = plan(**{"record": CURRENT, "now": HOUR} | given)
    assert (found.sign and to_jwt(found.sign.revocations)) == revocations
    assert [each.reason for each in found.failures] == failures


def test_an_invalid_spec_with_no_earlier_jwt_stalls():
    with pytest.raises(Stalled, match="jwtTTL"):
        plan(EMPTY, 0, {"jwtTTL": "1s"})


def test_users_are_woken_only_for_revocations_that_they_did_not_request():
    assert not plan(CURRENT, HOUR, requests=[Revocation("u", T)]).recovered
    assert plan(CURRENT, HOUR, orphans=[orphan("u")]).recovered


@pytest.mark.parametrize(("recent", "now", "wait"), [(0, 0, 1), (0, 1, 0), (12, 0, 3), (500, 0, 5)])
def test_a_wave_of_revocations_is_gathered_into_few_jwts(recent, now, wait):
    record = signed(requests=[Revocation(str(number), T) for number in range(recent)])
    assert plan(record, now, requests=[Revocation("u", T)]).wait == wait


def test_a_key_that_was_listed_when_the_account_was_closed_counts_as_removed():
    token = jwt.sign(claims.Account.of(CURRENT.token).closed().claims(), OPERATOR_KEY, T)
    closed = replace(CURRENT, token=token).with_header(state="Closed")
    assert signed(closed, 10).removed_keys == {}
    assert signed(closed, 10, keys=keys("second")).removed_keys == {"first": T + 10}


def root(**spec):
    return parsed(NatsOperator, manifest("NatsOperator", "main", systemAccountRef={"name": "system"}, **spec))


@pytest.mark.parametrize(
    ("proven", "server_jwts", "all_answered", "expected"),
    [
        (False, [], True, None),
        (False, [], None, None),
        (False, [], False, "RecoveringRevocations"),
        (False, [held(0, signing_keys=("theirs",))], True, "AdoptionNotPermitted"),
        (True, [held(0, signing_keys=("theirs",))], True, None),
        (True, [held(0, limits={"conn": 0, "leaf": 0})], True, {"*": T}),
    ],
)
def test_an_account_with_no_record_is_checked_against_the_servers(
    proven, server_jwts, all_answered, expected
):
    binding = AccountBinding(views.operator_view(root()), replace(EMPTY, proven=proven), keys("first"))
    try:
        found = plan_recovery(
            parsed(NatsAccount, account("shop")), binding, server_jwts, all_answered, at(0)
        ).record.user_keys
    except NotReady as failure:
        found = failure.reason
    assert found == expected


@pytest.mark.parametrize(
    ("spec", "was_strict", "strict"),
    [
        ({}, False, True),
        ({"strictSigningKeyUsage": False}, True, False),
        ({"keys": rig.keys(identity="nsc")}, False, False),
        ({"keys": rig.keys(identity="backup")}, True, True),
        ({"keys": rig.keys(identity="nsc"), "strictSigningKeyUsage": True}, False, True),
    ],
)
def test_when_servers_refuse_what_identity_keys_sign(spec, was_strict, strict):
    operator, own = root(**spec), replace(keys("first"), identity=OPERATOR_KEY)
    last = claims.operator(OPERATOR_KEY.public_key, "main", ["first"], "system", was_strict)
    operator.status.jwt = jwt.sign(last, OPERATOR_KEY, T).text
    token = plan_jwt(operator, own, "system", at(HOUR))
    assert claims.is_strict(token) == strict
    assert (token.text == operator.status.jwt) == (strict == was_strict)
