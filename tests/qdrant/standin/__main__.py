"""A stand-in for the `qdrant` program: its flags, config files, authentication and a few REST calls.

It needs only the standard library, stores no vectors, and reads config files only in JSON's syntax.
"""

import argparse
import json
import os
import signal
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from api import Api
from auth import Denied, access_of
from peers import Peer

VERSION = tuple(map(int, os.environ.get("STANDIN_VERSION", "1.19.0").split(".")))


def load_settings():
    settings = {"service": {"host": "0.0.0.0", "http_port": 6333}, "cluster": {}, "tls": {}}
    for name in (os.environ.get("RUN_MODE", "development"), "local"):
        if (file := Path(f"config/{name}.yaml")).exists():
            given = json.loads(file.read_text())
            settings = {block: values | given.get(block, {}) for block, values in settings.items()}
    if VERSION < (1, 17):
        settings["service"].pop("alt_api_key", None)
    if VERSION < (1, 18):
        settings["service"].pop("enforce_internal_auth", None)
    return settings


def serve(address, answer, tls=None, mutual=False):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
            target = urlsplit(self.path)
            body |= dict(parse_qsl(target.query))
            try:
                status, reply = 200, answer(self.command, unquote(target.path), self.headers, body)
            except Denied as denied:
                status, reply = denied.status, {"status": {"error": str(denied)}}
            text = json.dumps(reply).encode()
            self.send_response(status)
            self.send_header("content-length", str(len(text)))
            self.end_headers()
            self.wfile.write(text)

        do_PUT = do_PATCH = do_POST = do_DELETE = do_GET  # noqa: N815

    server = ThreadingHTTPServer(address, Handler)
    if tls:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(tls["cert"], tls["key"])
        if mutual:
            context.load_verify_locations(tls["ca_cert"])
            context.verify_mode = ssl.CERT_REQUIRED
        server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    threading.Thread(target=server.serve_forever, daemon=True).start()


def main():
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    parser = argparse.ArgumentParser()
    parser.add_argument("--uri")
    parser.add_argument("--bootstrap")
    flags, settings = parser.parse_args(), load_settings()
    service, p2p = settings["service"], settings["cluster"].get("p2p", {})
    if flags.uri and not service.get("api_key", "").isprintable():
        raise SystemExit("Qdrant panics when it sends such a key to a peer")
    peer_tls = settings["tls"] if p2p.get("enable_tls") else None
    sent = service.get("api_key") if VERSION >= (1, 18) else None
    peer = Peer(flags.uri if settings["cluster"].get("enabled") else None, peer_tls, sent)
    api = Api(peer)

    def answer(method, path, headers, body):
        if not peer.ready:
            raise Denied(503, "starting")
        if path == "/readyz":
            return "ready"
        access = access_of(headers, service, api.collections)
        return {"result": api.call(method, path, access, body), "status": "ok", "time": 0}

    def answer_peer(method, path, headers, body):
        if service.get("enforce_internal_auth"):
            access_of(headers, service, api.collections)
        return peer.receive(body, api.perform)

    serve((service["host"], service["http_port"]), answer, service.get("enable_tls") and settings["tls"])
    if peer.uri:
        serve((service["host"], p2p["port"]), answer_peer, peer_tls, mutual=True)
    peer.run(flags.bootstrap)


main()
