"""The client and the launchers that every other test relies on."""

import socket
import ssl

import nats
import psutil
import pytest

from sutler.sandbox.client import ApiError
from sutler.sandbox.nats import Tls, connect_gateways
from sutler.sandbox.operator import sutler_command
from sutler.sandbox.transport import write_kubeconfig
from sutler.sandbox.waiting import WaitTimeout
from tests.support import eventually, eventually_async
from tests.support.commands import sutler
from tests.support.forks import ForkingProcesses

CONFIG_MAP = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {a: '1'}}"


def test_client_round_trip_across_a_restart_of_the_api_server(plane, kube):
    kube.apply(CONFIG_MAP)
    plane.restart_api_server()
    kube.patch("ConfigMap", "settings", {"data": {"a": "2"}})
    assert kube.kubectl("get", "configmap", "settings", "-o", "jsonpath={.data.a}") == "2"
    with pytest.raises(ApiError, match="dta"):
        kube.apply(CONFIG_MAP.replace("data: {a", "dta: {a"))
    kube.delete("ConfigMap", "settings")
    assert kube.find("ConfigMap", "settings") is None


@pytest.mark.parametrize("env", [{}, {"TZ": "Asia/Tokyo"}], ids=["forked", "new"])
def test_an_operator_takes_signals_and_logs_however_it_was_started(tmp_path, env):
    with socket.create_server(("127.0.0.1", 0)) as silent, ForkingProcesses(tmp_path) as processes:
        cluster = {"server": f"http://127.0.0.1:{silent.getsockname()[1]}"}
        env = env | {"KUBECONFIG": str(write_kubeconfig(tmp_path / "kubeconfig", cluster, {}))}
        process = processes.start("operator", sutler_command("run"), env)
        assert ("forkserver" in " ".join(psutil.Process(process.pid).cmdline())) == ("TZ" not in env)
        process.pause()
        eventually(lambda: psutil.Process(process.pid).status() == psutil.STATUS_STOPPED)
        process.kill()
        assert not process.running
        process.start(sutler_command("run", "--controllers=quadrant"))
        eventually(lambda: "did you mean qdrant?" in process.log() and not process.running)


def test_a_fork_runs_the_sitecustomize_on_its_python_path(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; print('sutler.catalog' in sys.modules)")
    assert sutler("run", "--help", env={"PYTHONPATH": str(tmp_path)}).stdout.startswith("True\nUsage:")


def test_owned_objects_are_collected(kube):
    owner = kube.apply(CONFIG_MAP)
    kube.put_secret("owned", {"key": "value"})
    assert kube.secret("owned") == {"key": "value"}
    reference = {"apiVersion": "v1", "kind": "ConfigMap", "name": "settings", "uid": owner["metadata"]["uid"]}
    kube.patch("Secret", "owned", {"metadata": {"ownerReferences": [reference]}})
    kube.delete("ConfigMap", "settings")
    kube.wait_gone("Secret", "owned")


def test_a_wait_that_fails_shows_what_it_saw(kube):
    kube.apply(CONFIG_MAP.replace("name: settings", "name: settings, finalizers: [example.com/hold]"))
    with pytest.raises(WaitTimeout, match=r"(?s)ConfigMap settings is not gone.*example.com/hold"):
        kube.delete("ConfigMap", "settings", timeout=0.1)
    with pytest.raises(WaitTimeout, match="last saw KeyError: 'status'"):
        eventually(lambda: kube.get("ConfigMap", "settings")["status"], timeout=0.1)


def test_the_operator_has_only_its_declared_rights(operator, kube):
    def may(*question):
        account = f"system:serviceaccount:sutler-system:{operator.service_account}"
        verb, group, resource, namespace = question
        attributes = {"verb": verb, "group": group, "resource": resource, "namespace": namespace}
        review = {"spec": {"user": account, "resourceAttributes": attributes}}
        answer = kube.request("POST", "/apis/authorization.k8s.io/v1/subjectaccessreviews", review)
        return answer["status"]["allowed"]

    assert may("update", "coordination.k8s.io", "leases", "sutler-system")
    assert not may("update", "coordination.k8s.io", "leases", kube.namespace)
    assert not may("delete", "", "nodes", "")

    first = operator.pid
    operator.kill()
    eventually(lambda: not psutil.pid_exists(first))
    operator.start()
    assert "sutler_leader" in operator.metrics()


async def test_a_replicated_stream_survives_a_wiped_server(nats_servers):
    servers = nats_servers(3, tls=Tls(verify=True), tags=[["az:a"], ["az:b"], ["az:c"]])
    assert servers[1].monitor("varz")["tags"] == ["az:b"]
    context = ssl.create_default_context(cadata=servers.ca.certificate)
    context.load_cert_chain(servers.client.certificate_path, servers.client.key_path)
    async with await nats.connect(servers.url, tls=context) as client:
        await client.jetstream(timeout=30).add_stream(name="S", subjects=["s"], num_replicas=3)
        await client.jetstream(timeout=30).publish("s", b"kept")
    servers[2].wipe()
    servers[2].start()
    await eventually_async(lambda: servers[2].monitor("jsz")["messages"] == 1)


async def test_messages_cross_gateways(nats_servers):
    east, west = (nats_servers(2, name=name, start=False) for name in ("east", "west"))
    connect_gateways(east, west)
    assert east[0].monitor("jsz")["meta_cluster"]["cluster_size"] == 4
    async with await nats.connect(east.url) as asker, await nats.connect(west.url) as answerer:

        async def answer(message):
            await message.respond(b"pong")

        await answerer.subscribe("ping", cb=answer)
        reply = await eventually_async(lambda: asker.request("ping"))
    assert reply.data == b"pong"
