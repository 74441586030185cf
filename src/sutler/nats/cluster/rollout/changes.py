"""What it takes to bring one server to the target: nothing, a reload, a restart or a new volume."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from sutler.kube.resource import Json
from sutler.nats import labels
from sutler.nats.cluster.render.target import Target
from sutler.nats.cluster.servers import volumes
from sutler.nats.cluster.servers.health import ServerReport
from sutler.nats.cluster.servers.server import Server

# Not `resolver`: the server accepts a reload that changes it, and then misbehaves.
_RELOADABLE = (
    ("pid_file",),
    ("server_tags",),
    ("server_metadata",),
    ("max_payload",),
    ("cluster", "routes"),
    ("cluster", "tls"),
    ("leafnodes", "remotes"),
)
_MAY_RISE = (("jetstream", "max_memory_store"), ("jetstream", "max_file_store"))

NEEDS_CREDENTIALS = "a reload needs auth.systemCredentials"


class Need(Enum):
    NOTHING = auto()
    CREATE = auto()
    RELOAD = auto()
    RESTART = auto()
    REPLACE = auto()


class RequiredChange(NamedTuple):
    need: Need
    causes: tuple[str, ...] = ()
    """Why a reload will not do."""


def required_change(server: Server, target: Target, report: ServerReport | None) -> RequiredChange:
    if not server.exists:
        return RequiredChange(Need.CREATE)
    if volumes.differs(server, target.claim_template(server.name)):
        return RequiredChange(Need.REPLACE, ("a new volumeClaimTemplate replaces the servers",))
    if server.annotation(labels.SPEC_DIGEST) == target.spec_digest and (
        faults := tuple(_pod_faults(server, target, report))
    ):
        return RequiredChange(Need.RESTART, (*faults, *_causes(server, target)))
    current, runs = server.current, server.annotation(labels.CONFIG_REVISION)
    obstacles = tuple(_why_no_reload(target))
    if runs == target.revision and (current is None or current.revision == runs):
        # A pod can start on the files that its kubelet had a moment earlier.
        if not (report and server.rolled and report.revision not in ("", runs)):
            return RequiredChange(Need.NOTHING)
        causes = obstacles
    else:
        causes = tuple(_causes(server, target)) or obstacles
    return RequiredChange(Need.RESTART if causes else Need.RELOAD, causes)


def restart_only(old: Json, new: Json) -> list[str]:
    """Returns the changed config keys, dotted, that a reload cannot apply."""
    system = ("resolver_preload", new.get("system_account"))
    # To the server, no leafnodes block is the same as one without remotes.
    changes = _changes({"leafnodes": {}} | old, {"leafnodes": {}} | new, ())
    return [
        ".".join(path)
        for path, before, after in changes
        if not any(path[: len(key)] == key for key in (*_RELOADABLE, system))
        and not (path in _MAY_RISE and isinstance(before, int) and isinstance(after, int) and after > before)
    ]


def has_loaded(report: ServerReport, target: Target) -> bool:
    """Returns whether the server runs the target's config and certificates, which arrive separately."""
    return report.revision == target.revision and has_certificates(report, target)


def has_certificates(report: ServerReport, target: Target) -> bool:
    varz = report.varz
    served = {
        "client": varz.tls_cert_not_after,
        "routes": varz.cluster.tls_cert_not_after,
        "gateway": varz.gateway.tls_cert_not_after,
        "leafnodes": varz.leaf.tls_cert_not_after,
        "websocket": varz.websocket.tls_cert_not_after,
        "mqtt": varz.mqtt.tls_cert_not_after,
    }
    return all(served[listener] in (None, tls.leaf.not_after) for listener, tls in target.inputs.tls.items())


def survives_reload(config: Json) -> bool:
    """Returns False for a Cache resolver, which fetches no more accounts after a reload."""
    return bool(config.get("resolver", {}).get("type") != "cache")


def _why_no_reload(target: Target) -> Iterator[str]:
    if not target.cluster.spec.system_credentials:
        yield NEEDS_CREDENTIALS
    if not survives_reload(target.shared_config):
        yield "a Cache resolver fetches no account after a reload"


def _causes(server: Server, target: Target) -> Iterator[str]:
    current, version = server.current, target.cluster.spec.version
    if server.annotation(labels.SPEC_DIGEST) != target.spec_digest:
        old = _version_of(server)
        changed = f"version {old} -> {version}" if old not in (None, version) else "the StatefulSet spec"
        yield f"{changed} is restart-only"
    if not current or not current.config:
        yield "the server's ConfigMap is missing or unreadable"
        return
    not_started = current.revision != server.annotation(labels.CONFIG_REVISION)
    if not_started and current.annotations.get(labels.CONFIG_APPLY) == "Restart":
        yield from (current.annotations.get(labels.RESTART_REASON) or "a restart was begun").split("; ")
    for key in restart_only(current.config, target.config(server.name)):
        yield f"{key} is restart-only"


def _pod_faults(server: Server, target: Target, report: ServerReport | None) -> Iterator[str]:
    """Yields what only a new pod can fix, though the digest of its template is current."""
    # CRI-O refuses an image name with no registry. The target has it in full.
    refused = server.pod and server.pod.waiting_reason == "ImageInspectError"
    if refused and _images(server.stateful_set) != _images(target.stateful_set(server.name, start=1)):
        yield "the node refuses an image whose name has no registry"
    if report and _lacks_public_authorities(server, target, report):
        yield "a leaf remote needs the public certificate authorities"
    if server.resize_needs_restart and server.rolled:
        yield "the storage grows a file system only when it is mounted again"


def _lacks_public_authorities(server: Server, target: Target, report: ServerReport) -> bool:
    """Pods of the first release have no SSL_CERT_FILE. Some images connect without it."""
    remotes = target.inputs.leaves.remotes
    public = any(remote.needs_public_authorities for remote in remotes)
    if not public or report.hub_connections >= len(remotes):
        return False
    wanted = target.stateful_set(server.name, start=1)
    return "SSL_CERT_FILE" in _variables(wanted) - _variables(server.stateful_set)


def _containers(stateful_set: Json | None) -> list[Json]:
    return stateful_set["spec"]["template"]["spec"]["containers"] if stateful_set else []


def _variables(stateful_set: Json | None) -> set[str]:
    return {variable["name"] for each in _containers(stateful_set) for variable in each.get("env") or ()}


def _images(stateful_set: Json | None) -> dict[str, str]:
    return {each["name"]: each.get("image", "") for each in _containers(stateful_set)}


def _version_of(server: Server) -> str | None:
    image = _images(server.stateful_set).get("nats", "")
    return image.partition("@")[0].rpartition("/")[2].partition(":")[2] or None


def _changes(old: Any, new: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any, Any]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in sorted(old.keys() | new.keys()):
            yield from _changes(old.get(key), new.get(key), (*path, key))
    elif old != new:
        yield path, old, new
