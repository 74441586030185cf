"""The REST calls that the tests and Sutler make, shaped as in Qdrant's OpenAPI file."""

import re

from auth import Denied, allows

UPDATED = {"operation_id": 0, "status": "completed"}


class Api:
    def __init__(self, peer):
        self.peer = peer

    @property
    def collections(self):
        return self.peer.state["collections"]

    def call(self, method, path, access, body):
        for wanted, pattern, need, action in ROUTES:
            if wanted == method and (found := re.fullmatch(pattern, path)):
                name = found.groupdict().get("name")
                if need and not allows(access, need, name):
                    raise Denied(403, f"the token lacks the right to {need}")
                if name and name not in self.collections and action is not Api.create:
                    raise Denied(404, f"no collection {name}")
                result = action(self, *found.groups(), body if need else access)
                if need in ("write", "manage"):
                    self.peer.changed()
                return result
        raise Denied(404, "the stand-in has no such call")

    def visible(self, access):
        return {"collections": [{"name": name} for name in self.collections if allows(access, "read", name)]}

    def create(self, name, body):
        peers = sorted(self.peer.state["peers"], key=self.peer.state["peers"].get)
        replicas = [
            {"shard_id": shard, "peer_id": int(peers[(shard + copy) % len(peers)]), "state": "Active"}
            for shard in range(body.get("shard_number") or len(peers))
            for copy in range(min(body.get("replication_factor") or 1, len(peers)))
        ]
        self.collections[name] = {"points": {}, "replicas": replicas}
        return True

    def upsert(self, name, body):
        self.collections[name]["points"] |= {str(p["id"]): p.get("payload") or {} for p in body["points"]}
        return UPDATED

    def delete(self, name, body):
        for id_ in body["points"]:
            self.collections[name]["points"].pop(str(id_), None)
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
        move = body["move_shard"]
        for each in self.collections[name]["replicas"]:
            if (each["shard_id"], each["peer_id"]) == (move["shard_id"], move["from_peer_id"]):
                each["peer_id"] = move["to_peer_id"]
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

    def remove_peer(self, id_, _):
        if any(r["peer_id"] == int(id_) for each in self.collections.values() for r in each["replicas"]):
            raise Denied(400, "the peer has shards")
        del self.peer.state["peers"][id_]
        return True

    def set_state(self, name, body):
        """Qdrant has no such call. It lets a test make a copy unhealthy."""
        self.collections[name]["replicas"][0]["state"] = body["state"]
        return True


_ONE = "/collections/(?P<name>[^/]+)"
ROUTES = [
    ("GET", "/collections", None, Api.visible),
    ("PUT", _ONE, "manage", Api.create),
    ("PUT", f"{_ONE}/points", "write", Api.upsert),
    ("POST", f"{_ONE}/points/delete", "write", Api.delete),
    ("POST", f"{_ONE}/points/count", "read", Api.count),
    ("GET", f"{_ONE}/cluster", "extras", Api.layout),
    ("POST", f"{_ONE}/cluster", "manage", Api.move),
    ("GET", "/cluster", "overview", Api.membership),
    ("DELETE", r"/cluster/peer/(\d+)", "manage", Api.remove_peer),
    ("POST", f"/standin{_ONE}/state", "manage", Api.set_state),
]
