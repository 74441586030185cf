"""The security settings of every pod that Sutler runs, and a summary of a live pod.

The services hash their pod templates, so a change to these settings restarts users' servers.
"""

from dataclasses import KW_ONLY, dataclass
from datetime import datetime, timedelta

from sutler.kube.resource import Json

_STARTING = ("ContainerCreating", "PodInitializing")


def hardened_pod(**security_context: object) -> Json:
    """Returns the pod spec fields for no API token and the default seccomp profile."""
    return {
        "automountServiceAccountToken": False,
        "securityContext": {**security_context, "seccompProfile": {"type": "RuntimeDefault"}},
    }


def hardened_container(**security_context: object) -> Json:
    """Returns the container fields for no privileges and a read-only root file system.

    For the `restricted` Pod Security Standard, also pass `runAsNonRoot=True`, here or to `hardened_pod`.
    """
    return {
        "securityContext": {
            **security_context,
            "allowPrivilegeEscalation": False,
            "readOnlyRootFilesystem": True,
            "capabilities": {"drop": ["ALL"]},
        }
    }


@dataclass(frozen=True)
class Pod:
    """What controllers use of a pod. The defaults describe a healthy one."""

    name: str
    _: KW_ONLY
    uid: str = ""
    owner_uid: str | None = None
    created: str = ""
    """In RFC 3339 and UTC, so it sorts by time."""
    revision: str = ""
    """The StatefulSet revision that it was made from."""
    ip: str = ""
    phase: str = "Running"
    ready: bool = True
    """False as soon as it is terminating."""
    has_been_ready: bool = True
    terminating: bool = False
    restarted: bool = False
    """Whether any container has restarted."""
    waiting_reason: str = ""
    """Kubernetes' reason why it does not run, such as Unschedulable or CrashLoopBackOff."""
    error: str = ""
    """Why it cannot start, or a failed container's termination message. May quote the container's log."""

    @property
    def running(self) -> bool:
        return self.phase == "Running"


def summarize_pod(manifest: Json) -> Pod:
    metadata, status = manifest["metadata"], manifest.get("status", {})
    conditions = {each["type"]: each for each in status.get("conditions", ())}
    ready, scheduled = conditions.get("Ready", {}), conditions.get("PodScheduled", {})
    containers = status.get("containerStatuses", ())
    states = [each.get("state", {}) for each in containers]
    reasons = [scheduled.get("reason"), *(state.get("waiting", {}).get("reason") for state in states)]
    terminating = "deletionTimestamp" in metadata
    return Pod(
        metadata["name"],
        uid=metadata["uid"],
        owner_uid=next((owner["uid"] for owner in metadata.get("ownerReferences", ())), None),
        created=metadata.get("creationTimestamp", ""),
        revision=metadata.get("labels", {}).get("controller-revision-hash", ""),
        ip=status.get("podIP", ""),
        phase=status.get("phase", "Pending"),
        ready=ready.get("status") == "True" and not terminating,
        has_been_ready=_has_been_ready(status.get("startTime"), ready),
        terminating=terminating,
        restarted=any(each.get("restartCount") for each in containers),
        waiting_reason=next(filter(None, reasons), ""),
        error=_error(states, scheduled),
    )


def _has_been_ready(started: str | None, ready: Json) -> bool:
    if ready.get("status") == "True":
        return True
    if not (started and (changed := ready.get("lastTransitionTime"))):
        return False
    # The kubelet sets Ready to False when the pod starts. A later transition means that it was True between.
    return datetime.fromisoformat(changed) - datetime.fromisoformat(started) > timedelta(seconds=1)


def _error(states: list[Json], scheduled: Json) -> str:
    for state in states:
        waiting, ended = state.get("waiting", {}), state.get("terminated", {})
        if ended.get("exitCode"):
            return str(ended.get("message") or f"{ended.get('reason')}, exit code {ended['exitCode']}")
        if waiting and waiting.get("reason") not in _STARTING:
            return f"{waiting.get('reason')}: {waiting.get('message', '')}"
    if scheduled.get("status") == "False":
        return str(scheduled.get("message", "it cannot be scheduled"))
    return ""
