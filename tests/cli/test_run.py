"""`sutler run` as a process."""

import json
import signal
import subprocess

import pytest
import yaml

from sutler import catalog
from sutler.sandbox.operator import sutler_command
from sutler.sandbox.processes import free_port
from tests.support.api_proxy import ApiProxy


def kubeconfig_for(server, path):
    config = {
        "current-context": "c",
        "contexts": [{"name": "c", "context": {"cluster": "c"}}],
        "clusters": [{"name": "c", "cluster": {"server": server}}],
    }
    path.write_text(yaml.safe_dump(config))
    return path


def only_line(result):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_without_a_kubeconfig(run_sutler):
    assert "set KUBECONFIG" in only_line(run_sutler("run"))


@pytest.mark.parametrize("text", ["", "{token: hunter2", "clusters: []"])
def test_with_a_broken_kubeconfig(run_sutler, tmp_path, text):
    (tmp_path / "config").write_text(text)
    line = only_line(run_sutler("run", kubeconfig=tmp_path / "config"))
    assert "cannot use the kubeconfig" in line
    assert "hunter2" not in line


def test_with_no_api_server(run_sutler, tmp_path):
    server = f"https://127.0.0.1:{free_port()}"
    line = only_line(run_sutler("run", kubeconfig=kubeconfig_for(server, tmp_path / "config")))
    assert f"cannot reach the API server at {server}" in line


def test_without_crds(run_sutler, plane, tmp_path):
    with ApiProxy(plane.kubeconfig) as proxy:
        proxy.refuse = lambda call: "nats.mikluko.io" in call.path and 404
        line = only_line(run_sutler("run", kubeconfig=kubeconfig_for(proxy.url, tmp_path / "config")))
    assert "no CRD for Nats" in line
    assert "sutler crds | kubectl apply" in line


def test_a_mistyped_controller_gets_a_suggestion(run_sutler):
    assert "did you mean qdrant?" in only_line(run_sutler("run", "--controllers", "quadrant"))


def test_selecting_controllers():
    names = {controller.name() for controller in catalog.select("nats, -nats-auth,-NatsStream")}
    assert "natsconnection" in names
    assert not names & {"natsuser", "natsstream", "deployment"}
    assert len(catalog.select("-natsstream")) == len(catalog.CONTROLLERS) - 1


def test_logs_json_and_gives_up_the_lease_on_sigterm(plane, kube):
    flags = [f"--kubeconfig={plane.kubeconfig}", f"--health-address=127.0.0.1:{free_port()}"]
    flags += [
        f"--namespace={kube.namespace}",
        f"--watch-namespaces={kube.namespace}",
        "--controllers=workloads",
    ]
    with subprocess.Popen(sutler_command("run", *flags), stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any(json.loads(line)["message"] == "leading" for line in process.stderr)
            assert kube.get("Lease", "sutler")["spec"]["holderIdentity"]
        finally:
            process.send_signal(signal.SIGTERM)
        assert [json.loads(line)["message"] for line in process.stderr] == ["stopping"]
    assert process.returncode == 0
    assert not kube.get("Lease", "sutler")["spec"].get("holderIdentity")
