"""In place of Raft: every peer keeps the whole state, the first that answers makes each change,
and the highest revision wins."""

import json
import secrets
import ssl
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from urllib.request import HTTPSHandler, ProxyHandler, Request, build_opener

from auth import Denied

FILE = Path("storage/standin.json")


class Peer:
    def __init__(self, uri, tls, key):
        """`key` is what it sends to the others."""
        empty = {"revision": 0, "peers": {}, "collections": {}, "aliases": {}}
        self.id, self.state = json.loads(FILE.read_text()) if FILE.exists() else (secrets.randbits(52), empty)
        self.uri, self.ready, self.lock = uri, False, threading.RLock()
        context = ssl.create_default_context(cafile=tls["ca_cert"]) if tls else None
        if tls:
            context.load_cert_chain(tls["cert"], tls["key"])
        self._opener = build_opener(ProxyHandler({}), HTTPSHandler(context=context))
        self._headers = {"api-key": key} if key else {}

    def run(self, bootstrap):
        while bootstrap and not self.state["peers"]:
            if refusal := (self._send(bootstrap, {"join": [self.id, self.uri]}) or {}).get("refusal"):
                raise SystemExit(refusal[1])
            time.sleep(0.2)
        if str(self.id) not in self.state["peers"]:
            self.change(lambda: self._join(self.id, self.uri))
        elif self.state["peers"][str(self.id)] == self.uri:
            self._spread()
        else:
            self._announce_move()
        self.ready = True
        while True:  # a peer's name may not have resolved when the state last changed
            time.sleep(2)
            self._spread()

    def submit(self, call, perform):
        for uri in sorted(self.state["peers"].values()):
            if uri == self.uri:
                break
            if reply := self._send(uri, {"call": call}, timeout=10):
                if "refusal" in reply:
                    raise Denied(*reply["refusal"])
                return reply["result"]
        return self.change(lambda: perform(*call))

    def change(self, action):
        with self.lock:
            result = action()
            self.state["revision"] += 1
            self._save()
        self._spread()
        return result

    def receive(self, message, perform):
        reply = {}
        try:
            if "join" in message:
                self.change(lambda: self._join(*message["join"]))
            elif "call" in message:
                if not self.ready:
                    return {}
                reply["result"] = self.change(lambda: perform(*message["call"]))
            else:
                self._take(message)
        except Denied as denied:
            return {"refusal": [denied.status, str(denied)]}
        return reply | {"state": self.state}

    def has_shards(self, id_):
        collections = self.state["collections"].values()
        return any(copy["peer_id"] == int(id_) for each in collections for copy in each["replicas"])

    def _join(self, id_, uri):
        peers = self.state["peers"]
        for old in [each for each in peers if peers[each] == uri and each != str(id_)]:
            if self.has_shards(old):
                raise Denied(400, f"peer URI {uri} already used by peer {old} which still has shards")
            del peers[old]
        peers[str(id_)] = uri

    def _announce_move(self):
        """Like Qdrant, it gives up unless a peer answers at its stored address."""
        for id_, uri in list(self.state["peers"].items()):
            if id_ != str(self.id):
                self._send(uri, {"join": [self.id, self.uri]})
        if self.state["peers"][str(self.id)] != self.uri:
            raise SystemExit("its address has changed, and no known peer answers")

    def _take(self, state):
        with self.lock:
            # Qdrant drops messages that are meant for another peer.
            if str(self.id) in state["peers"] and state["revision"] > self.state["revision"]:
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

    def _send(self, uri, message, timeout=2):
        """The reply, or None."""
        request = Request(uri, json.dumps(message).encode(), self._headers)
        with suppress(OSError, ValueError), self._opener.open(request, timeout=timeout) as answer:
            if "state" in (reply := json.load(answer)):
                self._take(reply["state"])
            return reply
        return None
