"""Blocking HTTPS to one API server. It shares no code with the operator's client, so tests can check that."""

import base64
import http.client
import json
import ssl
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import yaml

from sutler.sandbox.errors import SandboxError

Json = dict[str, Any]

_DISCOVERY = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"


class ApiError(SandboxError):
    """The API server refused a request."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Resource:
    kind: str
    api_version: str
    plural: str
    namespaced: bool

    def path(self, namespace: str, name: str = "", subresource: str = "") -> str:
        root = "apis" if "/" in self.api_version else "api"
        scope = f"namespaces/{namespace}" if self.namespaced and namespace else ""
        return "/" + "/".join(filter(None, [root, self.api_version, scope, self.plural, name, subresource]))


class Transport:
    """Reads a kubeconfig of one context, with its certificates or token inline."""

    def __init__(self, kubeconfig: Path) -> None:
        self.kubeconfig = kubeconfig
        config = yaml.safe_load(kubeconfig.read_bytes())
        self.cluster: Json = config["clusters"][0]["cluster"]
        user = config["users"][0]["user"]
        self.url: str = self.cluster["server"]
        authority = base64.b64decode(self.cluster["certificate-authority-data"]).decode()
        self._tls = ssl.create_default_context(cadata=authority)
        self._headers = {"Authorization": f"Bearer {user['token']}"} if "token" in user else {}
        if "client-key-data" in user:
            with tempfile.NamedTemporaryFile(buffering=0) as chain:
                chain.write(base64.b64decode(user["client-certificate-data"]))
                chain.write(base64.b64decode(user["client-key-data"]))
                self._tls.load_cert_chain(chain.name)
        self._idle: list[http.client.HTTPSConnection] = []
        self._resources: list[Resource] = []

    def send(self, method: str, path: str, body: object = None, **headers: str) -> bytes:
        __tracebackhide__ = True
        # YAML reads timestamps as datetimes.
        data = None if body is None else json.dumps(body, default=_timestamp).encode()
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        status, answer = self._exchange(method, path, data, self._headers | named)
        if status >= 400:
            message = json.loads(answer)["message"] if answer.startswith(b"{") else answer.decode()
            raise ApiError(status, message)
        return answer

    def _exchange(
        self, method: str, path: str, data: bytes | None, headers: dict[str, str]
    ) -> tuple[int, bytes]:
        while True:
            try:
                connection, reused = self._idle.pop(), True
            except IndexError:
                address = urlsplit(self.url).netloc
                connection, reused = (
                    http.client.HTTPSConnection(address, timeout=70, context=self._tls),
                    False,
                )
            try:
                connection.request(method, path, data, headers)
                response = connection.getresponse()
                answer = response.read()
            except (ConnectionError, ssl.SSLError):
                connection.close()
                if reused:  # the server may have closed it while it was idle
                    continue
                raise
            self._idle.append(connection)
            return response.status, answer

    def resource(self, kind: str, api_version: str = "") -> Resource:
        for refresh in (False, True):
            for resource in self.resources(refresh=refresh):
                if resource.kind == kind and api_version in ("", resource.api_version):
                    return resource
        raise ApiError(404, f"the API server does not serve {f'{api_version} {kind}'.strip()}")

    def resources(self, *, refresh: bool = False) -> list[Resource]:
        """Every kind that is served, core kinds and preferred versions first."""
        if refresh or not self._resources:
            self._resources = [
                Resource(
                    entry["responseKind"]["kind"],
                    f"{group['metadata'].get('name', '')}/{version['version']}".lstrip("/"),
                    entry["resource"],
                    entry["scope"] == "Namespaced",
                )
                for root in ("/api", "/apis")
                for group in json.loads(self.send("GET", root, accept=_DISCOVERY))["items"]
                for version in group["versions"]
                for entry in version.get("resources", [])
            ]
        return self._resources


def _timestamp(value: Any) -> str:
    return str(value.isoformat()).replace("+00:00", "Z")


def write_kubeconfig(path: Path, cluster: Json, user: Json) -> Path:
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "sandbox",
        "clusters": [{"name": "sandbox", "cluster": cluster}],
        "users": [{"name": "sandbox", "user": user}],
        "contexts": [{"name": "sandbox", "context": {"cluster": "sandbox", "user": "sandbox"}}],
    }
    path.touch(mode=0o600)
    path.write_text(yaml.safe_dump(config))
    return path
