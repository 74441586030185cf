"""A server's StatefulSet, ConfigMap, pod and claim."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property

from sutler.kube.resource import Json
from sutler.nats import labels
from sutler.nats.cluster import names
from sutler.workloads.pods import Pod

ONLINE_RESIZE_TIMEOUT = timedelta(minutes=5)


@dataclass(frozen=True)
class CurrentConfig:
    """The config in a server's ConfigMap."""

    text: str
    annotations: Mapping[str, str] = field(default_factory=dict)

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
        return self.annotations.get(labels.CONFIG_REVISION, "")

    @property
    def reload_since(self) -> datetime | None:
        try:
            return datetime.fromisoformat(self.annotations[labels.RELOAD_SINCE])
        except (KeyError, ValueError):
            return None


@dataclass(frozen=True)
class Server:
    name: str
    ordinal: int
    stateful_set: Json | None = None
    current: CurrentConfig | None = None
    pod: Pod | None = None
    claim: Json | None = None
    resize_needs_restart: bool = False
    """Whether its volume has grown, but the storage will not grow the file system until the pod restarts."""

    @property
    def exists(self) -> bool:
        return self.stateful_set is not None

    @property
    def config(self) -> Json:
        return self.current.config if self.current else {}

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
    def pod_is_stuck(self) -> bool:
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

    def annotation(self, annotation: str) -> str:
        """Returns an annotation of its StatefulSet, or an empty string."""
        live = self.stateful_set
        return live["metadata"].get("annotations", {}).get(annotation, "") if live else ""

    @property
    def _observed(self) -> bool:
        live = self.stateful_set
        return bool(
            live and live.get("status", {}).get("observedGeneration") == live["metadata"]["generation"]
        )


def resize_needs_restart(claim: Json | None, pod: Pod | None, now: datetime) -> bool:
    for condition in claim.get("status", {}).get("conditions", ()) if claim else ():
        if pod and condition["type"] == "FileSystemResizePending" and condition.get("lastTransitionTime"):
            since = datetime.fromisoformat(condition["lastTransitionTime"])
            return datetime.fromisoformat(pod.created) < since < now - ONLINE_RESIZE_TIMEOUT
    return False


def current_config(config_map: Json) -> CurrentConfig:
    return CurrentConfig(
        config_map.get("data", {}).get(names.CONFIG_FILE, ""), config_map["metadata"].get("annotations", {})
    )
