"""An install for those without Helm: the chart with its default values, as `./dev generate` rendered it."""

from collections.abc import Sequence
from importlib.resources import files

import msgspec

from sutler import catalog
from sutler.kube import manifests
from sutler.kube.crd import NEVER_PRUNED, crd
from sutler.kube.resource import Json

# In install.yaml these stand for the names that the user chooses.
NAMESPACE = "placeholder-namespace"
S3_NAMESPACE = "placeholder-s3-namespace"
CLUSTER_DOMAIN = "placeholder-cluster-domain"

_SERVICE = "sutler.dev/service"
_FLAG = "--controllers="


def objects(
    services: Sequence[str],
    namespace: str,
    s3_namespace: str,
    image: str | None,
    cluster_domain: str = "cluster.local",
) -> list[Json]:
    """In an order in which they can be applied."""
    names = {NAMESPACE: namespace, S3_NAMESPACE: s3_namespace, CLUSTER_DOMAIN: cluster_domain}
    rendered = [
        _renamed(obj, names)
        for obj in _template()
        if obj["metadata"]["labels"].get(_SERVICE) in (None, *services)
    ]
    for deployment in (obj for obj in rendered if obj["kind"] == "Deployment"):
        (container,) = deployment["spec"]["template"]["spec"]["containers"]
        container["image"] = image or container["image"]
        container["args"] = [
            _FLAG + ",".join(sorted(services)) if flag.startswith(_FLAG) else flag
            for flag in container["args"]
        ]
    metadata = {"name": namespace, "annotations": NEVER_PRUNED}
    home = {"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}
    return [home, *map(crd, catalog.kinds(catalog.select(",".join(services)))), *rendered]


def roles_for_people() -> list[Json]:
    """The ClusterRoles that add to view, edit and admin, and those for each service's owners."""
    levels = ("-view", "-edit", "-admin", "-owner")
    roles = (obj for obj in _template() if obj["kind"] == "ClusterRole")
    return [role for role in roles if role["metadata"]["name"].endswith(levels)]


def holds_data(obj: Json) -> bool:
    """Deleting a CRD deletes its resources, and the namespaces hold the keys."""
    return obj["kind"] in ("CustomResourceDefinition", "Namespace")


def _template() -> list[Json]:
    text = files("sutler").joinpath("install.yaml").read_bytes()
    return [document.manifest for document in manifests.parse(text, "install.yaml")]


def _renamed(obj: Json, names: dict[str, str]) -> Json:
    text = msgspec.json.encode(obj).decode()
    for placeholder, name in names.items():
        text = text.replace(placeholder, name)
    return msgspec.json.decode(text, type=Json)
