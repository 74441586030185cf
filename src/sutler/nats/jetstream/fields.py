"""Maps each field of the four specs to its key in a JetStream config."""

from sutler.kube.quantity import Quantity
from sutler.nats.jetstream.codecs import (
    BYTE_LIMIT,
    DURATION,
    LIMIT,
    TIME,
    Codec,
    Field,
    Fields,
    each,
    enum,
    nested,
)
from sutler.nats.jetstream.marker import user_metadata

_SUBJECT_MAPPING = {"source": Field("src"), "destination": Field("dest")}
_TRANSFORM = nested(_SUBJECT_MAPPING, "destination")
_REPUBLISH = nested({**_SUBJECT_MAPPING, "headersOnly": Field("headers_only")}, "destination")
_EXTERNAL = nested({"apiPrefix": Field("api"), "deliverPrefix": Field("deliver")}, "apiPrefix")
_SOURCE = nested(
    {
        "name": Field("name"),
        "optStartSeq": Field("opt_start_seq"),
        "optStartTime": Field("opt_start_time", TIME),
        "filterSubject": Field("filter_subject"),
        "subjectTransforms": Field("subject_transforms", each(_TRANSFORM)),
        "external": Field("external", _EXTERNAL),
        "consumer": Field(
            "consumer", nested({"name": Field("name"), "deliverSubject": Field("deliver_subject")})
        ),
    }
)
_CONSUMER_LIMITS = nested(
    {"inactiveThreshold": Field("inactive_threshold", DURATION), "maxAckPending": Field("max_ack_pending")}
)
_BUCKET_BYTES = Codec(BYTE_LIMIT.encode, lambda size: str(Quantity.binary(size)) if size > 0 else None)

_COMMON: Fields = {
    "description": Field("description"),
    "metadata": Field("metadata", Codec(user_metadata, user_metadata)),
}

_STORED: Fields = {
    **_COMMON,
    "storage": Field("storage", enum("File", "Memory")),
    "replicas": Field("num_replicas"),
    # The server refuses `preferred` in a config. It is acted on by asking the leader to step down.
    "placement": Field("placement", nested({"cluster": Field("cluster"), "tags": Field("tags")})),
}

_COPYING: Fields = {
    "republish": Field("republish", _REPUBLISH),
    "mirror": Field("mirror", _SOURCE),
    "sources": Field("sources", each(_SOURCE)),
}

STREAM: Fields = {
    **_STORED,
    **_COPYING,
    "subjects": Field("subjects"),
    "retention": Field("retention", enum("Limits", "Interest", WorkQueue="workqueue")),
    "maxConsumers": Field("max_consumers", LIMIT),
    "maxMsgs": Field("max_msgs", LIMIT),
    "maxBytes": Field("max_bytes", BYTE_LIMIT),
    "discard": Field("discard", enum("Old", "New")),
    "discardNewPerSubject": Field("discard_new_per_subject"),
    "maxAge": Field("max_age", DURATION),
    "maxMsgsPerSubject": Field("max_msgs_per_subject", LIMIT),
    "maxMsgSize": Field("max_msg_size", BYTE_LIMIT),
    "noAck": Field("no_ack"),
    "duplicates": Field("duplicate_window", DURATION),
    "sealed": Field("sealed"),
    "denyDelete": Field("deny_delete"),
    "denyPurge": Field("deny_purge"),
    "allowRollup": Field("allow_rollup_hdrs"),
    "compression": Field("compression", enum("None", S2="s2")),
    "firstSeq": Field("first_seq"),
    "subjectTransform": Field("subject_transform", _TRANSFORM),
    "allowDirect": Field("allow_direct"),
    "mirrorDirect": Field("mirror_direct"),
    "consumerLimits": Field("consumer_limits", _CONSUMER_LIMITS),
    "allowMsgTTL": Field("allow_msg_ttl", since=(2, 11)),
    "subjectDeleteMarkerTTL": Field("subject_delete_marker_ttl", DURATION, since=(2, 11)),
    "allowMsgCounter": Field("allow_msg_counter", since=(2, 12)),
    "allowAtomicPublish": Field("allow_atomic", since=(2, 12)),
    "allowMsgSchedules": Field("allow_msg_schedules", since=(2, 12)),
    "persistMode": Field("persist_mode", enum("Default", "Async"), since=(2, 12)),
    "allowBatchPublish": Field("allow_batched", since=(2, 14)),
}

OBJECT_STORE: Fields = {
    **_STORED,
    "ttl": Field("max_age", DURATION),
    "maxBytes": Field("max_bytes", _BUCKET_BYTES),
    "compression": Field("compression", Codec(lambda on: "s2" if on else "none", lambda name: name == "s2")),
}

KEY_VALUE: Fields = {
    **OBJECT_STORE,
    **_COPYING,
    "history": Field("max_msgs_per_subject"),
    "maxValueSize": Field("max_msg_size", _BUCKET_BYTES),
    "limitMarkerTTL": Field("subject_delete_marker_ttl", DURATION, since=(2, 11)),
}

_COUNT = Codec(lambda count: max(count, 0))

CONSUMER: Fields = {
    **_COMMON,
    "deliverPolicy": Field(
        "deliver_policy", enum("All", "Last", "New", "ByStartSequence", "ByStartTime", "LastPerSubject")
    ),
    "optStartSeq": Field("opt_start_seq"),
    "optStartTime": Field("opt_start_time", TIME),
    "ackPolicy": Field("ack_policy", enum("None", "All", "Explicit")),
    "ackWait": Field("ack_wait", DURATION),
    "maxDeliver": Field("max_deliver", LIMIT),
    "backOff": Field("backoff", each(DURATION)),
    "filterSubject": Field("filter_subject"),
    "filterSubjects": Field("filter_subjects"),
    "replayPolicy": Field("replay_policy", enum("Instant", "Original")),
    "rateLimit": Field("rate_limit_bps"),
    "sampleFrequency": Field("sample_freq"),
    "maxWaiting": Field("max_waiting", _COUNT),
    "maxAckPending": Field("max_ack_pending", Codec(lambda count: max(count, -1))),
    "flowControl": Field("flow_control"),
    "headersOnly": Field("headers_only"),
    "maxRequestBatch": Field("max_batch", _COUNT),
    "maxRequestExpires": Field("max_expires", DURATION),
    "maxRequestMaxBytes": Field("max_bytes", _COUNT),
    "deliverSubject": Field("deliver_subject"),
    "deliverGroup": Field("deliver_group"),
    "heartbeat": Field("idle_heartbeat", DURATION),
    "inactiveThreshold": Field("inactive_threshold", DURATION),
    "replicas": Field("num_replicas"),
    "memoryStorage": Field("mem_storage"),
    "pauseUntil": Field("pause_until", TIME, since=(2, 11)),
    "priorityGroups": Field("priority_groups", since=(2, 11)),
    "priorityPolicy": Field(
        "priority_policy", enum("None", "Overflow", "PinnedClient", "Prioritized"), since=(2, 11)
    ),
    "pinnedTTL": Field("priority_timeout", DURATION, since=(2, 11)),
}
