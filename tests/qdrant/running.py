"""The cluster "db" on real pods, as its owner and its clients see it."""

import json
import ssl
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

import grpc

from tests.qdrant import servers
from tests.qdrant.objects import CLUSTER, FIRST, KEY, access_key, cluster
from tests.support import eventually

PATIENCE = 240


class Running:
    def __init__(self, kube):
        self.kube, self.tls = kube, None
        self.host = f"qdrant-db.{kube.namespace}.svc.cluster.local"

    def start(self, annotations=None, key=FIRST, **spec):
        """With the access key "app"."""
        self.kube.put_secret("admin", {"key": key})
        image = {"repository": servers.REPOSITORY}
        self.kube.apply(cluster("db", annotations, image=image, **spec), access_key(access="m"))
        status = self.wait()
        eventually(lambda: self.kube.wait(KEY, "app", timeout=0)["status"]["tokenIds"], PATIENCE)
        return status

    def edit(self, **spec):
        self.kube.patch(CLUSTER, "db", {"spec": spec})

    def wait(self, condition="Ready", status=True, **wanted):
        return self.kube.wait(CLUSTER, "db", condition, status, timeout=PATIENCE, **wanted)["status"]

    def condition(self, name):
        return self.kube.condition(CLUSTER, "db", name)

    def trust(self, authority):
        self.tls = ssl.create_default_context(cadata=authority.certificate)

    def client(self):
        """qdrant-client, given the access key's Secret alone, once the Service answers."""
        secret = self.kube.secret("app")
        client = servers.client(secret["url"], secret["token"], **({"verify": self.tls} if self.tls else {}))
        eventually(client.get_collections)
        return client

    def pods(self):
        """Those that have not been told to stop: their UIDs, by ordinal."""
        found = (pod["metadata"] for pod in self.kube.list("Pod"))
        return {int(each["name"][-1]): each["uid"] for each in found if "deletionTimestamp" not in each}

    def answers(self, credential):
        """The statuses that the serving pods give it. The Service could hide one that refuses."""
        statuses = set()
        for pod in self.kube.list("Pod"):
            with suppress(OSError, HTTPException, KeyError):
                statuses.add(self._request(pod["status"]["podIP"], "GET", "/collections", credential)[0])
        return statuses - {503}

    def call(self, method, path, body=None, ordinal=0):
        address = self.kube.get("Pod", f"qdrant-db-{ordinal}")["status"]["podIP"]
        status, reply = self._request(address, method, path, FIRST, body)
        assert status == 200, reply
        return json.loads(reply)["result"]

    def peers(self, ordinal=0):
        """Their IDs, by ordinal."""
        peers = self.call("GET", "/cluster", ordinal=ordinal)["peers"]
        return {int(peer["uri"].partition(".")[0][-1]): int(id_) for id_, peer in peers.items()}

    def copies(self, collection, ordinal=0):
        """The pods that have an active copy of its first shard."""
        layout = self.call("GET", f"/collections/{collection}/cluster", ordinal=ordinal)
        copies = [each | {"peer_id": layout["peer_id"]} for each in layout["local_shards"]]
        active = {each["peer_id"] for each in copies + layout["remote_shards"] if each["state"] == "Active"}
        return {number for number, id_ in self.peers(ordinal).items() if id_ in active}

    def peer_port_needs_a_key(self, ordinal):
        address = self.kube.get("Pod", f"qdrant-db-{ordinal}")["status"]["podIP"]
        if not servers.REAL:  # the stand-in's peers speak JSON
            with closing(HTTPConnection(address, 6335, timeout=30)) as connection:
                connection.request("POST", "/", '{"revision": 0, "peers": {}}')
                return connection.getresponse().status == 401
        with grpc.insecure_channel(f"{address}:6335", [("grpc.enable_http_proxy", 0)]) as channel:
            call = channel.unary_unary("/qdrant.QdrantInternal/GetConsensusCommit").future(b"", timeout=30)
            return {grpc.StatusCode.OK: False, grpc.StatusCode.UNAUTHENTICATED: True}[call.code()]

    def _request(self, address, method, path, credential, body=None):
        headers = {"api-key": credential, "content-type": "application/json"}
        with closing(HTTPConnection(address, 6333, timeout=1)) as connection:
            connection.connect()  # a pod that is gone refuses nothing, so this must not wait long
            connection.sock.settimeout(30)
            if self.tls:
                connection.sock = self.tls.wrap_socket(connection.sock, server_hostname=self.host)
            connection.request(method, path, body and json.dumps(body), headers)
            reply = connection.getresponse()
            return reply.status, reply.read()
