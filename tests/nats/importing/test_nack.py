"""From NACK's resources to Sutler's, with no server."""

import pytest
import yaml

from sutler.kube import manifests
from sutler.nats.importing import nack
from sutler.nats.importing.draft import CannotImport, Draft, resource_names
from tests.nats.importing.running import refusal

ADOPTING = {"adoptionPolicy": "Adopt", "deletionPolicy": "Retain"}


def resource(kind, resource_name, /, **spec):
    metadata = {"name": resource_name}
    return {"apiVersion": "jetstream.nats.io/v1beta2", "kind": kind, "metadata": metadata, "spec": spec}


def convert(*resources):
    draft = Draft()
    nack.convert(draft, manifests.parse(yaml.safe_dump_all(resources).encode(), "in.yaml"), "nats")
    specs = {(each["kind"], each["metadata"]["name"]): each["spec"] for each in draft.manifests}
    return specs, "\n".join(f"{about}: {text}" for about, text in draft.notes)


def test_fields_that_differ_in_name_or_form_are_translated():
    source = {
        "name": "A",
        "externalApiPrefix": "hub.API",
        "subjectTransforms": [{"source": "a", "dest": "b"}],
    }
    stream = {"retention": "workqueue", "duplicateWindow": "1m", "firstSequence": 7, "maxBytes": 2**30}
    reader = {"deliverPolicy": "lastPerSubject", "priorityPolicy": "pinned_client", "pinnedTtl": "5s"}
    specs, _ = convert(
        resource("Stream", "s", name="S", sources=[source], maxAge="", noAck=False, **stream),
        resource("Consumer", "c", durableName="C", streamName="OTHER", ackWait="1ns", **reader),
        resource("KeyValue", "k", bucket="K", limitMarkerTtl=90 * 10**9, maxValueSize=-1),
    )
    common = {"connectionRef": {"name": "nats"}, **ADOPTING}
    transforms = [{"source": "a", "destination": "b"}]
    assert specs["NatsStream", "s"] == common | {
        "name": "S",
        "storage": "Memory",
        "retention": "WorkQueue",
        "duplicates": "1m",
        "firstSeq": 7,
        "maxBytes": "1Gi",
        "sources": [{"name": "A", "external": {"apiPrefix": "hub.API"}, "subjectTransforms": transforms}],
    }
    assert specs["NatsConsumer", "c"] == common | {
        "name": "C",
        "stream": "OTHER",
        "ackPolicy": "None",
        "deliverPolicy": "LastPerSubject",
        "priorityPolicy": "PinnedClient",
        "pinnedTTL": "5s",
    }
    assert specs["NatsKeyValue", "k"] == common | {
        "name": "K",
        "limitMarkerTTL": "1m30s",
        "maxValueSize": "-1",
    }


@pytest.mark.parametrize("counterpart", nack._COUNTERPARTS.values(), ids=nack._COUNTERPARTS)
def test_each_field_of_the_tables_exists_in_sutlers_spec(counterpart):
    spec = counterpart.kind.model_fields["spec"].annotation
    assert {path for path, _ in counterpart.table.values()} <= {f.alias for f in spec.model_fields.values()}


def test_each_way_to_reach_nats_becomes_one_connection(kube):
    account = {
        "servers": ["tls://a:4222"],
        "creds": {"secret": {"name": "login"}, "file": "a.creds"},
        "tls": {"secret": {"name": "pki"}, "ca": "root.pem", "cert": "tls.crt"},
    }
    elsewhere = {"servers": ["nats://b:4222"], "creds": "/etc/b.creds"}
    specs, notes = convert(
        resource("Consumer", "c", durableName="C", streamName="S", **elsewhere),
        resource("Stream", "one", name="S", account="a"),
        resource("Stream", "two", name="S", **elsewhere),
        resource("Stream", "three", name="S", account="unseen"),
        resource("Account", "a", **account),
    )
    assert specs["NatsConnection", "a"] == {
        "servers": ["tls://a:4222"],
        "credentials": {"secretKeyRef": {"name": "login", "key": "a.creds"}},
        "tls": {"ca": {"secretKeyRef": {"name": "pki", "key": "root.pem"}}},
    }
    used = [specs["NatsStream", name]["connectionRef"]["name"] for name in ("one", "two", "three")]
    assert used == ["a", "stream-two", "unseen"]
    assert specs["NatsConsumer", "c"]["streamRef"] == {"name": "two"}
    assert "cannot connect with a client certificate" in notes
    assert "Secret stream-two-login: put the file /etc/b.creds in its key user.creds" in notes
    assert "NatsConnection unseen: create it" in notes
    for name in ("a", "stream-two"):
        head = {"apiVersion": "nats.mikluko.io/v1beta1", "kind": "NatsConnection", "metadata": {"name": name}}
        kube.apply(head | {"spec": specs["NatsConnection", name]}, dry_run=True)


