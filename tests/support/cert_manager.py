"""The real cert-manager, as a local process against a control plane. Its webhook does not run."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from sutler.sandbox import programs
from sutler.sandbox.client import documents

MODULE, VERSION = "github.com/cert-manager/cert-manager", "1.21.3"
GROUP = "cert-manager.io"


@contextmanager
def running(plane, processes):
    """Installs its CRDs for the length of the block."""
    folder = programs.cached(f"cert-manager-{VERSION}", build)
    crds = [crd for path in sorted(folder.glob("*.yaml")) for crd in documents(path)]
    plane.kube.apply(crds)
    for crd in crds:
        plane.kube.wait("CustomResourceDefinition", crd["metadata"]["name"], "Established")
    process = processes.start("cert-manager", [folder / "controller", plane.kubeconfig])
    try:
        yield process
    finally:
        process.kill()
        for crd in crds:
            plane.kube.delete("CustomResourceDefinition", crd["metadata"]["name"])


def build(folder):
    go, environment = (
        programs.go(),
        os.environ | {"CGO_ENABLED": "0", "GOFLAGS": "-mod=mod"},
    )

    def run(*arguments):
        return programs.run(go, *arguments, env=environment, cwd=folder)

    shutil.copy(Path(__file__).with_name("cert_manager_main") / "main.go", folder)
    run("mod", "init", "controller")
    run("mod", "edit", f"-require={MODULE}@v{VERSION}")
    run("build", "-gcflags=all=-N -l", "-ldflags=-s -w", "-o", "controller")  # unoptimized builds sooner
    source = Path(run("list", "-m", "-f", "{{.Dir}}", MODULE).strip())
    for crd in source.glob(f"deploy/crds/{GROUP}_*.yaml"):
        shutil.copyfile(crd, folder / crd.name)


def create_issuer(kube, name):
    """A CA Issuer, whose own certificate is in the Secret of the same name."""
    root = {"isCA": True, "commonName": name, "secretName": name, "issuerRef": {"name": f"{name}-root"}}
    kube.apply(
        _manifest("Issuer", f"{name}-root", {"selfSigned": {}}),
        _manifest("Certificate", name, root | {"privateKey": {"algorithm": "ECDSA"}}),
        _manifest("Issuer", name, {"ca": {"secretName": name}}),
    )
    kube.wait("Issuer", name)


def create_certificate(kube, name, issuer, hosts):
    spec = {"secretName": name, "dnsNames": hosts, "issuerRef": {"name": issuer}}
    kube.apply(_manifest("Certificate", name, spec))
    kube.wait("Certificate", name)


def renew(kube, certificate):
    """Asks for a renewal now, by the condition that `cmctl renew` sets."""
    issuing = {"type": "Issuing", "status": "True", "reason": "ManuallyTriggered"}
    kube.wait("Certificate", certificate)
    change = [{"op": "add", "path": "/status/conditions/-", "value": issuing}]
    kube.patch("Certificate", certificate, change, subresource="status")


def _manifest(kind, name, spec):
    return {"apiVersion": f"{GROUP}/v1", "kind": kind, "metadata": {"name": name}, "spec": spec}
