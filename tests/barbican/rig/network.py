"""A stand-in for Services, on a control plane that has no pods or DNS: the operator's HTTP proxy."""

import select
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class ServiceProxy(ThreadingHTTPServer):
    """Tunnels to the test's Vault whatever the host, and answers health checks from `health`."""

    def __init__(self, vault):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.vault = vault
        self.health = {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    @property
    def environment(self):
        url = f"http://127.0.0.1:{self.server_port}"
        return {"http_proxy": url, "https_proxy": url, "no_proxy": "127.0.0.1"}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        namespace = urlsplit(self.path).hostname.split(".")[1]
        self.send_response(self.server.health.get(namespace, 200))
        self.end_headers()

    def do_CONNECT(self):
        self.send_response(200)
        self.end_headers()
        with socket.create_connection((self.server.vault.host, self.server.vault.port)) as vault:
            peers = {self.connection: vault, vault: self.connection}
            with suppress(ConnectionError):
                while data := (source := select.select(list(peers), [], [])[0][0]).recv(65536):
                    peers[source].sendall(data)

    def log_message(self, *arguments):
        pass
