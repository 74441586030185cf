"""Between them these specs set every field. Each is `field: (value in the spec, what the server shows)`."""

from tests.nats.jetstream.rig import CONSUMER, KEY_VALUE, OBJECT_STORE, STREAM

SECOND = 10**9
PAST, FUTURE = "2020-01-02T03:04:05Z", "2200-01-02T03:04:05Z"

# These steer the lifecycle, and have tests of their own.
LIFECYCLE = {
    "connectionRef",
    "streamRef",
    "stream",
    "adoptionPolicy",
    "terminalPolicy",
    "deletionPolicy",
    "recreateOnImmutableChange",
    "dropUnreadMessages",
    "placement.preferred",
}


def stored(replicas):
    return {
        "description": ("about", {"description": "about"}),
        "metadata": ({"team": "a"}, {"metadata": {"team": "a"}}),
        "maxBytes": ("1.5Mi", {"max_bytes": 1572864}),
        "replicas": (replicas, {"num_replicas": replicas}),
        "placement": (
            {"cluster": "nats", "tags": ["ssd"]},
            {"placement": {"cluster": "nats", "tags": ["ssd"]}},
        ),
    }


def origins(name, on_wire=""):
    """Ways to copy, as (spec, wire). They cannot all be combined in one source."""
    pairs = [
        (
            {
                "optStartSeq": 5,
                "filterSubject": "in.a",
                "external": {"apiPrefix": "far.API", "deliverPrefix": "d"},
            },
            {"opt_start_seq": 5, "filter_subject": "in.a", "external": {"api": "far.API", "deliver": "d"}},
        ),
        (
            {
                "optStartTime": PAST,
                "subjectTransforms": [{"source": "in.*", "destination": "o.{{wildcard(1)}}"}],
            },
            {"opt_start_time": PAST, "subject_transforms": [{"src": "in.*", "dest": "o.{{wildcard(1)}}"}]},
        ),
        (
            {"consumer": {"name": "feed", "deliverSubject": "feed.out"}},
            {"consumer": {"name": "feed", "deliver_subject": "feed.out"}},
        ),
    ]
    return [
        (spec | {"name": f"{name}{n}"}, wire | {"name": f"{on_wire}{name}{n}"})
        for n, (spec, wire) in enumerate(pairs)
    ]


def republish(source):
    spec = {"source": source, "destination": "again.>", "headersOnly": True}
    return spec, {"republish": {"src": source, "dest": "again.>", "headers_only": True}}


def streams(replicas):
    yield stored(replicas) | {
        "name": ("FULL", {"name": "FULL"}),
        "subjects": (["full.>", "other"], {"subjects": ["full.>", "other"]}),
        "retention": ("Interest", {"retention": "interest"}),
        "maxConsumers": (7, {"max_consumers": 7}),
        "maxMsgs": (1000, {"max_msgs": 1000}),
        "discard": ("New", {"discard": "new"}),
        "discardNewPerSubject": (True, {"discard_new_per_subject": True}),
        "maxAge": ("1h30m", {"max_age": 5400 * SECOND}),
        "maxMsgsPerSubject": (9, {"max_msgs_per_subject": 9}),
        "maxMsgSize": (4096, {"max_msg_size": 4096}),
        "storage": ("File", {"storage": "file"}),
        "duplicates": ("1.5s", {"duplicate_window": 1_500_000_000}),
        "denyDelete": (True, {"deny_delete": True}),
        "allowRollup": (True, {"allow_rollup_hdrs": True}),
        "compression": ("S2", {"compression": "s2"}),
        "firstSeq": (100, {"first_seq": 100}),
        "subjectTransform": (
            {"source": "full.>", "destination": "kept.>"},
            {"subject_transform": {"src": "full.>", "dest": "kept.>"}},
        ),
        "republish": republish("kept.>"),
        "allowDirect": (True, {"allow_direct": True}),
        "consumerLimits": (
            {"inactiveThreshold": "1h", "maxAckPending": 50},
            {"consumer_limits": {"inactive_threshold": 3600 * SECOND, "max_ack_pending": 50}},
        ),
        "allowMsgTTL": (True, {"allow_msg_ttl": True}),
        "subjectDeleteMarkerTTL": ("1m", {"subject_delete_marker_ttl": 60 * SECOND}),
        "allowAtomicPublish": (True, {"allow_atomic": True}),
        "allowBatchPublish": (True, {"allow_batched": True}),
    }
    yield {
        "retention": ("WorkQueue", {"retention": "workqueue"}),
        "storage": ("Memory", {"storage": "memory"}),
        "noAck": (True, {"no_ack": True}),
        "allowMsgSchedules": (True, {"allow_msg_schedules": True}),
        "maxBytes": (0, {"max_bytes": -1}),
        "maxMsgs": (-1, {"max_msgs": -1}),
        "persistMode": ("Default", {}),
    }
    yield {
        "persistMode": ("Async", {"persist_mode": "async"}),
        "allowMsgCounter": (True, {"allow_msg_counter": True}),
        "denyPurge": (True, {"deny_purge": True}),
    }
    yield {"sealed": (True, {"sealed": True}), "maxAge": ("1h", {"max_age": 0})}
    copies = origins("origin")
    yield {"sources": ([spec for spec, _ in copies], {"sources": [wire for _, wire in copies]})}
    for spec, wire in origins("mirrored"):
        yield {"mirror": (spec, {"mirror": wire}), "mirrorDirect": (True, {"mirror_direct": True})}


