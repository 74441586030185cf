"""The pod template that all servers of a cluster share."""

from typing import NamedTuple

from sutler.kube.merge import MergeError, merge_pod_spec
from sutler.kube.resource import Json
from sutler.nats.api.cluster import Exporter, ExporterImage, Image, NatsCluster, NatsClusterSpec
from sutler.nats.cluster import names
from sutler.nats.cluster.reasons import Hold, HoldReason
from sutler.nats.cluster.render import config
from sutler.nats.cluster.render.inputs import Inputs
from sutler.workloads.pods import hardened_container, hardened_pod

EXPORTER_TAG = "0.20.2"
_EXPORTER_RESOURCES = {
    "requests": {"cpu": "10m", "memory": "32Mi"},
    "limits": {"cpu": "100m", "memory": "128Mi"},
}
_IDS = {"runAsUser": 1000, "runAsGroup": 1000, "fsGroup": 1000}


class Layout(NamedTuple):
    """The default images, the path of nats-server in them, and the variables that they need."""

    repository: str
    exporter_repository: str
    program: str
    env: tuple[Json, ...] = ()


LAYOUT = Layout(
    "docker.io/library/nats",
    "docker.io/natsio/prometheus-nats-exporter",
    "nats-server",
    # The default image has no authorities. Go skips a file that is absent, and still reads an image's own.
    ({"name": "SSL_CERT_FILE", "value": f"{names.CONFIG_DIR}/{names.AUTHORITIES_FILE}"},),
)
DIGESTED_LAYOUT = Layout("nats", "natsio/prometheus-nats-exporter", "/nats-server")
"""Hashed in place of LAYOUT, and never changed, so that a new LAYOUT causes no restart by itself."""


def open_ports(spec: NatsClusterSpec) -> list[str]:
    """Returns the names of the ports that the pods listen on."""
    optional = {
        "gateway": spec.gateway,
        "leafnodes": spec.leafnodes,
        "websocket": spec.websocket,
        "mqtt": spec.mqtt,
        "metrics": (spec.exporter or Exporter()).enabled,
    }
    return ["client", "route", "monitor", *(name for name, wanted in optional.items() if wanted)]


def template(
    cluster: NatsCluster, server: str, inputs: Inputs, clustered: bool, layout: Layout = LAYOUT
) -> Json:
    given = cluster.spec.pod_template
    metadata = given.metadata.to_json() if given and given.metadata else {}
    patch = (given.spec if given else None) or {}
    rendered = _spec(cluster, server, inputs, clustered, layout)
    if patch.get("affinity") is not None:
        del rendered["affinity"]
    try:
        spec = merge_pod_spec(rendered, patch)
    except MergeError as error:
        raise Hold(HoldReason.UNSUPPORTED_SPEC, f"podTemplate cannot be merged: {error}") from None
    if not any(container["name"] == "nats" for container in spec.get("containers", ())):
        raise Hold(HoldReason.UNSUPPORTED_SPEC, "podTemplate removes the container nats; keep it")
    labels = metadata.get("labels", {}) | names.object_labels(cluster, server)
    return {"metadata": metadata | {"labels": labels}, "spec": spec}


def reloader(pod: Json, name: str) -> Json:
    """Returns an ephemeral container that makes the nats-server of this pod spec reload its config."""
    server = next(each for each in pod["containers"] if each["name"] == "nats")
    # The pod may have either layout, and its preStop hook shows where the program is.
    hook = server.get("lifecycle", {}).get("preStop", {}).get("exec", {}).get("command", [])
    program = hook[0] if "--signal" in hook else LAYOUT.program
    return {
        "name": name,
        "image": server["image"],
        "command": [program, "--signal", f"reload={names.PID_FILE}"],
        "targetContainerName": "nats",
        "securityContext": server.get("securityContext", {}),
        "volumeMounts": [{"name": "pid", "mountPath": names.PID_DIR}],
    }


