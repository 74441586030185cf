"""What a restart would destroy: streams whose every copy is in memory, or in files that go with the pod."""

from collections.abc import Sequence

from sutler.nats.cluster import volumes
from sutler.nats.cluster.holds import Hold
from sutler.nats.cluster.observation import Observation
from sutler.nats.cluster.servers import Server
from sutler.nats.protocol.groups import Group


class RestartLosesData(Hold):
    def __init__(self, message: str) -> None:
        super().__init__("RestartWouldLoseData", message)


def lost_by_restart(restarted: Sequence[Server], existing: Sequence[Server], seen: Observation) -> list[str]:
    """Returns the streams and durable consumers that are lost if these servers restart together."""
    down = {server.name for server in restarted}
    on_volumes = {server.name for server in existing if volumes.keeps_files(server)}
    in_memory = {
        (each.account, each.stream) for each in seen.streams if each.config.get("storage") == "memory"
    }

    def is_lost(group: Group) -> bool:
        on_disk = (group.account, group.stream) not in in_memory and not group.config.get("mem_storage")
        if not group.members & down or (on_disk and group.members & on_volumes):
            return False
        return not (group.members & seen.reports.keys()) - down - group.behind

    # Clients recreate their other consumers, such as those of KV watchers.
    durable = [group for group in seen.groups if group.consumer and group.config.get("durable_name")]
    unknown = [server.name for server in restarted if _may_hold_unseen(server, seen)]
    return [str(group) for group in (*seen.streams, *durable) if is_lost(group)] + [
        f"whatever only the silent {name} holds" for name in unknown
    ]


def _may_hold_unseen(server: Server, seen: Observation) -> bool:
    """Memory is gone once a server is down, but an emptyDir outlasts a container that keeps crashing."""
    pod = server.pod
    if server.name in seen.reports or "jetstream" not in server.config or not pod or pod.terminating:
        return False
    return pod.ready or (pod.has_been_ready and not volumes.keeps_files(server))
