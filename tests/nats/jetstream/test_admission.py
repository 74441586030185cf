"""What the API server refuses at apply. No operator runs here."""

import itertools

import pytest

from sutler.sandbox.client import ApiError
from tests.nats.jetstream.rig import CONSUMER, KEY_VALUE, OBJECT_STORE, STREAM, connection, manifest

_names = (f"object-{n}" for n in itertools.count())


def make(kind, name, spec):
    return manifest(kind, name, **({"stream": "S"} if kind == CONSUMER else {}) | spec)


@pytest.mark.parametrize(
    ("kind", "spec", "complaint"),
    [
        (STREAM, {"maxAge": "1w"}, "spec.maxAge.*such as"),
        (STREAM, {"maxAge": "-1h"}, "spec.maxAge"),
        (STREAM, {"maxAge": "9999999h"}, "spec.maxAge"),
        (STREAM, {"maxBytes": "1.5"}, "spec.maxBytes.*whole number"),
        (STREAM, {"maxBytes": "100m"}, "spec.maxBytes.*whole number"),
        (STREAM, {"maxBytes": "1e30"}, "spec.maxBytes"),
        (STREAM, {"maxBytes": "10GB"}, "spec.maxBytes"),
        (STREAM, {"maxMsgSize": "2Gi"}, "spec.maxMsgSize.*less than 2Gi"),
        (STREAM, {"maxMsgSize": 2**31}, "spec.maxMsgSize.*less than 2Gi"),
        *(
            (kind, {field: value}, f"spec.{field}.*-1 for no limit")
            for kind, field, value in (
                (STREAM, "maxBytes", "-5Gi"),
                (STREAM, "maxBytes", -2),
                (STREAM, "maxMsgs", -7),
                (STREAM, "maxMsgsPerSubject", -2),
                (STREAM, "maxConsumers", -2),
                (STREAM, "maxMsgSize", "-1Ki"),
                (KEY_VALUE, "maxValueSize", "-2"),
                (OBJECT_STORE, "maxBytes", "-1Mi"),
                (CONSUMER, "maxDeliver", -2),
                (CONSUMER, "maxAckPending", -2),
            )
        ),
        (STREAM, {"replicas": 6}, "spec.replicas"),
        (STREAM, {"replicas": 0}, "spec.replicas"),
        (STREAM, {"firstSeq": -1}, "spec.firstSeq"),
        *((STREAM, {"name": name}, "spec.name") for name in ("a.b", "a b", "a*", "a>", "a/b", "a\\b", "a\n")),
        *(
            (STREAM, {"subjects": [subject]}, r"spec.subjects\[0\].*must be a subject")
            for subject in ("", "a b", "a..b", "a.", ".a", "a.>.b", "a\n", "a\r\nPUB x")
        ),
        (STREAM, {"mirror": {"name": "a.b"}}, "spec.mirror.name"),
        (STREAM, {"republish": {"source": "a"}}, "spec.republish.destination"),
        (
            STREAM,
            {"sources": [{"name": "a", "subjectTransforms": [{"source": "a b", "destination": "c"}]}]},
            r"subjectTransforms\[0\].source",
        ),
        (KEY_VALUE, {"name": "a+b"}, "spec.name.*letters"),
        (KEY_VALUE, {"history": 65}, "spec.history"),
        (KEY_VALUE, {"ttl": "1w"}, "spec.ttl.*such as"),
        (OBJECT_STORE, {"name": "a.b"}, "spec.name"),
        (CONSUMER, {"stream": None}, "exactly one of stream and streamRef"),
        (CONSUMER, {"streamRef": {"name": "s"}}, "exactly one of stream and streamRef"),
        (CONSUMER, {"connectionRef": None}, "spec.connectionRef.*required"),
        (CONSUMER, {"stream": "a.>"}, "spec.stream"),
        (CONSUMER, {"backOff": ["1s", "1w"]}, r"spec.backOff\[1\].*such as"),
        (CONSUMER, {"rateLimit": -1}, "spec.rateLimit"),
        (CONSUMER, {"pauseUntil": "tomorrow"}, "spec.pauseUntil"),
        (CONSUMER, {"sampleFrequency": "often"}, "spec.sampleFrequency"),
    ],
)
def test_bad_values_are_refused(module_kube, kind, spec, complaint):
    with pytest.raises(ApiError, match=complaint):
        module_kube.apply(make(kind, "bad", spec), dry_run=True)


