"""Converts each of the four kinds' specs to a JetStream config, and back. Pure."""

from datetime import datetime
from typing import ClassVar

from sutler.kube.resource import Json
from sutler.nats.api.buckets import KEY_VALUE_PREFIX, OBJECT_STORE_PREFIX, NatsKeyValue, NatsObjectStore
from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.api.stream import NatsStream
from sutler.nats.jetstream import codecs, fields
from sutler.nats.jetstream.codecs import Fields
from sutler.nats.protocol.jetstream import Config

Stored = NatsStream | NatsKeyValue | NatsObjectStore
Managed = Stored | NatsConsumer

_BUCKET_DUPLICATE_WINDOW = 120 * 10**9


class ServerObject:
    """One named stream, consumer or bucket."""

    noun: ClassVar[str]
    fields: ClassVar[Fields]

    def __init__(self, name: str) -> None:
        self.name = name

    def __str__(self) -> str:
        return f"{self.noun} {self.name}"

    def base_config(self, spec: Json) -> Config:
        """Returns the config of a new object, before the spec is applied to it."""
        return {"name": self.name}

    def wanted(self, spec: Json, current: Config, now: datetime) -> Config:
        """The keys that the spec decides, with what the server would derive from them. None removes a key."""
        return codecs.encode(self.fields, spec)

    def spec_of(self, config: Config) -> Json:
        """The spec fields that describe an existing object."""
        return codecs.decode(self.fields, config)

    def why_not_a_bucket(self, config: Config) -> str | None:
        """Returns why a stream with this config cannot be this kind of bucket, or None."""
        return None

    def unchangeable(self, current: Config, changes: Config) -> list[str]:
        """The changed keys that only replacing the object can apply."""
        return []

    def field_names(self, keys: list[str]) -> list[str]:
        """Returns the spec's names for these config keys. Derived keys have none."""
        return [name for name, field in self.fields.items() if field.key in keys]


class Stream(ServerObject):
    noun = "stream"
    fields = fields.STREAM

    def wanted(self, spec: Json, current: Config, now: datetime) -> Config:
        wanted = super().wanted(spec, current, now)
        if current.get("sealed"):  # sealing overwrites these for good
            for key in ("max_age", "discard", "deny_delete", "deny_purge", "allow_rollup_hdrs"):
                wanted.pop(key, None)
        if "subjects" in wanted and not wanted["subjects"] and not _copies(current | wanted):
            wanted["subjects"] = [self.name]  # as the server would
        if 0 < wanted.get("max_age", 0) < current.get("duplicate_window", 0):
            wanted.setdefault("duplicate_window", wanted["max_age"])  # the server refuses a longer one
        return wanted


class ObjectStore(Stream):
    noun = "object store"
    fields = fields.OBJECT_STORE

    def base_config(self, spec: Json) -> Config:
        return _bucket(OBJECT_STORE_PREFIX + self.name) | {"subjects": self._subjects()}

    def why_not_a_bucket(self, config: Config) -> str | None:
        if not set(self._subjects()) <= set(config.get("subjects", ())):
            return f"it does not store {' and '.join(self._subjects())}"
        if not config.get("allow_rollup_hdrs") and not config.get("sealed"):
            return "it does not allow rollups"
        return None

    def _subjects(self) -> list[str]:
        return [f"$O.{self.name}.C.>", f"$O.{self.name}.M.>"]


