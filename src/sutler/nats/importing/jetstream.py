"""Manifests for the streams, buckets and consumers of a live account."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sutler.kube.resource import Json
from sutler.nats.api.buckets import KEY_VALUE_PREFIX, OBJECT_STORE_PREFIX, NatsKeyValue, NatsObjectStore
from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.api.stream import NatsStream
from sutler.nats.importing.draft import CannotImport, Draft, resource_names
from sutler.nats.jetstream import codecs, objects, plan
from sutler.nats.jetstream.marker import Marker
from sutler.nats.jetstream.objects import Managed, Stored, server_object
from sutler.nats.protocol import presets
from sutler.nats.protocol.client import Endpoint, NatsClient
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.jetstream import Config, JetStream, explain

ADOPTING = {"adoptionPolicy": "Adopt", "deletionPolicy": "Retain"}
"""Neither applying the manifest nor deleting it changes the object's settings or data."""

_MQTT_PREFIX = "$MQTT_"
_DEFAULT_DUPLICATE_WINDOW = 120 * 10**9
_UNSET = (-1, "limits", "none")
"""What the server reports for a setting that nobody chose, beside zero values."""


@dataclass
class Contents:
    streams: list[Config] = field(default_factory=list)
    consumers: dict[tuple[str, ...], Config] = field(default_factory=dict)
    """By the names of the stream and the consumer."""
    silent: list[str] = field(default_factory=list)


async def read_account(endpoint: Endpoint) -> Contents:
    """Only lists, so the rights of the preset readonly suffice."""
    client = NatsClient(endpoint, presets.inbox_prefix(endpoint.creds.token) if endpoint.creds else "_INBOX")
    client.start()
    try:
        await client.first_attempt()
        if not client.connected:
            raise CannotImport(f"cannot connect: {client.problem}")
        return await _list(JetStream(client))
    except NatsError as error:
        raise CannotImport(explain(error)) from None
    finally:
        await client.close()


async def _list(api: JetStream) -> Contents:
    streams, silent = await api.streams()
    contents = Contents([info.config for info in streams], silent=[f"stream {name}" for name in silent])
    for stream in streams:
        if stream.state.consumer_count:
            consumers, silent = await api.consumers(stream.name)
            contents.consumers |= {(stream.name, info.name): info.config for info in consumers}
            contents.silent += [f"consumer {name} of stream {stream.name}" for name in silent]
    return contents


def convert(draft: Draft, contents: Contents, connection: str, now: datetime, *, include_owned: bool) -> None:
    through = {"connectionRef": {"name": connection}}
    for about in contents.silent:
        draft.note(about, "left out: it does not answer; import again once its servers are up")

    def wanted(about: str, config: Config) -> bool:
        marker = Marker.read(config.get("metadata"))
        if marker and not include_owned:
            owner = marker.resource or f"the resource with UID {marker.uid}"
            draft.note(about, f"left out: it belongs to {owner}; to take it over, pass --include-owned")
        return include_owned or not marker

    streams = []
    for config in sorted(contents.streams, key=lambda config: config["name"]):
        if config["name"].startswith(_MQTT_PREFIX):
            draft.note(f"stream {config['name']}", "left out: the server manages it, and its consumers")
        elif wanted(f"stream {config['name']}", config):
            streams.append(config)
    resources = _add_streams(draft, streams, through, now)

    consumers = {}
    for (stream, name), config in sorted(contents.consumers.items()):
        about = f"consumer {name} of stream {stream}"
        if stream.startswith(_MQTT_PREFIX):
            continue
        if config.get("sourcing") or not config.get("durable_name"):
            draft.note(about, "left out: it lasts only as long as the client or stream that made it")
        elif wanted(about, config):
            consumers[stream, name] = config
    for path, resource in resource_names(consumers).items():
        stream, name = path
        parent = {"streamRef": {"name": resources[stream]}} if stream in resources else None
        spec = (parent or through | {"stream": stream}) | {"name": name}
        _add(draft, NatsConsumer, resource, spec, consumers[stream, name], now)


def _add_streams(draft: Draft, configs: Sequence[Config], through: Json, now: datetime) -> dict[str, str]:
    """Returns the name of each stream's NatsStream. Buckets have none."""
    by_kind: dict[type[Stored], dict[tuple[str, ...], Config]] = {}
    for config in configs:
        kind, name = _identify(config)
        by_kind.setdefault(kind, {})[name,] = config
    names = {kind: resource_names(found) for kind, found in by_kind.items()}
    for kind, found in by_kind.items():
        for path, config in found.items():
            _add(draft, kind, names[kind][path], through | {"name": path[0]}, config, now)
    return {path[0]: name for path, name in names.get(NatsStream, {}).items()}


def _identify(config: Config) -> tuple[type[Stored], str]:
    """A stream that is only named like a bucket is a stream."""
    stream: str = config["name"]
    buckets: list[tuple[type[Stored], str, type[objects.ServerObject]]] = [
        (NatsKeyValue, KEY_VALUE_PREFIX, objects.KeyValue),
        (NatsObjectStore, OBJECT_STORE_PREFIX, objects.ObjectStore),
    ]
    for kind, prefix, target in buckets:
        name = stream.removeprefix(prefix)
        valid_name = name.isascii() and name.replace("_", "a").replace("-", "a").isalnum()
        if name != stream and valid_name and not target(name).why_not_a_bucket(config):
            return kind, name
    return NatsStream, stream


def _add(draft: Draft, kind: type[Managed], name: str, spec: Json, config: Config, now: datetime) -> None:
    bare = kind.model_validate({"metadata": {"name": name}, "spec": spec})
    target, settings = server_object(bare), plan.late_fields(bare, config, now)
    draft.add(kind, name, spec | ADOPTING | settings)

    base = target.base_config(settings)
    window = min(config.get("max_age") or _DEFAULT_DUPLICATE_WINDOW, _DEFAULT_DUPLICATE_WINDOW)
    implied = base | plan.changes(target, settings, base, now) | {"duplicate_window": window}
    in_spec = {"metadata", *(target.fields[name].key for name in settings)}
    rest = {key: value for key, value in config.items() if key not in in_spec and value not in _UNSET}
    if left_over := ", ".join(sorted(codecs.differing(rest, implied))):
        draft.note(target, f"the manifest cannot express {left_over}; the server keeps that")
