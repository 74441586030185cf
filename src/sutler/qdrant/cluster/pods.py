"""A cluster's pods: the template that makes them, and a summary of a live one."""

import hashlib
import json
import re
from dataclasses import dataclass, replace
from enum import StrEnum

from sutler.kube.core import LabelSelector, TopologySpreadConstraint
from sutler.kube.resource import Json
from sutler.qdrant.api.cluster import GRPC_PORT, HTTP_PORT, QdrantCluster, QdrantClusterSpec
from sutler.qdrant.api.settings import PeerLink
from sutler.qdrant.cluster import config, keyring, resources
from sutler.qdrant.protocol import versions
from sutler.workloads import pods

STORAGE, SNAPSHOTS = "qdrant-storage", "qdrant-snapshots"
CONFIG_SUM, KEYS_SUM, TLS_SUM = "checksum/config", "checksum/secret", "checksum/tls"
TRANSPORT, PEERING = "sutler.dev/wire", "sutler.dev/peer-auth"


class Peering(StrEnum):
    """How a pod deals with its peers."""

    ALONE = "alone"
    OPEN = "open"
    SENDS_KEY = "sends-key"
    REQUIRES_KEY = "requires-key"

    def works_with(self, other: "Peering") -> bool:
        pair = {self, other}
        return len(pair) == 1 or not (Peering.ALONE in pair or pair == {Peering.OPEN, Peering.REQUIRES_KEY})


@dataclass(frozen=True)
class Pod(pods.Pod):
    ordinal: int
    keys: str | None = None
    transport: str | None = None
    version: versions.Version | None = None
    peering: Peering | None = None
    """None for a pod of Helm's, or of an earlier release."""

    @property
    def peer_link(self) -> PeerLink | None:
        """How it connects to its peers. None for a pod of Helm's."""
        found = re.search("peer-tls=(true|false) peer-port=([0-9]+)$", self.transport or "")
        return PeerLink(port=int(found[2]), enable_tls=found[1] == "true") if found else None


def summarize(manifest: Json) -> Pod | None:
    metadata = manifest["metadata"]
    ordinal = resources.ordinal(metadata["name"], metadata["labels"].get(resources.INSTANCE, ""))
    if ordinal is None:
        return None
    annotations = metadata.get("annotations") or {}
    # These two change at each turn of a crash loop, which would wake every access key of the cluster.
    summary = replace(pods.summarize_pod(manifest), waiting_reason="", error="")
    return Pod(
        **vars(summary),
        ordinal=ordinal,
        keys=annotations.get(KEYS_SUM),
        transport=annotations.get(TRANSPORT),
        version=version_of(manifest["spec"]),
        peering=next((each for each in Peering if each == annotations.get(PEERING)), None),
    )


def version_of(pod_spec: Json) -> versions.Version | None:
    image = next((each.get("image", "") for each in pod_spec["containers"] if each["name"] == "qdrant"), "")
    tag = re.search(r":v?([0-9]+\.[0-9]+\.[0-9]+)[^/]*$", image)
    return versions.parse(tag[1]) if tag else None


def labels(cluster: QdrantCluster) -> dict[str, str]:
    return (cluster.spec.pod_labels or {}) | resources.selector_labels(cluster)


def transport(spec: QdrantClusterSpec) -> str:
    """Returns the TLS and port settings. Pods that differ in these cannot serve side by side."""
    return f"tls={spec.tls.enabled} peer-tls={spec.peer_tls} peer-port={spec.cluster.p2p.port}".lower()


def ports(spec: QdrantClusterSpec) -> dict[str, int]:
    return {"http": HTTP_PORT, "grpc": GRPC_PORT, "p2p": spec.cluster.p2p.port}


