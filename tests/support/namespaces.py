"""A namespace for each test, and its removal."""

import secrets
from contextlib import suppress

from sutler.sandbox.client import ApiError
from sutler.sandbox.operator import crds
from sutler.sandbox.waiting import eventually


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

    def remove_all(self):
        for kube in self._made:
            for crd in crds():
                if crd["spec"]["scope"] == "Namespaced":
                    force_delete_all(kube, crd["spec"]["names"]["kind"])
            # Deleting a namespace takes hundreds of requests, which is worth it only to end its pods.
            if self._has_pods:
                self._end_pods(kube)

    def _end_pods(self, kube):
        for kind in ("StatefulSet", "Deployment", "ReplicaSet", "Job"):
            force_delete_all(kube, kind)
        kube.request("DELETE", f"/api/v1/namespaces/{kube.namespace}/pods", {"gracePeriodSeconds": 1})
        kube.delete("Namespace", kube.namespace, wait=False)


def force_delete_all(kube, kind):
    """Skips the finalizers, since the servers that they would talk to may be gone."""
    with suppress(ApiError):  # the test may have removed the CRD
        for obj in kube.list(kind):
            name = obj["metadata"]["name"]
            with suppress(ApiError):  # it may be gone already
                kube.delete(kind, name, wait=False)
                kube.patch(kind, name, {"metadata": {"finalizers": None}})
