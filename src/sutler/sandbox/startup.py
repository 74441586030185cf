"""Starts a whole sandbox: Kubernetes, the CRDs, the operator, and then the services."""

import importlib
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from sutler import install
from sutler.sandbox import folder, programs
from sutler.sandbox.box import Sandbox
from sutler.sandbox.errors import SandboxError
from sutler.sandbox.node.requirements import prepare_host
from sutler.sandbox.operator import Operator, crds
from sutler.sandbox.parts import PARTS

# parts/nats.py needs these, to rewrite a fixed address in manifests to the server's random port.
_MUTATING_POLICIES = (
    "--feature-gates=MutatingAdmissionPolicy=true",
    "--runtime-config=admissionregistration.k8s.io/v1beta1=true",
)


def up(box: Sandbox, *, node: bool = False, bare: bool = False) -> None:
    """Returns once everything is ready. If it fails, nothing is left running, and the logs stay."""
    if sys.platform != "linux":
        raise SandboxError("the sandbox runs only on Linux")
    if node:
        prepare_host(box.directory)
    with folder.claimed(box.directory):
        programs.fetch_essential()
        programs.progress(f"Starting Kubernetes{' and its node' * node}")
        (box.node if node else box.plane).start([] if bare else crds(), _MUTATING_POLICIES)
        if not bare:
            with box.entered():
                _start_sutler(box)
        box.publish()


def _start_sutler(box: Sandbox) -> None:
    programs.progress("Starting the operator and the services")
    box.kube.apply(install.roles_for_people())
    parts = [importlib.import_module(f"sutler.sandbox.parts.{name}") for name in PARTS]
    flags = [flag for part in parts if hasattr(part, "operator_flags") for flag in part.operator_flags(box)]
    Operator(box.plane, box.processes, flags).start()
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda part: part.start(box), parts))


@contextmanager
def temporary_sandbox(*, node: bool = False) -> Iterator[Sandbox]:
    with folder.temporary() as root:
        box = Sandbox(root / "sandbox")
        up(box, node=node)
        with box.entered():
            yield box
