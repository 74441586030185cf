"""Reads the hubs that a leaf connects to, and copies their creds into a Secret that its servers mount."""

import ssl
from collections.abc import Sequence
from functools import cache

from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.resource import Key
from sutler.nats import grants
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.api.connection import NatsConnection
from sutler.nats.api.listeners import LeafRemote
from sutler.nats.api.trust import TrustedAccount
from sutler.nats.cluster import deletion, names
from sutler.nats.cluster.reasons import Hold, HoldReason
from sutler.nats.cluster.references import trust
from sutler.nats.cluster.render.inputs import Leaves, Remote, Trust
from sutler.nats.cluster.servers.server import Server
from sutler.nats.connection.endpoint import ConnectionNotFound, UnusableSecret, read_endpoint
from sutler.nats.connection.reasons import PoolReason
from sutler.runtime.context import Context

Pass = Context[NatsCluster]


async def read(ctx: Pass, operator: Trust | None) -> Leaves:
    wanted = ctx.obj.spec.leaf_remotes or []
    if len({each.connection_ref.key(ctx.obj.namespace) for each in wanted}) < len(wanted):
        raise Hold(
            HoldReason.UNSUPPORTED_SPEC, "two leafRemotes name the same NatsConnection; give each its own"
        )
    refused = without_grant(ctx)
    remotes, preloads = [], {}
    for each in wanted:
        account = _local_account(ctx, each, operator)
        if account and account.jwt:
            preloads[account.public_key] = account.jwt
        if (key := each.connection_ref.key(ctx.obj.namespace)) not in refused:
            remotes.append(await _remote(ctx, key, account.public_key if account else None))
    return Leaves(tuple(remotes), preloads, refused)


def without_grant(ctx: Pass) -> dict[Key, str]:
    """Returns the connections that no grant allows, each with a message."""
    refused = {}
    for each in ctx.obj.spec.leaf_remotes or ():
        try:
            trust.granted(ctx, NatsConnection, each.connection_ref)
        except Hold as refusal:
            refused[each.connection_ref.key(ctx.obj.namespace)] = refusal.message
    return refused


def awaits_grants(ctx: Pass) -> bool:
    """Whether the cluster has come back from a backup, whose grants may still be on their way."""
    restored = ctx.obj.first_uid != ctx.obj.metadata.uid and not ctx.obj.status.config
    return restored and grants.may_be_restored_yet(ctx)


async def withdraw(ctx: Pass) -> None:
    """Removes the creds whose grant is gone from the Secret, even while other changes are held."""
    gone = {Remote(key, ()).file("creds") for key in without_grant(ctx)}
    stored = await ctx.own_secret(names.leaf_secret(ctx.obj)) if gone and not awaits_grants(ctx) else None
    if stored:
        kept = {name: data for name, data in stored.data.items() if name not in gone}
        await deletion.write_secret(ctx, stored.key.name, kept)


async def store(ctx: Pass, leaves: Leaves, servers: Sequence[Server]) -> bool:
    """Returns whether the files changed. One stays while any server's config still names it."""
    name = names.leaf_secret(ctx.obj)
    stored = await ctx.secret(name)
    before = dict(stored.data) if stored and ctx.owns(stored.metadata) else {}
    configs = "".join(server.current.text for server in servers if server.current)
    files = {file: data for file, data in before.items() if f'"{names.CONFIG_DIR}/{file}"' in configs}
    files |= {file: text.encode() for remote in leaves.remotes for file, text in remote.files.items()}
    if any(remote.needs_public_authorities for remote in leaves.remotes):
        files[names.AUTHORITIES_FILE] = _public_authorities()
    if files:
        await deletion.write_secret(ctx, name, files)
    else:
        await ctx.remove(SECRET_METADATA, name)
    return files != before


@cache
def _public_authorities() -> bytes:
    """Returns the CA certificates that Sutler itself trusts, as PEM."""
    trusted = ssl.create_default_context().get_ca_certs(binary_form=True)
    return "".join(map(ssl.DER_cert_to_PEM_cert, sorted(trusted))).encode()


def _local_account(ctx: Pass, remote: LeafRemote, operator: Trust | None) -> TrustedAccount | None:
    named = remote.local_account_trust_ref or remote.local_system_account
    if operator is None:
        if named:
            raise Hold(HoldReason.UNSUPPORTED_SPEC, "localAccountTrustRef and localSystemAccount need auth")
        return None
    if not named:
        raise Hold(
            HoldReason.UNSUPPORTED_SPEC,
            "servers under an operator have no global account for a leaf remote; "
            "set its localAccountTrustRef or localSystemAccount",
        )
    if remote.local_account_trust_ref:
        return trust.read_account(ctx, remote.local_account_trust_ref, operator)
    return TrustedAccount(operator.system_account, None)


async def _remote(ctx: Pass, key: Key, local_account: str | None) -> Remote:
    try:
        hub = await read_endpoint(ctx, key)
    except ConnectionNotFound as fault:
        raise Hold(HoldReason.LEAF_REMOTE_NOT_FOUND, fault.message) from None
    except UnusableSecret as fault:
        absent = fault.reason == PoolReason.SECRET_NOT_FOUND
        reason = HoldReason.LEAF_REMOTE_NOT_READY if absent else HoldReason.LEAF_REMOTE_INVALID
        raise Hold(reason, f"NatsConnection {key}: {fault.message}") from None
    if len({url.startswith(("ws://", "wss://")) for url in hub.servers}) > 1:
        raise Hold(
            HoldReason.LEAF_REMOTE_INVALID,
            f"NatsConnection {key} mixes WebSocket URLs with others; use one kind",
        )
    return Remote(
        key,
        hub.servers,
        local_account,
        hub.creds.token.account if hub.creds else None,
        hub.require_tls or any(url.startswith("tls://") for url in hub.servers),
        hub.creds.render() if hub.creds else None,
        hub.ca,
        hub.handshake_first,
    )
