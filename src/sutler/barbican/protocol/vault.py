"""The few calls to OpenBao (or Vault, which has the same API) that a secret store needs."""

import contextlib
import ssl
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar
from urllib.parse import quote

import aiohttp
import msgspec
from yarl import URL

TIMEOUT_SECONDS = 10
MAX_RESPONSE_BYTES = 1 << 20

T = TypeVar("T")


class VaultError(Exception):
    """A call failed. The text never holds a token or a secret ID."""


class Unreachable(VaultError):
    """No usable answer: the network, TLS, a sealed server, or something that is not OpenBao."""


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

    @property
    def is_kv2(self) -> bool:
        return self.type == "kv" and (self.options or {}).get("version") == "2"


class _Token(msgspec.Struct):
    client_token: str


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

    async def role_id(self, role: str) -> str:
        reply = await self._call("GET", f"auth/approle/role/{role}/role-id")
        return self._decode(reply.data, _RoleId).role_id

    async def mint_secret_id(self, role: str) -> SecretId:
        reply = await self._call("POST", f"auth/approle/role/{role}/secret-id", {})
        return self._decode(reply.data, SecretId)

    async def destroy_secret_id(self, role: str, accessor: str) -> None:
        """Succeeds also when the secret ID has expired or is destroyed already."""
        path = f"auth/approle/role/{role}/secret-id-accessor/destroy"
        try:
            await self._call("POST", path, {"secret_id_accessor": accessor})
        except VaultError as error:
            if "failed to find accessor entry" not in str(error):  # its status differs between versions
                raise

    @contextlib.asynccontextmanager
    async def _login(self, method: str, body: Mapping[str, str]) -> AsyncIterator["Vault"]:
        reply = await self._call("POST", f"auth/{method}/login", body)
        user = Vault(self._session, self._server, self._decode(reply.auth, _Token).client_token)
        try:
            yield user
        finally:
            # A token that cannot be revoked, such as a batch token, expires by itself.
            with contextlib.suppress(VaultError):
                await user._call("POST", "auth/token/revoke-self")

    async def _call(self, method: str, path: str, body: Mapping[str, object] | None = None) -> _Reply:
        headers = {"X-Vault-Token": self._token, "X-Vault-Namespace": self._server.namespace}
        try:
            async with self._session.request(
                method,
                f"{self._server.url.rstrip('/')}/v1/{quote(path)}",
                json=body,
                headers={name: value for name, value in headers.items() if value},
                server_hostname=URL(self._server.known_as or self._server.url).host,
                allow_redirects=False,  # a redirect would carry the credentials to another host
            ) as response:
                content = await self._read(response)
        except TimeoutError:
            raise Unreachable(f"{self._server.url} did not answer in {TIMEOUT_SECONDS} seconds") from None
        except (aiohttp.ClientError, ValueError) as error:
            raise Unreachable(f"cannot reach {self._server.url}: {error}") from None
        reply = self._decode(content or b"{}", _Reply, response.status)
        if response.status < 300:
            return reply
        detail = " ".join("; ".join(reply.errors).split())[:200] or response.reason
        message = f"{self._server.url} answered {response.status} to {path}: {detail}"
        raise (
            Refused(response.status, message) if response.status in (400, 403, 404) else Unreachable(message)
        )

    async def _read(self, response: aiohttp.ClientResponse) -> bytes:
        content = bytearray()
        async for chunk in response.content.iter_any():
            content += chunk
            if len(content) > MAX_RESPONSE_BYTES:
                raise Unreachable(f"{self._server.url} sent more than {MAX_RESPONSE_BYTES} bytes")
        return bytes(content)

    def _decode(self, content: bytes | msgspec.Raw, shape: type[T], status: int = 200) -> T:
        try:
            return msgspec.json.decode(content, type=shape)
        except msgspec.DecodeError:
            raise Unreachable(f"{self._server.url} answered {status}, but not as OpenBao does") from None


@contextlib.asynccontextmanager
async def connect(server: Server) -> AsyncIterator[Vault]:
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(ssl=ssl.create_default_context(cadata=server.ca)),
        timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS),
        trust_env=True,
    ) as session:
        yield Vault(session, server)
