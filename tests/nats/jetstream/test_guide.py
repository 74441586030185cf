"""The commands of docs/jetstream.md and docs/import.md as they are written, on the files in examples/."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from sutler.sandbox import programs
from sutler.sandbox.client import documents
from tests.support import EXAMPLES, eventually
from tests.support.realm import Realm


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers", "nats-auth,nats-connection,nats-jetstream"]


def commands(page, containing):
    blocks = re.findall(r"```sh\n(.*?)```", (EXAMPLES.parent / "docs" / page).read_text(), re.DOTALL)
    [block] = (block for block in blocks if containing in block)
    return block


@pytest.fixture
def shell(kube, nats_servers, operator, tmp_path):
    """Runs commands beside a copy of the examples, whose quickstart names this test's operator and server."""
    realm = Realm(kube, nats_servers)
    quickstart = (EXAMPLES / "quickstart.yaml").read_text()
    quickstart = quickstart.replace("name: sandbox, namespace: sutler-system", f"name: {realm.name}")
    quickstart = quickstart.replace("nats://sandbox.sutler-system.svc:4222", realm.servers.url)
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples/quickstart.yaml").write_text(quickstart)
    (tmp_path / "examples/jetstream").symlink_to(EXAMPLES / "jetstream")
    folders = [programs.path("kubectl").parent, programs.path("nats").parent, Path(sys.executable).parent]
    env = {
        "PATH": os.pathsep.join([*map(str, folders), os.defpath]),
        "HOME": str(tmp_path),
        "KUBECONFIG": kube.environment()["KUBECONFIG"],
        "NATS_URL": realm.servers.url,
    }

    def run(script):
        script = script.replace('eval "$(sutler sandbox env)"', "")
        script = script.replace("kubectl ", f"kubectl -n {kube.namespace} ").replace(
            " wait ", " wait --timeout=2m "
        )
        argv = ["bash", "-e", "-o", "pipefail", "-c", script]
        done = subprocess.run(argv, env=env, cwd=tmp_path, input="", capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_the_guides_can_be_followed(kube, shell):
    nats = "nats --creds shop.creds"
    assert "parcel 1" in shell(commands("jetstream.md", "objects.yaml"))
    assert shell(f"{nats} kv get carts ada --raw") == "2 books"
    assert "- returns.>" in shell(commands("jetstream.md", "adopt.yaml"))

    copies = EXAMPLES / "jetstream/copies.yaml"
    kube.apply(copies)
    for example in documents(copies):
        kube.wait(example["kind"], example["metadata"]["name"])
    shell(f"{nats} publish --jetstream shipments.lost.7 'parcel 7'")
    eventually(lambda: "parcel 7" in shell(f"{nats} stream get shipments-archive 2"))
    eventually(lambda: "claims.7" in shell(f"{nats} stream get claims 1"))

    shell(f"{nats} kv add by-hand")
    shell(commands("import.md", "import jetstream"))
    assert kube.get("NatsKeyValue", "by-hand")["status"]["ownership"]["origin"] == "Adopted"
