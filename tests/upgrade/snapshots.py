"""All that an upgrade could change in Kubernetes."""

import json
import re
import secrets
from collections import defaultdict
from contextlib import contextmanager

from sutler.runtime.controls import RECONCILE
from sutler.sandbox.client import ALL
from sutler.sandbox.operator import crds
from tests.golden.api import merged
from tests.golden.stored import readable
from tests.support import eventually
from tests.support.traffic import Traffic

PATIENCE = 300
OURS = {crd["spec"]["names"]["kind"]: crd["spec"] for crd in crds()}
OTHERS = (
    *("Secret", "ConfigMap", "Service", "ServiceAccount", "PersistentVolumeClaim", "NetworkPolicy"),
    *("StatefulSet", "Deployment", "CronJob", "Job", "PodDisruptionBudget", "Database", "User", "Grant"),
)

_STUCK = {"NatsClusterEvacuation": "UnknownCluster"}
_BOOKKEEPING = {"resourceVersion": None, "managedFields": None, "generation": None}
_IDENTITY = re.compile(
    "jwt|publicKey|signingKeys|systemAccount|revocations|accessKeyId|issuedAt|bucketName", re.I
)


def objects(kube, namespaces, kinds):
    """By name, as in `nats: Secret shop-creds`. `namespaces` gives each namespace its title."""
    found = {}
    for each in (each for kind in kinds for each in kube.list(kind, namespace=ALL)):
        # A cluster-scoped object is named after a namespace.
        if title := namespaces.get(each["metadata"].get("namespace", each["metadata"]["name"])):
            name = each["metadata"]["name"]
            found[f"{title}: {each['kind']} {namespaces.get(name, name)}"] = each
    return found


def take(kube, namespaces):
    return {name: _lasting(each) for name, each in objects(kube, namespaces, (*OURS, *OTHERS)).items()}


def _lasting(manifest):
    """Of a status, only the keys and JWTs count."""
    if config := manifest.get("data", {}).get("nats.conf"):  # once its JWTs are decoded, it is no longer JSON
        manifest = manifest | {"data": {"nats.conf": json.loads(config)}}
    manifest = merged(readable(manifest), {"metadata": _BOOKKEEPING | {"annotations": {RECONCILE: None}}})
    status = {key: value for key, value in manifest.get("status", {}).items() if _IDENTITY.match(key)}
    return manifest | {"metadata": {"labels": {}} | manifest["metadata"], "status": status}


def settle(kube, namespaces):
    """Returns once every resource has had a whole pass, and is Ready."""
    kinds = [kind for kind, spec in OURS.items() if "status" in spec["versions"][0].get("subresources", {})]
    token, resources = secrets.token_hex(4), objects(kube, namespaces, kinds).values()
    places = [
        (each["kind"], each["metadata"]["name"], each["metadata"].get("namespace", "")) for each in resources
    ]
    for kind, name, namespace in places:
        kube.patch(kind, name, {"metadata": {"annotations": {RECONCILE: token}}}, namespace)
    for kind, name, namespace in places:
        eventually(
            lambda at=(kind, name, namespace): kube.get(*at)["status"]["lastHandledReconcile"] == token,
            what=f"a pass over {kind} {name}",
        )
        wanted = {"status": False, "reason": _STUCK[kind]} if kind in _STUCK else {}
        kube.wait(kind, name, namespace=namespace, timeout=PATIENCE, **wanted)


@contextmanager
def counting_starts(kube, namespaces):
    """Yields a dict, which ends up with how often each pod or Job started anew during the block."""
    lives, starts = defaultdict(set), {}

    def look():
        for name, each in objects(kube, namespaces, ("Pod", "Job")).items():
            containers = each["status"].get("containerStatuses", ())
            restarts = max((container["restartCount"] for container in containers), default=0)
            lives[name].add((each["metadata"]["uid"], restarts))

    look()
    at_first = set(lives)
    with Traffic(look, pause=1):
        yield starts
    look()
    starts |= {name: len(seen) - (name in at_first) for name, seen in lives.items()}
