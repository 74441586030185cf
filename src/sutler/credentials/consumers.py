"""The Deployments, StatefulSets and DaemonSets that use a Secret, and whether they have rolled out."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

import msgspec
from pydantic import Field

from sutler.kube.builtin import DAEMON_SETS, DEPLOYMENTS, STATEFUL_SETS
from sutler.kube.model import Kind
from sutler.kube.resource import Json, Key
from sutler.runtime.context import Context
from sutler.runtime.controls import parse_bool
from sutler.runtime.secrets import Secret

RESTART_ON_ROTATION = "sutler.dev/restart-on-rotation"
SECRET_DIGESTS = "sutler.dev/credentials"
"""On the workload: the digest of each Secret that its current pod template started with."""

_DAY = 86400


class Workload(Kind):
    spec: Json
    status: Json = Field(default_factory=dict)

    @property
    def restarts_on_rotation(self) -> bool:
        return bool(parse_bool(self.metadata.annotations.get(RESTART_ON_ROTATION)))

    @property
    def secrets(self) -> set[str]:
        return set(_secret_names(self.spec["template"]["spec"]))

    @property
    def secret_digests(self) -> dict[str, str]:
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(self.metadata.annotations.get(SECRET_DIGESTS, ""), type=dict[str, str])
        return {}

    @property
    def rolled_out(self) -> bool:
        return self.status.get("observedGeneration", 0) >= self.metadata.generation and self._pods_updated()

    @property
    def drained_at(self) -> datetime | None:
        """The latest time that an old pod may still be terminating, where `rolled_out` ignores those."""
        return None

    def _pods_updated(self) -> bool:
        raise NotImplementedError

    def _counts_equal(self, wanted: int, *counts: str) -> bool:
        return all(self.status.get(count, 0) == wanted for count in counts)


class Deployment(Workload):
    resource = DEPLOYMENTS

    @property
    def drained_at(self) -> datetime | None:
        # Where Kubernetes does not count terminating pods, a rollout is complete while they still serve.
        times = {each["type"]: each.get("lastUpdateTime") for each in self.status.get("conditions", ())}
        if "terminatingReplicas" in self.status or not (completed := times.get("Progressing")):
            return None
        grace = self.spec["template"]["spec"].get("terminationGracePeriodSeconds", 30)
        # The time is in whole seconds, and a grace period may be too long for a date.
        return datetime.fromisoformat(completed) + timedelta(seconds=min(grace, _DAY) + 1)

    def _pods_updated(self) -> bool:
        counted = self._counts_equal(
            self.spec.get("replicas", 1), "replicas", "updatedReplicas", "availableReplicas"
        )
        return counted and not self.status.get("terminatingReplicas")


class StatefulSet(Workload):
    resource = STATEFUL_SETS

    def _pods_updated(self) -> bool:
        return self._counts_equal(
            self.spec.get("replicas", 1), "replicas", "updatedReplicas", "readyReplicas"
        )


class DaemonSet(Workload):
    resource = DAEMON_SETS

    def _pods_updated(self) -> bool:
        wanted = self.status.get("desiredNumberScheduled", 0)
        return self._counts_equal(wanted, "updatedNumberScheduled", "numberAvailable")


WORKLOADS: tuple[type[Workload], ...] = (Deployment, StatefulSet, DaemonSet)


def digest(secret: Secret) -> str:
    """Hashes a Secret's data. It is safe to show on a workload, because Sutler's credentials are random."""
    return hashlib.sha256(msgspec.json.encode(dict(secret.data), order="sorted")).hexdigest()[:12]


def rolling_out(ctx: Context[Any], secret: Secret) -> bool:
    """Whether a workload that restarts on rotation may still run pods with an earlier credential."""
    name, wanted = secret.key.name, digest(secret)
    found = [each for kind in WORKLOADS for each in ctx.find(kind, _progress, _by_secret, secret.key)]
    if any(not rolled_out or digests.get(name, wanted) != wanted for digests, rolled_out, _ in found):
        return True
    draining = [drained_at for _, _, drained_at in found if drained_at and drained_at > ctx.now]
    if draining:
        ctx.wake_at(max(draining))
    return bool(draining)


def _progress(workload: Workload) -> tuple[dict[str, str], bool, datetime | None]:
    return workload.secret_digests, workload.rolled_out, workload.drained_at


def _by_secret(workload: Workload) -> Iterable[Key]:
    names = workload.secrets if workload.restarts_on_rotation else ()
    return [Key(workload.namespace, name) for name in names]


def _secret_names(pod: Json) -> Iterator[str]:
    for container in (*pod.get("initContainers", ()), *pod.get("containers", ())):
        references = [each.get("secretRef") for each in container.get("envFrom", ())]
        references += [each.get("valueFrom", {}).get("secretKeyRef") for each in container.get("env", ())]
        yield from (reference["name"] for reference in references if reference and "name" in reference)
    for volume in pod.get("volumes", ()):
        if name := volume.get("secret", {}).get("secretName"):
            yield name
        for source in volume.get("projected", {}).get("sources") or ():
            if name := source.get("secret", {}).get("name"):
                yield name
