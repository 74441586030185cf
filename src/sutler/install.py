"""An install for those without Helm: the chart with its default values, as `./dev generate` rendered it."""

from collections.abc import Sequence
from importlib.resources import files

import msgspec

from sutler import catalog
from sutler.kube import manifests
from sutler.kube.crd import crd
from sutler.kube.resource import Json

# In install.yaml these stand for the namespaces that the user chooses.
NAMESPACE = "placeholder-namespace"
S3_NAMESPACE = "placeholder-s3-namespace"

_SERVICE = "sutler.dev/service"
_FLAG = "--controllers="


def objects(services: Sequence[str], namespace: str, s3_namespace: str, image: str | None) -> list[Json]:
    """In an order in which they can be applied."""
    template = files("sutler").joinpath("install.yaml").read_bytes()
    names = {NAMESPACE: namespace, S3_NAMESPACE: s3_namespace}
    rendered = [
        _renamed(document.manifest, names)
        for document in manifests.parse(template, "install.yaml")
        if document.manifest["metadata"]["labels"].get(_SERVICE) in (None, *services)
    ]
    for deployment in (obj for obj in rendered if obj["kind"] == "Deployment"):
        (container,) = deployment["spec"]["template"]["spec"]["containers"]
        container["image"] = image or container["image"]
        container["args"] = [
            _FLAG + ",".join(sorted(services)) if flag.startswith(_FLAG) else flag
            for flag in container["args"]
        ]
    home = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}}
    return [home, *map(crd, catalog.kinds(catalog.select(",".join(services)))), *rendered]


def holds_data(obj: Json) -> bool:
    """Deleting a CRD deletes its resources, and the namespaces hold the keys."""
    return obj["kind"] in ("CustomResourceDefinition", "Namespace")


def _renamed(obj: Json, names: dict[str, str]) -> Json:
    text = msgspec.json.encode(obj).decode()
    for placeholder, name in names.items():
        text = text.replace(placeholder, name)
    return msgspec.json.decode(text, type=Json)
