"""Sutler's own collection. A revocable token works only while it has a point there.

A point holds nothing but its token's random ID, since every key with `access: r` can read it.
"""

from collections.abc import Collection, Mapping, Set
from typing import Any, NamedTuple

import msgspec

from sutler.qdrant.protocol.rest import Absent, QdrantError, Server, Shards

COLLECTION = "sutler-tokens"
_FIELD = "id"
_PATH = f"/collections/{COLLECTION}"
_WAL_MB = 1


class ForeignCollection(QdrantError):
    """A collection that Sutler did not create has its name."""


class Point(msgspec.Struct):
    id: str | int
    payload: dict[str, Any] | None = None


class _Page(msgspec.Struct):
    points: list[Point]


class _Aliases(msgspec.Struct):
    aliases: list[dict[str, str]]


class _Config(msgspec.Struct):
    params: dict[str, Any]
    wal_config: dict[str, Any] | None = None
    strict_mode_config: dict[str, Any] | None = None


class _Info(msgspec.Struct):
    config: _Config


class Difference(NamedTuple):
    missing: Set[str]
    """Absent, or with a payload that is not their own."""
    surplus: bool


def value_exists(token_id: str) -> tuple[str, list[tuple[str, object]]]:
    """What the token's `value_exists` claim asks for."""
    return COLLECTION, [(_FIELD, token_id)]


def difference(found: Collection[Point], wanted: Set[str]) -> Difference:
    intact = {each.id for each in found if each.payload == {_FIELD: each.id}}
    return Difference(wanted - intact, any(each.id not in wanted for each in found))


async def compare(server: Server, wanted: Set[str]) -> Difference:
    """Raises Absent if there is no collection. One point more than is wanted shows a surplus."""
    request = {"limit": len(wanted) + 1, "with_payload": [_FIELD], "with_vector": False}
    page = await server.call("POST", f"{_PATH}/points/scroll", request, shape=_Page)
    return difference(page.points, wanted)


async def prepare(server: Server) -> None:
    """Call this before a write. Removes an alias that hides the collection, and switches strict mode off.

    Raises ForeignCollection if the write would reach someone else's points.
    """
    listed = await server.call("GET", "/aliases", shape=_Aliases)
    if any(each.get("alias_name") == COLLECTION for each in listed.aliases):
        actions = [{"delete_alias": {"alias_name": COLLECTION}}]
        await server.write("POST", "/collections/aliases", {"actions": actions})
    try:
        config = (await server.call("GET", _PATH, shape=_Info)).config
    except Absent:
        return
    has_vectors = config.params.get("vectors") or config.params.get("sparse_vectors")
    if has_vectors or (config.wal_config or {}).get("wal_capacity_mb") != _WAL_MB:
        raise ForeignCollection(
            f"the collection {COLLECTION} is not the one that Sutler creates, so it is left alone; "
            "move its points to another collection, and drop it"
        )
    if (config.strict_mode_config or {}).get("enabled"):
        await server.write("PATCH", _PATH, {"strict_mode_config": {"enabled": False}})


async def create(server: Server) -> None:
    """One small shard with a copy on every peer, so that each checks tokens by itself."""
    settings = {
        "vectors": {},
        "shard_number": 1,
        "replication_factor": len((await server.membership()).peers) or 1,
        "write_consistency_factor": 1,
        "on_disk_payload": False,
        "wal_config": {"wal_capacity_mb": _WAL_MB},
        "optimizers_config": {"default_segment_number": 1},
        "strict_mode_config": {"enabled": False},
    }
    await server.write("PUT", _PATH, settings)


async def index(server: Server) -> None:
    """Indexes the ID, since Qdrant looks for a token's point on every request."""
    await server.write("PUT", f"{_PATH}/index?wait=true", {"field_name": _FIELD, "field_schema": "keyword"})


async def add(server: Server, ids: Set[str]) -> None:
    added = [{"id": each, "vector": {}, "payload": {_FIELD: each}} for each in sorted(ids)]
    await server.write("PUT", f"{_PATH}/points?wait=true", {"points": added})


async def keep_only(server: Server, ids: Set[str]) -> None:
    others = {"must_not": [{"has_id": sorted(ids)}]}
    await server.write("POST", f"{_PATH}/points/delete?wait=true", {"filter": others})


class Request(NamedTuple):
    method: str
    path: str
    body: object = None


def next_copy_change(shards: Shards, staying: Mapping[int, bool], leaving: Set[int]) -> Request | None:
    """Returns the next request towards a copy on each peer that stays, and none on those that leave.

    `staying` says of each such peer whether it is ready. Qdrant removes no peer that has a copy.
    """
    states = {each.peer_id: each.state for each in shards.replicas if each.peer_id is not None}
    if shards.shard_transfers:
        return None
    if set(states.values()) <= {"Dead"}:  # nothing can be copied, and Kubernetes knows every point
        return Request("DELETE", _PATH)
    active = sorted(peer for peer, state in states.items() if state == "Active")
    sources = [peer for peer in active if staying.get(peer)] or [peer for peer in active if peer in leaving]
    lacking = [peer for peer, ready in sorted(staying.items()) if ready and peer not in states]
    if sources and lacking:
        copy = {"shard_id": 0, "from_peer_id": sources[0], "to_peer_id": lacking[0]}
        return Request("POST", f"{_PATH}/cluster", {"replicate_shard": copy})
    if (spare := sorted(leaving & states.keys())) and any(staying.get(peer) for peer in active):
        return Request("POST", f"{_PATH}/cluster", {"drop_replica": {"shard_id": 0, "peer_id": spare[0]}})
    return None
