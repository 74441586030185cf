"""The config that all servers of a cluster share. It is written as JSON, which nats-server reads."""

import json
import re
from collections.abc import Sequence

from sutler.kube.duration import Duration
from sutler.kube.quantity import Quantity
from sutler.kube.resource import Json
from sutler.nats.api.cluster import NatsCluster, NatsClusterSpec
from sutler.nats.cluster import names
from sutler.nats.cluster.reasons import Hold, HoldReason
from sutler.nats.cluster.render.inputs import Inputs, Remote, Store, Trust
from sutler.nats.cluster.servers import volumes

SERVER_SYNC_INTERVAL = "2m"

# JSON has to write other control characters in ways that the server's parser does not know.
_UNKNOWN_ESCAPE = re.compile(r'\\[^"\\tnr]')


def is_clustered(spec: NatsClusterSpec, servers: int) -> bool:
    """A meta group of one never elects a leader, so a lone server gets no cluster block."""
    return servers > 1 or spec.gateway is not None


def store_limits(spec: NatsClusterSpec, store: Store) -> tuple[int | None, int | None]:
    """Returns the limits of the memory store and the file store, in bytes."""
    given = spec.jetstream.limits if spec.jetstream else None
    size = volumes.requested(spec.claim_template.spec.to_json()) if spec.claim_template else 0
    memory = share(spec.resources.limit("memory") if spec.resources else None, 75)
    disk = store.file_limit or volumes.usable(size) or None
    return (
        given.max_memory_store.value if given and given.max_memory_store else memory,
        given.max_file_store.value if given and given.max_file_store else disk,
    )


def share(amount: Quantity | None, percent: int) -> int | None:
    return amount.value * percent // 100 if amount else None


def shared(cluster: NatsCluster, servers: Sequence[str], inputs: Inputs, keeps_files: bool) -> Json:
    """`keeps_files` says whether the file store outlives a pod, and so is worth flushing."""
    spec = cluster.spec
    return _present(
        listen=_listen("client"),
        http=_listen("monitor"),
        pid_file=names.PID_FILE,
        lame_duck_duration="2m",
        lame_duck_grace_period="10s",
        server_tags=[f"{key}:{value}" for key, value in sorted((spec.server_tags or {}).items())] or None,
        max_payload=spec.max_payload.value if spec.max_payload else None,
        tls=_tls(spec, "client"),
        cluster=_cluster(cluster, servers) if is_clustered(spec, len(servers)) else None,
        jetstream=_jetstream(spec, inputs.store, keeps_files),
        gateway=_gateway(cluster),
        leafnodes=_leafnodes(spec, inputs.leaves.remotes) or None,
        websocket=_websocket(spec),
        mqtt=_present(listen=_listen("mqtt"), tls=_tls(spec, "mqtt")) if spec.mqtt else None,
        **(_operator_mode(spec, inputs.trust, inputs) if inputs.trust else {}),
    )


def text(config: Json) -> str:
    written = json.dumps(config, ensure_ascii=False, indent=2, sort_keys=True) + "\n"
    if _UNKNOWN_ESCAPE.search(written.replace("\\\\", "")):
        raise Hold(HoldReason.UNSUPPORTED_SPEC, "a tag, name or URL holds a control character; remove it")
    return written


def _present(**entries: object) -> Json:
    return {key: value for key, value in entries.items() if value is not None}


def _listen(port: str) -> str:
    return f"0.0.0.0:{names.PORTS[port]}"


def _tls(spec: NatsClusterSpec, listener: str) -> Json | None:
    if listener not in spec.certificates:
        return None
    folder = names.tls_dir(listener)
    mutual = {"ca_file": f"{folder}/ca.crt", "verify": True} if listener in ("routes", "gateway") else {}
    return {"cert_file": f"{folder}/tls.crt", "key_file": f"{folder}/tls.key"} | mutual


def _cluster(cluster: NatsCluster, servers: Sequence[str]) -> Json:
    routes = [f"nats-route://{names.host(cluster, server)}:{names.PORTS['route']}" for server in servers]
    return _present(
        name=cluster.name, listen=_listen("route"), routes=routes, tls=_tls(cluster.spec, "routes")
    )


def _jetstream(spec: NatsClusterSpec, store: Store, keeps_files: bool) -> Json | None:
    if not spec.jetstream:
        return None
    memory, disk = store_limits(spec, store)
    interval = spec.jetstream.sync_interval or ("always" if keeps_files and store.sets_interval else None)
    if interval == SERVER_SYNC_INTERVAL and not store.sets_interval:
        interval = None  # they do that already, so it is worth no restart
    return _present(
        store_dir=names.STORE_DIR,
        max_memory_store=memory,
        max_file_store=disk,
        domain=spec.jetstream.domain or None,
        sync_interval=Duration(interval).for_go if interval and interval.endswith("d") else interval,
    )


def _gateway(cluster: NatsCluster) -> Json | None:
    if not (gateway := cluster.spec.gateway):
        return None
    others = sorted((remote.name, remote.url) for remote in gateway.remotes if remote.name != cluster.name)
    return _present(
        name=cluster.name,
        listen=_listen("gateway"),
        advertise=gateway.advertise or None,
        reject_unknown=gateway.discovery == "Explicit",
        tls=_tls(cluster.spec, "gateway"),
        gateways=[{"name": name, "urls": [url]} for name, url in others] or None,
    )


def _leafnodes(spec: NatsClusterSpec, remotes: Sequence[Remote]) -> Json:
    hub = spec.leafnodes
    return _present(
        listen=_listen("leafnodes") if hub else None,
        advertise=(hub.advertise or None) if hub else None,
        tls=_tls(spec, "leafnodes"),
        remotes=[_remote(remote) for remote in remotes] or None,
    )


def _remote(remote: Remote) -> Json:
    ca_file = f"{names.CONFIG_DIR}/{remote.file('ca.crt')}" if remote.ca else None
    return _present(
        urls=[url if "://" in url else f"nats://{url}" for url in remote.urls],
        credentials=f"{names.CONFIG_DIR}/{remote.file('creds')}" if remote.creds else None,
        account=remote.local_account,
        tls=_present(ca_file=ca_file, handshake_first=remote.handshake_first or None) if remote.tls else None,
    )


def _websocket(spec: NatsClusterSpec) -> Json | None:
    if not spec.websocket:
        return None
    return _present(
        listen=_listen("websocket"),
        tls=_tls(spec, "websocket"),
        no_tls=None if spec.websocket.tls else True,
        allowed_origins=spec.websocket.allowed_origins or None,
    )


def _operator_mode(spec: NatsClusterSpec, trust: Trust, inputs: Inputs) -> Json:
    preloads = inputs.leaves.preloads
    chosen = spec.auth.resolver if spec.auth else None
    full = chosen == "Full" if chosen else bool(preloads) or not spec.leaf_remotes
    if full and preloads and not spec.claim_template:
        raise Hold(
            HoldReason.UNSUPPORTED_SPEC,
            "a Full resolver without a volume would fall back to the preloaded accounts at every restart; "
            "add jetstream.volumeClaimTemplate, or set auth.resolver to Cache",
        )
    resolver = {"type": "full", "allow_delete": True} if full else {"type": "cache"}
    return {
        "operator": trust.operator_jwt,
        "system_account": trust.system_account,
        "resolver": resolver | {"dir": f"{names.DATA_DIR}/resolver"},
        "resolver_preload": {**preloads, trust.system_account: trust.system_account_jwt},
    }
