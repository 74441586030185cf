"""The REST calls that the tests and Sutler make, shaped as in Qdrant's OpenAPI file."""

import json
import re
from pathlib import Path

from auth import Denied, allows

UPDATED = {"operation_id": 0, "status": "completed"}


class Api:
    def __init__(self, peer):
        self.peer = peer

    @property
    def collections(self):
        return self.peer.state["collections"]

    @property
    def aliases(self):
        return self.peer.state["aliases"]

    def call(self, method, path, access, body):
        need, _, found = _route(method, path)
        if need and not allows(access, need, found.groupdict().get("name")):
            raise Denied(403, f"the token lacks the right to {need}")
        if need in ("write", "manage"):
            return self.peer.submit([method, path, body], self.perform)
        with self.peer.lock:
            return self.perform(method, path, body if need else access)

    def perform(self, method, path, body):
        _, action, found = _route(method, path)
        name = found.groupdict().get("name")
        if not name or action in (Api.create, Api.drop):
            return action(self, *found.groups(), body)
        if (name := self.aliases.get(name, name)) not in self.collections:
            raise Denied(404, f"no collection {name}")
        return action(self, name, body)

    def list_aliases(self, _):
        return {"aliases": [{"alias_name": name, "collection_name": to} for name, to in self.aliases.items()]}

    def change_aliases(self, body):
        for action in body["actions"]:
            if new := action.get("create_alias"):
                self.aliases[new["alias_name"]] = new["collection_name"]
            elif names := action.get("rename_alias"):  # Qdrant does not look for a collection of that name
                self.aliases[names["new_alias_name"]] = self.aliases.pop(names["old_alias_name"])
            else:
                self.aliases.pop(action["delete_alias"]["alias_name"], None)
        return True

    def describe(self, name, _):
        return {"config": self.collections[name]["config"]}

    def update(self, name, body):
        self.collections[name]["config"]["strict_mode_config"] |= body["strict_mode_config"]
        return True

    def visible(self, access):
        return {"collections": [{"name": name} for name in self.collections if allows(access, "read", name)]}

    def create(self, name, body):
        if name in self.collections:
            raise Denied(409, f"collection {name} already exists")
        peers = sorted(self.peer.state["peers"], key=self.peer.state["peers"].get)
        replicas = [
            {"shard_id": shard, "peer_id": int(peers[(shard + copy) % len(peers)]), "state": "Active"}
            for shard in range(body.get("shard_number") or len(peers))
            for copy in range(min(body.get("replication_factor") or 1, len(peers)))
        ]
        config = {
            "params": {"vectors": body.get("vectors") or {}},
            "wal_config": body.get("wal_config") or {"wal_capacity_mb": 32},
            "strict_mode_config": body.get("strict_mode_config") or {},
        }
        self.collections[name] = {"points": {}, "replicas": replicas, "config": config}
        return True

    def drop(self, name, _):
        return self.collections.pop(name, None) is not None

    def index(self, name, _):
        return UPDATED

    def snapshot(self, name, _):
        file = Path("snapshots", name, "standin.snapshot")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(self.collections[name]["points"]))
        return {"name": file.name, "size": file.stat().st_size}

    def recover(self, name, body):
        file = Path(body["location"].removeprefix("file://"))
        self.collections[name]["points"] = json.loads(file.read_text())
        return True

    def scroll(self, name, body):
        strict = self.collections[name]["config"]["strict_mode_config"]
        if strict.get("enabled") and body.get("limit", 0) > strict.get("max_query_limit", float("inf")):
            raise Denied(400, "limit exceeded")
        points = sorted(self.collections[name]["points"].items())[: body.get("limit", 10)]
        return {
            "points": [{"id": int(id_) if id_.isdecimal() else id_, "payload": each} for id_, each in points]
        }

    def upsert(self, name, body):
        self.collections[name]["points"] |= {str(p["id"]): p.get("payload") or {} for p in body["points"]}
        return UPDATED

    def delete(self, name, body):
        """By a list of IDs, or by a filter that spares such a list."""
        points = self.collections[name]["points"]
        if "filter" in body:
            [spared] = body["filter"]["must_not"]
            body = {"points": points.keys() - set(map(str, spared["has_id"]))}
        for id_ in body["points"]:
            points.pop(str(id_), None)
        return UPDATED

    def count(self, name, _):
        return {"count": len(self.collections[name]["points"])}

    def layout(self, name, _):
        replicas, own = self.collections[name]["replicas"], self.peer.id
        local = [each for each in replicas if each["peer_id"] == own]
        return {
            "peer_id": own,
            "shard_count": len({each["shard_id"] for each in replicas}),
            "local_shards": [
                {"shard_id": r["shard_id"], "state": r["state"], "points_count": 0} for r in local
            ],
            "remote_shards": [each for each in replicas if each not in local],
            "shard_transfers": [],
        }

    def move(self, name, body):
        """A move is a copy and a drop, and both are instant."""
        replicas = {(each["shard_id"], each["peer_id"]): each for each in self.collections[name]["replicas"]}
        if copy := body.get("move_shard") or body.get("replicate_shard"):
            shard, peer = copy["shard_id"], copy["to_peer_id"]
            replicas[shard, peer] = {"shard_id": shard, "peer_id": peer, "state": "Active"}
        if drop := body.get("move_shard") or body.get("drop_replica"):
            shard = drop["shard_id"]
            replicas.pop((shard, drop.get("from_peer_id") or drop["peer_id"]), None)
            if not any((each["shard_id"], each["state"]) == (shard, "Active") for each in replicas.values()):
                raise Denied(400, f"shard {shard} must have at least one active replica")
        self.collections[name]["replicas"] = list(replicas.values())
        return True

    def membership(self, _):
        if not self.peer.uri:
            return {"status": "disabled"}
        peers = self.peer.state["peers"]
        raft = {"term": 1, "commit": self.peer.state["revision"], "pending_operations": 0, "is_voter": True}
        return {
            "status": "enabled",
            "peer_id": self.peer.id,
            "peers": {id_: {"uri": f"{uri}/"} for id_, uri in peers.items()},
            "raft_info": raft | {"leader": int(min(peers))},
            "consensus_thread_status": {
                "consensus_thread_status": "working",
                "last_update": "2026-01-01T00:00:00Z",
            },
            "message_send_failures": {},
        }

    def remove_peer(self, id_, body):
        if self.peer.has_shards(id_) and body.get("force") != "true":
            raise Denied(400, "the peer has shards")
        for each in self.collections.values():
            each["replicas"] = [copy for copy in each["replicas"] if copy["peer_id"] != int(id_)]
        del self.peer.state["peers"][id_]
        return True

    def set_state(self, name, body):
        """Qdrant has no such call. It lets a test make a copy unhealthy."""
        self.collections[name]["replicas"][0]["state"] = body["state"]
        return True


