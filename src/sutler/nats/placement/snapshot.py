"""What the planners know of a NATS cluster at one moment."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sutler.nats.api.balancer import ServerStream
from sutler.nats.jetstream.marker import Marker

NO_JETSTREAM_TAG = "!jetstream"
MAX_RECORDS = 500
"""The longest list in a status."""


class Key(NamedTuple):
    """Names a Raft group: a stream, or one of its consumers."""

    account: str
    stream: str
    consumer: str = ""

    def __str__(self) -> str:
        name = (
            f"consumer {self.consumer} of stream {self.stream}" if self.consumer else f"stream {self.stream}"
        )
        return f"{name} in account {self.account}"


@dataclass(frozen=True, slots=True)
class Server:
    name: str
    cluster: str = ""
    tags: frozenset[str] | None = frozenset()
    """In lower case. None where the connection may not see them."""
    free_bytes: Mapping[str, int] = field(default_factory=dict)
    """By storage type, where known."""
    free_groups: int | None = None
    """How many more replicated groups `max_ha_assets` allows."""
    unique_tag: str = ""
    """A tag prefix in which the copies of a stream must differ."""

    def matches(self, tags: Iterable[str]) -> bool:
        """Whether JetStream would place here a stream that asks for `tags`, where `!tag` excludes."""
        if self.tags is None:
            return not list(tags)
        return NO_JETSTREAM_TAG not in self.tags and all(
            (tag.lower().removeprefix("!") in self.tags) != tag.startswith("!") for tag in tags
        )


@dataclass(frozen=True, slots=True)
class Group:
    key: Key
    leader: str
    """Empty while there is none."""
    members: frozenset[str]
    """The leader too, and during a move the servers at both ends."""
    moving: bool = False
    unhealthy: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Stream:
    group: Group
    consumers: tuple[Group, ...] = ()
    replicas: int = 1
    cluster: str = ""
    """The cluster that its placement names, which need not be where it is."""
    tags: tuple[str, ...] = ()
    storage: str = "file"
    max_bytes: int = 0
    marker: Marker | None = None
    bound_for: str = ""
    """The cluster at the end of its move or resizing. Servers tell this from 2.15."""

    @property
    def key(self) -> Key:
        return self.group.key

    @property
    def groups(self) -> tuple[Group, ...]:
        return (self.group, *self.consumers)


@dataclass(frozen=True, slots=True)
class Snapshot:
    cluster: str
    servers: tuple[Server, ...]
    streams: tuple[Stream, ...]
    """Every stream with a copy in this cluster."""
    elsewhere: tuple[Server, ...] = ()
    """The other clusters' servers, as far as they are known."""
    outages: tuple[str, ...] = ()
    """Why this picture may be incomplete: a silent server, no meta leader."""

    @property
    def names(self) -> frozenset[str]:
        return frozenset(server.name for server in self.servers)

    def groups(self) -> Iterator[Group]:
        for stream in self.streams:
            yield from stream.groups

    def is_leaving(self, stream: Stream) -> bool:
        """Whether the stream is on its way to another cluster."""
        if stream.bound_for:
            return stream.bound_for != self.cluster
        # A move within the cluster adds one server at a time.
        members = stream.group.members
        return len(members) > stream.replicas + 1 or any(other.name in members for other in self.elsewhere)

    def unsettled(self) -> str | None:
        """The first reason not to start a move now."""
        if self.outages:
            return self.outages[0]
        names = self.names
        for group in self.groups():
            if group.moving or not group.members <= names:
                return f"{group.key} is being moved or resized"
            if not group.leader:
                return f"{group.key} has no leader"
            if group.unhealthy:
                return f"the copy of {group.key} on {min(group.unhealthy)} is offline or behind"
        return None


def leader_counts(servers: Iterable[str], groups: Iterable[Group]) -> dict[str, int]:
    return _count(servers, (group.leader for group in groups))


def copy_counts(servers: Iterable[str], streams: Iterable[Stream]) -> dict[str, int]:
    return _count(servers, (member for stream in streams for member in stream.group.members))


def skew(counts: Mapping[str, int]) -> int:
    return max(counts.values(), default=0) - min(counts.values(), default=0)


def _count(servers: Iterable[str], holders: Iterable[str]) -> dict[str, int]:
    counts = dict.fromkeys(sorted(servers), 0)
    for holder in holders:
        counts[holder] += 1
    return counts


def server_streams(keys: Iterable[Key]) -> list[ServerStream]:
    return [ServerStream(account=key.account, name=key.stream) for key in keys]
