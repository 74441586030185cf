"""Where the tests' Kubernetes comes from: started for the run, kept between runs, or the user's own."""

import os
import shlex
from contextlib import nullcontext
from pathlib import Path

import pytest

from sutler.sandbox import folder, programs
from sutler.sandbox.controlplane import Cluster, ControlPlane
from sutler.sandbox.errors import SandboxError
from sutler.sandbox.node.images import STOCK_IMAGES, Images
from sutler.sandbox.node.node import Node
from sutler.sandbox.node.requirements import prepare_host
from sutler.sandbox.operator import crds


def home(run_directory, name):
    kept = os.environ.get("SUTLER_TEST_KEEP")
    # Parallel workers cannot share a control plane: their operators would take each other's resources.
    alone = "PYTEST_XDIST_WORKER" not in os.environ
    return (Path(kept).absolute() if kept and alone else run_directory) / name


def control_plane(directory):
    if folder.is_running(directory) and (plane := ControlPlane(directory)).running:
        plane.start_api_server()
        plane.install_crds(crds())
        return plane
    _end_remains(directory)
    with folder.claimed(directory):
        plane = ControlPlane(directory)
        plane.start(crds())
    return plane


def node(directory):
    if folder.is_running(directory) and (kept := Node(directory)).running:
        with kept.entered():
            kept.plane.start_api_server()
            kept.plane.install_crds(crds())
        return kept
    require_node(directory)
    _end_remains(directory)
    with folder.claimed(directory):
        started = Node(directory)
        started.start(crds())
    return started


def require_node(directory):
    try:
        prepare_host(directory)
    except SandboxError as error:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(error))


class ExistingNode:
    """A cluster that the user named, in place of the sandbox's node. See docs/sandbox.md."""

    def __init__(self, directory, kubeconfig):
        directory.mkdir()
        self.ip = os.environ.get("SUTLER_TEST_HOST_IP", "127.0.0.1")
        self.plane = Cluster(directory)
        view = ("config", "view", "--minify", "--flatten", "--kubeconfig", kubeconfig)
        self.plane.kubeconfig.write_text(programs.run(programs.path("kubectl"), *view))
        self.plane.install_crds(crds())
        loader = shlex.split(os.environ.get("SUTLER_TEST_LOAD_IMAGE", "kind load image-archive"))
        self.images = Images(directory / "images", lambda archive: programs.run(*loader, archive))
        for name in STOCK_IMAGES:
            self.images.ensure(name)

    def entered(self):
        return nullcontext()


def _end_remains(directory):
    if folder.is_sandbox(directory):
        folder.stop(directory)
