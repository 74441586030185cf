"""Reads a Job's result, and deletes a Job without interrupting its work."""

from dataclasses import dataclass
from datetime import datetime

from sutler.kube.builtin import JOBS
from sutler.kube.client import KubeClient
from sutler.kube.resource import Json, Key, Resource
from sutler.workloads.pods import summarize_pod


@dataclass(frozen=True)
class JobResult:
    name: str
    uid: str
    succeeded: bool
    finished_at: datetime
    seconds: float
    message: str


def job_result(job: Json) -> JobResult | None:
    """Returns None until the Job is Complete or Failed."""
    metadata, status = job["metadata"], job.get("status", {})
    for condition in status.get("conditions", ()):
        if condition["type"] in ("Complete", "Failed") and condition["status"] == "True":
            finished = datetime.fromisoformat(condition["lastTransitionTime"])
            started = datetime.fromisoformat(status.get("startTime") or metadata["creationTimestamp"])
            return JobResult(
                metadata["name"],
                metadata["uid"],
                succeeded=condition["type"] == "Complete",
                finished_at=finished,
                seconds=(finished - started).total_seconds(),
                message=condition.get("message", ""),
            )
    return None


async def delete_unless_running(kube: KubeClient, job: Json, pods: Resource) -> bool:
    """Deletes the Job and its pods. Returns False, and deletes nothing, while one of them is running.

    `pods` must select the Job's pods. They are listed uncached, so that one that just started is not missed.
    """
    key, uid, active = Key.of(job), job["metadata"]["uid"], not job_result(job)
    if active:
        live = map(summarize_pod, await kube.list(pods, key.namespace))
        # A pod's success counts too: it would be lost unless the Job's status shows it first.
        if any(pod.owner_uid == uid and pod.phase in ("Running", "Succeeded") for pod in live):
            return False
    # Foreground keeps a new Job of this name from running beside a pod that was just starting.
    await kube.delete(JOBS, key, uid=uid, propagation="Foreground" if active else "Background")
    return True
