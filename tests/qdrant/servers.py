"""The server that the tests talk to: the stand-in, or the real program that SUTLER_TEST_QDRANT names."""

import json
import os
import sys
from pathlib import Path

from qdrant_client import QdrantClient, models
from qdrant_client.http.exceptions import UnexpectedResponse

from sutler.sandbox.node import layers
from sutler.sandbox.processes import free_port, http_get
from sutler.sandbox.programs import cached, run

REAL = os.environ.get("SUTLER_TEST_QDRANT") and Path(os.environ["SUTLER_TEST_QDRANT"]).absolute()
STANDIN = Path(__file__).with_name("standin")
REPOSITORY = "localhost/qdrant-under-test"
ENVIRONMENT = {"RUN_MODE": "production", "QDRANT__TELEMETRY_DISABLED": "true"}


def start_local(processes, directory, kube, name="db"):
    """A process with the files that Sutler gave the pods of a cluster that is not distributed. Its URL."""
    port = free_port()
    settings = json.loads(kube.get("ConfigMap", f"qdrant-{name}")["data"]["production.yaml"])
    settings["service"] |= {"host": "127.0.0.1", "http_port": port, "grpc_port": free_port()}
    (directory / "config").mkdir()
    (directory / "config/production.yaml").write_text(json.dumps(settings))
    (directory / "config/local.yaml").write_text(kube.secret(f"qdrant-{name}-apikey")["local.yaml"])
    process = processes.start("qdrant", [REAL] if REAL else [sys.executable, STANDIN], ENVIRONMENT, directory)
    process.wait_until(lambda: http_get("127.0.0.1", port, "/readyz")[0] == 200)
    return f"http://127.0.0.1:{port}"


def load_images(node, directory, versions):
    """Images that are laid out like Qdrant's own."""
    venv = cached("empty-venv", lambda at: run(sys.executable, "-m", "venv", "--without-pip", at))
    entrypoint = directory / "entrypoint.sh"
    entrypoint.write_text(f'#!/bin/sh\nexec {"./qdrant" if REAL else "python -S standin"} "$@"\n')
    entrypoint.chmod(0o755)
    program = (
        {"/qdrant/qdrant": REAL, **dict(layers._linked([REAL]))} if REAL else {"/qdrant/standin": STANDIN}
    )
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
