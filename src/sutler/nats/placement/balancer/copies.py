"""Where a copy of a stream can go.

A move request names the server to leave, and NATS picks the destination. If it accepts no server of the
cluster, it sends the whole stream to another cluster. So its rules are repeated here, and a move is only
asked for when some server passes all of them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sutler.nats.placement.snapshot import Server, Snapshot, Stream


@dataclass(frozen=True, slots=True)
class Destination:
    """Servers with the same tags. A request can single these out, but cannot choose among them."""

    servers: tuple[str, ...]
    tags: frozenset[str]


def destinations(servers: Sequence[Server], stream: Stream, source: str) -> Iterator[Destination]:
    """Yields the sets of servers that could take the stream's replica from `source`."""
    members = stream.group.members
    staying = [server for server in servers if server.name in members and server.name != source]
    alike: defaultdict[frozenset[str], list[str]] = defaultdict(list)
    for server in servers:
        if (
            server.name not in members
            and accepts(server, stream)
            and _has_unique_tag(server, staying, stream)
        ):
            alike[server.tags or frozenset()].append(server.name)
    return (Destination(tuple(names), tags) for tags, names in alike.items())


def accepts(server: Server, stream: Stream) -> bool:
    if not server.matches(stream.tags):
        return False
    if stream.max_bytes > server.free_bytes.get(stream.storage, stream.max_bytes):
        return False
    return server.free_groups is None or replicated_groups(stream) <= max(server.free_groups, 0)


def replicated_groups(stream: Stream) -> int:
    return sum(len(group.members) > 1 for group in stream.groups)


def request_tags(snapshot: Snapshot, destination: Destination) -> tuple[str, ...]:
    """Tags for the request that rule out every server, in any cluster, that differs from `destination`."""
    known = {tag for server in (*snapshot.servers, *snapshot.elsewhere) for tag in server.tags or ()}
    return tuple(
        tag if tag in destination.tags else f"!{tag}" for tag in sorted(known) if not tag.startswith("!")
    )


def _has_unique_tag(server: Server, staying: Sequence[Server], stream: Stream) -> bool:
    prefix = server.unique_tag
    if not prefix or any(tag.removeprefix("!").startswith(prefix) for tag in stream.tags):
        return True
    zones = {tag for tag in server.tags or () if tag.startswith(prefix)}
    return bool(zones) and all(zones.isdisjoint(other.tags or ()) for other in staying)
