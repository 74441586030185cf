"""Finds a resource's object on the server, reads it, and looks for another resource that owns it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from sutler.kube.errors import Forbidden
from sutler.kube.model import Kind, ObjectMeta
from sutler.kube.resource import Key
from sutler.nats import grants
from sutler.nats.api.buckets import KEY_VALUE_PREFIX, OBJECT_STORE_PREFIX, NatsKeyValue, NatsObjectStore
from sutler.nats.api.connection import NatsConnection
from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.api.stream import NatsStream
from sutler.nats.connection.pool import Pool
from sutler.nats.jetstream import loss
from sutler.nats.jetstream.errors import DataMissing
from sutler.nats.jetstream.marker import Marker, path_of
from sutler.nats.jetstream.objects import Managed
from sutler.nats.jetstream.reasons import JetStreamReason
from sutler.nats.jetstream.remote import Address, Info, Remote
from sutler.nats.jetstream.report import is_applied
from sutler.nats.protocol.jetstream import ApiError, Code, JetStream
from sutler.runtime.context import Context
from sutler.runtime.outcome import Waiting

KINDS: tuple[type[Managed], ...] = (NatsStream, NatsKeyValue, NatsObjectStore, NatsConsumer)
_PREFIXES: dict[type[Kind], str] = {NatsKeyValue: KEY_VALUE_PREFIX, NatsObjectStore: OBJECT_STORE_PREFIX}


class StreamNotFound(Waiting):
    def __init__(self, key: Key) -> None:
        super().__init__(JetStreamReason.STREAM_NOT_FOUND, f"NatsStream {key} does not exist; create it")


class _Parent(NamedTuple):
    """What a consumer needs of its NatsStream."""

    name: str
    connection: Key
    ready: bool


class Snapshot(NamedTuple):
    found: Info | None
    other_owner: str | None
    """The live resource that the object's marker names, if that is not this one."""


async def observe(ctx: Context[Managed], remote: Remote, cluster: str) -> Snapshot:
    try:
        found = await remote.read()
    except ApiError as error:
        if error.err_code in (Code.STREAM_NOT_FOUND, Code.NOT_ENABLED_FOR_ACCOUNT):
            lost = loss.detect(ctx.obj, None, remote.account)
            if lost and lost.reason == JetStreamReason.ACCOUNT_CHANGED and not lost.accepted:
                raise DataMissing(lost.reason, lost.message) from None
        raise
    marker = Marker.read(found.config.get("metadata")) if found else None
    return Snapshot(found, await _other_owner(ctx, marker, cluster))


async def locate(ctx: Context[Managed]) -> Remote:
    """Raises Waiting unless every reference is allowed and resolves, and the connection is up."""
    return await reach(ctx, address_of(ctx))


def address_of(ctx: Context[Managed]) -> Address:
    resource = ctx.obj
    if isinstance(resource, NatsConsumer):
        address = _consumer_address(ctx, resource)
    else:
        address = Address(resource.spec.connection_ref.key(resource.namespace), resource.stream_name)
        grants.require(ctx, NatsConnection, address.connection)
    ctx.drop_condition(grants.GrantCondition.REFERENCES_RESOLVED)
    return address


async def reach(ctx: Context[Managed], address: Address) -> Remote:
    client = await ctx.env.shared(Pool).client_for(ctx, address.connection)
    return Remote(JetStream(client), address, ctx.env.fence)


def _consumer_address(ctx: Context[Managed], consumer: NatsConsumer) -> Address:
    spec = consumer.spec
    own = spec.connection_ref and spec.connection_ref.key(consumer.namespace)
    if own:
        grants.require(ctx, NatsConnection, own)
    if spec.stream_ref is None:
        assert own and spec.stream  # admission sees to it
        return Address(own, spec.stream, consumer.consumer_name)

    key = spec.stream_ref.key(consumer.namespace)
    grants.require(ctx, NatsStream, key)
    parent = _last_parent(consumer) or ctx.view(NatsStream, _parent, key.name, key.namespace)
    if parent and not own:
        borrowed = (NatsStream, key.namespace, NatsConnection, parent.connection)
        if not grants.permitted(ctx, *borrowed):
            raise grants.refuse(ctx, grants.NotPermitted(*borrowed))
    ctx.drop_condition(grants.GrantCondition.REFERENCES_RESOLVED)
    if parent is None:
        raise StreamNotFound(key)
    if not parent.ready and not consumer.deleting:
        raise Waiting(
            JetStreamReason.STREAM_NOT_READY, f"NatsStream {key} is not Ready; its conditions say why"
        )
    return Address(own or parent.connection, parent.name, consumer.consumer_name)


def _parent(stream: NatsStream) -> _Parent:
    return _Parent(stream.stream_name, stream.spec.connection_ref.key(stream.namespace), is_applied(stream))


def _last_parent(consumer: NatsConsumer) -> _Parent | None:
    """Returns the stream that status recorded for a consumer being deleted, as its NatsStream may be gone."""
    ownership = consumer.status.ownership
    if consumer.deleting and ownership and ownership.stream and ownership.connection:
        return _Parent(ownership.stream, ownership.connection.key(consumer.namespace), ready=True)
    return None


async def _other_owner(ctx: Context[Managed], marker: Marker | None, cluster: str) -> str | None:
    """The other live resource, of any of the four kinds, that this marker names."""
    if marker is None or marker.names(ctx.obj):
        return None
    name, key = marker.kind_and_key() or ("", None)
    for kind in KINDS:
        if key is None:
            if found := ctx.find(kind, _describe, _uid, marker.uid):
                return found[0]
        elif name == kind.resource.kind and marker.resource != path_of(ctx.obj):
            return f"{name} {key}" if await _owner_exists(ctx, kind, key, marker, cluster) else None
    return None


async def _owner_exists(
    ctx: Context[Managed], kind: type[Kind], key: Key, marker: Marker, cluster: str
) -> bool:
    """Asks the API server: the cache may not have heard of the owner yet."""
    if ctx.env.cache.covers(key.namespace):
        with suppress(Waiting):
            ctx.view(kind, _identity, key.name, key.namespace)  # to be woken when it goes
    try:
        manifest = await ctx.kube.get(kind.resource, key)
    except Forbidden:  # a namespace that another Sutler watches
        return True
    if manifest is None:
        return False
    owner = kind.model_construct(metadata=ObjectMeta.model_validate(manifest["metadata"]))
    # Copying an object under another name, as `nats stream copy` does, copies its marker too.
    own_name = manifest.get("spec", {}).get("name") or owner.name
    is_owner = marker.names(owner) or marker.left_for(owner, cluster)
    return is_owner and _PREFIXES.get(kind, "") + own_name == _name_on_server(ctx.obj)


def _name_on_server(resource: Managed) -> str:
    return resource.consumer_name if isinstance(resource, NatsConsumer) else resource.stream_name


def _uid(resource: Kind) -> Iterator[str]:
    yield resource.metadata.uid


def _identity(resource: Kind) -> str:
    return resource.metadata.uid


def _describe(resource: Kind) -> str:
    return f"{resource.resource.kind} {resource.key}"
