"""The pure rules by which data is regained, missed or put at risk."""

from datetime import timedelta

import pytest

from sutler.kube.resource import Key
from sutler.nats.api.jetstream import Ownership, StreamServerStatus
from sutler.nats.jetstream import deletion, held, loss, plan, preview, unread
from sutler.nats.jetstream.marker import Marker
from sutler.nats.jetstream.remote import Address
from sutler.nats.labels import HELD_FIELDS, STORED
from sutler.nats.protocol.jetstream import Group, StreamInfo, StreamState
from sutler.nats.protocol.permissions import Access, UserPermissions
from sutler.runtime.conditions import set_condition
from tests.nats.jetstream.rig import CONSUMER, KEY_VALUE, OBJECT_STORE, STREAM
from tests.nats.jetstream.test_plan import NOW, resource

PATH = "NatsStream/team/x"
OURS = Marker("u1", "Created", PATH, "here")
LATER = NOW + timedelta(days=1)


def stream(marker=OURS, last_seq=5, created=NOW, cluster=None, began=None, **config):
    config = {"name": "x", "metadata": marker.metadata() if marker else {}, **config}
    state = StreamState(messages=1 if began else 0, first_seq=1, first_ts=began, last_seq=last_seq)
    return StreamInfo(config, created, state, cluster)


def with_record(path=PATH, **fields):
    made = resource()
    made.metadata.annotations[STORED] = loss.Record(path, NOW, NOW, "A", **fields).text()
    return made


@pytest.mark.parametrize(
    ("marker", "had_it", "refusal"),
    [
        (Marker("old", "Created", PATH, "here"), False, None),
        (Marker("old", "Created", PATH, "elsewhere"), False, "ExistsUnowned"),
        (Marker("old", "Created", PATH), False, "ExistsUnowned"),
        (Marker("old", "Created", "NatsStream/team/y", "here"), False, "ExistsUnowned"),
        (Marker("old", "Created", "NatsStream/other/x", "here"), False, "ExistsUnowned"),
        (Marker("twin", "Created", PATH, "here"), True, "OwnedByOther"),
    ],
)
def test_who_regains_an_object(marker, had_it, refusal):
    claimant = resource()
    claimant.status.ownership = Ownership(uid="u1") if had_it else None
    step = plan.next_step(claimant, stream(marker), None, NOW, "here")
    assert (step.reason if refusal else Marker.read(step.config["metadata"])) == (refusal or OURS)


@pytest.mark.parametrize(
    ("marked", "had", "rewritten"),
    [("", None, True), ("here", "here", False), ("elsewhere", None, True), ("elsewhere", "here", False)],
)
def test_two_clusters_with_one_backup_do_not_fight_over_the_id(marked, had, rewritten):
    owner = resource()
    owner.status.ownership = Ownership(uid="u1", cluster=had)
    config = plan.with_cluster(owner, stream(Marker("u1", "Created", PATH, marked)), "here")
    assert (config and Marker.read(config["metadata"])) == (OURS if rewritten else None)


@pytest.mark.parametrize(
    ("owner", "found", "account", "says"),
    [
        (with_record(), stream(), "A", None),
        (with_record(), stream(created=LATER), "B", None),
        (with_record(), stream(None), "A", None),
        (with_record(), stream(last_seq=0, cluster=Group(leader="")), "A", None),
        (with_record("NatsStream/team/original"), None, "A", None),
        (resource(), None, "A", None),
        (with_record(), None, "A", "is gone"),
        (with_record(), None, None, "is gone"),
        (with_record(), None, "B", "in the account A"),
        (with_record(), stream(None, created=LATER), "A", "has been replaced"),
        (with_record(), stream(last_seq=0), "A", "has lost its messages"),
        (with_record(), stream(last_seq=99, first_seq=100), "A", "has lost its messages"),
        (with_record(began=NOW), stream(began=NOW), "A", None),
        (with_record(began=NOW), stream(), "A", None),
        (with_record(began=NOW), stream(began=LATER), "A", "has lost its messages"),
        (with_record(), stream(began=LATER), "A", "has lost its messages"),
        (with_record(emptied=True), stream(), "A", "has lost its messages"),
    ],
)
def test_what_counts_as_a_loss(owner, found, account, says):
    lost = loss.detect(owner, found, account)
    assert says in lost.message and not lost.accepted if says else lost is None


