"""The requests that move JetStream leaders and copies."""

import contextlib
from collections.abc import Sequence

import msgspec

from sutler.nats.protocol.client import NatsClient
from sutler.nats.protocol.errors import NoReply, NoResponders
from sutler.nats.protocol.jetstream import ApiError, Code, JetStream, StreamInfo, decode, token

_USER_INFO = "$SYS.REQ.USER.INFO"
# No stream or consumer can be called "/".
_PROBES = ("STREAM.LEADER.STEPDOWN./", "CONSUMER.LEADER.STEPDOWN././")
_PROBE_TIMEOUT = 5.0


class _Anything(msgspec.Struct):
    pass


class _User(msgspec.Struct):
    account: str


class _UserReply(msgspec.Struct):
    data: _User


class Mover:
    """Moves as a user of the streams' own account, or as a system user for any account."""

    def __init__(self, client: NatsClient, *, system: bool) -> None:
        self._client = client
        self._system = system

    async def hand_over(self, account: str, stream: str, consumer: str | None, to: str) -> None:
        await self._api_of(account).step_down(stream, consumer, preferred=to)

    async def can_hand_over(self, account: str) -> bool:
        """Whether the account exports both stepdown subjects. Any answer, also a refusal, shows it."""
        try:
            for operation in _PROBES:
                with contextlib.suppress(ApiError):
                    await self._api_of(account).call(operation, None, _Anything, timeout=_PROBE_TIMEOUT)
        except (NoResponders, NoReply):
            return False
        return True

    async def move_copy(
        self, account: str, stream: str, server: str, cluster: str, tags: Sequence[str]
    ) -> StreamInfo:
        """Takes the stream off one server, to one with these tags that NATS picks."""
        body = {"server": server, "cluster": cluster, "tags": tags}
        return await JetStream(self._client).call(_operation("MOVE", account, stream), body, StreamInfo)

    async def move_to_tags(self, account: str, stream: str, tags: Sequence[str]) -> None:
        """The tags hold for this move only. The stream's config does not change."""
        await JetStream(self._client).call(_operation("MOVE", account, stream), {"tags": tags}, _Anything)

    async def cancel(self, account: str, stream: str) -> bool:
        """Whether there was a move to cancel."""
        try:
            await JetStream(self._client).call(_operation("CANCEL_MOVE", account, stream), {}, _Anything)
        except ApiError as error:
            if error.err_code in (Code.NO_MOVE_IN_PROGRESS, Code.STREAM_NOT_FOUND):
                return False
            raise
        return True

    def _api_of(self, account: str) -> JetStream:
        return JetStream(self._client, f"acc.{token(account)}.$JS.API" if self._system else "$JS.API")


async def own_account(client: NatsClient) -> str:
    if creds := client.endpoint.creds:
        return creds.token.account
    return decode(_USER_INFO, await client.request(_USER_INFO), _UserReply).data.account


def _operation(verb: str, account: str, stream: str) -> str:
    return f"ACCOUNT.STREAM.{verb}.{token(account)}.{token(stream)}"
