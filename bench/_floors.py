"""The least that takes a resource to Ready, as a process: `KIND KUBECONFIG NAMESPACE [ARGUMENTS]`.

A floor checks nothing, retries nothing, records no Event, and never looks at a resource again.
"""

import asyncio
import secrets
import sys
import time

import aiohttp
import msgspec
import nats
import uvloop

from sutler.kube.access import find_access
from sutler.kube.builtin import SECRETS
from sutler.kube.client import KubeClient
from sutler.kube.resource import Key
from sutler.nats.api.stream import NatsStream
from sutler.nats.api.user import NatsUser
from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.creds import Creds
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.nats.protocol.permissions import Access, UserPermissions
from sutler.qdrant.api.access_key import QdrantAccessKey
from sutler.qdrant.protocol import tokens
from sutler.s3.api.claim import BucketClaim
from sutler.s3.protocol.admin import AdminClient
from sutler.s3.protocol.endpoint import Endpoint

WORKERS = 16


class Floor:
    finalizer: str | None = None

    def __init__(self, kube: KubeClient) -> None:
        self.kube = kube

    async def start(self, *arguments: str) -> None:
        pass

    async def provide(self, obj: dict) -> None:
        raise NotImplementedError

    async def store(self, owner: dict, suffix: str, data: dict[str, str]) -> None:
        name, namespace, uid = (owner["metadata"][part] for part in ("name", "namespace", "uid"))
        reference = {"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": name, "uid": uid}
        metadata = {"name": name + suffix, "namespace": namespace, "ownerReferences": [reference]}
        await self.kube.create(SECRETS, {"metadata": metadata, "stringData": data})

    async def work(self, added: asyncio.Queue) -> None:
        while True:
            obj = await added.get()
            if self.finalizer:
                obj = await self.kube.patch(
                    self.resource, Key.of(obj), {"metadata": {"finalizers": [self.finalizer]}}
                )
            await self.provide(obj)
            since = obj["metadata"]["creationTimestamp"]
            ready = {"type": "Ready", "status": "True", "reason": "Done", "lastTransitionTime": since}
            await self.kube.replace(self.resource, obj | {"status": {"conditions": [ready]}}, "status")


class Streams(Floor):
    """A finalizer, the stream, and status."""

    resource = NatsStream.resource
    finalizer = "jetstream.nats.mikluko.io/finalizer"

    async def start(self, url: str) -> None:
        self._server = await nats.connect(url)

    async def provide(self, obj: dict) -> None:
        name, owner = obj["metadata"]["name"], {"jetstream.nats.mikluko.io/owner": obj["metadata"]["uid"]}
        config = {"name": name, "subjects": obj["spec"]["subjects"], "metadata": owner}
        await self._server.request(f"$JS.API.STREAM.CREATE.{name}", msgspec.json.encode(config), 60)


class Users(Floor):
    """A finalizer, a Secret with a new key and its JWT, and status."""

    resource = NatsUser.resource
    finalizer = "auth.nats.mikluko.io/revoke"
    _account = KeyPair.generate(Role.ACCOUNT)

    async def provide(self, obj: dict) -> None:
        key = KeyPair.generate(Role.USER)
        rights = UserPermissions(Access.from_wire(obj["spec"]["permissions"]["publish"]))
        said = claims.user(key.public_key, obj["metadata"]["name"], self._account.public_key, rights)
        token = jwt.sign(said, self._account, int(time.time()))
        await self.store(obj, "-creds", {"user.creds": Creds(token, key).render()})


class Claims(Floor):
    """A finalizer, the bucket, the proxy's Secret, the application's Secret, and status."""

    resource = BucketClaim.resource
    finalizer = "broker.stowage.io/bucketclaim-protection"

    async def start(self, url: str, key_id: str, secret_key: str) -> None:
        endpoint = Endpoint(url=url, access_key_id=key_id, secret_access_key=secret_key)
        self._admin = AdminClient(aiohttp.ClientSession(), endpoint)

    async def provide(self, obj: dict) -> None:
        bucket = f"bucket-{obj['metadata']['name']}"
        await self._admin.create(bucket)
        data = {"bucket": bucket, "id": secrets.token_hex(10), "secret": secrets.token_hex(20)}
        await self.store(obj, "-proxy", data)
        await self.store(obj, "-s3", data)


class QdrantKeys(Floor):
    """A Secret with a token, and status."""

    resource = QdrantAccessKey.resource

    async def provide(self, obj: dict) -> None:
        grant = tokens.Grant({each["name"]: each["access"] for each in obj["spec"]["collections"]})
        token = tokens.sign(grant, b"k" * 32, int(time.time()) + 86400)
        await self.store(obj, "", {"token": token, "url": "http://qdrant-db:6333"})


async def main(kind: str, kubeconfig: str, namespace: str, *arguments: str) -> None:
    added: asyncio.Queue[dict] = asyncio.Queue()
    async with KubeClient(find_access(kubeconfig)) as kube, asyncio.TaskGroup() as workers:
        floor = next(each(kube) for each in Floor.__subclasses__() if each.resource.kind == kind)
        await floor.start(*arguments)
        for _ in range(WORKERS):
            workers.create_task(floor.work(added))
        since = (await kube.request("GET", floor.resource.path(namespace)))["metadata"]["resourceVersion"]
        print("watching", flush=True)
        while True:  # the API server ends a watch that falls behind
            async for event in kube.watch(floor.resource, namespace, since, seconds=3600, patience=60):
                since = event["object"]["metadata"]["resourceVersion"]
                if event["type"] == "ADDED":
                    added.put_nowait(event["object"])


if __name__ == "__main__":
    uvloop.run(main(*sys.argv[1:]))
