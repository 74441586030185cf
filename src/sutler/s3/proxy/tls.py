"""The proxy's own certificate, which is renewed on disk while it runs."""

import asyncio
import ssl
from pathlib import Path

import structlog

from sutler.runtime.health import StartupError

REREAD_SECONDS = 2

log = structlog.get_logger()


class Certificate:
    def __init__(self, chain: Path, key: Path) -> None:
        self._paths = (chain, key)
        try:
            self._content = self._read()
            self.context = self._current = self._load()
        except OSError as error:
            cure = "--tls-cert and --tls-key must be a certificate and its unencrypted key, in PEM"
            raise StartupError(f"cannot use {chain} and {key} ({error}); {cure}") from None
        self.context.sni_callback = self._choose

    async def follow(self) -> None:
        while True:
            await asyncio.sleep(REREAD_SECONDS)
            try:
                if (content := self._read()) != self._content:
                    self._content = content
                    self._current = self._load()
                    log.info("serving a new certificate")
            except OSError as error:  # perhaps only one of the two files has been replaced yet
                log.warning("keeping the old certificate", cause=str(error))

    def _choose(self, connection: ssl.SSLSocket | ssl.SSLObject, name: str | None, context: object) -> None:
        connection.context = self._current

    def _read(self) -> list[bytes]:
        return [path.read_bytes() for path in self._paths]

    def _load(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(*self._paths, password="")
        return context