def _spec(cluster: NatsCluster, server: str, inputs: Inputs, clustered: bool, layout: Layout) -> Json:
    spec, exporter = cluster.spec, cluster.spec.exporter or Exporter()
    # One volume for both, so that the kubelet never shows a config without the creds that it names.
    sources = [
        {"configMap": {"name": names.config_map(server)}},
        {"secret": {"name": names.leaf_secret(cluster), "optional": True}},
    ]
    volumes: list[Json] = [
        {"name": "config", "projected": {"sources": sources}},
        {"name": "pid", "emptyDir": {}},
    ]
    mounts: list[Json] = [
        {"name": "config", "mountPath": names.CONFIG_DIR, "readOnly": True},
        {"name": "pid", "mountPath": names.PID_DIR},
    ]
    if spec.jetstream or spec.auth:
        mounts.append({"name": "data", "mountPath": names.DATA_DIR})
        volumes += [] if spec.claim_template else [{"name": "data", "emptyDir": {}}]
    for listener in sorted(inputs.tls):
        volumes.append(
            {"name": f"{listener}-tls", "secret": {"secretName": names.tls_secret(cluster, listener)}}
        )
        mounts.append({"name": f"{listener}-tls", "mountPath": names.tls_dir(listener), "readOnly": True})
    user_ids = _IDS if inputs.fixed_user_ids else {}
    apart = {
        "labelSelector": {"matchLabels": names.selector(cluster)},
        "topologyKey": "kubernetes.io/hostname",
    }
    return {
        **hardened_pod(runAsNonRoot=True, fsGroupChangePolicy="OnRootMismatch", **user_ids),
        "terminationGracePeriodSeconds": 300,
        "affinity": {
            "podAntiAffinity": {
                "preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 100, "podAffinityTerm": apart}]
            }
        },
        "containers": [
            _server(spec, mounts, clustered, layout),
            *([_exporter(exporter, layout)] if exporter.enabled else []),
        ],
        "volumes": volumes,
    }


def _server(spec: NatsClusterSpec, mounts: list[Json], clustered: bool, layout: Layout) -> Json:
    image = spec.image or Image()
    heap = config.share(spec.resources.limit("memory") if spec.resources else None, 90)
    return {
        "name": "nats",
        "image": _image(image.repository or layout.repository, spec.version, image.digest),
        "args": ["--config", f"{names.CONFIG_DIR}/{names.CONFIG_FILE}"],
        "env": [*([{"name": "GOMEMLIMIT", "value": str(heap)}] if heap else []), *layout.env],
        "ports": [_port(name) for name in open_ports(spec) if name != "metrics"],
        "resources": spec.resources.to_json() if spec.resources else {},
        "volumeMounts": mounts,
        **hardened_container(),
        # Asked for js-meta-only, a lone server checks every account on its disk, deleted ones too.
        "startupProbe": _probe("js-meta-only" if clustered else "js-enabled-only", period=2, failures=450),
        "readinessProbe": _probe("js-server-only", period=10, failures=3),
        "livenessProbe": _probe("js-enabled-only", period=30, failures=3),
        # Lame duck mode hands over what the server leads, and sheds its clients gradually.
        "lifecycle": {
            "preStop": {"exec": {"command": [layout.program, "--signal", f"ldm={names.PID_FILE}"]}}
        },
    }


def _exporter(exporter: Exporter, layout: Layout) -> Json:
    image = exporter.image or ExporterImage()
    pages = ["-connz", "-routez", "-subz", "-varz", "-healthz", "-jsz=all"]
    return {
        "name": "exporter",
        "image": _image(
            image.repository or layout.exporter_repository, image.tag or EXPORTER_TAG, image.digest
        ),
        "args": [f"-port={names.PORTS['metrics']}", *pages, f"http://localhost:{names.PORTS['monitor']}"],
        "ports": [_port("metrics")],
        "resources": exporter.resources.to_json() if exporter.resources else _EXPORTER_RESOURCES,
        **hardened_container(),
    }


def _image(repository: str, tag: str, digest: str | None) -> str:
    return f"{repository}:{tag}" + (f"@{digest}" if digest else "")


def _port(name: str) -> Json:
    return {"name": name, "containerPort": names.PORTS[name]}


def _probe(scope: str, period: int, failures: int) -> Json:
    return {
        "httpGet": {"path": f"/healthz?{scope}=true", "port": "monitor"},
        "periodSeconds": period,
        "timeoutSeconds": 5,
        "failureThreshold": failures,
    }