def test_an_account_that_lacks_a_part_of_its_login_is_converted_with_a_note():
    servers = {"servers": ["nats://a:4222"]}
    specs, notes = convert(
        resource("Stream", "s", name="S", account="a"),
        resource("Account", "a", creds={"secret": {"name": "login"}}, tlsFirst=True, **servers),
        resource("Account", "b", creds={"file": "b.creds"}, tls={"ca": "ca.pem"}, **servers),
    )
    assert specs["NatsStream", "s"]["connectionRef"] == {"name": "a"}
    assert specs["NatsConnection", "a"] == servers | {
        "credentials": {"secretKeyRef": {"name": "login"}},
        "tls": {"handshakeFirst": True},
    }
    assert specs["NatsConnection", "b"]["tls"] == {
        "ca": {"secretKeyRef": {"name": "b-login", "key": "ca.pem"}}
    }
    assert "creds.file is missing" in notes and "creds.secret.name is missing" in notes


def test_what_is_not_carried_over_is_listed():
    odd = {"maxAge": "1w", "replicas": 9, "colour": "red", "maxMsgs": "many", "preventUpdate": True}
    specs, notes = convert(
        resource("Stream", "odd", name="S", subjects=["s"], **odd),
        resource("Stream", "far", name="T", jsDomain="hub"),
        resource("StreamTemplate", "old", name="U"),
        {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "beside"}},
    )
    assert list(specs) == [("NatsStream", "odd")]
    assert (
        specs["NatsStream", "odd"]["subjects"] == ["s"] and not odd.keys() & specs["NatsStream", "odd"].keys()
    )
    for field in odd:
        assert f"Stream odd (in.yaml:1): {field} is not carried over" in notes
    assert "for jsDomain" in notes and "ignored: 1 StreamTemplate" in notes and "1 Secret of v1" in notes


@pytest.mark.parametrize(
    ("given", "says"),
    [
        (resource("Stream", "s"), "in.yaml:1.*spec.name is missing"),
        (resource("Consumer", "c", durableName="C"), "spec.streamName is missing"),
        (resource("Stream", "s") | {"spec": None}, "in.yaml:1: the Stream has no spec"),
        (resource("keyvalue", "k"), "in.yaml:1: NACK has no kind keyvalue; did you mean KeyValue"),
        (resource("Account", "a", servers="nats://a"), "Account a .*servers"),
        (resource("Stream", "s") | {"apiVersion": "other.example/v1"}, "found no Stream"),
    ],
)
def test_a_resource_that_names_nothing_is_refused(given, says):
    with pytest.raises(CannotImport, match=says):
        convert(given)


def test_bad_yaml_is_reported_with_its_line(tmp_path):
    (path := tmp_path / "bad.yaml").write_text("kind: Stream\nspec: {\n")
    assert "bad.yaml:3: invalid YAML" in refusal("nack", "-f", path)


def test_names_are_valid_and_distinct_whatever_nats_calls_things():
    paths = [("A_b",), ("a", "b"), ("a-b",), ("订单",), ("注文",), ("x" * 255,), ("Plain_Name",)]
    names = resource_names(paths)
    assert len(set(names.values())) == len(paths) and names["Plain_Name",] == "plain-name"
    assert all(0 < len(name) <= 63 and name == name.strip("-") and name.isascii() for name in names.values())
    assert resource_names(reversed(paths)) == names
