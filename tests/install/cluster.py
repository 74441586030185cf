"""The node as a user would find it: no Sutler yet, and the object store that the examples name."""

from contextlib import contextmanager

from sutler.sandbox.operator import crds
from sutler.sandbox.s3 import Minio
from tests.support.namespaces import force_delete, force_delete_all, resources_in

HOME, S3_HOME = "sutler-system", "sutler-s3"
OURS = "app.kubernetes.io/part-of=sutler"
REPOSITORY = "registry.example.com/sutler"
NATS_URL = "nats://nats.platform.svc:4222"
PATIENCE = 180


@contextmanager
def without_sutler(node, directory):
    """Gives the store. Afterwards the node is as other modules expect it."""
    plane, store = node.plane, Minio(directory, host=node.ip)
    store.start(wait=False)
    wipe(plane.kube)
    serve(store, plane.kube)
    store.start()
    try:
        yield store
    finally:
        wipe(plane.kube)
        (plane.directory / "crds.json").unlink()
        plane.install_crds(crds())


def describe(kube):
    """What helps to see why a test failed."""
    logs = ("logs", "--tail=30", "--prefix", "--selector", OURS)
    return kube.kubectl("get", "pods,sutler", "-A", "-o=wide") + kube.in_namespace(HOME).kubectl(*logs)


def wipe(kube):
    """Leaves no trace of an install, from whatever state. Other modules use Sutler's namespace too."""
    kinds = "validatingwebhookconfigurations,clusterroles,clusterrolebindings"
    kinds += ",validatingadmissionpolicies,validatingadmissionpolicybindings"
    kube.kubectl("delete", kinds, "--selector", OURS)
    kube.delete("ValidatingWebhookConfiguration", "sutler")
    names = (HOME, S3_HOME, "platform", "shop", "monitoring", "storage")
    for name in names:
        for kind in ("Deployment", "ReplicaSet", "StatefulSet"):
            force_delete_all(kube.in_namespace(name), kind)
        kube.request("DELETE", f"/api/v1/namespaces/{name}/pods", {"gracePeriodSeconds": 1})
    for name in names:
        force_delete(kube.in_namespace(name), resources_in(kube.in_namespace(name)))
        kube.delete("Namespace", name, wait=False)
    for name in names:
        kube.wait_gone("Namespace", name, timeout=PATIENCE)
    kube.kubectl("delete", "crd", "--ignore-not-found", *(crd["metadata"]["name"] for crd in crds()))


def serve(store, kube):
    """Gives the store the address that the example names."""
    storage, port = kube.ensure_namespace("storage"), {"name": "s3"}
    service = {"spec": {"ports": [port | {"port": 9000}]}, "metadata": {"name": "minio"}}
    endpoints = {
        "metadata": {"name": "minio", "labels": {"kubernetes.io/service-name": "minio"}},
        "addressType": "IPv4",
        "endpoints": [{"addresses": [store.host]}],
        "ports": [port | {"port": store.port}],
    }
    storage.apply(
        service | {"apiVersion": "v1", "kind": "Service"},
        endpoints | {"apiVersion": "discovery.k8s.io/v1", "kind": "EndpointSlice"},
    )
