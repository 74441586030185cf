"""Keeps a copy of a suspended resource's held spec, since a restore brings back no status.

The copy is an annotation of a Secret in Sutler's namespace. On the resource itself, its owner could write a
spec there that admission never saw.
"""

import base64
import hashlib
import zlib
from typing import Any

import msgspec

from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.model import FIRST_UID, Kind
from sutler.kube.resource import Json, Key
from sutler.kube.store import Entry
from sutler.runtime.context import Context
from sutler.runtime.controls import SUSPEND, in_force, parse_bool
from sutler.runtime.environment import Environment
from sutler.runtime.ownership import OWNER, Mark, mark_of
from sutler.runtime.rbac import READS_SECRETS, allow
from sutler.runtime.secrets import Secret

HELD_SPEC = "sutler.dev/held-spec"
"""Compressed, since an object may be larger than its annotations may."""
HELD_SPEC_PREFIX = "held-spec-"
KEEPS_HELD_SPECS = (READS_SECRETS, allow(SECRETS, "create", "update", "patch", "delete", own_namespace=True))


def interpret(env: Environment, kind: type[Kind], manifest: Json, known: Entry | None) -> Json:
    """Like `in_force`, but uses the saved copy when a restore has dropped the status."""
    metadata = manifest["metadata"]
    annotations = metadata.get("annotations", {})
    restored = annotations.get(FIRST_UID) != metadata["uid"] and "deletionTimestamp" not in metadata
    if restored and parse_bool(annotations.get(SUSPEND)) and not manifest.get("status", {}).get("held"):
        spec = _saved_spec(env, kind, Key.of(manifest), annotations.get(FIRST_UID))
        if spec is not None:
            # The held spec is older than any generation of this resource.
            generation = metadata["generation"] if spec == manifest["spec"] else 0
            return manifest | {"spec": spec, "metadata": metadata | {"generation": generation}}
    return in_force(manifest, known)


def lost_in_restore(ctx: Context[Any], first_uid: str) -> bool:
    """Whether the resource's predecessor held an edit back, by a suspension that was never in git."""
    metadata = ctx.obj.metadata
    if first_uid == metadata.uid or SUSPEND in metadata.annotations:
        return False
    saved = _saved_spec(ctx.env, type(ctx.obj), ctx.obj.key, first_uid)
    return saved is not None and saved != ctx.entry.manifest()["spec"]


def apply_saved_specs(env: Environment) -> None:
    """Applies the saved specs to resources that were listed before their Secret. Needs a filled cache."""
    copies = env.cache.store(SECRET_METADATA).entries(env.namespace)
    owners = [
        Mark.on(each.manifest()["metadata"]) for each in copies if each.key.name.startswith(HELD_SPEC_PREFIX)
    ]
    for store in env.cache.stores.values():
        for owner in owners:
            if owner and owner.kind == store.resource.kind:
                store.reinterpret(owner.key)


async def save_held_spec(ctx: Context[Any]) -> None:
    """Makes the copy match the spec in force, or deletes it if the resource is not suspended."""
    env, kind = ctx.env, type(ctx.obj)
    if not ctx.suspended:
        await delete_held_spec(env, kind, ctx.obj.key)
        return
    packed = zlib.compress(msgspec.json.encode(ctx.entry.manifest()["spec"], order="sorted"))
    annotations = {OWNER: mark_of(ctx.obj), HELD_SPEC: base64.b64encode(packed).decode()}
    copy = _copy(env, kind, ctx.obj.key)
    if not (copy and annotations.items() <= copy.annotations.items()):
        metadata = copy.metadata if copy else _key(env, kind, ctx.obj.key)._asdict()
        await ctx.store_secret(Secret(metadata | {"annotations": annotations}, {}))


async def delete_held_spec(env: Environment, kind: type[Kind], key: Key) -> None:
    if copy := _copy(env, kind, key):
        await env.kube.delete(SECRETS, copy.key, uid=copy.metadata["uid"])


def _saved_spec(env: Environment, kind: type[Kind], key: Key, first_uid: str | None) -> Json | None:
    copy = _copy(env, kind, key)
    if not (copy and (owner := Mark.on(copy.metadata)) and owner.first_uid == first_uid):
        return None
    spec: Json = msgspec.json.decode(zlib.decompress(base64.b64decode(copy.annotations[HELD_SPEC])))
    return spec


def _copy(env: Environment, kind: type[Kind], key: Key) -> Secret | None:
    entry = env.cache.store(SECRET_METADATA).get(_key(env, kind, key))
    return Secret(entry.manifest()["metadata"], {}) if entry else None


def _key(env: Environment, kind: type[Kind], key: Key) -> Key:
    digest = hashlib.sha256(f"{kind.resource.kind}/{key}".encode()).hexdigest()[:32]
    return Key(env.namespace, HELD_SPEC_PREFIX + digest)
