"""The server that the tests talk to: the stand-in, or the real program that SUTLER_TEST_QDRANT names."""

import json
import os
import secrets
import ssl
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import certifi
from qdrant_client import QdrantClient, models
from qdrant_client.http.exceptions import UnexpectedResponse

from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.cluster import config, resources
from sutler.sandbox.node import layers
from sutler.sandbox.processes import http_get
from sutler.sandbox.programs import cached, run
from tests.support import eventually

REAL = os.environ.get("SUTLER_TEST_QDRANT") and Path(os.environ["SUTLER_TEST_QDRANT"]).absolute()
STANDIN = Path(__file__).with_name("standin")
REPOSITORY = "localhost/qdrant-under-test"
ENVIRONMENT = {"RUN_MODE": "production", "QDRANT__TELEMETRY_DISABLED": "true"}
_NO_AUTHORITIES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # loading the system's is slow


class Local:
    """Serves a QdrantCluster where no pods run: a process on a loopback address of its own, and a Pod
    object that tells Sutler of it. It has the settings and keys that Sutler gives the pods."""

    def __init__(self, processes, kube, name="db", key=None):
        """Give the API `key` if the cluster controller is off."""
        self.kube, self.name, self.pod = kube, name, f"qdrant-{name}-0"
        self.address = "127." + ".".join(str(1 + secrets.randbelow(254)) for _ in range(3))
        self.url = f"http://{self.address}:6333"
        self.process = processes[f"qdrant-{self.address}"]
        self.directory = Path(tempfile.mkdtemp(dir=processes.directory))
        self._cluster = QdrantCluster.model_validate(kube.get("QdrantCluster", name))
        self.key = key or kube.secret(self._cluster.served_keys)["api-key"]
        settings = config.settings(self._cluster.spec, peer_auth=True)
        settings["service"]["host"] = self.address
        keys = json.dumps({"service": {"api_key": key}}) if key else None
        (self.directory / "config").mkdir()
        (self.directory / "config/production.yaml").write_text(json.dumps(settings))
        (self.directory / "config/local.yaml").write_text(
            keys or kube.secret(self._cluster.served_keys)["local.yaml"]
        )
        self.start()

    def start(self):
        program = [REAL] if REAL else [sys.executable, "-S", STANDIN]
        self.process.start([*program, "--uri", f"http://{self.address}:6335"], ENVIRONMENT, self.directory)
        self.process.wait_until(lambda: http_get(self.address, 6333, "/readyz")[0] == 200)
        if not self.kube.find("Pod", self.pod):
            image = f"{REPOSITORY}:{self._cluster.spec.version}"
            metadata = {"name": self.pod, "labels": resources.selector_labels(self._cluster)}
            spec = {"containers": [{"name": "qdrant", "image": image}]}
            eventually(
                lambda: self.kube.create(
                    {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}
                )
            )
            status = {
                "phase": "Running",
                "podIP": self.address,
                "conditions": [{"type": "Ready", "status": "True"}],
            }
            self.kube.patch("Pod", self.pod, {"status": status}, subresource="status")

    def stop(self):
        self.kube.delete("Pod", self.pod)
        self.process.stop()

    def admin(self):
        return client(self.url, self.key)

    def answer(self, token):
        """The HTTP status with which qdrant-client is answered: 200, or 401 for a revoked token."""
        with closing(client(self.url, token)) as qdrant:
            return status_of(qdrant.get_collections)


def load_images(node, directory, versions):
    """Images that are laid out like Qdrant's own."""
    venv = cached("empty-venv", lambda at: run(sys.executable, "-m", "venv", "--without-pip", at))
    entrypoint = directory / "entrypoint.sh"
    entrypoint.write_text(f'#!/bin/sh\nexec {"./qdrant" if REAL else "python -S standin"} "$@"\n')
    entrypoint.chmod(0o755)
    program = {"/qdrant/standin": STANDIN}
    if REAL:  # it does not start without the system's authorities
        authorities = {"/etc/ssl/certs/ca-certificates.crt": Path(certifi.where())}
        program = {"/qdrant/qdrant": REAL, **authorities, **dict(layers._linked([REAL]))}
    for version in versions:
        node.images.from_venv(
            f"{REPOSITORY}:v{version}",
            venv,
            files=program | {"/qdrant/entrypoint.sh": entrypoint},
            env=ENVIRONMENT | {"STANDIN_VERSION": version},
            workdir="/qdrant",
        )


def client(url, credential, **options):
    options |= {"check_compatibility": False, "trust_env": False, "timeout": 30}
    options.setdefault("verify", _NO_AUTHORITIES)
    return QdrantClient(url=url, headers={"api-key": credential} if credential else None, **options)


def create(qdrant, name, **options):
    return qdrant.create_collection(name, models.VectorParams(size=1, distance="Dot"), **options)


def put(qdrant, collection, id_=1, **payload):
    return qdrant.upsert(collection, [models.PointStruct(id=id_, vector=[1.0], payload=payload)])


def status_of(call, *arguments):
    try:
        call(*arguments)
    except UnexpectedResponse as refusal:
        return refusal.status_code
    return 200
