"""What the controllers need to know of a Barbican's pods."""

from dataclasses import dataclass

from sutler.barbican import labels, watched
from sutler.kube.resource import Json, Key
from sutler.runtime.reader import Reader

_STARTING = ("ContainerCreating", "PodInitializing")


@dataclass(frozen=True)
class Pod:
    name: str
    owner: str | None
    created: str
    phase: str
    trouble: str
    """Why it cannot start, or the end of its log if it has failed."""

    @staticmethod
    def of(pod: Json) -> "Pod":
        metadata, status = pod["metadata"], pod.get("status", {})
        owner = next((reference["uid"] for reference in metadata.get("ownerReferences", ())), None)
        phase = status.get("phase", "Pending")
        return Pod(metadata["name"], owner, metadata["creationTimestamp"], phase, _trouble(status))


def pods_of(ctx: Reader, barbican: Key, component: str) -> list[Pod]:
    return ctx.find(watched.PODS, _summary, _by_component, (barbican, component))


def secret_ids_in_use(ctx: Reader, barbican: Key) -> set[str]:
    """The digests on the API pods, also on those that are stopping."""
    return set(ctx.find(watched.PODS, secret_id_of, _by_component, (barbican, "api")))


def secret_id_of(pod: Json) -> str | None:
    if pod.get("status", {}).get("phase") in ("Succeeded", "Failed"):
        return None
    return str(pod["metadata"].get("annotations", {}).get(labels.STORE_HASH, ""))


def _summary(pod: Json) -> Pod:
    return Pod.of(pod)


def _by_component(pod: Json) -> list[tuple[Key, str]]:
    return [labels.place_of(pod)]


def _trouble(status: Json) -> str:
    for container in status.get("containerStatuses", ()):
        waiting, ended = (container.get("state", {}).get(state, {}) for state in ("waiting", "terminated"))
        if ended.get("exitCode"):
            return str(ended.get("message") or f"{ended.get('reason')}, exit code {ended['exitCode']}")
        if waiting and waiting.get("reason") not in _STARTING:
            return f"{waiting.get('reason')}: {waiting.get('message', '')}"
    for condition in status.get("conditions", ()):
        if condition["type"] == "PodScheduled" and condition["status"] == "False":
            return str(condition.get("message", "it cannot be scheduled"))
    return ""
