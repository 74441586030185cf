"""The files that a pod starts from."""

import json
from collections.abc import Sequence
from typing import Any

import yaml

from sutler.kube.resource import Json
from sutler.qdrant.api.cluster import QdrantCluster, QdrantClusterSpec

SETTINGS, START_SCRIPT = "production.yaml", "initialize.sh"
TLS_DIRECTORY = "/qdrant/tls"
MEMBERS, MEMBERS_DIRECTORY = "members", "cluster"
# Qdrant keeps many files open for each segment, and some runtimes allow only 1,024 unless asked.
_PREAMBLE = '#!/bin/sh\nulimit -n "$(ulimit -H -n)"\n'
# Qdrant's default host is IPv4 only.
_LISTEN = 'case "$POD_IP" in *:*) export QDRANT__SERVICE__HOST=:: ;; esac\n'


def files(cluster: QdrantCluster, peer_auth: bool = False) -> dict[str, str]:
    """Pods restart when these change."""
    # JSON is YAML in which no text can be taken for anything else.
    text = json.dumps(settings(cluster.spec, peer_auth), indent=2, sort_keys=True, ensure_ascii=False)
    return {SETTINGS: text + "\n", START_SCRIPT: _start_script(cluster)}


def members(ordinals: Sequence[int]) -> dict[str, str]:
    """The start script reads it, and no pod restarts for it."""
    return {MEMBERS: " ".join(map(str, ordinals)) + "\n"}


def settings(spec: QdrantClusterSpec, peer_auth: bool = False) -> Json:
    own: Json = {
        "cluster": {
            "enabled": spec.cluster.enabled,
            "p2p": {"port": spec.cluster.p2p.port, "enable_tls": spec.peer_tls},
            "consensus": {"tick_period_ms": 100},
        },
        "service": {"enable_tls": spec.tls.enabled} | ({"jwt_rbac": True} if spec.api_key.jwt_rbac else {}),
        "telemetry_disabled": True,
    }
    if peer_auth:
        own["service"]["enforce_internal_auth"] = True
    if spec.tls_secret:
        # Also without peer TLS: a shard moves through the REST port. Qdrant only warns if the file is absent.
        entries = {"cert": "tls.crt", "key": "tls.key", "ca_cert": spec.tls.ca_key}
        own["tls"] = {setting: f"{TLS_DIRECTORY}/{entry}" for setting, entry in entries.items()}
    merged: Json = _merged(own, spec.config or {})
    return merged


def own_peer_auth(spec: QdrantClusterSpec) -> bool | None:
    """What the user's config says, if anything."""
    chosen = _own_service(spec).get("enforce_internal_auth")
    return None if chosen is None else bool(chosen)


def is_distributed(config_map: Json) -> bool | None:
    """As a live ConfigMap has it, Sutler's or Helm's. None if it does not say."""
    try:
        return bool(yaml.safe_load(config_map["data"][SETTINGS])["cluster"]["enabled"])
    except (yaml.YAMLError, KeyError, TypeError, RecursionError):
        return None


def _own_service(spec: QdrantClusterSpec) -> Json:
    service = (spec.config or {}).get("service")
    return service if isinstance(service, dict) else {}


def _merged(base: Any, over: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(over, dict)):
        return over
    return base | {name: _merged(base.get(name), value) for name, value in over.items()}


def _start_script(cluster: QdrantCluster) -> str:
    spec = cluster.spec
    head = _PREAMBLE + ("" if "host" in _own_service(spec) else _LISTEN)
    if not spec.cluster.enabled:
        return f"{head}exec ./entrypoint.sh\n"
    scheme, port = "https" if spec.peer_tls else "http", spec.cluster.p2p.port
    via, own = (
        f"{scheme}://{cluster.workload}-{n}.{cluster.headless_service}:{port}" for n in ("$via", "$n")
    )
    # Without --bootstrap a peer with an empty volume founds a cluster. Qdrant ignores it on any other.
    return (
        f"{head}"
        'n="${HOSTNAME##*-}" via=0\n'
        f"read -r members <{MEMBERS_DIRECTORY}/{MEMBERS}\n"
        'for member in $members; do [ "$member" = "$n" ] || { via="$member"; break; }; done\n'
        f'[ "$n" = "$via" ] || set -- --bootstrap "{via}"\n'
        f'exec ./entrypoint.sh "$@" --uri "{own}"\n'
    )