def bucket(replicas, prefix):
    return stored(replicas) | {
        "name": ("Full_1", {"name": f"{prefix}Full_1"}),
        "ttl": ("1m", {"max_age": 60 * SECOND, "duplicate_window": 60 * SECOND}),
        "storage": ("File", {"storage": "file"}),
        "compression": (True, {"compression": "s2"}),
    }


def key_values(replicas):
    yield bucket(replicas, "KV_") | {
        "maxValueSize": ("1Ki", {"max_msg_size": 1024}),
        "history": (5, {"max_msgs_per_subject": 5}),
        "republish": republish("$KV.Full_1.>"),
        "limitMarkerTTL": ("5s", {"subject_delete_marker_ttl": 5 * SECOND, "allow_msg_ttl": True}),
    }
    (first, first_wire), (second, _), (third, third_wire) = origins("b", "KV_")
    del first["filterSubject"], first_wire["filter_subject"]  # the server allows none beside a transform
    same_name = {"name": "merged", "filterSubject": "$KV.merged.a", "external": {"apiPrefix": "hub.API"}}
    yield {
        "name": ("merged", {"subjects": ["$KV.merged.>"]}),
        "sources": (
            [first, second, third, same_name],
            {
                "sources": [
                    first_wire | {"subject_transforms": [{"src": "$KV.b0.>", "dest": "$KV.merged.>"}]},
                    origins("b")[1][1],
                    third_wire | {"subject_transforms": [{"src": "$KV.b2.>", "dest": "$KV.merged.>"}]},
                    {"name": "KV_merged", "filter_subject": "$KV.merged.a", "external": {"api": "hub.API"}},
                ]
            },
        ),
    }
    for spec, wire in origins("m", "KV_"):
        yield {"mirror": (spec, {"mirror": wire, "mirror_direct": True})}


def object_stores(replicas):
    yield bucket(replicas, "OBJ_")
    yield {"storage": ("Memory", {"storage": "memory"}), "compression": (False, {"compression": "none"})}


def consumers(replicas):
    yield {
        "name": ("Pull", {"name": "Pull", "durable_name": "Pull"}),
        "description": ("about", {"description": "about"}),
        "metadata": ({"team": "a"}, {"metadata": {"team": "a"}}),
        "deliverPolicy": ("ByStartSequence", {"deliver_policy": "by_start_sequence"}),
        "optStartSeq": (3, {"opt_start_seq": 3}),
        "ackPolicy": ("Explicit", {"ack_policy": "explicit"}),
        "maxDeliver": (6, {"max_deliver": 6}),
        "backOff": (["1s", "1m"], {"backoff": [SECOND, 60 * SECOND]}),
        "filterSubjects": (["in.a", "in.b"], {"filter_subjects": ["in.a", "in.b"]}),
        "sampleFrequency": ("10%", {"sample_freq": "10%"}),
        "maxWaiting": (8, {"max_waiting": 8}),
        "maxAckPending": (20, {"max_ack_pending": 20}),
        "maxRequestBatch": (30, {"max_batch": 30}),
        "maxRequestExpires": ("40s", {"max_expires": 40 * SECOND}),
        "maxRequestMaxBytes": (5000, {"max_bytes": 5000}),
        "inactiveThreshold": ("2h", {"inactive_threshold": 7200 * SECOND}),
        "replicas": (replicas, {"num_replicas": replicas}),
        "pauseUntil": ("2200-01-02T05:04:05+02:00", {"pause_until": FUTURE}),
        "priorityGroups": (["jobs"], {"priority_groups": ["jobs"]}),
        "priorityPolicy": ("PinnedClient", {"priority_policy": "pinned_client"}),
        "pinnedTTL": ("50s", {"priority_timeout": 50 * SECOND}),
    }
    yield {
        "deliverPolicy": ("ByStartTime", {"deliver_policy": "by_start_time"}),
        "optStartTime": (PAST, {"opt_start_time": PAST}),
        "ackPolicy": ("All", {"ack_policy": "all"}),
        "ackWait": ("7s", {"ack_wait": 7 * SECOND}),
        "filterSubject": ("in.*", {"filter_subject": "in.*"}),
        "replayPolicy": ("Original", {"replay_policy": "original"}),
        "rateLimit": (80_000_000, {"rate_limit_bps": 80_000_000}),
        "flowControl": (True, {"flow_control": True}),
        "headersOnly": (True, {"headers_only": True}),
        "deliverSubject": ("pushed", {"deliver_subject": "pushed"}),
        "deliverGroup": ("workers", {"deliver_group": "workers"}),
        "heartbeat": ("5s", {"idle_heartbeat": 5 * SECOND}),
        "memoryStorage": (True, {"mem_storage": True}),
    }
    yield {
        "deliverPolicy": ("LastPerSubject", {"deliver_policy": "last_per_subject"}),
        "filterSubject": ("in.>", {}),
        "ackPolicy": ("None", {"ack_policy": "none"}),
        "priorityPolicy": ("None", {}),
        "maxDeliver": (0, {"max_deliver": -1}),
        "maxWaiting": (0, {"max_waiting": 512}),
    }
    for deliver, priority in (("Last", "Overflow"), ("New", "Prioritized")):
        yield {
            "deliverPolicy": (deliver, {"deliver_policy": deliver.lower(), "ack_policy": "explicit"}),
            "priorityGroups": (["jobs"], {}),
            "priorityPolicy": (priority, {"priority_policy": priority.lower()}),
        }


CASES = {STREAM: streams, KEY_VALUE: key_values, OBJECT_STORE: object_stores, CONSUMER: consumers}


def spec_of(case):
    return {field: value for field, (value, _) in case.items()}
