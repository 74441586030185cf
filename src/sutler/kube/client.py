"""Requests to the API server, as plain JSON."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from typing import Self

import aiohttp
import msgspec
from yarl import URL

from sutler.kube.access import Access, Login
from sutler.kube.errors import ApiError, NotFound, Unreachable, api_error
from sutler.kube.resource import Json, Key, Resource
from sutler.kube.turns import Turns
from sutler.kube.wire import decode, encode

FIELD_MANAGER = "sutler"
PAGE_SIZE = 500

_JSON = "application/json"
_METADATA = _JSON + ";as=PartialObjectMetadata{};g=meta.k8s.io;v=v1"
_REQUEST_TIMEOUT = aiohttp.ClientTimeout(total=60, sock_connect=10)
_ATTEMPTS = 4
_MAX_RETRY_AFTER = 10


class KubeClient:
    def __init__(self, access: Access) -> None:
        self.access = access
        self.before_write: Callable[[], None] = lambda: None
        """Called before each write. It raises to stop the write, as when the Lease is lost."""
        self._turns = Turns()
        self._requests = aiohttp.TCPConnector(limit=64)
        self._watches = aiohttp.TCPConnector(limit=0)
        self._sessions = {
            connector: aiohttp.ClientSession(
                connector=connector,
                cookie_jar=aiohttp.DummyCookieJar(),
                headers={"User-Agent": FIELD_MANAGER},
                skip_auto_headers=["Accept-Encoding"],
            )
            for connector in (self._requests, self._watches)
        }

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        for session in self._sessions.values():
            await session.close()

    async def get(self, resource: Resource, key: Key) -> Json | None:
        try:
            return await self.request("GET", resource.path(*key), accept=_accept(resource))
        except NotFound:
            return None

    async def pages(self, resource: Resource, namespace: str | None = None) -> AsyncIterator[Json]:
        query = {"limit": str(PAGE_SIZE), **_selecting(resource)}
        while True:
            page = await self.request(
                "GET", resource.path(namespace), query=query, accept=_accept(resource, "List")
            )
            page["items"] = page.get("items") or []
            for item in page["items"]:  # lists of built-in kinds leave these out
                item.update(apiVersion=resource.api_version, kind=resource.kind)
            yield page
            query["continue"] = page["metadata"].get("continue", "")
            if not query["continue"]:
                return

    async def list(self, resource: Resource, namespace: str | None = None) -> list[Json]:
        return [item async for page in self.pages(resource, namespace) for item in page["items"]]

    async def create(self, resource: Resource, manifest: Json) -> Json:
        return await self.request("POST", resource.path(manifest["metadata"].get("namespace")), manifest)

    async def replace(self, resource: Resource, manifest: Json, subresource: str = "") -> Json:
        """Fails with Conflict unless `metadata.resourceVersion` is current."""
        return await self.request("PUT", resource.path(*Key.of(manifest), subresource), manifest)

    async def patch(self, resource: Resource, key: Key, changes: Json, subresource: str = "") -> Json:
        """A JSON merge patch. Include `metadata.resourceVersion` to make it conditional."""
        path = resource.path(*key, subresource)
        return await self.request("PATCH", path, changes, content_type="application/merge-patch+json")

    async def apply(
        self, resource: Resource, manifest: Json, *, manager: str = FIELD_MANAGER, dry_run: bool = False
    ) -> Json:
        """Server-side apply, taking over the fields that `manifest` sets."""
        return await self.request(
            "PATCH",
            resource.path(*Key.of(manifest)),
            {"apiVersion": resource.api_version, "kind": resource.kind, **manifest},
            query={"fieldManager": manager, "force": "true", **({"dryRun": "All"} if dry_run else {})},
            content_type="application/apply-patch+yaml",
        )

    async def delete(
        self,
        resource: Resource,
        key: Key,
        *,
        uid: str | None = None,
        version: str | None = None,
        propagation: str = "Background",
    ) -> None:
        """Deletes if `uid` and `version` match. Another version is a Conflict; a missing object is fine."""
        guards = {name: value for name, value in (("uid", uid), ("resourceVersion", version)) if value}
        options = {"propagationPolicy": propagation, "preconditions": guards}
        try:
            await self.request("DELETE", resource.path(*key), options)
        except NotFound:
            return

    async def request(
        self,
        method: str,
        path: str,
        body: Json | None = None,
        *,
        query: Mapping[str, str] | None = None,
        content_type: str = _JSON,
        accept: str = _JSON,
    ) -> Json:
        headers = {"Accept": accept, "Content-Type": content_type}
        data = None if body is None else encode(body)
        async with (
            self._turns.take(),
            self._open(self._requests, method, path, query, headers, data, _REQUEST_TIMEOUT) as reply,
        ):
            return decode(await reply.read())

    async def watch(
        self, resource: Resource, namespace: str | None, since: str, *, seconds: int, patience: float
    ) -> AsyncGenerator[Json]:
        """Events for `seconds`, starting with a bookmark. A longer silence is a dead connection."""
        query = {
            "watch": "true",
            "allowWatchBookmarks": "true",
            "resourceVersion": since,
            "timeoutSeconds": str(seconds),
            **_selecting(resource),
        }
        timeout = aiohttp.ClientTimeout(sock_connect=10, sock_read=seconds + patience)
        headers = {"Accept": _accept(resource)}
        path = resource.path(namespace)
        async with self._open(self._watches, "GET", path, query, headers, None, timeout) as reply:
            yield {"type": "BOOKMARK", "object": {"metadata": {"resourceVersion": since}}}
            pending = bytearray()
            async for chunk in reply.content.iter_any():  # readline() refuses long lines
                pending += chunk
                if b"\n" not in chunk:
                    continue
                *lines, pending = pending.split(b"\n")
                for line in lines:
                    event = decode(line)
                    if event["type"] == "ERROR":
                        raise api_error(event["object"]["code"], event["object"].get("message", ""))
                    event["object"].update(apiVersion=resource.api_version, kind=resource.kind)
                    yield event

    @asynccontextmanager
    async def _open(
        self,
        connector: aiohttp.TCPConnector,
        method: str,
        path: str,
        query: Mapping[str, str] | None,
        headers: dict[str, str],
        data: bytes | None,
        timeout: aiohttp.ClientTimeout,
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        """Retries only requests that the server did not carry out: 401, with fresh credentials, and 429."""
        refused: Login | None = None
        for attempt in range(1, _ATTEMPTS + 1):
            login = await self.access.login(refused)
            if method != "GET":
                self.before_write()
            try:
                async with self._sessions[connector].request(
                    method,
                    URL(login.server + path, encoded=True).with_query(query),
                    data=data,
                    headers=headers | ({"Authorization": login.authorization} if login.authorization else {}),
                    timeout=timeout,
                    ssl=login.tls,
                    server_hostname=login.tls_server_name,
                    proxy=login.proxy,
                    allow_redirects=False,
                ) as reply:
                    if reply.status < 300:
                        yield reply
                        return
                    error = _refusal(reply.status, await reply.read())
                    pause = reply.headers.get("Retry-After", "")
            except (aiohttp.ClientError, TimeoutError, msgspec.DecodeError) as cause:
                raise Unreachable(
                    f"cannot reach the API server at {login.server} ({str(cause) or 'timed out'}); "
                    "check that it runs, with `kubectl cluster-info`"
                ) from None
            if attempt == _ATTEMPTS or error.code not in (401, 429) or (error.code == 401 and refused):
                raise error
            if error.code == 401:
                refused = login
            else:
                await asyncio.sleep(min(int(pause) if pause.isdigit() else 1, _MAX_RETRY_AFTER))


def _refusal(code: int, body: bytes) -> ApiError:
    if code == 401:
        return ApiError(code, "the API server refused the credentials; log in to the cluster again")
    try:
        return api_error(code, decode(body)["message"])
    except (msgspec.DecodeError, KeyError):
        return api_error(code, f"HTTP {code}: {body[:200].decode(errors='replace').strip()}")


def _accept(resource: Resource, suffix: str = "") -> str:
    return _METADATA.format(suffix) if resource.metadata_only else _JSON


def _selecting(resource: Resource) -> dict[str, str]:
    return {"labelSelector": resource.selector} if resource.selector else {}
