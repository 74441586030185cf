"""Stores the record that a stream has had messages: on its resource, and in a Secret of Sutler's.

The Secret outlives the resource, so a loss still shows after pruning, or a rebuild from git and the Secrets.
The record is an annotation there too, which the metadata watch delivers without a request.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterator

from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.model import Kind
from sutler.kube.resource import Json, Key
from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.jetstream.loss import Record, parse_record
from sutler.nats.jetstream.marker import path_of
from sutler.nats.jetstream.objects import Managed
from sutler.nats.labels import RECORD, STORED
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment

# Tenants cause these Secrets, and no quota of theirs counts them.
MAX_UNUSED = 1000  # for each namespace and kind
MAX_RECORD_LENGTH = 1024  # the longest names need 600


async def recover(ctx: Context[Managed]) -> None:
    """Gives a resource the record that an earlier one of its name had."""
    key = _key(ctx)
    if key is None or STORED in ctx.obj.metadata.annotations or _cached(ctx, key) is None:
        return
    if secret := await ctx.env.secrets.get(key, fresh=True):  # the cache may not have seen it deleted
        await annotate(ctx, STORED, secret.annotations.get(STORED))


async def save(ctx: Context[Managed], record: Record | None) -> None:
    """Writes only what differs. The Secret goes first, or `recover` could bring a removed record back."""
    key, text = _key(ctx), record.text() if record else None
    if key and _cached(ctx, key) != text and len(text or "") <= MAX_RECORD_LENGTH:
        if text is None:
            await ctx.kube.delete(SECRETS, key)
        else:
            metadata = {"labels": {RECORD: "nats-stream"}, "annotations": {STORED: text}}
            manifest = {"metadata": {"name": key.name, "namespace": key.namespace} | metadata}
            ctx.env.cache.wrote(SECRET_METADATA, await ctx.kube.apply(SECRETS, manifest))
    await annotate(ctx, STORED, text)


async def annotate(ctx: Context[Managed], name: str, value: str | None) -> None:
    if ctx.obj.metadata.annotations.get(name) != value:
        await ctx.patch({"metadata": {"annotations": {name: value}}})


async def prune(env: Environment, kind: type[Kind]) -> None:
    """Deletes each namespace's oldest records whose resource is gone, beyond MAX_UNUSED."""
    by_namespace: defaultdict[str, list[tuple[str, Key, str]]] = defaultdict(list)
    for secret in env.cache.store(SECRET_METADATA).entries(env.namespace):
        record = parse_record(secret.view(_stored))
        match record.resource.split("/") if record else None:
            case [kind.resource.kind, namespace, _] if record and env.cache.covers(namespace):
                if not env.cache.store(kind).has(_secret_name, secret.key.name):
                    by_namespace[namespace].append((record.noted.isoformat(), secret.key, secret.version))
    for unused in by_namespace.values():
        for _, key, version in sorted(unused)[:-MAX_UNUSED]:
            await env.kube.delete(SECRETS, key, version=version)


def _secret_name(resource: Managed) -> Iterator[str]:
    if not isinstance(resource, NatsConsumer):
        digest = hashlib.sha256(f"{path_of(resource)}/{resource.stream_name}".encode()).hexdigest()
        yield f"nats-stream-{digest[:20]}"


def _key(ctx: Context[Managed]) -> Key | None:
    return next((Key(ctx.env.namespace, name) for name in _secret_name(ctx.obj)), None)


def _cached(ctx: Context[Managed], key: Key) -> str | None:
    """Not a tracked read, so that writing the Secret does not cost another reconcile."""
    entry = ctx.env.cache.store(SECRET_METADATA).get(key)
    return entry.view(_stored) if entry else None


def _stored(secret: Json) -> str | None:
    text: str | None = (secret["metadata"].get("annotations") or {}).get(STORED)
    return text
