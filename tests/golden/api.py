"""A stand-in for the API server, in memory, whose UIDs and times are the same on every run.

It validates nothing, and fills in next to no defaults. tests/upgrade does the same work on the real one.
"""

import base64
import copy
import uuid

from sutler.kube.client import FIELD_MANAGER, KubeClient
from sutler.kube.errors import Conflict, NotFound
from sutler.kube.model import format_time

_SET_BY_SERVER = ("uid", "creationTimestamp", "deletionTimestamp", "generation", "resourceVersion")
_CLUSTER_SCOPED = {"Namespace", "S3Backend"}


def name_of(manifest):
    """As in `Secret apps/shop-creds`."""
    metadata = manifest["metadata"]
    place = "" if manifest["kind"] in _CLUSTER_SCOPED else f"{metadata['namespace']}/"
    return f"{manifest['kind']} {place}{metadata['name']}"


def merged(base, patch):
    if not isinstance(patch, dict):
        return patch
    base = base if isinstance(base, dict) else {}
    result = base | {key: merged(base.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in result.items() if value is not None}


def selected(resource, manifest):
    if (resource.kind, resource.api_version) != (manifest["kind"], manifest["apiVersion"]):
        return False
    labels = manifest["metadata"].get("labels") or {}
    terms = (term.partition("=") for term in (resource.selector or "").split(",") if term)
    return all(labels.get(key) == value if equals else key in labels for key, equals, value in terms)


class MemoryApi(KubeClient):
    def __init__(self, clock, objects=()):
        self.before_write = lambda: None
        self.on_change = lambda old, new: None
        self.writes = 0
        self.objects = {
            name_of(each): merged(each, {"metadata": {"resourceVersion": "0"}}) for each in objects
        }
        self._clock = clock

    def put(self, manifest):
        """Creates or replaces, as a user would."""
        name, new = name_of(manifest), copy.deepcopy(manifest)
        old = self.objects.get(name)
        for key, text in new.pop("stringData", {}).items():
            new.setdefault("data", {})[key] = base64.b64encode(text.encode()).decode()
        if new["kind"] == "Deployment":
            new["spec"].setdefault("replicas", 1)
        first = {
            "uid": str(uuid.uuid5(uuid.NAMESPACE_URL, name)),
            "creationTimestamp": format_time(self._clock.now()),
            "generation": 1,
        }
        metadata = new["metadata"]
        metadata |= (
            {key: old["metadata"][key] for key in _SET_BY_SERVER if key in old["metadata"]} if old else first
        )
        if "deletionTimestamp" in metadata and not metadata.get("finalizers"):
            self._store(name, None)
        elif new != old:
            metadata["generation"] += bool(old) and old.get("spec") != new.get("spec")
            self._store(name, new)
        return copy.deepcopy(new)

    def remove(self, name):
        old = self.objects[name]
        if not old["metadata"].get("finalizers"):
            self._store(name, None)
        elif "deletionTimestamp" not in old["metadata"]:
            self._store(
                name, merged(old, {"metadata": {"deletionTimestamp": format_time(self._clock.now())}})
            )

    def _store(self, name, new):
        self.writes += 1
        old = self.objects.pop(name, None)
        if new:
            new["metadata"]["resourceVersion"] = str(self.writes)
            self.objects[name] = new
        self.on_change(old, new)
        if not new:
            for each in list(self.objects.values()):
                owners = [owner["uid"] for owner in each["metadata"].get("ownerReferences", ())]
                if owners == [old["metadata"]["uid"]] and name_of(each) in self.objects:
                    self.remove(name_of(each))

    def _find(self, resource, key):
        return self.objects.get(f"{resource.kind} {key}")

    def _existing(self, resource, manifest):
        """Raises as the API server does if it is gone, or not of the version that `manifest` names."""
        name = name_of(manifest | {"kind": resource.kind})
        if name not in self.objects:
            raise NotFound(404, name)
        version = self.objects[name]["metadata"]["resourceVersion"]
        if manifest["metadata"].get("resourceVersion", version) != version:
            raise Conflict(409, name)
        return self.objects[name]

    async def get(self, resource, key):
        return copy.deepcopy(self._find(resource, key))

    async def pages(self, resource, namespace=None):
        found = [each for _, each in sorted(self.objects.items()) if selected(resource, each)]
        items = [each for each in found if namespace in (None, each["metadata"].get("namespace"))]
        yield {"metadata": {"resourceVersion": str(self.writes)}, "items": copy.deepcopy(items)}

    async def create(self, resource, manifest, **_):
        manifest = _typed(resource, manifest)
        if name_of(manifest) in self.objects:
            raise Conflict(409, name_of(manifest))
        return self.put(manifest)

    async def replace(self, resource, manifest, subresource="", **_):
        old = self._existing(resource, manifest)
        return self.put(old | {"status": manifest["status"]} if subresource else _typed(resource, manifest))

    async def patch(self, resource, key, changes, subresource="", **_):
        metadata = changes.get("metadata", {}) | key._asdict()
        return self.put(merged(self._existing(resource, {"metadata": metadata}), changes))

    async def apply(self, resource, manifest, *, manager=FIELD_MANAGER, dry_run=False, **_):
        manifest = merged({}, _typed(resource, manifest))
        old = self.objects.get(name_of(manifest), {})
        if manager != FIELD_MANAGER:
            manifest = merged(old, manifest)
        elif "status" in old:
            manifest["status"] = old["status"]
        return manifest if dry_run else self.put(manifest)

    async def delete(self, resource, key, **_):
        if found := self._find(resource, key):
            self.remove(name_of(found))

    async def request(self, method, path, body=None, *, query=None, **_):
        if "dryRun" in (query or {}):
            return body
        if (method, path.rpartition("/")[2]) == ("POST", "token"):
            return {"status": {"token": "a-service-account-token"}}
        raise NotImplementedError(f"{method} {path}")


def _typed(resource, manifest):
    return manifest | {"apiVersion": resource.api_version, "kind": resource.kind}