@pytest.mark.parametrize(
    ("info", "noted"), [(stream(), True), (stream(last_seq=0), False), (stream(storage="memory"), False)]
)
def test_only_messages_in_files_are_noted(info, noted):
    assert (loss.next_record(resource(), info, "A", NOW) is not None) == noted


@pytest.mark.parametrize(
    ("old", "new", "given_up"),
    [
        ({}, {"filter_subject": "a"}, [">"]),
        ({"filter_subject": "a.b"}, {"filter_subject": "a.*"}, []),
        ({"filter_subject": "a"}, {"filter_subject": None}, []),
        ({"filter_subjects": ["a", "b"]}, {"filter_subject": "a"}, ["b"]),
    ],
)
def test_which_filters_an_edit_gives_up(old, new, given_up):
    assert unread.narrowed(old, new) == given_up


@pytest.mark.parametrize(
    ("retention", "edit", "warns"),
    [
        ("Interest", {"filterSubject": "b"}, True),
        ("Interest", {"deliverPolicy": "New", "recreateOnImmutableChange": True}, True),
        ("Interest", {"filterSubject": ""}, False),
        ("Limits", {"filterSubject": "b"}, False),
    ],
)
def test_the_plan_warns_of_unread_messages(retention, edit, warns):
    before = resource(CONSUMER, filterSubject="a")
    before.status.ownership, before.status.stream_retention = Ownership(uid="u1"), retention
    effects = preview.effects(before, resource(CONSUMER, **edit), NOW)
    assert any("unread" in effect.text and effect.loses_data for effect in effects) == warns


def test_a_temporary_user_may_do_no_more_than_the_last_one_and_only_to_one_object():
    address = Address(Key("team", "nats"), "S")
    asked = ["$JS.API.STREAM.INFO.S", "$JS.API.STREAM.DELETE.S", "$JS.API.STREAM.DELETE.T", "orders"]

    def allowed(user):
        return [*filter(deletion.permissions_to_delete(address, user).publish.permits, asked)]

    assert allowed(UserPermissions()) == asked[:2]
    assert allowed(UserPermissions(Access(deny=("$JS.API.STREAM.DELETE.*",)))) == asked[:1]
    assert allowed(UserPermissions(Access(("orders",)))) == []


def test_a_record_follows_a_restored_stream_to_the_next_resource_of_its_name():
    restored = stream(Marker("old", "Created", PATH, "here"), created=LATER)
    assert loss.detect(with_record(), restored, "A") is None


def test_raising_first_seq_keeps_the_record():
    owner = with_record()
    assert loss.next_record(owner, stream(began=NOW, first_seq=100), "A", LATER) == loss.record_of(owner)


@pytest.mark.parametrize("remembered_in", ["listing", "status"])
@pytest.mark.parametrize(
    ("found", "lost"),
    [
        (stream(last_seq=8, cluster=Group(leader="a")), True),
        (stream(last_seq=9, cluster=Group(leader="a")), False),
        (stream(last_seq=8, cluster=Group(leader="b")), False),
        (stream(last_seq=8, cluster=Group(leader="a"), num_replicas=3), False),
        (stream(last_seq=8, cluster=Group(leader="a"), created=LATER), False),
    ],
)
def test_a_sequence_that_falls_on_one_server_is_a_loss(remembered_in, found, lost):
    owner, listed = with_record(), None
    if remembered_in == "listing":
        listed = loss.Position(NOW, "a", 9)
    else:
        owner.status.server = StreamServerStatus(created=NOW, leader="a", last_sequence=9)
    assert (loss.detect(owner, found, "A", listed) is not None) == lost


