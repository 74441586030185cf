"""The `$JS.API` requests of one account. Configs stay plain JSON, so that no key is lost on a round trip."""

from collections.abc import AsyncIterator, Mapping
from datetime import datetime
from enum import IntEnum
from typing import Any, TypeVar

import msgspec

from sutler.nats.protocol.client import REQUEST_TIMEOUT, NatsClient
from sutler.nats.protocol.errors import BadReply, NatsError, NoResponders

Config = dict[str, Any]
T = TypeVar("T")


class Code(IntEnum):
    """The server's `err_code`s that Sutler tells apart."""

    ACCOUNT_RESOURCES_EXCEEDED = 10002
    NO_PEERS = 10005
    UNAVAILABLE = 10008
    CONSUMER_NAME_IN_USE = 10013
    CONSUMER_NOT_FOUND = 10014
    TOO_MANY_CONSUMERS = 10026
    TOO_MANY_STREAMS = 10027
    NOT_ENABLED_FOR_ACCOUNT = 10039
    NOT_A_MEMBER = 10044
    INVALID_STREAM_CONFIG = 10052
    STREAM_NAME_IN_USE = 10058
    STREAM_NOT_FOUND = 10059
    STREAM_OFFLINE = 10118
    NO_LIMITS_FOR_TIER = 10120
    ACK_PENDING_OVER_LIMIT = 10121
    MAX_BYTES_OVER_LIMIT = 10122
    MOVE_IN_PROGRESS = 10124
    NO_MOVE_IN_PROGRESS = 10129
    CONSUMER_EXISTS = 10148
    CONSUMER_DOES_NOT_EXIST = 10149
    MEMBER_CHANGE_IN_PROGRESS = 10202
    RECONFIGURATION_IN_PROGRESS = 10226


class ApiError(NatsError):
    """The server's refusal, in its own words."""

    def __init__(self, code: int, err_code: int, description: str) -> None:
        super().__init__(f"{description} ({err_code})")
        self.code = code
        self.err_code = err_code
        self.description = description


class Peer(msgspec.Struct, frozen=True):
    name: str = ""
    current: bool = False
    offline: bool = False
    lag: int = 0


class Group(msgspec.Struct, frozen=True):
    """The Raft group of a stream or consumer. `replicas` leaves out the leader."""

    name: str = ""
    leader: str = ""
    replicas: tuple[Peer, ...] = ()
    desired: dict[str, Any] | None = None
    """A move or scaling under way, from nats-server 2.15."""

    @property
    def settled(self) -> bool:
        return bool(self.leader) and all(peer.current and not peer.offline for peer in self.replicas)


class StreamState(msgspec.Struct, frozen=True):
    messages: int = 0
    bytes: int = 0
    consumer_count: int = 0
    first_seq: int = 0
    first_ts: datetime | None = None
    last_seq: int = 0


class Refusal(msgspec.Struct, frozen=True):
    code: int = 0
    err_code: int = 0
    description: str = ""


class SourceInfo(msgspec.Struct, frozen=True):
    """How the copying from one origin goes."""

    name: str = ""
    active: int = 0
    """Nanoseconds since the origin was last heard from; -1 if it never was."""
    error: Refusal | None = None


class StreamInfo(msgspec.Struct, frozen=True):
    config: Config
    created: datetime | None = None
    state: StreamState = StreamState()
    cluster: Group | None = None
    mirror: SourceInfo | None = None
    sources: tuple[SourceInfo, ...] = ()

    @property
    def origins(self) -> tuple[SourceInfo, ...]:
        return (self.mirror,) if self.mirror else self.sources

    @property
    def name(self) -> str:
        return str(self.config["name"])


class ConsumerInfo(msgspec.Struct, frozen=True):
    stream_name: str
    name: str
    config: Config
    created: datetime | None = None
    cluster: Group | None = None
    num_pending: int = 0
    num_ack_pending: int = 0


class _SubjectState(msgspec.Struct):
    subjects: dict[str, int] = {}


class _SubjectPage(msgspec.Struct):
    state: _SubjectState
    total: int = 0


class _Envelope(msgspec.Struct):
    error: Refusal | None = None


class Page(msgspec.Struct):
    """Part of a listing. `missing` names the objects whose group did not answer."""

    total: int = 0
    streams: list[StreamInfo] | None = None
    consumers: list[ConsumerInfo] | None = None
    missing: list[str] | None = None

    def __len__(self) -> int:
        return len(self.streams or ()) + len(self.consumers or ()) + len(self.missing or ())


def decode(subject: str, reply: bytes, shape: type[T]) -> T:
    """A reply as `shape`. Raises ApiError if it is a refusal."""
    try:
        if refusal := msgspec.json.decode(reply, type=_Envelope).error:
            raise ApiError(refusal.code, refusal.err_code, refusal.description)
        return msgspec.json.decode(reply, type=shape)
    except msgspec.DecodeError as error:
        raise BadReply(f"unexpected reply on {subject}: {error}") from error


