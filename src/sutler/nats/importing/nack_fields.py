"""NACK's spec fields, and what each becomes in Sutler's."""

from collections.abc import Callable, Mapping
from typing import Any

from sutler.kube.duration import Duration
from sutler.kube.quantity import Quantity
from sutler.kube.resource import Json

Convert = Callable[[Any], Any]
Table = Mapping[str, tuple[str, Convert]]
"""For each of NACK's names: Sutler's, with dots where it nests, and how the value changes."""


def translate(table: Table, spec: Any) -> Json:
    """Raises ValueError for a field that is unknown, or has a value of the wrong form."""
    if not isinstance(spec, dict):
        raise ValueError("it must be a mapping")
    result: Json = {}
    for name, value in spec.items():
        if not value:  # to NACK, as to Go, a zero value is an omitted one
            continue
        if name not in table:
            raise ValueError(f"Sutler has no counterpart of {name}")
        path, convert = table[name]
        *parents, leaf = path.split(".")
        target = result.setdefault(parents[0], {}) if parents else result
        target[leaf] = convert(value)
    return result


def _typed(kind: type, described: str) -> Convert:
    def check(value: object) -> object:
        if type(value) is not kind:
            raise ValueError(f"it must be {described}")
        return value

    return check


_text, _number = _typed(str, "text"), _typed(int, "a whole number")
_flag, _list = _typed(bool, "true or false"), _typed(list, "a list")


def _size(value: object) -> str:
    return str(Quantity.binary(max(_number(value), -1)))


def _duration(value: object) -> str:
    return Duration(_text(value)).text


def _nanoseconds(value: object) -> str:
    return Duration.from_nanoseconds(_number(value)).text


def _one_of(*choices: str) -> Convert:
    """NACK's spellings differ from Sutler's only in case and underscores."""

    def choose(value: object) -> str:
        for choice in choices:
            if choice.lower() == _text(value).lower().replace("_", ""):
                return choice
        raise ValueError(f"it must be one of {', '.join(choices).lower()}")

    return choose


def _nested(table: Table, **absent: str) -> Convert:
    return lambda value: absent | translate(table, value)


def _each(convert: Convert) -> Convert:
    return lambda values: [convert(value) for value in _list(values)]


def _same(convert: Convert, *names: str) -> Table:
    return {name: (name, convert) for name in names}


_TRANSFORM = _nested({"source": ("source", _text), "dest": ("destination", _text)}, destination="")
_SOURCE = _nested(
    {
        **_same(_text, "name", "optStartTime", "filterSubject"),
        **_same(_number, "optStartSeq"),
        **_same(_each(_TRANSFORM), "subjectTransforms"),
        "externalApiPrefix": ("external.apiPrefix", _text),
        "externalDeliverPrefix": ("external.deliverPrefix", _text),
    }
)
_COMMON: Table = {
    **_same(_text, "description"),
    **_same(_number, "replicas"),
    **_same(_typed(dict, "a mapping"), "metadata"),
}
_STORED: Table = {
    **_COMMON,
    **_same(_size, "maxBytes"),
    **_same(_one_of("File", "Memory"), "storage"),
    **_same(_nested({"cluster": ("cluster", _text), "tags": ("tags", _list)}), "placement"),
}
_COPYING: Table = {
    "mirror": ("mirror", _SOURCE),
    "sources": ("sources", _each(_SOURCE)),
    "republish": (
        "republish",
        _nested({**_same(_text, "source", "destination"), "headers_only": ("headersOnly", _flag)}),
    ),
}

STREAM: Table = {
    **_STORED,
    **_COPYING,
    **_same(_list, "subjects"),
    **_same(_number, "maxConsumers", "maxMsgs", "maxMsgsPerSubject"),
    **_same(_flag, "noAck", "sealed", "denyDelete", "denyPurge", "allowRollup", "allowDirect"),
    **_same(_flag, "mirrorDirect", "allowMsgCounter", "allowAtomicPublish", "allowMsgSchedules"),
    **_same(_duration, "maxAge"),
    **_same(_size, "maxMsgSize"),
    **_same(_one_of("Limits", "Interest", "WorkQueue"), "retention"),
    **_same(_one_of("Old", "New"), "discard"),
    **_same(_one_of("None", "S2"), "compression"),
    **_same(_one_of("Default", "Async"), "persistMode"),
    **_same(_TRANSFORM, "subjectTransform"),
    **_same(
        _nested({**_same(_duration, "inactiveThreshold"), **_same(_number, "maxAckPending")}),
        "consumerLimits",
    ),
    "discardPerSubject": ("discardNewPerSubject", _flag),
    "duplicateWindow": ("duplicates", _duration),
    "firstSequence": ("firstSeq", _number),
    "allowMsgTtl": ("allowMsgTTL", _flag),
    "subjectDeleteMarkerTtl": ("subjectDeleteMarkerTTL", _duration),
}

OBJECT_STORE: Table = {**_STORED, **_same(_duration, "ttl"), **_same(_flag, "compression")}

KEY_VALUE: Table = {
    **OBJECT_STORE,
    **_COPYING,
    **_same(_number, "history"),
    **_same(_size, "maxValueSize"),
    "limitMarkerTtl": ("limitMarkerTTL", _nanoseconds),
}

CONSUMER: Table = {
    **_COMMON,
    **_same(_text, "optStartTime", "deliverSubject", "deliverGroup", "filterSubject", "pauseUntil"),
    **_same(_list, "filterSubjects", "priorityGroups"),
    **_same(_number, "optStartSeq", "maxDeliver", "maxWaiting", "maxAckPending"),
    **_same(_number, "maxRequestBatch", "maxRequestMaxBytes"),
    **_same(_flag, "flowControl", "headersOnly"),
    **_same(_duration, "ackWait", "maxRequestExpires", "inactiveThreshold"),
    **_same(
        _one_of("All", "Last", "New", "ByStartSequence", "ByStartTime", "LastPerSubject"), "deliverPolicy"
    ),
    **_same(_one_of("None", "All", "Explicit"), "ackPolicy"),
    **_same(_one_of("Instant", "Original"), "replayPolicy"),
    **_same(_one_of("None", "Overflow", "PinnedClient", "Prioritized"), "priorityPolicy"),
    "backoff": ("backOff", _each(_duration)),
    "sampleFreq": ("sampleFrequency", _text),
    "rateLimitBps": ("rateLimit", _number),
    "heartbeatInterval": ("heartbeat", _duration),
    "pinnedTtl": ("pinnedTTL", _duration),
    "memStorage": ("memoryStorage", _flag),
}