@pytest.mark.parametrize(
    ("spec", "messages", "found", "lost"),
    [
        ({}, 7, None, True),
        ({}, 7, stream(last_seq=0), True),
        ({}, 7, stream(began=NOW), False),
        ({}, 0, None, False),
        ({"storage": "Memory"}, 7, None, False),
    ],
)
def test_the_status_of_the_first_release_shows_a_loss(spec, messages, found, lost):
    owner = resource(**spec)
    owner.status.ownership = Ownership(uid="u1")
    owner.status.server = StreamServerStatus(created=NOW, messages=messages)
    if record := loss.record_from_status(owner, found):
        owner.metadata.annotations[STORED] = record.text()
    assert (loss.detect(owner, found, "A") is not None) == lost


@pytest.mark.parametrize(
    ("spec", "takes_over"),
    [
        ({}, True),
        ({"maxMsgs": 200}, True),
        ({"maxMsgs": 1}, False),
        ({"retention": "Interest"}, False),
        ({"deletionPolicy": "Delete"}, False),
    ],
)
def test_a_waiting_resource_takes_over_only_if_it_keeps_the_data(spec, takes_over):
    waiting = resource(**spec)
    set_condition(waiting.status, "Adopted", False, "OwnedByOther", "", 1, NOW)
    left = stream(Marker("old", "Created", "NatsStream/team/y", "here"), max_msgs=100)
    step = plan.next_step(waiting, left, None, NOW, "here")
    assert isinstance(step, plan.Update) if takes_over else step.reason == "ExistsUnowned"


@pytest.mark.parametrize(
    ("kind", "spec", "config", "clearing"),
    [
        (STREAM, {"subjects": [], "maxMsgs": 1}, {"subjects": ["a"]}, ["subjects"]),
        (STREAM, {"subjects": [], "sources": []}, {"subjects": ["x"]}, []),
        (STREAM, {"placement": {"tags": []}}, {"placement": {"tags": ["ssd"]}}, ["placement"]),
        (STREAM, {"metadata": {"team": ""}}, {}, []),
        (KEY_VALUE, {"sources": []}, {"sources": [{"name": "KV_a"}]}, ["sources"]),
        (OBJECT_STORE, {"description": ""}, {"description": "about"}, ["description"]),
        (CONSUMER, {"filterSubject": ""}, {"filter_subjects": ["a", "b"]}, ["filterSubject"]),
        (CONSUMER, {"filterSubjects": []}, {"filter_subject": "a"}, ["filterSubjects"]),
    ],
)
def test_empty_values_are_held_only_at_the_upgrade(kind, spec, config, clearing):
    owner, found = resource(kind, **spec), stream(**config)
    owner.status.ownership = Ownership(uid="u1")
    assert plan.newly_clearing(owner, found, NOW) == clearing
    owner.metadata.annotations[HELD_FIELDS] = held.annotation(owner, clearing)
    assert plan.withheld(owner, found.config, NOW) == clearing
    owner.status.ownership = Ownership(uid="u1", connection={"name": "nats"})
    assert plan.newly_clearing(owner, found, NOW) == []


def test_a_held_deliver_subject_leaves_the_consumer_a_push_consumer():
    owner = resource(CONSUMER, deliverSubject="mine")
    owner.metadata.annotations[HELD_FIELDS] = held.annotation(owner, ["deliverSubject"])
    found = stream(Marker.of(owner, "Adopted", "here"), deliver_subject="theirs")
    assert plan.next_step(owner, found, None, NOW, "here") == plan.Keep()


def test_the_plan_tells_a_held_value_from_an_accepted_one():
    before, after = resource(maxMsgs=-1), resource(maxMsgs=1)
    before.status.ownership, before.status.server = Ownership(uid="u1"), StreamServerStatus(messages=7)
    before.metadata.annotations[HELD_FIELDS] = held.annotation(after, ["maxMsgs"])
    [effect] = preview.effects(before, after, NOW)
    assert "does not apply maxMsgs" in effect.text and not effect.loses_data
    after.metadata.annotations["sutler.dev/accept-data-loss"] = held.token(before)
    assert any(effect.loses_data for effect in preview.effects(before, after, NOW))
