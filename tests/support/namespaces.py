"""A namespace for each test, its audit, and its removal."""

import secrets
from contextlib import suppress

from sutler.sandbox.client import ApiError
from sutler.sandbox.operator import crds
from sutler.sandbox.waiting import eventually
from tests.support.audit import audit


class Namespaces:
    def __init__(self, plane, has_pods):
        self._plane, self._has_pods = plane, has_pods
        self._made = []

    def new(self, labels=None):
        name = f"t-{secrets.token_hex(4)}"
        metadata = {"name": name, "labels": labels or {}}
        self._plane.kube.create({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata})
        kube = self._plane.kube.in_namespace(name)
        self._made.append(kube)
        eventually(lambda: kube.find("ServiceAccount", "default"))
        return kube

    def audit_and_remove(self, logs):
        if not self._made:
            return
        stored = [secret for kube in self._made for secret in kube.list("Secret")]
        faults = audit(resources_in(self._plane.kube, scope="Cluster"), stored, [], logs)
        while self._made:
            kube = self._made.pop(0)
            resources = resources_in(kube)
            faults += audit(resources, stored, kube.list("Event"), {})
            force_delete(kube, resources)
            # Deleting a namespace takes hundreds of requests, which is worth it only to end its pods.
            if self._has_pods:
                self._end_pods(kube)
        assert not faults, "\n".join(faults)

    def _end_pods(self, kube):
        for kind in ("StatefulSet", "Deployment", "ReplicaSet", "Job"):
            force_delete_all(kube, kind)
        kube.request("DELETE", f"/api/v1/namespaces/{kube.namespace}/pods", {"gracePeriodSeconds": 1})
        kube.delete("Namespace", kube.namespace, wait=False)


def resources_in(kube, scope="Namespaced"):
    """Every resource of Sutler's kinds in the client's namespace, or every cluster-scoped one."""
    found = []
    for crd in crds():
        if crd["spec"]["scope"] == scope:
            with suppress(ApiError):  # the test may have removed the CRD
                found += kube.list(crd["spec"]["names"]["kind"])
    return found


def force_delete_all(kube, kind):
    with suppress(ApiError):  # the test may have removed the CRD
        force_delete(kube, kube.list(kind))


def force_delete(kube, objects):
    """Skips the finalizers, since the servers that they would talk to may be gone."""
    for obj in objects:
        kind, name = obj["kind"], obj["metadata"]["name"]
        with suppress(ApiError):  # it may be gone already
            kube.delete(kind, name, wait=False)
            kube.patch(kind, name, {"metadata": {"finalizers": None}})
