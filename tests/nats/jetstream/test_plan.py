"""The pure decisions, where no server that the sandbox has can show them."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sutler.nats.api.jetstream import Ownership, ServerStatus, StreamServerStatus
from sutler.nats.jetstream import codecs, fields, plan, preview, report
from sutler.nats.jetstream.errors import Terminal, outcome_of
from sutler.nats.jetstream.marker import Marker
from sutler.nats.jetstream.observe import KINDS
from sutler.nats.protocol.jetstream import ApiError, Group, Peer, StreamInfo
from tests.nats.jetstream.rig import CONSUMER, KEY_VALUE, STREAM, manifest

NOW = datetime(2030, 1, 1, tzinfo=UTC)


def resource(kind=STREAM, **spec):
    body = manifest(kind, "x", **({"stream": "S"} if kind == CONSUMER else {}), **spec)
    body["metadata"] |= {"namespace": "team", "uid": "u1"}
    return next(each for each in KINDS if each.resource.kind == kind).model_validate(body)


def owned(**config):
    return StreamInfo({"name": "x", "metadata": Marker.of(resource(), "Created").metadata(), **config})


@pytest.mark.parametrize(
    ("kind", "spec", "release", "lacking"),
    [
        (STREAM, {"allowBatchPublish": True, "allowMsgTTL": True}, (2, 12, 3), {"allowBatchPublish"}),
        (STREAM, {"allowBatchPublish": False, "persistMode": "Default"}, (2, 10, 0), set()),
        (STREAM, {"sources": [{"name": "a", "consumer": {"name": "c"}}]}, (2, 12, 0), {"sources[].consumer"}),
        (STREAM, {}, (2, 9, 25), {"the ownership marker"}),
        (KEY_VALUE, {"limitMarkerTTL": "1m"}, (2, 10, 29), {"limitMarkerTTL"}),
        (
            CONSUMER,
            {"priorityPolicy": "Prioritized", "priorityGroups": ["g"]},
            (2, 11, 0),
            {"priorityPolicy"},
        ),
        (CONSUMER, {"pauseUntil": "2031-01-01T00:00:00Z"}, (2, 11, 0), set()),
    ],
)
def test_fields_that_the_server_is_too_old_for(kind, spec, release, lacking):
    assert plan.too_new(resource(kind, **spec), release).keys() == lacking


def test_a_field_that_a_server_drops_silently_is_reported():
    sync = report.overrides(resource(allowMsgTTL=True), owned().config, NOW)
    assert sync.reason == "ServerOverrides" and "allowMsgTTL unset" in sync.message


def test_an_old_server_is_not_sent_keys_that_say_nothing():
    step = plan.next_step(resource(allowBatchPublish=False, persistMode="Default"), None, None, NOW)
    assert step.config.keys() == {"name", "metadata"}


def test_an_update_keeps_unknown_keys_and_sends_none_of_the_servers_metadata():
    found = owned(from_the_future={"a": 1})
    found.config["metadata"]["_nats.ver"] = "9"
    step = plan.next_step(resource(maxMsgs=1), found, None, NOW)
    assert step.config == owned(from_the_future={"a": 1}, max_msgs=1).config


def test_a_spec_cannot_forge_the_marker():
    forged = Marker("other", "Adopted", "NatsStream/other/x").metadata()
    step = plan.next_step(resource(metadata=forged), None, None, NOW)
    assert Marker.read(step.config["metadata"]) == Marker("u1", "Created", "NatsStream/team/x")


@pytest.mark.parametrize(
    ("replicas", "first", "deferred"), [(1, "num_replicas", "placement"), (5, "placement", "replicas")]
)
def test_the_smaller_number_of_copies_is_moved(replicas, first, deferred):
    step = plan.next_step(
        resource(replicas=replicas, placement={"cluster": "b"}), owned(num_replicas=3), None, NOW
    )
    assert (step.keys, step.deferred) == ([first], deferred)


def test_a_stream_is_not_scaled_while_it_has_surplus_members():
    moving = StreamInfo(owned(num_replicas=1).config, cluster=Group(leader="a", replicas=(Peer("b"),)))
    step = plan.next_step(resource(replicas=3, maxMsgs=1), moving, None, NOW)
    assert (step.keys, step.deferred) == (["max_msgs"], "replicas")


def test_late_initialisation_skips_what_a_spec_cannot_say():
    many = [f"s{n}" for n in range(2000)]
    assert plan.late_fields(resource(), {"subjects": many, "retention": "new", "max_msgs": 5}, NOW) == {
        "maxMsgs": 5
    }
    handmade = {"sources": [{"name": "PLAIN"}], "max_msgs_per_subject": 1}
    assert plan.late_fields(resource(KEY_VALUE), handmade, NOW) == {"history": 1}


@given(
    st.fixed_dictionaries(
        {},
        optional={
            "max_age": st.integers(0, 2**63 - 1),
            "max_bytes": st.just(-1) | st.integers(1, 2**63 - 1),
            "description": st.text(),
            "compression": st.sampled_from(["none", "s2"]),
            "republish": st.fixed_dictionaries({"dest": st.text(), "headers_only": st.booleans()}),
        },
    )
)
def test_a_config_survives_the_trip_through_a_spec(config):
    again = codecs.encode(fields.STREAM, codecs.decode(fields.STREAM, config))
    assert codecs.differing(again, config) == codecs.differing(config, again) == []


@pytest.mark.parametrize(
    ("status", "code", "terminal"),
    [(400, 10065, True), (500, 10052, True), (503, 10008, False), (500, 10047, False), (400, 10005, False)]
    + [(400, code, False) for code in (10002, 10026, 10027, 10124, 10226)],
)
def test_only_lasting_refusals_are_terminal(status, code, terminal):
    outcome = outcome_of(ApiError(status, code, "the server's words"), "stream x")
    assert isinstance(outcome, Terminal) == terminal
    assert "the server's words" in outcome.message


@pytest.mark.parametrize(
    ("kind", "before", "after", "says", "loses"),
    [
        (STREAM, None, {}, "creates stream x", False),
        (STREAM, None, {"adoptionPolicy": "Adopt"}, "adopts stream x unchanged", False),
        (STREAM, {"maxAge": "1h"}, {"maxAge": "60m"}, None, False),
        (STREAM, {"maxAge": "1h"}, {}, None, False),
        (STREAM, {}, {"replicas": 1, "storage": "File", "maxMsgs": -1}, None, False),
        (STREAM, {"maxAge": "1h"}, {"maxAge": "2h"}, "updates maxAge", False),
        (STREAM, {"maxAge": "1h"}, {"maxAge": "0s"}, "updates maxAge", False),
        (STREAM, {"maxAge": "1h"}, {"maxAge": "1m"}, "tighter maxAge; it last held 7 messages", True),
        (STREAM, {}, {"maxBytes": "1Gi"}, "tighter maxBytes", True),
        (STREAM, {}, {"retention": "Interest"}, "no consumer awaits", True),
        (STREAM, {}, {"placement": {"cluster": "b"}}, "moves stream x to cluster b", False),
        (STREAM, {}, {"replicas": 3}, "from 1 to 3 replicas", False),
        (STREAM, {}, {"sealed": True}, "cannot be turned off", False),
        (STREAM, {}, {"deletionPolicy": "Delete"}, "deleting the resource deletes", False),
        (KEY_VALUE, {"history": 5}, {"history": 2}, "tighter history", True),
        (KEY_VALUE, {}, {"history": 2}, "updates history", False),
        (CONSUMER, {}, {"deliverPolicy": "All", "ackWait": "1m"}, "updates ackWait", False),
        (CONSUMER, {}, {"deliverPolicy": "New"}, "goes Terminal", False),
        (CONSUMER, {}, {"deliverSubject": "a", "recreateOnImmutableChange": True}, "position is lost", True),
    ],
)
def test_the_preview_of_a_change(kind, before, after, says, loses):
    old = None if before is None else resource(kind, **before)
    if old:
        old.status.ownership = Ownership(uid="u1")
        old.status.server = ServerStatus() if kind == CONSUMER else StreamServerStatus(messages=7)
    effects = list(preview.effects(old, resource(kind, **after), NOW))
    assert any(says in effect.text for effect in effects) if says else effects == []
    assert any(effect.loses_data for effect in effects) == loses