class KeyValue(Stream):
    noun = "key-value bucket"
    fields = fields.KEY_VALUE

    def base_config(self, spec: Json) -> Config:
        return _bucket(KEY_VALUE_PREFIX + self.name) | {
            "deny_delete": True,
            "max_msgs_per_subject": 1,
            "duplicate_window": _BUCKET_DUPLICATE_WINDOW,
            **({"mirror_direct": True} if "mirror" in spec else {"subjects": [_keys_of(self.name)]}),
        }

    def wanted(self, spec: Json, current: Config, now: datetime) -> Config:
        wanted = super().wanted(spec, current, now)
        if wanted.get("max_age", current.get("max_age")) != current.get("max_age"):
            wanted["duplicate_window"] = min(filter(None, (wanted["max_age"], _BUCKET_DUPLICATE_WINDOW)))
        if wanted.get("subject_delete_marker_ttl"):
            wanted["allow_msg_ttl"] = True
        if mirror := wanted.get("mirror"):
            mirror["name"] = KEY_VALUE_PREFIX + _bucket_of(mirror)
        if sources := wanted.get("sources"):
            wanted["sources"] = [self._as_stream(source) for source in sources]
        return wanted

    def spec_of(self, config: Config) -> Json:
        short: Config = {"sources": [self._as_bucket(source) for source in config.get("sources", ())]}
        if mirror := config.get("mirror"):
            short["mirror"] = mirror | {"name": _bucket_of(mirror)}
        return super().spec_of(config | short)

    def why_not_a_bucket(self, config: Config) -> str | None:
        return None if config.get("max_msgs_per_subject", 0) >= 1 else "it sets no limit on a key's history"

    def _as_stream(self, source: Config) -> Config:
        if source.get("subject_transforms"):
            return source
        bucket = _bucket_of(source)
        source = source | {"name": KEY_VALUE_PREFIX + bucket}
        if source.get("external") and bucket == self.name:
            return source
        return source | {"subject_transforms": [{"src": _keys_of(bucket), "dest": _keys_of(self.name)}]}

    def _as_bucket(self, source: Config) -> Config:
        short = {key: value for key, value in source.items() if key != "subject_transforms"}
        short["name"] = _bucket_of(source)
        return short if self._as_stream(short) == source else source


class Consumer(ServerObject):
    noun = "consumer"
    fields = fields.CONSUMER

    _IMMUTABLE = (
        "deliver_policy",
        "opt_start_seq",
        "opt_start_time",
        "ack_policy",
        "replay_policy",
        "idle_heartbeat",
        "flow_control",
        "max_waiting",
        "mem_storage",
    )

    def base_config(self, spec: Json) -> Config:
        # Left out, ack_policy would be "none", where every client library means "explicit".
        return {"name": self.name, "durable_name": self.name, "ack_policy": "explicit"}

    def wanted(self, spec: Json, current: Config, now: datetime) -> Config:
        wanted: Config = {"deliver_subject": None} | super().wanted(spec, current, now)
        for key in ("ack_wait", "max_waiting", "max_ack_pending", "priority_timeout"):
            if wanted.get(key) == 0:  # the server would put its default there
                del wanted[key]
        if wanted.get("backoff"):
            wanted["ack_wait"] = wanted["backoff"][0]  # as the server would
        elif codecs.differing({"ack_wait": wanted.get("ack_wait", current.get("ack_wait"))}, current):
            wanted["backoff"] = None  # or it would overwrite ack_wait
        if "filter_subject" in wanted or "filter_subjects" in wanted:
            wanted = {"filter_subject": None, "filter_subjects": None} | wanted  # they exclude each other
        if wanted.get("priority_policy") == "none":
            wanted = {"priority_groups": None, "priority_timeout": None} | wanted
        if "pause_until" in wanted and wanted["pause_until"] <= now and not _paused(current, now):
            del wanted["pause_until"]  # one past time is as good as another
        return wanted

    def unchangeable(self, current: Config, changes: Config) -> list[str]:
        keys = [key for key in self._IMMUTABLE if key in changes]
        if bool((current | changes).get("deliver_subject")) != bool(current.get("deliver_subject")):
            keys.append("deliver_subject")
        return keys


def server_object(resource: Managed) -> ServerObject:
    match resource:
        case NatsStream():
            return Stream(resource.stream_name)
        case NatsKeyValue():
            return KeyValue(resource.bucket)
        case NatsObjectStore():
            return ObjectStore(resource.bucket)
        case NatsConsumer():
            return Consumer(resource.consumer_name)


def _bucket(stream: str) -> Config:
    return {"name": stream, "discard": "new", "allow_rollup_hdrs": True, "allow_direct": True}


def _copies(config: Config) -> bool:
    return bool(config.get("mirror") or config.get("sources"))


def _bucket_of(source: Config) -> str:
    return str(source["name"]).removeprefix(KEY_VALUE_PREFIX)


def _keys_of(bucket: str) -> str:
    return f"$KV.{bucket}.>"


def _paused(config: Config, now: datetime) -> bool:
    until = config.get("pause_until")
    return until is not None and datetime.fromisoformat(until) > now
