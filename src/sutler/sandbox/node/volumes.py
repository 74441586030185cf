"""Provisions a folder for each claim of the class `standard`. Sizes are recorded, not enforced."""

import shutil
import sys
import time
from pathlib import Path

from sutler.sandbox.client import ALL, ApiError, Json, Kube
from sutler.sandbox.node.namespaces import NODE_NAME

PROVISIONER = "sutler.dev/sandbox"
STORAGE_CLASS = {
    "apiVersion": "storage.k8s.io/v1",
    "kind": "StorageClass",
    "metadata": {"name": "standard", "annotations": {"storageclass.kubernetes.io/is-default-class": "true"}},
    "provisioner": PROVISIONER,
    "allowVolumeExpansion": True,
}


def volume_for(claim: Json, folder: Path) -> Json:
    on_node = {"key": "kubernetes.io/hostname", "operator": "In", "values": [NODE_NAME]}
    return {
        "apiVersion": "v1",
        "kind": "PersistentVolume",
        "metadata": {"name": folder.name, "annotations": {"pv.kubernetes.io/provisioned-by": PROVISIONER}},
        "spec": {
            "storageClassName": claim["spec"]["storageClassName"],
            "capacity": claim["spec"]["resources"]["requests"],
            "accessModes": claim["spec"]["accessModes"],
            "persistentVolumeReclaimPolicy": "Delete",
            "claimRef": {key: claim["metadata"][key] for key in ("namespace", "name", "uid")},
            "local": {"path": str(folder)},
            "nodeAffinity": {"required": {"nodeSelectorTerms": [{"matchExpressions": [on_node]}]}},
        },
    }


def provision(kube: Kube, root: Path) -> None:
    for claim in kube.list("PersistentVolumeClaim", namespace=ALL):
        metadata, spec = claim["metadata"], claim["spec"]
        if metadata.get("annotations", {}).get("volume.kubernetes.io/storage-provisioner") != PROVISIONER:
            continue
        wanted = spec["resources"]["requests"]
        if "volumeName" not in spec:
            folder = root / f"pvc-{metadata['uid']}"
            folder.mkdir(parents=True, exist_ok=True)
            folder.chmod(0o777)
            kube.apply(volume_for(claim, folder))
        elif claim["status"].get("capacity", wanted) != wanted:
            kube.patch("PersistentVolume", spec["volumeName"], {"spec": {"capacity": wanted}})
            grown = {"status": {"capacity": wanted}}
            kube.patch("PersistentVolumeClaim", metadata["name"], grown, metadata["namespace"], "status")


def reclaim(kube: Kube, root: Path) -> None:
    for volume in kube.list("PersistentVolume"):
        folder = root / volume["metadata"]["name"]
        released = volume["status"].get("phase") == "Released"
        if released and volume["spec"]["persistentVolumeReclaimPolicy"] == "Delete" and folder.exists():
            kube.delete("PersistentVolume", folder.name, wait=False)
            shutil.rmtree(folder)


def serve(kube: Kube, root: Path) -> None:
    while True:
        try:
            for _ in range(6):
                time.sleep(0.5)
                provision(kube, root)
            reclaim(kube, root)
        except (ApiError, OSError) as error:
            print(error, flush=True)


if __name__ == "__main__":
    serve(Kube(Path(sys.argv[1])), Path(sys.argv[2]))
