"""The least that takes a resource to Ready, as a process: `KIND KUBECONFIG NAMESPACE [ARGUMENTS]`.

A floor checks nothing, retries nothing, records no Event, and never looks at a resource again.
"""

import asyncio
import sys

import msgspec
import nats
import uvloop

from sutler.kube.access import find_access
from sutler.kube.client import KubeClient
from sutler.kube.resource import Key
from sutler.nats.api.stream import NatsStream

WORKERS = 16


class Floor:
    finalizer: str | None = None

    def __init__(self, kube: KubeClient) -> None:
        self.kube = kube

    async def start(self, *arguments: str) -> None:
        raise NotImplementedError

    async def provide(self, obj: dict) -> None:
        raise NotImplementedError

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


async def main(kind: str, kubeconfig: str, namespace: str, *arguments: str) -> None:
    added: asyncio.Queue[dict] = asyncio.Queue()
    async with KubeClient(find_access(kubeconfig)) as kube, asyncio.TaskGroup() as workers:
        floor = next(each(kube) for each in Floor.__subclasses__() if each.resource.kind == kind)
        await floor.start(*arguments)
        for _ in range(WORKERS):
            workers.create_task(floor.work(added))
        async for event in kube.watch(floor.resource, namespace, "", seconds=3600, patience=60):
            if event["type"] == "ADDED":
                added.put_nowait(event["object"])
            elif not event["object"]["metadata"]["resourceVersion"]:
                print("watching", flush=True)


if __name__ == "__main__":
    uvloop.run(main(*sys.argv[1:]))
