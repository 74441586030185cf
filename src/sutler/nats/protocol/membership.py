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
    """How Raft groups know a server. A leader that has not met it since its own start knows only this."""
    return "".join(_DIGITS[byte % len(_DIGITS)] for byte in hashlib.sha256(server.encode()).digest()[:8])


class Membership:
    """Every method can be repeated, and raises a NatsError."""

    def __init__(self, client: NatsClient) -> None:
        self._api = JetStream(client)

    async def evacuate(self, server: str) -> None:
        """Starts moving its streams and consumers elsewhere. Servers can from 2.15."""
        await self._about(server, "SERVER.EVACUATE")

    async def remove(self, server: str) -> None:
        """Whatever only this server holds is lost. For five minutes the group refuses its name."""
        await self._about(server, "SERVER.REMOVE")

    async def step_down(self) -> None:
        await self._api.call("META.LEADER.STEPDOWN", None, _Anything)

    async def _about(self, server: str, operation: str) -> None:
        try:
            await self._api.call(operation, {"peer": server, "peer_id": peer_id(server)}, _Anything)
        except ApiError as error:
            if error.err_code != Code.NOT_A_MEMBER:
                raise
