"""Manifests for NACK's resources, of the API jetstream.nats.io."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from pydantic import ValidationError

from sutler.kube.manifests import Document
from sutler.kube.model import explain
from sutler.kube.resource import Json
from sutler.nats.api.buckets import NatsKeyValue, NatsObjectStore
from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.api.stream import NatsStream
from sutler.nats.importing import nack_fields
from sutler.nats.importing.draft import CannotImport, Draft
from sutler.nats.importing.jetstream import ADOPTING
from sutler.nats.importing.nack_connections import CONNECTION_FIELDS, Connections, Source
from sutler.nats.jetstream.objects import Managed

GROUP = "jetstream.nats.io"

_UNCHOSEN_ACK_WAIT = "1ns"  # the default in NACK's schema


@dataclass(frozen=True)
class _Counterpart:
    kind: type[Managed]
    name_field: str
    table: nack_fields.Table
    defaults: Json = field(default_factory=dict)
    """NACK's defaults, where they differ from Sutler's."""


_COUNTERPARTS = {
    "Stream": _Counterpart(NatsStream, "name", nack_fields.STREAM, {"storage": "memory"}),
    "KeyValue": _Counterpart(NatsKeyValue, "bucket", nack_fields.KEY_VALUE),
    "ObjectStore": _Counterpart(NatsObjectStore, "bucket", nack_fields.OBJECT_STORE),
    "Consumer": _Counterpart(NatsConsumer, "durableName", nack_fields.CONSUMER, {"ackPolicy": "none"}),
}
_KINDS = (*_COUNTERPARTS, "Account")
_NOT_SETTINGS = {*CONNECTION_FIELDS, "preventDelete", "preventUpdate", "streamName"}


def convert(draft: Draft, documents: Sequence[Document], connection: str) -> None:
    """`connection` stands for the servers and creds on NACK's own command line."""
    sources = _sources(draft, documents)
    connections = Connections(draft, sources, connection)
    streams: dict[tuple[str | None, str, str], str] = {}
    unprotected = []
    for kind, counterpart in _COUNTERPARTS.items():  # streams come before their consumers
        for source in (each for each in sources if each.kind == kind):
            if not source.spec.get("preventDelete"):
                unprotected.append(source)
            if source.spec.get("jsDomain"):
                draft.note(source, "left out: for jsDomain, Sutler needs a connection into that domain")
                continue
            through, name = connections.of(source), source.text(counterpart.name_field)
            spec: Json = {"connectionRef": {"name": through}}
            if kind == "Stream":
                streams[source.namespace, through, name] = source.name
            elif kind == "Consumer":
                stream = source.text("streamName")
                parent = streams.get((source.namespace, through, stream))
                spec = {"streamRef": {"name": parent}} if parent else spec | {"stream": stream}
            spec |= {"name": name, **ADOPTING}
            draft.add(counterpart.kind, source.name, _spec(draft, source, spec), source.namespace)
    if unprotected:
        draft.note(
            "NACK",
            f"while it runs, deleting one of its resources deletes the data too ({len(unprotected)} of these "
            "lack preventDelete); stop it before you apply these manifests, and do not start it again",
        )


def _sources(draft: Draft, documents: Sequence[Document]) -> list[Source]:
    found: dict[tuple[str, str | None, str], Source] = {}
    others: Counter[str] = Counter()
    for document in documents:
        api, kind = document.manifest["apiVersion"], document.manifest["kind"]
        if api.partition("/")[0] != GROUP or kind == "StreamTemplate":
            others[f"{kind} of {api}"] += 1
        elif kind in _KINDS:
            source = Source.of(document, draft.namespace)
            found[kind, source.namespace, source.name] = source  # as on applying, the last one wins
        else:
            [closest] = get_close_matches(kind.title(), _KINDS, n=1, cutoff=0)
            raise CannotImport(f"{document.origin}: NACK has no kind {kind}; did you mean {closest}?")
    for what, count in others.items():
        draft.note("ignored", f"{count} {what}")
    if not found:
        raise CannotImport(f"found no Stream, Consumer, KeyValue, ObjectStore or Account of {GROUP}")
    return list(found.values())


def _spec(draft: Draft, source: Source, base: Json) -> Json:
    counterpart, spec = _COUNTERPARTS[source.kind], base
    if fault := _fault(source, spec):
        raise CannotImport(f"{source}: {fault}")
    if source.spec.get("preventUpdate"):
        draft.note(source, "preventUpdate is not carried over: once adopted, it is kept as its spec says")
    given = {name: value for name, value in source.spec.items() if value}
    for name, value in (counterpart.defaults | given).items():
        if name in (*_NOT_SETTINGS, counterpart.name_field) or (name, value) == (
            "ackWait",
            _UNCHOSEN_ACK_WAIT,
        ):
            continue
        try:
            setting = nack_fields.translate(counterpart.table, {name: value})
            fault = _fault(source, base | setting)
        except ValueError as error:
            fault = str(error)
        if fault:
            draft.note(source, f"{name} is not carried over, and the server's value stays: {fault}")
        else:
            spec = spec | setting
    return spec


def _fault(source: Source, spec: Json) -> str | None:
    try:
        _COUNTERPARTS[source.kind].kind.model_validate({"metadata": {"name": source.name}, "spec": spec})
    except ValidationError as error:
        return explain(error)
    return None
