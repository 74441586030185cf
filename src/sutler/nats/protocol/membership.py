"""The requests that take a server out of the meta group. They need a system user."""

import hashlib
import string

import msgspec

from sutler.nats.protocol.client import NatsClient
from sutler.nats.protocol.jetstream import ApiError, Code, JetStream

_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase


class _Anything(msgspec.Struct):
    pass


def peer_id(server: str) -> str:
    """Returns a server's ID in Raft groups. A leader that has not met the server knows only this."""
    return "".join(_DIGITS[byte % len(_DIGITS)] for byte in hashlib.sha256(server.encode()).digest()[:8])


class Membership:
    """Every method can be repeated, and raises a NatsError."""

    def __init__(self, client: NatsClient) -> None:
        self._api = JetStream(client)

    async def evacuate(self, server: str) -> None:
        """Starts moving the server's streams and consumers elsewhere. Needs nats-server 2.15."""
        await self._about(server, "SERVER.EVACUATE")

    async def remove(self, server: str) -> None:
        """Removes the server, and with it any only copy. The meta group refuses its name for five minutes."""
        await self._about(server, "SERVER.REMOVE")

    async def step_down(self) -> None:
        await self._api.call("META.LEADER.STEPDOWN", None, _Anything)

    async def _about(self, server: str, operation: str) -> None:
        try:
            await self._api.call(operation, {"peer": server, "peer_id": peer_id(server)}, _Anything)
        except ApiError as error:
            if error.err_code != Code.NOT_A_MEMBER:
                raise
