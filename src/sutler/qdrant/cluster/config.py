"""The files that a pod starts from."""

import json
from typing import Any

from sutler.kube.resource import Json
from sutler.qdrant.api.cluster import QdrantCluster, QdrantClusterSpec

SETTINGS, START_SCRIPT = "production.yaml", "initialize.sh"
TLS_DIRECTORY = "/qdrant/tls"
# Qdrant keeps many files open for each segment, and some runtimes allow only 1,024 unless asked.
_PREAMBLE = '#!/bin/sh\nulimit -n "$(ulimit -H -n)"\n'


def files(cluster: QdrantCluster) -> dict[str, str]:
    # JSON is YAML in which no text can be taken for anything else.
    text = json.dumps(settings(cluster.spec), indent=2, sort_keys=True, ensure_ascii=False)
    return {SETTINGS: text + "\n", START_SCRIPT: _start_script(cluster)}


def settings(spec: QdrantClusterSpec) -> Json:
    own: Json = {
        "cluster": {
            "enabled": spec.cluster.enabled,
            "p2p": {"port": spec.cluster.p2p.port, "enable_tls": spec.peer_tls},
            "consensus": {"tick_period_ms": 100},
        },
        "service": {"enable_tls": spec.tls.enabled} | ({"jwt_rbac": True} if spec.api_key.jwt_rbac else {}),
    }
    if spec.tls_secret:
        # Also without peer TLS: a shard moves through the REST port. Qdrant only warns if the file is absent.
        entries = {"cert": "tls.crt", "key": "tls.key", "ca_cert": spec.tls.ca_key}
        own["tls"] = {setting: f"{TLS_DIRECTORY}/{entry}" for setting, entry in entries.items()}
    merged: Json = _merged(own, spec.config or {})
    return merged


def peers_authenticate(spec: QdrantClusterSpec) -> bool:
    service = (spec.config or {}).get("service")
    return isinstance(service, dict) and bool(service.get("enforce_internal_auth"))


def _merged(base: Any, over: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(over, dict)):
        return over
    return base | {name: _merged(base.get(name), value) for name, value in over.items()}


def _start_script(cluster: QdrantCluster) -> str:
    if not cluster.spec.cluster.enabled:
        return f"{_PREAMBLE}exec ./entrypoint.sh\n"
    scheme, port = "https" if cluster.spec.peer_tls else "http", cluster.spec.cluster.p2p.port
    first, own = (f"{scheme}://{cluster.workload}-{n}.{cluster.headless_service}:{port}" for n in ("0", "$n"))
    return (
        f"{_PREAMBLE}"
        'n="${HOSTNAME##*-}"\n'
        f'[ "$n" = 0 ] || set -- --bootstrap "{first}"\n'
        f'exec ./entrypoint.sh "$@" --uri "{own}"\n'
    )
