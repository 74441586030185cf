"""The Dockerfile, built by buildah with no registry.

Its base image is a stand-in under the same name: the same Debian release, with Debian's Python 3.11 and pip.
"""

import json
import os
import re

import pytest

from sutler.sandbox import folder, programs
from sutler.sandbox.client import documents
from sutler.sandbox.operator import crds
from tests.support import ROOT

pytestmark = [pytest.mark.scheduled, pytest.mark.skipif(os.geteuid() != 0, reason="debootstrap needs root")]

BUILDAH = programs.Conda("buildah", "1.43.0")
BASE, SUITE = "python:3.11-slim-bookworm", "bookworm"


def debian_with_python():
    def bootstrap(cache):
        programs.debian("debootstrap")
        packages = "--include=python3-pip,python3-venv,python-is-python3"
        programs.run("debootstrap", "--variant=minbase", packages, SUITE, cache / "root")

    return programs.cached(f"debian-{SUITE}-python", bootstrap) / "root"


@pytest.fixture
def buildah():
    programs.debian("netavark")  # buildah looks for it even on the host's network
    program = programs.cached(BUILDAH.key, BUILDAH.install) / "bin/buildah"
    with folder.temporary() as home:
        (policy := home / "policy.json").write_text('{"default": [{"type": "insecureAcceptAnything"}]}')
        storage = (f"--root={home / 'images'}", f"--runroot={home / 'run'}", "--storage-driver=vfs")

        def run(verb, *arguments):
            own = [f"--signature-policy={policy}"] * (verb in ("from", "commit", "build"))
            environment = os.environ | {"BUILDAH_ISOLATION": "chroot"}
            return programs.run(program, *storage, verb, *own, *arguments, env=environment).strip()

        yield run


@pytest.mark.timeout(1800)  # with an empty cache, it bootstraps Debian too
def test_the_image_runs_sutler_as_its_user_and_holds_no_source(buildah):
    assert set(re.findall(r"^FROM (\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)) == {BASE}
    base = buildah("from", "scratch")
    buildah("add", base, debian_with_python(), "/")
    buildah("config", "--env=PATH=/usr/local/bin:/usr/bin:/bin", base)
    buildah("commit", "--rm", base, f"docker.io/library/{BASE}")

    authorities = "--volume=/etc/ssl/certs/ca-certificates.crt:/etc/ssl/certs/ca-certificates.crt:ro"
    # By default buildah asks for higher limits than a container may give.
    limits = ("--ulimit=nofile=4096:4096", "--ulimit=nproc=4096:4096")
    buildah("build", "--pull=never", "--network=host", *limits, authorities, "--tag=sutler", ROOT)

    config = json.loads(buildah("inspect", "--type=image", "sutler"))["OCIv1"]["config"]
    container = buildah("from", "--pull=never", "--network=host", *limits, "sutler")

    def inside(*command):
        return buildah("run", container, "--", *command)

    assert inside("id", "-u") == "65532"
    assert list(documents(inside(*config["Entrypoint"], "crds"))) == crds()
    assert "kind: Deployment" in inside(*config["Entrypoint"], "manifests", "--removable")
    for command in (config["Cmd"], ["proxy"]):
        assert "--health-address" in inside(*config["Entrypoint"], *command, "--help")
    assert "source" not in inside("ls", "/").split()
