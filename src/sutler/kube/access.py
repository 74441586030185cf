"""Finds the API server, and keeps the credentials for it fresh."""

import asyncio
import base64
import logging
import os
import ssl
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import yaml

from sutler.kube.errors import ConfigError
from sutler.kube.resource import Json
from sutler.net.address import join_host_port
from sutler.net.tls import client_context

SERVICE_ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")
REREAD_SECONDS = 60


@dataclass(frozen=True, repr=False)
class Login:
    server: str
    tls: ssl.SSLContext
    authorization: str | None = None
    namespace: str = "default"
    tls_server_name: str | None = None
    proxy: str | None = None


class Access:
    """Tokens expire and are replaced on disk, so the login is reread each minute, and when refused."""

    def __init__(self, load: Callable[[], Awaitable[Login]]) -> None:
        self._load = load
        self._login: Login | None = None
        self._read_at = 0.0
        self._reading = asyncio.Lock()

    async def login(self, refused: Login | None = None) -> Login:
        async with self._reading:
            if self._login in (None, refused) or time.monotonic() - self._read_at > REREAD_SECONDS:
                self._login = await self._load()
                self._read_at = time.monotonic()
            assert self._login
            return self._login


def find_access(kubeconfig: str | None = None, context: str | None = None) -> Access:
    """A named kubeconfig, else the pod's ServiceAccount, else `~/.kube/config`."""
    named = kubeconfig or os.environ.get("KUBECONFIG")
    host = os.environ.get("KUBERNETES_SERVICE_HOST")
    if host and not named and not context:
        port = os.environ.get("KUBERNETES_SERVICE_PORT", "443")
        return in_cluster(f"https://{join_host_port(host, port)}")
    paths = named or str(Path.home() / ".kube/config")
    if not any(Path(path).expanduser().is_file() for path in paths.split(os.pathsep)):
        raise ConfigError(
            f"no kubeconfig at {paths}; set KUBECONFIG, or get a cluster with `sutler sandbox up`"
        )
    return Access(_Kubeconfig(paths, context).load)


def in_cluster(server: str, folder: Path = SERVICE_ACCOUNT) -> Access:
    trust = _TlsContextCache()

    async def load() -> Login:
        try:
            token = (folder / "token").read_text().strip()
            namespace = (folder / "namespace").read_text().strip()
            return Login(server, trust.context(str(folder / "ca.crt")), f"Bearer {token}", namespace)
        except OSError as error:
            raise ConfigError(
                f"cannot read the pod's ServiceAccount ({error}); set automountServiceAccountToken: true"
            ) from None

    return Access(load)


class _TlsContextCache:
    """Keeps one TLS context while its files are unchanged, since connections are pooled by it."""

    def __init__(self) -> None:
        self._made: tuple[object, ssl.SSLContext] | None = None

    def context(
        self, ca: str | None, certificate: str | None = None, key: str | None = None, verify: bool = True
    ) -> ssl.SSLContext:
        content = (verify, *(path and Path(path).read_bytes() for path in (ca, certificate, key)))
        if self._made is None or self._made[0] != content:
            context = client_context(ca and Path(ca).read_text(errors="ignore"))
            if certificate:
                context.load_cert_chain(certificate, key)
            if not verify:
                context.check_hostname = False
                context.verify_mode = ssl.CERT_NONE
            self._made = content, context
        return self._made[1]


@lru_cache(maxsize=1)
def _tls_context(authority: str) -> ssl.SSLContext:
    return client_context(authority)


def _named(config: Json, kind: str, name: str) -> Json:
    found: list[Json] = [each[kind] for each in config[f"{kind}s"] if each["name"] == name]
    return found[0]


class _Kubeconfig:
    def __init__(self, paths: str, context: str | None) -> None:
        self._paths, self._context, self._trust = paths, context, _TlsContextCache()

    async def load(self) -> Login:
        return self._plain_token() or await self._any_login()

    def _plain_token(self) -> Login | None:
        """A server, its CA and a token, all in one file. The full loader costs 40 MiB to import."""
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, yaml.YAMLError):
            config = yaml.safe_load(Path(self._paths).read_bytes())
            context = _named(config, "context", self._context or config["current-context"])
            cluster, user = (_named(config, kind, context[kind]) for kind in ("cluster", "user"))
            if set(cluster) == {"server", "certificate-authority-data"} and set(user) == {"token"}:
                tls = _tls_context(base64.b64decode(cluster["certificate-authority-data"]).decode())
                namespace = context.get("namespace") or "default"
                return Login(cluster["server"].rstrip("/"), tls, "Bearer " + user["token"], namespace)
        return None

    async def _any_login(self) -> Login:
        # Slow to import, and of no use inside a cluster.
        from kubernetes_asyncio.client import Configuration
        from kubernetes_asyncio.config import load_kube_config

        # It logs, and carries on, when an exec plugin fails; the server's 401 then says enough.
        logging.getLogger("kubernetes_asyncio").setLevel(logging.CRITICAL)
        found = Configuration()
        try:
            loader = await load_kube_config(self._paths, self._context, found, persist_config=False)
            tls = self._trust.context(found.ssl_ca_cert, found.cert_file, found.key_file, found.verify_ssl)
        except Exception as error:
            cause = str(error).partition("\n")[0]  # later lines of a YAML error quote the file
            raise ConfigError(
                f"cannot use the kubeconfig {self._paths}: {cause}; check it with `kubectl config view`"
            ) from None
        return Login(
            server=str(found.host).rstrip("/"),
            tls=tls,
            authorization=found.api_key.get("BearerToken"),
            namespace=(loader.current_context or {}).get("context", {}).get("namespace") or "default",
            tls_server_name=found.tls_server_name,
            proxy=found.proxy,
        )
