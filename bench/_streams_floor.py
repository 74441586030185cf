"""The least that takes a NatsStream to Ready: one finalizer patch, one create and one status write each.

It checks nothing, retries nothing, and never looks at a stream again.
"""

import asyncio
import sys

import msgspec
import nats
import uvloop

from sutler.kube.access import find_access
from sutler.kube.client import KubeClient
from sutler.kube.resource import Key, Resource

GROUP = "jetstream.nats.mikluko.io"
STREAMS = Resource(GROUP, "v1beta1", "NatsStream", "natsstreams")
WORKERS = 16


async def main(kubeconfig: str, namespace: str, url: str) -> None:
    server = await nats.connect(url)
    added: asyncio.Queue[dict] = asyncio.Queue()

    async def work(kube: KubeClient) -> None:
        while True:
            stream = await added.get()
            stream = await kube.patch(
                STREAMS, Key.of(stream), {"metadata": {"finalizers": [f"{GROUP}/finalizer"]}}
            )
            metadata = stream["metadata"]
            config = {
                "name": metadata["name"],
                "subjects": stream["spec"]["subjects"],
                "metadata": {f"{GROUP}/owner": metadata["uid"]},
            }
            reply = await server.request(
                f"$JS.API.STREAM.CREATE.{config['name']}", msgspec.json.encode(config), 60
            )
            created = msgspec.json.decode(reply.data)["created"]
            ready = {"type": "Ready", "status": "True", "reason": "Synced", "lastTransitionTime": created}
            await kube.replace(STREAMS, stream | {"status": {"conditions": [ready]}}, "status")

    async with KubeClient(find_access(kubeconfig)) as kube, asyncio.TaskGroup() as workers:
        for _ in range(WORKERS):
            workers.create_task(work(kube))
        async for event in kube.watch(STREAMS, namespace, "", seconds=3600, patience=60):
            if event["type"] == "ADDED":
                added.put_nowait(event["object"])


if __name__ == "__main__":
    uvloop.run(main(*sys.argv[1:]))
