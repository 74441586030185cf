"""Reads the keys that a cluster should have, and writes the Secret that its pods mount."""

import secrets
import string
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from sutler.credentials import secret_keys
from sutler.credentials.consumers import rolling_out
from sutler.credentials.ledger import MAX_ROLLOUT_HOLD
from sutler.credentials.policy import Policy
from sutler.credentials.secret_writer import report_policy
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.model import format_time
from sutler.kube.resource import Key
from sutler.qdrant.api.access_key import QdrantAccessKey, by_cluster
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.api.settings import ApiKey, KeyRef, LooseKeyRef, ReadOnlyApiKey
from sutler.qdrant.cluster import config, resources
from sutler.qdrant.cluster.adoption import adopt, is_of_cluster
from sutler.qdrant.cluster.keyring import API_KEY, READ_ONLY_KEY, Keyring, KeySnapshot, advance, strip_key
from sutler.qdrant.cluster.pods import Pod
from sutler.qdrant.cluster.reasons import ClusterCondition, ClusterEvent, ClusterReason
from sutler.qdrant.protocol import rest, tokens, versions
from sutler.runtime import ownership
from sutler.runtime.context import Context
from sutler.runtime.outcome import Stalled, Waiting
from sutler.runtime.reasons import CommonReason
from sutler.runtime.secrets import Secret

REPLACED_AT = "sutler.dev/key-replaced-at"
MAX_KEY_BYTES = 4096


@dataclass(frozen=True)
class Served:
    ring: Keyring
    checksum: str | None
    """None when there is no key, and so no Secret."""


async def serve(
    ctx: Context[QdrantCluster], cluster: QdrantCluster, pods: Sequence[Pod], has_peers: bool
) -> Served:
    two_keys = cluster.spec.release >= versions.SECOND_API_KEY
    peers_authenticate = (
        has_peers
        and cluster.spec.release >= versions.PEER_AUTH
        and config.own_peer_auth(cluster.spec) is not False
    )
    # Taking a stale absence for a first install would skip the overlap.
    secret = await ctx.secret(cluster.served_keys) or await ctx.secret(cluster.served_keys, fresh=True)
    wanted = await _wanted(ctx, secret)
    if secret and await adopt(ctx, SECRET_METADATA, secret.metadata):
        secret = await ctx.secret(cluster.served_keys, fresh=True)
    before = Keyring.stored(secret.data, _replaced_at(secret)) if secret else Keyring()
    running = [pod for pod in pods if pod.running]
    snapshot = KeySnapshot(
        two_keys,
        pods_run=bool(running),
        rolled_out={pod.keys for pod in running} <= {before.checksum(two_keys, peers_authenticate)},
        overlap_over=await _overlap_over(ctx, before),
        now=ctx.now,
    )
    ring = replace(advance(before, wanted[API_KEY], snapshot), read_only=wanted[READ_ONLY_KEY])
    if data := ring.data(two_keys):
        since = format_time(ring.previous_since) if ring.previous_since else None
        labels = resources.selector_labels(cluster)
        await ctx.write_secret(cluster.served_keys, data, labels=labels, annotations={REPLACED_AT: since})
    else:
        await ctx.remove(SECRET_METADATA, cluster.served_keys)
    _report(ctx, before, ring, two_keys)
    return Served(ring, ring.checksum(two_keys, peers_authenticate) if data else None)


def credentials(ring: Keyring) -> list[str]:
    """Returns the credentials to call Qdrant with. During a change, pods differ in what they accept."""
    keys = [key for key in (ring.current, ring.next, ring.previous, ring.read_only) if key]
    return [rest.credential(key.encode(), "r") for key in keys]


async def keep_generated(ctx: Context[QdrantCluster]) -> Secret | None:
    """Returns the Secret with the generated keys, after making it outlive the cluster, as its volumes do."""
    cluster = ctx.obj
    secret = await ctx.secret(cluster.generated_keys)
    if secret is None or not (ctx.owns(secret.metadata) or is_of_cluster(secret.metadata, cluster.key)):
        return None
    kept = replace(secret, metadata=ownership.marked(secret.metadata, cluster, collected=False))
    return secret if kept == secret else await ctx.store_secret(kept)


