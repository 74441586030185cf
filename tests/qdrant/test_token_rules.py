"""The pure rules of tokens: when one is replaced, and what Sutler's collection needs."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from sutler.credentials.ledger import Ledger
from sutler.credentials.policy import Policy
from sutler.credentials.rotation import Cause, RotationSnapshot
from sutler.qdrant.access import claims, plan
from sutler.qdrant.access.claims import Timeline
from sutler.qdrant.access.plan import Action, StoredToken
from sutler.qdrant.access.signing import SigningKey, view_of
from sutler.qdrant.api.access_key import ClusterRef, QdrantAccessKeySpec
from sutler.qdrant.irrevocable import Irrevocable, Token
from sutler.qdrant.protocol import points, rest
from sutler.qdrant.records import Record
from sutler.runtime.secrets import Secret
from tests.qdrant.objects import access_key, cluster, parsed

NOW = datetime(2030, 1, 1, tzinfo=UTC)
OURS, RELEASED = StoredToken("id", Timeline(NOW)), StoredToken(None, Timeline(NOW))
EXPIRING = Timeline(NOW, NOW + timedelta(hours=1), NOW)
WITNESS = {"collection": "c", "matches": [{"key": "k", "value": False}]}
KEYS = {
    "usual": access_key(),
    "opted out": access_key(annotations={"sutler.dev/revocable": "False\n"}),
    "own point": access_key(valueExists=WITNESS),
}


class LaterClusterRef(ClusterRef):
    port: int = 6333


class LaterSpec(QdrantAccessKeySpec):
    cluster_ref: LaterClusterRef
    extra: bool = False
    mode: str = "usual"


@pytest.mark.parametrize(
    ("spec", "released"),
    [
        ({}, "a5513bf23b1079e9"),
        (
            {
                "collections": [{"name": "a", "access": "rw"}],
                "subject": "",
                "ttl": "1h",
                "valueExists": WITNESS,
            },
            "6972844df0af6612",
        ),
    ],
)
def test_a_later_field_leaves_a_released_digest_alone(spec, released):
    given = access_key(**spec)["spec"]
    stored = LaterSpec.model_validate(given).to_json()  # the API server fills the defaults in
    assert claims.digest(QdrantAccessKeySpec.model_validate(given)) == released
    assert claims.digest(LaterSpec.model_validate(stored)) == released
    assert claims.digest(LaterSpec.model_validate(stored | {"extra": True})) != released


@pytest.mark.parametrize(
    ("key", "stored", "cause", "action"),
    [
        ("usual", None, None, Action.REPLACE),
        ("usual", OURS, None, Action.KEEP),
        ("usual", RELEASED, None, Action.KEEP),
        ("usual", OURS, Cause.REQUESTED, Action.REPLACE),
        ("usual", OURS, Cause.SCHEDULED, Action.REPLACE),
        ("usual", replace(OURS, current=False), None, Action.REPLACE),
        ("usual", replace(OURS, intact=False), None, Action.RENEW),
        ("usual", replace(OURS, times=EXPIRING), Cause.SCHEDULED, Action.RENEW),
        ("usual", replace(OURS, times=EXPIRING), Cause.REQUESTED, Action.REPLACE),
        ("usual", replace(RELEASED, times=EXPIRING), None, Action.REPLACE),
        ("usual", replace(RELEASED, opted_out=True), None, Action.REPLACE),
        ("opted out", OURS, None, Action.REPLACE),
        ("opted out", RELEASED, None, Action.KEEP),
        ("own point", RELEASED, None, Action.KEEP),
        ("own point", replace(RELEASED, opted_out=True), None, Action.KEEP),
    ],
)
def test_what_becomes_of_a_token(key, stored, cause, action):
    assert plan.choose_action(parsed(KEYS[key]), stored, NOW, cause) is action


OPT_OUT, NO_RECORD = {"sutler.dev/revocable": "false"}, Record()


def planned(key, minutes, record=NO_RECORD, api_key=b"key", issued_for=None, **snapshot):
    """The plan for a key whose Secret has a token as 0.1.0 issued it at NOW."""
    spec, ledger = (issued_for or key).spec, Ledger(issued_at=NOW)
    annotations = ledger.annotations() | {plan.ISSUED_FOR: claims.digest(spec)}
    token = claims.sign(spec, b"key", claims.timeline(spec, NOW))
    secret = Secret({"name": "app", "annotations": annotations}, {"token": token.encode()}, "Opaque")
    rotation = RotationSnapshot(Policy.read({}), ledger, secret)
    seen = plan.AccessKeySnapshot(
        key, view_of(parsed(cluster())), rotation, record, SigningKey(api_key, frozenset()), **snapshot
    )
    now = NOW + timedelta(minutes=minutes)
    return plan.plan_token(seen, plan.plan_revocation(seen, now), now)


@pytest.mark.parametrize(
    ("given", "status", "later", "refused"),
    [
        ({}, NOW, {}, False),
        ({"annotations": OPT_OUT}, NOW, {}, True),
        ({"valueExists": WITNESS}, NOW, {}, False),
        ({"valueExists": WITNESS}, None, {}, True),  # an old token, put into a new key's Secret
        ({"valueExists": WITNESS}, NOW, {"ttl": "9999h"}, True),
    ],
)
@pytest.mark.parametrize("api_key", [b"key", b"changed"])
def test_a_released_token_stays_and_only_its_like_is_issued_without_consent(
    given, status, later, refused, api_key
):
    key = parsed(access_key(ttl="1h", **given), issuedAt=status)
    first = planned(key, 1, irrevocable_allowed=False)
    assert (first.action, first.refusal) == (Action.KEEP, None)
    edited = parsed(access_key(**{"ttl": "1h"} | given | later), issuedAt=NOW)
    second = planned(edited, 50, first.record, api_key, key, irrevocable_allowed=False)
    assert (second.action, bool(second.refusal)) == (Action.REPLACE, refused)
    assert planned(edited, 50, first.record, api_key, key).refusal is None


@pytest.mark.parametrize(("ttl", "expires"), [(None, None), ("1h", NOW + timedelta(hours=1))])
def test_a_released_token_is_recorded_though_it_is_replaced_at_once(ttl, expires):
    narrowed = planned(parsed(access_key(ttl="1m")), 1, issued_for=parsed(access_key(access="m", ttl=ttl)))
    [earlier] = narrowed.record.irrevocable.replacing().replaced
    assert (narrowed.action, earlier.expires_at) == (Action.REPLACE, expires)


def test_irrevocable_tokens_are_kept_until_they_expire_or_their_api_key_goes():
    known = Irrevocable()
    for hours in range(1, 100):
        token = Token(signed_by="a", expires_at=NOW + timedelta(hours=hours), issued_for=str(hours))
        known = known.adding(token).replacing(str(hours))
    assert (len(known.tokens), known.replaced[0].expires_at) == (2, NOW + timedelta(hours=98))
    assert Irrevocable.parse(known.text()) == known.working(NOW, {"a"}) == known.working(NOW, None)
    assert not known.working(NOW + timedelta(hours=98), {"a"}).replaced
    assert known.working(NOW, {"b"}).text() is None


@pytest.mark.parametrize(
    ("found", "missing", "surplus"),
    [
        ({"a": "a", "b": "b"}, "", False),
        ({"a": "a"}, "b", False),
        ({"a": "a", "b": ["b", "revoked"]}, "b", False),
        ({"a": "a", "b": "b", 1: "revoked"}, "", True),
    ],
)
def test_points_that_differ(found, missing, surplus):
    listed = [points.Point(id_, {"id": value}) for id_, value in found.items()]
    assert points.difference(listed, {"a", "b"}) == (set(missing), surplus)


def copy(source, target):
    return {"replicate_shard": {"shard_id": 0, "from_peer_id": source, "to_peer_id": target}}


@pytest.mark.parametrize(
    ("peers", "change"),
    [
        ("Active Active", None),
        ("Active none", copy(0, 1)),
        ("Active none-down", None),
        ("Active-down none", None),
        ("Active Dead", None),
        ("none Active-leaving", copy(1, 0)),
        ("Partial Active-leaving", None),
        ("Active-down Active-leaving", None),
        ("Active Dead-leaving", {"drop_replica": {"shard_id": 0, "peer_id": 1}}),
        ("Initializing none", None),
        ("Dead none", "DELETE"),
        ("none none", "DELETE"),
    ],
)
def test_each_peer_that_stays_gets_a_copy(peers, change):
    states = dict(enumerate(each.partition("-")[::2] for each in peers.split()))
    replicas = [rest.Replica(0, state, peer) for peer, (state, _) in states.items() if state != "none"]
    staying = {peer: mood != "down" for peer, (_, mood) in states.items() if mood != "leaving"}
    request = points.next_copy_change(
        rest.Shards(9, [], replicas, []), staying, states.keys() - staying.keys()
    )
    assert (request and (request.body or request.method)) == change
