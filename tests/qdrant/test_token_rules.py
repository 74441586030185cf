"""The pure rules of tokens: when one is replaced, and what Sutler's collection needs."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from sutler.credentials.rotation import Cause
from sutler.qdrant.access import claims, plan
from sutler.qdrant.access.claims import Timeline
from sutler.qdrant.access.plan import Action, StoredToken
from sutler.qdrant.api.access_key import ClusterRef, QdrantAccessKeySpec
from sutler.qdrant.protocol import points, rest
from tests.qdrant.objects import access_key, parsed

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