async def _wanted(ctx: Context[QdrantCluster], served: Secret | None) -> dict[str, str]:
    cluster = ctx.obj
    blocks: dict[str, ApiKey | ReadOnlyApiKey] = {
        API_KEY: cluster.spec.api_key,
        READ_ONLY_KEY: cluster.spec.read_only_api_key,
    }
    wanted = {name: await _read(ctx, b.secret_ref) if b.secret_ref else "" for name, b in blocks.items()}
    if generated := [name for name, block in blocks.items() if block.auto_generate]:
        kept = await keep_generated(ctx)
        data = dict(kept.data) if kept else {}
        for name in generated:
            data[name] = data.get(name) or (served and served.data.get(name)) or _generate()
            wanted[name] = _as_text(data[name], f"{name} of Secret {cluster.generated_keys}")
        await ctx.write_secret(
            cluster.generated_keys, data, labels=resources.selector_labels(cluster), collected=False
        )
    return wanted


async def _read(ctx: Context[QdrantCluster], source: KeyRef | LooseKeyRef) -> str:
    if not (source.name and source.key):
        raise Stalled(CommonReason.INVALID_SPEC, "a key's secretRef needs both name and key")
    value = await secret_keys.read(ctx, source.name, source.key, ClusterReason.API_KEY_MISSING)
    return _as_text(value.exact.encode(), f"{source.key} of Secret {source.name}")


def _as_text(key: bytes, origin: str) -> str:
    with suppress(UnicodeDecodeError):
        # An empty key would open the cluster to everyone.
        if len(key) <= MAX_KEY_BYTES and (text := strip_key(key).decode()) and text.isprintable():
            return text
    fix = "make one with `openssl rand -hex 32`"
    raise Waiting(
        ClusterReason.API_KEY_INVALID, f"{origin} is not one line of text, up to {MAX_KEY_BYTES} bytes; {fix}"
    )


def _generate() -> bytes:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(32)).encode()


def _replaced_at(secret: Secret) -> datetime | None:
    try:
        return datetime.strptime(secret.annotations.get(REPLACED_AT, ""), "%Y-%m-%dT%H:%M:%S%z")
    except ValueError:
        return None


async def _overlap_over(ctx: Context[QdrantCluster], ring: Keyring) -> bool:
    """The old key outlasts its overlap while tokens that it signed are still in use, up to a limit."""
    policy = Policy.read(ctx.obj.metadata.annotations)
    report_policy(ctx, policy)
    if not ring.previous or not ring.previous_since:
        return True
    end = ring.previous_since + policy.overlap
    if ctx.now < end:
        ctx.wake_at(end)
        return False
    if ctx.now >= end + MAX_ROLLOUT_HOLD:
        return True
    ctx.wake_at(end + MAX_ROLLOUT_HOLD)
    issued = ctx.find(QdrantAccessKey, _issued_token, by_cluster, ctx.obj.key)
    if tokens.fingerprint(ring.previous.encode()) in {fingerprint for fingerprint, _ in issued}:
        return False
    for _, (namespace, name) in issued if policy.overlap else ():
        if (secret := await ctx.secret(name, namespace)) and rolling_out(ctx, secret):
            return False
    return True


def _issued_token(key: QdrantAccessKey) -> tuple[str | None, Key] | None:
    ready = key.status.phase == "Ready"
    return (key.status.key_fingerprint, Key(key.namespace, key.secret_name)) if ready else None


def _report(ctx: Context[QdrantCluster], before: Keyring, ring: Keyring, two_keys: bool) -> None:
    if before.current and ring.current and before.current != ring.current:
        ctx.event(ClusterEvent.ROTATED, "tokens are now signed with the new API key")
    if before.previous and not ring.previous:
        ctx.event(ClusterEvent.REVOKED, "the earlier API key is dropped; pods refuse it as they restart")
    if ring.previous:
        message = "tokens use the new key; the old one works until they are re-issued and the overlap ends"
        ctx.condition(ClusterCondition.KEY_CHANGING, True, ClusterReason.OVERLAPPING, message)
    elif ring.next is None:
        ctx.drop_condition(ClusterCondition.KEY_CHANGING)
    elif two_keys and ring.next:
        message = "pods are restarting to accept both keys"
        ctx.condition(ClusterCondition.KEY_CHANGING, True, ClusterReason.ADDING_KEY, message)
    else:
        message = "pods are restarting with only the new setting, and refuse old tokens as they do"
        ctx.condition(ClusterCondition.KEY_CHANGING, True, ClusterReason.REPLACING_KEY, message)
    if all(rest.fits_header(key) for key in (ring.current, ring.next, ring.read_only) if key):
        ctx.drop_condition(ClusterCondition.KEY_UNSENDABLE)
    else:
        message = "a key is not ASCII, so few clients can send it in a header; tokens work. Use an ASCII key"
        ctx.condition(ClusterCondition.KEY_UNSENDABLE, True, ClusterReason.NOT_A_HEADER_VALUE, message)
