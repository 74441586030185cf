"""The few calls to OpenBao (or Vault, which has the same API) that a secret store needs."""

import contextlib
import ssl
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import TypeVar
from urllib.parse import quote

import aiohttp
import msgspec
from yarl import URL

from sutler.net import http
from sutler.net.tls import client_context

LIMITS = http.Limits(seconds=10, reply_mib=1)

_NO_ISSUER = 2  # OpenSSL: a trusted certificate of the chain was found, but not the one that signed it

T = TypeVar("T")


class VaultError(Exception):
    """A call failed. The text never holds a token or a secret ID."""


class Unreachable(VaultError):
    """No usable answer: the network, TLS, a sealed server, or something that is not OpenBao."""


class TimedOut(Unreachable):
    """Nothing came back, as when a firewall drops the packets."""


class TooLarge(Unreachable):
    """The reply is larger than Sutler reads."""


class RootMissing(Unreachable):
    """The CA bundle has an intermediate authority of the server's chain, but not its root."""


class Refused(VaultError):
    """The server understood the call and turned it down."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Server:
    url: str
    ca: str | None = None
    namespace: str | None = None
    known_as: str | None = None
    """The URL that its certificate names, if `url` is a tunnel to that."""


@dataclass(frozen=True)
class AppRole:
    role_id: str
    secret_id: str = field(repr=False)


class SecretId(msgspec.Struct, frozen=True):
    secret_id: str
    secret_id_accessor: str
    secret_id_ttl: int = 0


class Mount(msgspec.Struct, frozen=True):
    path: str
    type: str
    options: dict[str, str] | None = None
    uuid: str | None = None
    """Drawn when the engine is enabled. It goes with the data, also through a snapshot or a new path."""

    @property
    def is_kv2(self) -> bool:
        return self.type == "kv" and (self.options or {}).get("version") == "2"


class Token(msgspec.Struct, frozen=True):
    client_token: str
    lease_duration: int = 0


class _Keys(msgspec.Struct):
    keys: list[str]


class _Version(msgspec.Struct):
    deletion_time: str = ""
    destroyed: bool = False


class _Metadata(msgspec.Struct):
    versions: dict[str, _Version]


class _RoleId(msgspec.Struct):
    role_id: str


class _Capabilities(msgspec.Struct):
    capabilities: list[str]


class _Reply(msgspec.Struct):
    data: msgspec.Raw = msgspec.Raw(b"null")
    auth: msgspec.Raw = msgspec.Raw(b"null")
    errors: list[str] = []


class Vault:
    """One connection to a server, anonymous or logged in."""

    def __init__(self, session: aiohttp.ClientSession, server: Server, token: str | None = None) -> None:
        self._session = session
        self._server = server
        self._token = token

    def as_approle(self, role: AppRole) -> contextlib.AbstractAsyncContextManager["Vault"]:
        return self._login("approle", {"role_id": role.role_id, "secret_id": role.secret_id})

    def as_service_account(self, role: str, jwt: str) -> contextlib.AbstractAsyncContextManager["Vault"]:
        return self._login("kubernetes", {"role": role, "jwt": jwt})

    async def service_account_token(self, role: str, jwt: str) -> Token:
        """Logs in, and stays logged in."""
        return await self._token_for("kubernetes", {"role": role, "jwt": jwt})

    def with_token(self, token: str) -> "Vault":
        return Vault(self._session, self._server, token)

    async def log_out(self) -> None:
        # A token that cannot be revoked, such as a batch token, expires by itself.
        with contextlib.suppress(VaultError):
            await self._call("POST", "auth/token/revoke-self")

    async def is_logged_in(self) -> bool:
        """Also False for a token whose policy does not let it look itself up."""
        try:
            await self._call("GET", "auth/token/lookup-self")
        except Refused:
            return False
        return True

    async def capabilities(self, path: str) -> frozenset[str]:
        reply = await self._call("POST", "sys/capabilities-self", {"paths": [path]})
        return frozenset(self._decode(reply.data, _Capabilities).capabilities)

    async def mount(self, path: str) -> Mount | None:
        """The engine mounted at `path`. Any token with some right beneath it may ask."""
        try:
            reply = await self._call("GET", f"sys/internal/ui/mounts/{path}")
        except Refused:
            return None
        mount = self._decode(reply.data, Mount)
        return mount if mount.path.strip("/") == path else None

    async def keys(self, mount: str) -> set[str]:
        """The names at the top of a KV version 2 engine, deleted ones too."""
        try:
            reply = await self._call("LIST", f"{mount}/metadata/")
        except Refused as error:
            if error.status == 404:
                return set()
            raise
        return set(self._decode(reply.data, _Keys).keys)

    async def is_deleted(self, mount: str, key: str) -> bool:
        """Reads only the metadata."""
        reply = await self._call("GET", f"{mount}/metadata/{key}")
        now = datetime.now(UTC)
        return all(
            # With delete_version_after, the time is set in advance.
            each.destroyed or (each.deletion_time and datetime.fromisoformat(each.deletion_time) <= now)
            for each in self._decode(reply.data, _Metadata).versions.values()
        )

    async def role_id(self, role: str) -> str:
        reply = await self._call("GET", f"auth/approle/role/{role}/role-id")
        return self._decode(reply.data, _RoleId).role_id

    async def mint_secret_id(self, role: str) -> SecretId:
        reply = await self._call("POST", f"auth/approle/role/{role}/secret-id", {})
        return self._decode(reply.data, SecretId)

    async def destroy_secret_id(self, role: str, accessor: str) -> None:
        """Succeeds also when the secret ID has expired, is destroyed already, or went with its role."""
        path = f"auth/approle/role/{role}/secret-id-accessor/destroy"
        try:
            await self._call("POST", path, {"secret_id_accessor": accessor})
        except VaultError as error:
            # The status differs between versions.
            gone = ("failed to find accessor entry", f'role "{role}" does not exist')
            if not any(text in str(error) for text in gone):
                raise

    @contextlib.asynccontextmanager
    async def _login(self, method: str, body: Mapping[str, str]) -> AsyncIterator["Vault"]:
        user = self.with_token((await self._token_for(method, body)).client_token)
        try:
            yield user
        finally:
            await user.log_out()

    async def _token_for(self, method: str, body: Mapping[str, str]) -> Token:
        reply = await self._call("POST", f"auth/{method}/login", body)
        return self._decode(reply.auth, Token)

    async def _call(self, method: str, path: str, body: Mapping[str, object] | None = None) -> _Reply:
        headers = {"X-Vault-Token": self._token, "X-Vault-Namespace": self._server.namespace}
        try:
            response = await http.request(
                self._session,
                method,
                f"{self._server.url.rstrip('/')}/v1/{quote(path)}",
                LIMITS,
                json=body,
                headers={name: value for name, value in headers.items() if value},
                tls_name=URL(self._server.known_as or self._server.url).host,
            )
        except http.ReplyTooLarge:
            raise TooLarge(f"{self._server.url} sent more than {LIMITS.reply_mib} MiB") from None
        except TimeoutError:
            raise TimedOut(f"{self._server.url} did not answer in {LIMITS.seconds} seconds") from None
        except (aiohttp.ClientError, ValueError) as error:
            if getattr(getattr(error, "certificate_error", None), "verify_code", None) == _NO_ISSUER:
                raise RootMissing(f"the CA bundle lacks the root authority of {self._server.url}") from None
            raise Unreachable(f"cannot reach {self._server.url}: {error}") from None
        reply = self._decode(response.body or b"{}", _Reply, response.status)
        if response.status < 300:
            return reply
        detail = " ".join("; ".join(reply.errors).split())[:200] or response.reason
        message = f"{self._server.url} answered {response.status} to {path}: {detail}"
        raise (
            Refused(response.status, message) if response.status in (400, 403, 404) else Unreachable(message)
        )

    def _decode(self, content: bytes | msgspec.Raw, shape: type[T], status: int = 200) -> T:
        try:
            return msgspec.json.decode(content, type=shape)
        except msgspec.DecodeError:
            raise Unreachable(f"{self._server.url} answered {status}, but not as OpenBao does") from None


@contextlib.asynccontextmanager
async def connect(server: Server, *, needs_root: bool = False) -> AsyncIterator[Vault]:
    """With `needs_root`, an intermediate authority in the bundle is not enough, as in Python before 3.13."""
    context = client_context(server.ca)
    if needs_root:
        context.verify_flags &= ~ssl.VERIFY_X509_PARTIAL_CHAIN
    async with http.new_session(context) as session:
        yield Vault(session, server)