_ONE = "/collections/(?P<name>[^/]+)"
ROUTES = [
    ("GET", "/collections", None, Api.visible),
    ("GET", "/aliases", None, Api.list_aliases),
    ("POST", "/collections/aliases", "manage", Api.change_aliases),
    ("GET", _ONE, "read", Api.describe),
    ("PATCH", _ONE, "manage", Api.update),
    ("PUT", _ONE, "manage", Api.create),
    ("DELETE", _ONE, "manage", Api.drop),
    ("PUT", f"{_ONE}/index", "write", Api.index),
    ("POST", f"{_ONE}/snapshots", "manage", Api.snapshot),
    ("PUT", f"{_ONE}/snapshots/recover", "manage", Api.recover),
    ("POST", f"{_ONE}/points/scroll", "read", Api.scroll),
    ("PUT", f"{_ONE}/points", "write", Api.upsert),
    ("POST", f"{_ONE}/points/delete", "write", Api.delete),
    ("POST", f"{_ONE}/points/count", "read", Api.count),
    ("GET", f"{_ONE}/cluster", "extras", Api.layout),
    ("POST", f"{_ONE}/cluster", "manage", Api.move),
    ("GET", "/cluster", "overview", Api.membership),
    ("DELETE", r"/cluster/peer/(\d+)", "manage", Api.remove_peer),
    ("POST", f"/standin{_ONE}/state", "manage", Api.set_state),
]


def _route(method, path):
    for wanted, pattern, need, action in ROUTES:
        if wanted == method and (found := re.fullmatch(pattern, path)):
            return need, action, found
    raise Denied(404, "the stand-in has no such call")
