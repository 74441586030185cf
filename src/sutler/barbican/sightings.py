"""What the controllers need to know of a Barbican's pods."""

from sutler.barbican import labels, watched
from sutler.kube.resource import Json, Key
from sutler.runtime.reader import Reader
from sutler.workloads.pods import Pod, summarize_pod


def pods_of(ctx: Reader, barbican: Key, component: str) -> list[Pod]:
    return ctx.find(watched.PODS, summarize_pod, _by_component, (barbican, component))


def secret_ids_in_use(ctx: Reader, barbican: Key) -> set[str]:
    """The digests on the API pods, also on those that are stopping."""
    return set(ctx.find(watched.PODS, secret_id_of, _by_component, (barbican, "api")))


def secret_id_of(pod: Json) -> str | None:
    if pod.get("status", {}).get("phase") in ("Succeeded", "Failed"):
        return None
    return str(pod["metadata"].get("annotations", {}).get(labels.STORE_HASH, ""))


def _by_component(pod: Json) -> list[tuple[Key, str]]:
    return [labels.place_of(pod)]