class JetStream:
    """Every method raises a NatsError: ApiError if the server refused."""

    def __init__(self, client: NatsClient, prefix: str = "$JS.API") -> None:
        self.client = client
        self._prefix = prefix

    async def call(
        self,
        operation: str,
        body: Mapping[str, object] | None,
        shape: type[T],
        *,
        timeout: float = REQUEST_TIMEOUT,
    ) -> T:
        """Any request, e.g. `call("INFO", None, dict)`."""
        subject = f"{self._prefix}.{operation}"
        payload = b"" if body is None else msgspec.json.encode(body)
        return decode(subject, await self.client.request(subject, payload, timeout=timeout), shape)

    async def stream(self, name: str) -> StreamInfo | None:
        return await self._find(f"STREAM.INFO.{token(name)}", StreamInfo, Code.STREAM_NOT_FOUND)

    async def messages_by_subject(self, stream: str, pattern: str) -> dict[str, int] | None:
        """None if more subjects match than one reply lists."""
        page = await self.call(f"STREAM.INFO.{token(stream)}", {"subjects_filter": pattern}, _SubjectPage)
        return page.state.subjects if len(page.state.subjects) >= page.total else None

    async def create_stream(self, config: Config) -> StreamInfo:
        return await self.call(f"STREAM.CREATE.{token(config['name'])}", config, StreamInfo)

    async def update_stream(self, config: Config) -> StreamInfo:
        return await self.call(f"STREAM.UPDATE.{token(config['name'])}", config, StreamInfo)

    async def delete_stream(self, name: str) -> None:
        await self._find(f"STREAM.DELETE.{token(name)}", _Envelope, Code.STREAM_NOT_FOUND)

    async def consumer(self, stream: str, name: str) -> ConsumerInfo | None:
        """Raises ApiError with STREAM_NOT_FOUND if the stream itself is absent."""
        operation = f"CONSUMER.INFO.{token(stream)}.{token(name)}"
        return await self._find(operation, ConsumerInfo, Code.CONSUMER_NOT_FOUND)

    async def create_consumer(self, stream: str, config: Config) -> ConsumerInfo:
        return await self._put_consumer(stream, config, "create")

    async def update_consumer(self, stream: str, config: Config) -> ConsumerInfo:
        return await self._put_consumer(stream, config, "update")

    async def pause_consumer(self, stream: str, name: str, until: str | None) -> None:
        body = {"pause_until": until} if until else None
        await self.call(f"CONSUMER.PAUSE.{token(stream)}.{token(name)}", body, _Envelope)

    async def delete_consumer(self, stream: str, name: str) -> None:
        operation = f"CONSUMER.DELETE.{token(stream)}.{token(name)}"
        await self._find(operation, _Envelope, Code.CONSUMER_NOT_FOUND, Code.STREAM_NOT_FOUND)

    async def step_down(self, stream: str, consumer: str | None = None, *, preferred: str) -> None:
        """Ask the leader of a stream, or of one of its consumers, to hand over to the named server."""
        operation = f"STREAM.LEADER.STEPDOWN.{token(stream)}"
        if consumer is not None:
            operation = f"CONSUMER.LEADER.STEPDOWN.{token(stream)}.{token(consumer)}"
        await self.call(operation, {"placement": {"preferred": preferred}}, _Envelope)

    async def streams(self) -> tuple[list[StreamInfo], list[str]]:
        """Every stream that answered, and the names of those that did not."""
        pages = [page async for page in self.pages("STREAM.LIST")]
        return [info for page in pages for info in page.streams or ()], _missing(pages)

    async def consumers(self, stream: str) -> tuple[list[ConsumerInfo], list[str]]:
        """Every consumer of a stream that answered, and the names of those that did not."""
        pages = [page async for page in self.pages(f"CONSUMER.LIST.{token(stream)}")]
        return [info for page in pages for info in page.consumers or ()], _missing(pages)

    async def pages(self, operation: str) -> AsyncIterator[Page]:
        """A listing, page by page. It is no snapshot: a deletion meanwhile can hide a neighbour."""
        offset = 0
        while True:
            page = await self.call(operation, {"offset": offset}, Page)
            yield page
            offset += len(page)
            if not page or offset >= page.total:
                return

    async def _put_consumer(self, stream: str, config: Config, action: str) -> ConsumerInfo:
        body = {"stream_name": stream, "config": config, "action": action}
        name = config.get("name") or config["durable_name"]  # older clients set only the latter
        return await self.call(f"CONSUMER.CREATE.{token(stream)}.{token(name)}", body, ConsumerInfo)

    async def _find(self, operation: str, shape: type[T], *absent: Code) -> T | None:
        try:
            return await self.call(operation, None, shape)
        except ApiError as error:
            if error.err_code in absent:
                return None
            raise


def explain(error: NatsError) -> str:
    """The error's text, with the likely cause where the text alone would puzzle."""
    if isinstance(error, NoResponders):
        return f"{error}: JetStream is off or not yet up on this server, or this is the system account"
    return str(error)


def _missing(pages: list[Page]) -> list[str]:
    return [name for page in pages for name in page.missing or ()]


def token(name: str) -> str:
    """A name as one subject token, so that it cannot address anything else."""
    if not name or any(character in ".*>" or character.isspace() for character in name):
        raise NatsError(
            f"{name!r} is not a valid JetStream name: it is empty, or holds '.', '*', '>' or a space"
        )
    return name
