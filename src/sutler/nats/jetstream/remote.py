"""Reads and writes one stream or consumer on the server."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from sutler.kube.resource import Key
from sutler.nats.protocol.jetstream import ApiError, Code, Config, ConsumerInfo, Group, JetStream, StreamInfo

Info = StreamInfo | ConsumerInfo


class Address(NamedTuple):
    """Where an object is: through which NatsConnection, and under which names."""

    connection: Key
    stream: str
    consumer: str | None = None


@dataclass(frozen=True)
class Remote:
    api: JetStream
    address: Address
    fence: Callable[[], None]
    """Raises unless this process may write."""

    @property
    def account(self) -> str | None:
        """The public key of the account, where creds tell it."""
        creds = self.api.client.endpoint.creds
        return creds.token.account if creds else None

    async def read(self) -> Info | None:
        _, stream, consumer = self.address
        info = await (self.api.consumer(stream, consumer) if consumer else self.api.stream(stream))
        return with_leader(info, self.api) if info else None

    async def create(self, config: Config) -> Info:
        self.fence()
        if self.address.consumer:
            return with_leader(await self.api.create_consumer(self.address.stream, config), self.api)
        return with_leader(await self.api.create_stream(config), self.api)

    async def update(self, config: Config, keys: list[str]) -> Info:
        self.fence()
        _, stream, consumer = self.address
        if not consumer:
            return with_leader(await self.api.update_stream(config), self.api)
        if "pause_until" in keys:  # an update ignores it
            await self.api.pause_consumer(stream, consumer, config["pause_until"])
        return with_leader(await self.api.update_consumer(stream, config), self.api)

    async def replace(self, config: Config) -> Info:
        """Deletes and creates a consumer. It tries to create first, so a bad config deletes nothing."""
        try:
            return await self.create(config)
        except ApiError as error:
            if error.err_code != Code.CONSUMER_EXISTS:
                raise
        await self.delete()
        return await self.create(config)

    async def delete(self) -> None:
        self.fence()
        _, stream, consumer = self.address
        await (self.api.delete_consumer(stream, consumer) if consumer else self.api.delete_stream(stream))

    async def step_down(self, server: str) -> None:
        self.fence()
        await self.api.step_down(self.address.stream, self.address.consumer, preferred=server)


def with_leader(info: Info, api: JetStream) -> Info:
    """Fills in the leader, which a standalone server names in only some of its replies."""
    if info.cluster is None and (server := api.client.server).jetstream:
        return msgspec.structs.replace(info, cluster=Group(leader=server.server_name))
    return info
