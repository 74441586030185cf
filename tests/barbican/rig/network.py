"""A stand-in for Services, on a control plane that has no pods or DNS, and for a company's HTTP proxy."""

import json
import select
import socket
import tempfile
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class ServiceProxy(ThreadingHTTPServer):
    """Leads the Service `bao` to the test's Vault, and answers health checks from `health`.

    As an HTTP proxy it tunnels to that Vault too, but like a real one it cannot reach a Service.
    """

    def __init__(self, vault):
        self._folder = tempfile.TemporaryDirectory()
        super().__init__(("127.0.0.1", 0), _Handler)
        self.vault = vault
        self.health = {}
        self.checked = set()
        """The Host of each health check."""
        self._services = {"*:9311": self.server_address}
        self._file = Path(self._folder.name, "services.json")
        self.route("bao", vault)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def route(self, name, vault):
        self._services[f"{name}:8200"] = (vault.host, vault.port)
        draft = self._file.with_suffix(".new")
        draft.write_text(json.dumps(self._services))
        draft.replace(self._file)

    @property
    def environment(self):
        url = f"http://127.0.0.1:{self.server_port}"
        return {
            "http_proxy": url,
            "https_proxy": url,
            "no_proxy": "127.0.0.1",
            "PYTHONPATH": str(Path(__file__).with_name("dns")),
            "SUTLER_TEST_SERVICES": str(self._file),
        }

    def server_close(self):
        super().server_close()
        self._folder.cleanup()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if not self.path.startswith("/"):
            self.send_error(502)
            return
        host = self.headers["Host"]
        self.server.checked.add(host)
        self.send_response(self.server.health.get(host.split(".")[1], 200))
        self.end_headers()

    def do_CONNECT(self):
        if ".svc" in self.path:
            self.send_error(502)
            return
        self.send_response(200)
        self.end_headers()
        with socket.create_connection((self.server.vault.host, self.server.vault.port)) as vault:
            peers = {self.connection: vault, vault: self.connection}
            with suppress(ConnectionError):
                while data := (source := select.select(list(peers), [], [])[0][0]).recv(65536):
                    peers[source].sendall(data)

    def log_message(self, *arguments):
        pass
