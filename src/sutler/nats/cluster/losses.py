"""What a restart would destroy: streams whose every copy is in memory, or in files that go with the pod."""

from collections.abc import Iterable, Sequence

from sutler.nats.cluster import volumes
from sutler.nats.cluster.holds import Hold, some
from sutler.nats.cluster.servers import Server
from sutler.nats.cluster.situation import Situation
from sutler.nats.protocol.groups import Group
from sutler.runtime.controls import how_to_accept, loss_accepted, loss_token


class RestartLosesData(Hold):
    def __init__(self, message: str) -> None:
        super().__init__("RestartWouldLoseData", message)


def at_once(servers: Sequence[Server], now: Situation) -> list[str]:
    """What is lost if these servers restart together."""
    restarted = {server.name for server in servers}
    streams = [
        str(stream)
        for stream in now.seen.streams
        if stream.members & restarted and not _survives(stream, restarted, now)
    ]
    unseen = [server.name for server in servers if _may_hold_unseen(server, now)]
    return streams + [f"whatever only the silent {name} holds" for name in unseen]


def in_turn(servers: Iterable[Server], now: Situation) -> list[str]:
    """What is lost if they restart one at a time."""
    return list(dict.fromkeys(loss for server in servers for loss in at_once([server], now)))


def hold(lost: Sequence[str], now: Situation) -> Hold | None:
    """The owner's word holds for the whole rollout of one edit, and for no later one."""
    metadata = now.cluster.metadata
    token = loss_token(metadata.uid, metadata.generation, now.target.revision)
    if not lost or loss_accepted(metadata.annotations, token):
        return None
    cure = "remove restart-all" if now.restarts_all else "add replicas"
    return RestartLosesData(
        f"a restart would destroy {some(lost)}, of which no other server and no volume has a copy; "
        f"{cure}, or revert, or to give that up {how_to_accept(token)}"
    )


def _survives(stream: Group, restarted: set[str], now: Situation) -> bool:
    on_volumes = {server.name for server in now.existing if volumes.keeps_files(server)}
    if stream.config.get("storage") != "memory" and stream.members & on_volumes:
        return True
    return bool((stream.members & now.seen.reports.keys()) - restarted - stream.behind)


def _may_hold_unseen(server: Server, now: Situation) -> bool:
    """Memory is gone once a server is down, but an emptyDir outlasts a container that keeps crashing."""
    pod = server.pod
    if server.name in now.seen.reports or "jetstream" not in server.config or not pod or pod.terminating:
        return False
    return pod.ready or (pod.has_been_ready and not volumes.keeps_files(server))
