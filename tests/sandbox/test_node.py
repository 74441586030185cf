"""The node runs real pods, and stays apart from the machine."""

import os
import socket
import sys
from pathlib import Path

import nats
import pytest

from sutler.sandbox.errors import SandboxError
from sutler.sandbox.node.images import SHELL_IMAGE
from sutler.sandbox.node.node import Node
from sutler.sandbox.programs import cached, run
from tests.support import eventually, eventually_async
from tests.support.node import can_grow_volumes

pytestmark = pytest.mark.node

SERVER = """
apiVersion: v1
kind: Service
metadata: {name: nats}
spec: {selector: {app: nats}, ports: [{port: 4222}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: nats, labels: {app: nats}}
spec:
  securityContext: {runAsUser: 1000, fsGroup: 1000}
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers:
    - name: nats
      image: nats:2.14.10
      args: [--jetstream, --store_dir, /data]
      volumeMounts: [{name: data, mountPath: /data}]
      readinessProbe: {tcpSocket: {port: 4222}, periodSeconds: 1}
"""


def output_of(kube, image, *command):
    container = {"name": "main", "image": image, "args": list(command)}
    spec = {"restartPolicy": "Never", "containers": [container]}
    pod = kube.create({"apiVersion": "v1", "kind": "Pod", "metadata": {"generateName": "p-"}, "spec": spec})
    name = pod["metadata"]["name"]
    eventually(lambda: kube.get("Pod", name)["status"]["phase"] in ("Succeeded", "Failed"), 120)
    return kube.logs(name).strip()


async def test_a_service_answers_by_name_and_its_volume_outlives_the_pod(kube):
    async def connect():
        kube.apply(SERVER)
        kube.wait("Pod", "nats", timeout=120)
        url = f"nats://nats.{kube.namespace}.svc:4222"
        eventually(lambda: socket.create_connection((f"nats.{kube.namespace}.svc", 4222), 1).close() is None)
        return await nats.connect(url, allow_reconnect=False)

    async with await connect() as client:
        assert str(client.connected_server_version).startswith("<nats server v2.14.10")
        await client.jetstream().add_stream(name="S", subjects=["s"])
        await client.jetstream().publish("s", b"kept")
    kube.delete("Pod", "nats")
    async with await connect() as client:
        assert (await eventually_async(lambda: client.jetstream().get_msg("S", 1))).data == b"kept"

    volume = kube.get("PersistentVolumeClaim", "data")["spec"]["volumeName"]
    if can_grow_volumes(kube):
        grown = {"storage": "2Gi"}
        kube.patch("PersistentVolumeClaim", "data", {"spec": {"resources": {"requests": grown}}})
        eventually(lambda: kube.get("PersistentVolumeClaim", "data")["status"]["capacity"] == grown)
    kube.delete("Pod", "nats")
    kube.delete("PersistentVolumeClaim", "data")
    kube.wait_gone("PersistentVolume", volume)


def test_an_image_made_from_a_venv_runs_python(node, kube, tmp_path):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    (tmp_path / "main.py").write_text("import os, ssl, sqlite3, sys; print(os.getuid(), sys.prefix)")
    files = {"/app/main.py": tmp_path / "main.py"}
    image = node.images.from_venv(
        "example/app:1", tmp_path / "venv", entrypoint=["python"], files=files, user="7"
    )
    assert output_of(kube, image, "/app/main.py") == "7 /opt/venv"


def test_pods_reach_the_tests_and_nothing_beyond(node, kube, processes, tmp_path):
    if not isinstance(node, Node):
        pytest.skip("an existing cluster has its own isolation")
    (tmp_path / "page").write_text("hello")
    server = processes.start(
        "http", [sys.executable, "-m", "http.server", "-b", node.ip, "8099"], cwd=tmp_path
    )
    server.wait_until(lambda: socket.create_connection((node.ip, 8099)).close() is None)
    assert output_of(kube, SHELL_IMAGE, "wget", "-qO-", f"http://{node.ip}:8099/page") == "hello"

    assert node.run("ip", "route", "show", "default") == ""
    with pytest.raises(SandboxError):
        node.run("test", "-w", "/proc/sys/vm/swappiness")
    for kind in ("net", "mnt", "pid", "cgroup", "uts", "ipc"):
        outside = Path(f"/proc/{os.getppid()}/ns/{kind}").readlink()
        assert node.run("readlink", f"/proc/self/ns/{kind}").strip() != str(outside)


def test_downloads_step_out_of_the_node(node, monkeypatch, tmp_path):
    def note_network(folder):
        (folder / "network").write_text(run("readlink", "/proc/self/ns/net").strip())

    monkeypatch.setenv("SUTLER_CACHE", str(tmp_path))
    before = run("readlink", "/proc/self/ns/net")
    seen = (cached("probe", note_network) / "network").read_text()
    assert seen == str(Path(f"/proc/{os.getppid()}/ns/net").readlink())
    assert run("readlink", "/proc/self/ns/net") == before
