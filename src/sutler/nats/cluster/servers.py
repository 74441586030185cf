"""Each server as Kubernetes has it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property

from sutler.kube.resource import Json
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.cluster import names, watched
from sutler.runtime.context import Context
from sutler.runtime.reader import whole
from sutler.workloads.pods import Pod, summarize_pod

ONLINE_RESIZE_TIMEOUT = timedelta(minutes=5)


@dataclass(frozen=True)
class Given:
    """The config in a server's ConfigMap."""

    text: str
    notes: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def config(self) -> Json:
        """Empty if someone has made it unreadable."""
        try:
            parsed = json.loads(self.text)
        except ValueError:
            return {}
        return parsed if isinstance(parsed, dict) else {}

    @property
    def revision(self) -> str:
        return self.notes.get(names.REVISION, "")

    @property
    def reload_since(self) -> datetime | None:
        try:
            return datetime.fromisoformat(self.notes[names.RELOAD_SINCE])
        except (KeyError, ValueError):
            return None


@dataclass(frozen=True)
class Server:
    name: str
    ordinal: int
    stateful_set: Json | None = None
    given: Given | None = None
    pod: Pod | None = None
    claim: Json | None = None
    resize_needs_restart: bool = False
    """Whether its volume has grown, but the storage will not grow the file system until the pod restarts."""

    @property
    def exists(self) -> bool:
        return self.stateful_set is not None

    @property
    def config(self) -> Json:
        return self.given.config if self.given else {}

    @property
    def ready(self) -> bool:
        return bool(self.exists and self.pod and self.pod.ready)

    @property
    def rolled(self) -> bool:
        """Whether its pod was made from the StatefulSet as that now is."""
        if not (self.stateful_set and self.pod and self._observed):
            return False
        return bool(self.pod.revision == self.stateful_set["status"].get("updateRevision"))

    @property
    def stranded(self) -> bool:
        """Whether its pod is outdated and unready, which some versions of Kubernetes never replace."""
        return bool(
            self.pod and self._observed and not (self.rolled or self.pod.ready or self.pod.terminating)
        )

    @property
    def claim_template(self) -> Json | None:
        templates = self.stateful_set["spec"].get("volumeClaimTemplates") if self.stateful_set else None
        return templates[0] if templates else None

    @property
    def claim_terminating(self) -> bool:
        return bool(self.claim and "deletionTimestamp" in self.claim["metadata"])

    @property
    def claim_unbound(self) -> bool:
        """Whether its claim still waits for a new, empty volume, so that it has nothing to lose."""
        if not self.claim or self.claim.get("status", {}).get("phase") != "Pending":
            return False
        return {"volumeName", "dataSource", "dataSourceRef", "selector"}.isdisjoint(self.claim["spec"])

    def note(self, annotation: str) -> str:
        """From its StatefulSet."""
        return (
            self.stateful_set["metadata"].get("annotations", {}).get(annotation, "")
            if self.stateful_set
            else ""
        )

    @property
    def _observed(self) -> bool:
        live = self.stateful_set
        return bool(
            live and live.get("status", {}).get("observedGeneration") == live["metadata"]["generation"]
        )


def read(ctx: Context[NatsCluster]) -> list[Server]:
    """Those that should exist, do exist or are being removed, by ordinal."""
    cluster = ctx.obj
    sets, maps, claims = (
        {each["metadata"]["name"]: each for each in ctx.find(what, whole, watched.by_cluster, cluster.key)}
        for what in (watched.STATEFUL_SETS, watched.CONFIG_MAPS, watched.CLAIMS)
    )
    sets, maps = (
        {name: each for name, each in found.items() if ctx.owns(each["metadata"])} for found in (sets, maps)
    )
    pods = {pod.name: pod for pod in ctx.find(watched.PODS, summarize_pod, watched.by_cluster, cluster.key)}
    # A ConfigMap shows a surplus server whose StatefulSet someone deleted: the meta group still counts it.
    known = [
        *sets,
        *(name.removesuffix("-config") for name in maps),
        *(each.name for each in ctx.status.removals),
        ctx.status.spare or "",
    ]
    ordinals = {*range(cluster.spec.replicas), *(names.ordinal(cluster, name) for name in known)}
    found = []
    for ordinal in sorted(each for each in ordinals if each is not None):
        name = names.server(cluster, ordinal)
        given = given_in(maps[names.config_map(name)]) if names.config_map(name) in maps else None
        pod, claim = pods.get(names.pod(name)), claims.get(names.claim(name))
        found.append(
            Server(
                name, ordinal, sets.get(name), given, pod, claim, resize_needs_restart(claim, pod, ctx.now)
            )
        )
    return found


def resize_needs_restart(claim: Json | None, pod: Pod | None, now: datetime) -> bool:
    for condition in claim.get("status", {}).get("conditions", ()) if claim else ():
        if pod and condition["type"] == "FileSystemResizePending" and condition.get("lastTransitionTime"):
            since = datetime.fromisoformat(condition["lastTransitionTime"])
            return datetime.fromisoformat(pod.created) < since < now - ONLINE_RESIZE_TIMEOUT
    return False


def given_in(config_map: Json) -> Given:
    return Given(
        config_map.get("data", {}).get(names.CONFIG_FILE, ""), config_map["metadata"].get("annotations", {})
    )
