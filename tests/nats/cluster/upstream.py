"""A cluster as mikluko/nats-operator leaves it, rebuilt from its documented names and formats."""

import json

from tests.nats.cluster.rig import KIND, Authority, P

SERVERS = ("nats-0", "nats-1", "nats-2")
REVISION = {f"{P}/config-revision": "0123456789"}
OBJECTS = [
    ("Secret", "nats-routes-ca"),
    ("Secret", "nats-routes-tls"),
    ("Service", "nats"),
    ("Service", "nats-headless"),
    *(("ConfigMap", f"{server}-config") for server in SERVERS),
    *(("StatefulSet", server) for server in SERVERS),
]


def deploy(kube):
    authority, domain = Authority(), f"nats-headless.{kube.namespace}.svc"
    kube.put_secret(
        "nats-routes-ca", {"tls.crt": authority.pem, "tls.key": authority.pair.key}, type="kubernetes.io/tls"
    )
    authority.issue(
        kube, "nats-routes-tls", f"*.{domain}", f"*.{domain}.cluster.local", type_="kubernetes.io/tls"
    )
    clients = {"selector": {f"{P}/cluster": "nats"}, "ports": [{"name": "client", "port": 4222}]}
    headless = clients | {"clusterIP": "None", "publishNotReadyAddresses": True}
    kube.create(_object("v1", "Service", "nats", spec=clients))
    kube.create(_object("v1", "Service", "nats-headless", spec=headless))
    for server in SERVERS:
        data = {"nats.conf": json.dumps(_config(server, domain))}
        kube.create(_object("v1", "ConfigMap", f"{server}-config", REVISION, data=data))
        digests = REVISION | {f"{P}/spec-digest": "aaaaaaaaaa", f"{P}/volume-digest": "bbbbbbbbbb"}
        kube.create(_object("apps/v1", "StatefulSet", server, digests, spec=_stateful_set(server)))


def hand_to(kube, name):
    owner = kube.get(KIND, name)
    reference = {key: owner[key] for key in ("apiVersion", "kind")}
    reference |= {"name": name, "uid": owner["metadata"]["uid"], "controller": True}
    for kind, each in OBJECTS:
        kube.patch(kind, each, {"metadata": {"ownerReferences": [reference]}})


def _object(api_version, kind, name, annotations=None, **body):
    metadata = {"name": name, "labels": {f"{P}/cluster": "nats"}, "annotations": annotations or {}}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **body}


def _config(server, domain):
    files = {"cert_file": "tls.crt", "key_file": "tls.key", "ca_file": "ca.crt"}
    return {
        "server_name": server,
        "server_metadata": {"config_revision": "0123456789"},
        "listen": "0.0.0.0:4222",
        "http": "0.0.0.0:8222",
        "cluster": {
            "name": "nats",
            "listen": "0.0.0.0:6222",
            "routes": [f"nats-route://{each}-0.{domain}:6222" for each in SERVERS],
            "tls": {key: f"/etc/nats-routes-tls/{file}" for key, file in files.items()} | {"verify": True},
        },
        "jetstream": {"store_dir": "/data/jetstream", "max_file_store": 2**30 * 95 // 100},
    }


def _stateful_set(server):
    labels = {f"{P}/cluster": "nats", f"{P}/server": server}
    mounts = {"config": "/etc/nats-config", "routes-tls": "/etc/nats-routes-tls", "data": "/data"}
    container = {
        "name": "nats",
        "image": "nats:2.15.0",
        "args": ["--config", "/etc/nats-config/nats.conf"],
        "ports": [{"name": "client", "containerPort": 4222}],
        "volumeMounts": [{"name": name, "mountPath": path} for name, path in mounts.items()],
        "startupProbe": {"httpGet": {"path": "/healthz", "port": 8222}, "failureThreshold": 90},
        "securityContext": {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}},
    }
    user = {"runAsNonRoot": True, "runAsUser": 1000, "fsGroup": 1000}
    pod = {
        "containers": [container],
        "securityContext": user | {"seccompProfile": {"type": "RuntimeDefault"}},
        "volumes": [
            {"name": "config", "configMap": {"name": f"{server}-config"}},
            {"name": "routes-tls", "secret": {"secretName": "nats-routes-tls"}},
        ],
    }
    claim = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    return {
        "replicas": 1,
        "podManagementPolicy": "Parallel",
        "serviceName": "nats-headless",
        "selector": {"matchLabels": labels},
        "template": {"metadata": {"labels": labels, "annotations": REVISION}, "spec": pod},
        "volumeClaimTemplates": [{"metadata": {"name": "data", "labels": labels}, "spec": claim}],
    }
