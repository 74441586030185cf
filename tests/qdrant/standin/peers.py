"""In place of Raft: every peer keeps the whole state, and the highest revision wins."""

import json
import secrets
import ssl
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

FILE = Path("storage/standin.json")


class Peer:
    def __init__(self, uri, tls):
        empty = {"revision": 0, "peers": {}, "collections": {}}
        self.id, self.state = json.loads(FILE.read_text()) if FILE.exists() else (secrets.randbits(52), empty)
        self.uri, self.ready, self.lock = uri, False, threading.RLock()
        context = ssl.create_default_context(cafile=tls["ca_cert"]) if tls else None
        if tls:
            context.load_cert_chain(tls["cert"], tls["key"])
        self._opener = build_opener(ProxyHandler({}), HTTPSHandler(context=context))

    def run(self, bootstrap):
        while bootstrap and not self.state["peers"]:
            self._send(bootstrap, {"join": [self.id, self.uri]})
            time.sleep(0.2)
        if str(self.id) not in self.state["peers"]:
            self._join(self.id, self.uri)
        elif self.state["peers"][str(self.id)] == self.uri:
            self._spread()
        else:
            self._announce_move()
        self.ready = True
        while True:  # a peer's name may not have resolved when the state last changed
            time.sleep(2)
            self._spread()

    def changed(self):
        with self.lock:
            self.state["revision"] += 1
            self._save()
        self._spread()

    def receive(self, message):
        if "join" in message:
            self._join(*message["join"])
        else:
            self._take(message)
        return self.state

    def _join(self, id_, uri):
        self.state["peers"][str(id_)] = uri
        self.changed()

    def _announce_move(self):
        """Like Qdrant, it gives up unless a peer answers at its stored address."""
        for id_, uri in list(self.state["peers"].items()):
            if id_ != str(self.id):
                self._send(uri, {"join": [self.id, self.uri]})
        if self.state["peers"][str(self.id)] != self.uri:
            raise SystemExit("its address has changed, and no known peer answers")

    def _take(self, state):
        with self.lock:
            if state["revision"] > self.state["revision"]:
                self.state = state
                self._save()

    def _save(self):
        FILE.parent.mkdir(exist_ok=True)
        draft = FILE.with_suffix(".new")  # SIGTERM may come at any moment
        draft.write_text(json.dumps([self.id, self.state]))
        draft.replace(FILE)

    def _spread(self):
        with ThreadPoolExecutor() as pool:
            for uri in set(self.state["peers"].values()) - {self.uri}:
                pool.submit(self._send, uri, self.state)

    def _send(self, uri, message):
        with suppress(OSError, ValueError), self._opener.open(uri, json.dumps(message).encode(), 2) as reply:
            self._take(json.load(reply))