def test_odd_but_valid_values_are_admitted(module_kube):
    subjects = [">", "*.a", "$KV.b.>", "a>b.>x", "größe.*"]
    spec = {"name": "Größe_1", "subjects": subjects, "maxBytes": "-1", "maxMsgSize": "1.5Mi", "maxAge": "0"}
    assert (
        module_kube.apply(manifest(STREAM, "with.dot", **spec), dry_run=True)["spec"].items() >= spec.items()
    )


@pytest.mark.parametrize("kind", [STREAM, KEY_VALUE, OBJECT_STORE, CONSUMER])
def test_a_dotted_resource_name_needs_a_name_for_the_server(module_kube, kind):
    with pytest.raises(ApiError, match=r"spec\.name.*holds a dot"):
        module_kube.apply(make(kind, "a.b", {}), dry_run=True)


@pytest.mark.parametrize("url", ["", "http://a:1", "nats://a:1,nats://b:1", "nats://a:1\n", "nats://", "a b"])
def test_a_bad_server_url_is_refused(module_kube, url):
    with pytest.raises(ApiError, match=r"spec.servers\[0\].*one URL"):
        module_kube.apply(connection(url), dry_run=True)


ONE_WAY = ("sealed", "denyDelete", "denyPurge", "allowMsgTTL", "allowMsgSchedules")
CONSUMER_FIXED = [
    ("deliverPolicy", "All", "New"),
    ("ackPolicy", "Explicit", "All"),
    ("replayPolicy", "Instant", "Original"),
    ("optStartSeq", 1, 2),
    ("optStartTime", "2020-01-01T00:00:00Z", "2021-01-01T00:00:00Z"),
    ("heartbeat", "1s", "2s"),
    ("flowControl", True, False),
    ("maxWaiting", 1, 2),
]


def change(kube, kind, before, after):
    name = next(_names)
    kube.apply(make(kind, name, before))
    return kube.apply(make(kind, name, after))


@pytest.mark.parametrize(
    ("kind", "field", "old", "new"),
    [
        *(
            (kind, *edit)
            for kind in (STREAM, KEY_VALUE, OBJECT_STORE, CONSUMER)
            for edit in (
                ("name", "A", "B"),
                ("name", None, "B"),
                ("name", "A", None),
                ("connectionRef", {"name": "a"}, {"name": "b"}),
            )
        ),
        *((kind, "storage", "File", "Memory") for kind in (STREAM, KEY_VALUE, OBJECT_STORE)),
        (STREAM, "mirror", {"name": "A"}, {"name": "A", "optStartSeq": 2}),
        (STREAM, "allowMsgCounter", False, True),
        (STREAM, "persistMode", "Default", "Async"),
        (STREAM, "retention", "Limits", "WorkQueue"),
        (STREAM, "retention", "WorkQueue", "Interest"),
        *((STREAM, field, True, False) for field in ONE_WAY),
        (CONSUMER, "stream", "A", "B"),
        *((CONSUMER, *edit) for edit in CONSUMER_FIXED),
    ],
)
def test_immutable_fields_cannot_change(module_kube, kind, field, old, new):
    with pytest.raises(ApiError, match=rf"spec\.{field}.*cannot be"):
        change(module_kube, kind, {field: old}, {field: new})


def test_a_consumers_references_cannot_come_or_go(module_kube):
    by_reference = {"stream": None, "streamRef": {"name": "s"}}
    with pytest.raises(ApiError, match=r"spec\.connectionRef.*cannot be added"):
        change(module_kube, CONSUMER, by_reference, by_reference | {"connectionRef": {"name": "a"}})
    with pytest.raises(ApiError, match=r"spec\.streamRef.*cannot be added"):
        change(module_kube, CONSUMER, by_reference, by_reference | {"streamRef": {"name": "t"}})


@pytest.mark.parametrize(
    ("kind", "before", "after"),
    [
        (STREAM, {"retention": "Limits"}, {"retention": "Interest"}),
        (STREAM, {}, {"storage": "Memory", "mirror": {"name": "A"}}),
        (STREAM, {"storage": "Memory", "sealed": True}, {}),
        (STREAM, dict.fromkeys(ONE_WAY, False), dict.fromkeys(ONE_WAY, True)),
        (CONSUMER, {"heartbeat": "1d"}, {"heartbeat": "24h"}),
        (CONSUMER, {"heartbeat": "60s"}, {"heartbeat": "1m0s"}),
        (
            CONSUMER,
            {field: old for field, old, _ in CONSUMER_FIXED},
            {field: new for field, _, new in CONSUMER_FIXED} | {"recreateOnImmutableChange": True},
        ),
    ],
)
def test_other_changes_are_admitted(module_kube, kind, before, after):
    assert change(module_kube, kind, before, after)["metadata"]["generation"] == 2