def template(
    cluster: QdrantCluster,
    replicas: int,
    keys_sum: str | None,
    tls_sum: str | None,
    peering: Peering = Peering.OPEN,
    fixed_user_ids: bool = True,
) -> Json:
    spec = cluster.spec
    run_as = {"runAsUser": 1000, "runAsGroup": 2000} if fixed_user_ids else {}
    volume_owner = {"fsGroup": 3000} if fixed_user_ids else {}
    files = json.dumps(config.files(cluster, peering is Peering.REQUIRES_KEY), sort_keys=True)
    marks = {
        CONFIG_SUM: hashlib.sha256(files.encode()).hexdigest(),
        KEYS_SUM: keys_sum,
        TLS_SUM: tls_sum,
        TRANSPORT: transport(spec),
        PEERING: peering.value,
    }
    volumes, mounts = _volumes(cluster, has_keys=keys_sum is not None)
    placement = {
        "nodeSelector": spec.node_selector,
        "tolerations": [each.to_json() for each in spec.tolerations or ()],
        "affinity": spec.affinity,
        "topologySpreadConstraints": [each.to_json() for each in _spread(cluster, replicas)],
    }
    return {
        "metadata": {
            "labels": labels(cluster),
            "annotations": (spec.pod_annotations or {})
            | {name: mark for name, mark in marks.items() if mark},
        },
        "spec": {
            "serviceAccountName": cluster.workload,
            "enableServiceLinks": False,
            **pods.hardened_pod(fsGroupChangePolicy="OnRootMismatch", **volume_owner),
            "containers": [_container(spec, run_as) | {"volumeMounts": mounts}],
            "volumes": volumes,
            **{name: value for name, value in placement.items() if value},
        },
    }


def _container(spec: QdrantClusterSpec, run_as: Json) -> Json:
    return {
        "name": "qdrant",
        "image": f"{spec.image.repository}:{versions.tag(spec.release)}",
        "imagePullPolicy": spec.image.pull_policy,
        "command": ["/bin/sh", f"/qdrant/config/{config.START_SCRIPT}"],
        "env": [
            {"name": "QDRANT_INIT_FILE_PATH", "value": "/qdrant/init/.qdrant-initialized"},
            {"name": "POD_IP", "valueFrom": {"fieldRef": {"fieldPath": "status.podIP"}}},
        ],
        "ports": [{"name": name, "containerPort": port} for name, port in ports(spec).items()],
        "resources": spec.resources.to_json() if spec.resources else {},
        "readinessProbe": {
            "httpGet": {
                "path": "/readyz",
                "port": HTTP_PORT,
                "scheme": "HTTPS" if spec.tls.enabled else "HTTP",
            },
            "periodSeconds": 2,
            "failureThreshold": 15,
        },
        # Lets the Service stop sending requests first.
        "lifecycle": {"preStop": {"exec": {"command": ["sleep", "3"]}}},
        **pods.hardened_container(runAsNonRoot=True, **run_as),
    }


def _volumes(cluster: QdrantCluster, has_keys: bool) -> tuple[list[Json], list[Json]]:
    def file(volume: str, name: str) -> Json:
        return {"name": volume, "mountPath": f"/qdrant/config/{name}", "subPath": name}

    volumes: list[Json] = [
        {"name": "qdrant-config", "configMap": {"name": cluster.workload}},
        {"name": "qdrant-init", "emptyDir": {}},
    ]
    mounts = [
        {"name": STORAGE, "mountPath": "/qdrant/storage"},
        {"name": SNAPSHOTS, "mountPath": "/qdrant/snapshots"},
        {"name": "qdrant-init", "mountPath": "/qdrant/init"},
        file("qdrant-config", config.START_SCRIPT),
        file("qdrant-config", config.SETTINGS),
        # Unlike a single file, a directory follows its ConfigMap.
        {"name": "qdrant-config", "mountPath": f"/qdrant/{config.MEMBERS_DIRECTORY}"},
    ]
    if not cluster.spec.snapshot_persistence.enabled:
        volumes.append({"name": SNAPSHOTS, "emptyDir": {}})
    if has_keys:
        volumes.append({"name": "qdrant-secret", "secret": {"secretName": cluster.served_keys}})
        mounts.append(file("qdrant-secret", keyring.FILE))
    if cluster.spec.tls_secret:
        volumes.append({"name": "qdrant-tls", "secret": {"secretName": cluster.spec.tls_secret}})
        mounts.append({"name": "qdrant-tls", "mountPath": config.TLS_DIRECTORY})
    return volumes, mounts


def _spread(cluster: QdrantCluster, replicas: int) -> list[TopologySpreadConstraint]:
    spread, own = cluster.spec.topology_spread, LabelSelector(match_labels=resources.selector_labels(cluster))
    if spread.constraints is not None:
        return [
            each.model_copy(update={"label_selector": each.label_selector or own})
            for each in spread.constraints
        ]
    domains = {"kubernetes.io/hostname": spread.hostname, "topology.kubernetes.io/zone": spread.zone}
    return [
        TopologySpreadConstraint(
            max_skew=rule.max_skew,
            topology_key=key,
            when_unsatisfiable=rule.when_unsatisfiable,
            label_selector=own,
        )
        for key, rule in domains.items()
        if rule.enabled and replicas > 1
    ]
