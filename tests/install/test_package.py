"""Sutler as users install it: outside the checkout, with none of the development tools."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from uv import find_uv_bin

from sutler.sandbox import folder, programs
from sutler.sandbox.client import documents
from sutler.sandbox.errors import SandboxError
from sutler.sandbox.operator import crds
from sutler.sandbox.processes import free_port, http_get
from tests.support import EXAMPLES, ROOT
from tools.image import build_wheel, uv

QUICKSTART = r"""
kubectl create rolebinding tenant --clusterrole=admin --user=tenant
kubectl --as=tenant apply -f quickstart.yaml
kubectl --as=tenant wait --for=condition=Ready --timeout=2m -f quickstart.yaml
kubectl get secret checkout-creds -o jsonpath='{.data.user\.creds}' | base64 -d >checkout.creds
nats --creds checkout.creds publish --jetstream orders.new biscuit
nats --creds checkout.creds stream get ORDERS --last-for orders.new
"""


def pins(lock):
    return re.findall(r"^(\w.*?) *\\$", (ROOT / "requirements" / lock).read_text(), re.MULTILINE)


class Venv:
    """It takes the locked version of whatever the package asks for, and nothing that it does not."""

    def __init__(self, home):
        self.home, self.python, self.sutler = home, home / "venv/bin/python", home / "venv/bin/sutler"
        self.constraints = home / "constraints.txt"
        self.constraints.write_text("\n".join(pins("dev.txt")))
        uv("venv", home / "venv")

    def run(self, *argv, **variables):
        env = {
            name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "VIRTUAL"))
        }
        env |= {"PATH": f"{self.python.parent}:{os.defpath}"} | variables
        return programs.run(*argv, env=env, cwd=self.home)

    def follow_the_hint_for_the_extra(self):
        with pytest.raises(SandboxError, match="the sandbox needs its extra") as raised:
            self.run("sutler", "sandbox", "fetch", SUTLER_CACHE=str(self.home / "empty"))
        installers = f"{self.home / 'pip/bin'}:{Path(find_uv_bin()).parent}:{os.defpath}"
        locked = dict.fromkeys(("PIP_CONSTRAINT", "UV_CONSTRAINT"), str(self.constraints))
        self.run("sh", "-c", str(raised.value).rpartition("run: ")[2], PATH=installers, **locked)

    def packages(self):
        return {each["name"] for each in json.loads(uv("pip", "list", "-p", self.python, "--format=json"))}


def from_a_wheel(venv):
    wheel = build_wheel(venv.home)
    return lambda extra: uv("pip", "install", "-p", venv.python, "-c", venv.constraints, f"{wheel}{extra}")


def from_git_with_pip(venv):
    """The repository has the working tree's files, so that an edit is tested before it is committed."""
    repository = venv.home / "sutler.git"
    programs.run("git", "init", "--bare", repository)
    git = ("git", f"--git-dir={repository}", f"--work-tree={ROOT}", "-c", "commit.gpgSign=false")
    programs.run(*git, "add", "--all", cwd=ROOT)
    programs.run(*git, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Test")
    uv("venv", "--seed", venv.home / "pip")
    pip = (venv.home / "pip/bin/pip", "--python", venv.python, "install", "--no-compile")
    return lambda extra: venv.run(*pip, "-c", venv.constraints, f"sutler{extra} @ git+file://{repository}")


@pytest.mark.slow
@pytest.mark.parametrize("source", [from_a_wheel, from_git_with_pip])
def test_an_installed_package_runs_the_operator_and_the_quickstart(source, plane, kube, processes):
    with folder.temporary() as home:
        venv = Venv(home)
        install = source(venv)
        install("")

        locked = map(Requirement, pins("operator.txt"))
        needed = {each.name for each in locked if not each.marker or each.marker.evaluate()}
        assert venv.packages() == {"sutler", *needed}
        assert needed.isdisjoint({"py-rattler", "boto3", "pytest", "psutil", "uv"})
        assert list(documents(venv.run("sutler", "crds"))) == crds()
        assert "kind: Deployment" in venv.run("kubectl-sutler", "manifests", "--removable")

        port, own = free_port(), kube.namespace
        flags = (f"--namespace={own}", f"--watch-namespaces={own}", f"--s3-namespace={own}")
        argv = [venv.sutler, "run", f"--kubeconfig={plane.kubeconfig}", f"--health-address=127.0.0.1:{port}"]
        operator = processes.start("operator", [*argv, *flags])
        operator.wait_until(lambda: "sutler_leader 1.0" in http_get("127.0.0.1", port, "/metrics")[1])
        operator.stop()

        venv.follow_the_hint_for_the_extra()
        venv.run("python", "-c", "import rattler")
        with_the_extra = venv.packages()
        install("[sandbox]")
        assert venv.packages() == with_the_extra
        shutil.copy(EXAMPLES / "quickstart.yaml", home)
        venv.run("sutler", "sandbox", "up")
        read_back = venv.run("sutler", "sandbox", "exec", "--", "bash", "-ec", QUICKSTART)
        assert re.search(r"^biscuit$", read_back, re.MULTILINE)
        venv.run("sutler", "sandbox", "down")
