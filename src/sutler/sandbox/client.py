"""A small blocking Kubernetes client over plain dicts, for the sandbox, the tests and the benchmarks."""

import base64
import builtins
import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import urlencode

import yaml

from sutler.sandbox import programs
from sutler.sandbox.transport import ApiError, Json, Transport
from sutler.sandbox.waiting import WaitTimeout, eventually

__all__ = ["ALL", "ApiError", "Json", "Kube", "documents"]

ALL = "*"  # as a namespace
Manifest = Json | str | Path | list[Json]


def documents(*manifests: Manifest) -> Iterator[Json]:
    """The objects in dicts, lists of dicts, YAML text and YAML files."""
    for manifest in manifests:
        if isinstance(manifest, dict):
            yield manifest
        elif isinstance(manifest, list):
            yield from manifest
        else:
            text = manifest.read_bytes() if isinstance(manifest, Path) else manifest
            yield from filter(None, yaml.load_all(text, yaml.CSafeLoader))


class Kube:
    """Kinds go by name, such as "Secret". Objects are in `namespace` unless they or the call name another."""

    def __init__(self, kubeconfig: Path | Transport, namespace: str = "default") -> None:
        self.transport = Transport(kubeconfig) if isinstance(kubeconfig, Path) else kubeconfig
        self.namespace = namespace

    def in_namespace(self, namespace: str) -> "Kube":
        return Kube(self.transport, namespace)

    def ensure_namespace(self, name: str) -> "Kube":
        self.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})
        return self.in_namespace(name)

    def request(self, method: str, path: str, body: object = None, content_type: str = "") -> Json:
        __tracebackhide__ = True
        answer = self.transport.send(method, path, body, content_type=content_type or "application/json")
        result: Json = json.loads(answer)
        return result

    def apply(self, *manifests: Manifest, namespace: str = "", dry_run: bool = False) -> Json:
        """Applies on the server's side, refusing unknown fields. Returns the last object."""
        __tracebackhide__ = True
        query = "?fieldManager=sandbox&force=true&fieldValidation=Strict" + "&dryRun=All" * dry_run
        applied: Json = {}
        for obj in documents(*manifests):
            path = f"{self._collection(obj, namespace)}/{obj['metadata']['name']}{query}"
            applied = self.request("PATCH", path, obj, "application/apply-patch+yaml")
        return applied

    def create(self, manifest: Manifest, namespace: str = "", dry_run: bool = False) -> Json:
        __tracebackhide__ = True
        [obj] = documents(manifest)
        query = "?fieldValidation=Strict" + "&dryRun=All" * dry_run
        return self.request("POST", self._collection(obj, namespace) + query, obj)

    def get(self, kind: str, name: str, namespace: str = "") -> Json:
        return self.request("GET", self._path(kind, namespace, name))

    def find(self, kind: str, name: str, namespace: str = "") -> Json | None:
        return self._unless_absent("GET", self._path(kind, namespace, name))

    def list(self, kind: str, labels: str = "", namespace: str = "", fields: str = "") -> list[Json]:
        query = urlencode({"labelSelector": labels, "fieldSelector": fields})
        resource = self.transport.resource(kind)
        items = self.request("GET", f"{self._path(kind, namespace)}?{query}")["items"]
        return [{"apiVersion": resource.api_version, "kind": kind, **item} for item in items]

    def patch(
        self,
        kind: str,
        name: str,
        patch: Json | builtins.list[Json],
        namespace: str = "",
        subresource: str = "",
    ) -> Json:
        """A dict is a merge patch, a list a JSON patch."""
        __tracebackhide__ = True
        style = "merge" if isinstance(patch, dict) else "json"
        path = self._path(kind, namespace, name, subresource) + "?fieldValidation=Strict"
        return self.request("PATCH", path, patch, f"application/{style}-patch+json")

    def delete(
        self, kind: str, name: str, namespace: str = "", wait: bool = True, timeout: float = 60
    ) -> None:
        """Deletes the object if it exists, and waits for its finalizers."""
        __tracebackhide__ = True
        options = {"propagationPolicy": "Background"}
        answer = self._unless_absent("DELETE", self._path(kind, namespace, name), options)
        if wait and answer:
            uid = answer["metadata"].get("uid") or answer["details"].get("uid")
            self.wait_gone(kind, name, namespace, timeout, uid=uid)

    def wait_gone(
        self, kind: str, name: str, namespace: str = "", timeout: float = 60, *, uid: str | None = None
    ) -> None:
        """With `uid`, a successor of the same name counts as gone."""
        __tracebackhide__ = True

        def gone() -> bool:
            obj = self.find(kind, name, namespace)
            return obj is None or uid not in (None, obj["metadata"]["uid"])

        try:
            eventually(gone, timeout)
        except WaitTimeout:
            raise self._timeout(kind, name, namespace, f"gone after {timeout:g} s") from None

    def condition(self, kind: str, name: str, type: str = "Ready", namespace: str = "") -> Json | None:  # noqa: A002
        return _condition(self.get(kind, name, namespace), type)

    def wait(
        self,
        kind: str,
        name: str,
        condition: str = "Ready",
        status: str | bool = "True",
        *,
        reason: str | None = None,
        message: str | None = None,
        namespace: str = "",
        timeout: float = 60,
    ) -> Json:
        """The object, once the condition holds for its current generation. `message` is a substring."""
        __tracebackhide__ = True

        def reached() -> Json | None:
            obj = self.get(kind, name, namespace)
            found = _condition(obj, condition) or {}
            generation = obj["metadata"].get("generation")
            observed = found.get("observedGeneration") or obj.get("status", {}).get("observedGeneration")
            matches = (
                found.get("status") == str(status)
                and observed in (None, generation)
                and reason in (None, found.get("reason"))
                and (message or "") in found.get("message", "")
            )
            return obj if matches else None

        try:
            return eventually(reached, timeout)
        except WaitTimeout:
            wanted = " ".join(filter(None, [f"{condition}={status}", reason, message and repr(message)]))
            raise self._timeout(kind, name, namespace, f"{wanted} after {timeout:g} s") from None

    def secret_bytes(self, name: str, namespace: str = "", timeout: float = 60) -> dict[str, bytes]:
        """The Secret's data, once it exists."""
        __tracebackhide__ = True
        secret = eventually(lambda: self.get("Secret", name, namespace), timeout, f"the Secret {name}")
        return {key: base64.b64decode(value) for key, value in secret.get("data", {}).items()}

    def secret(self, name: str, namespace: str = "", timeout: float = 60) -> dict[str, str]:
        __tracebackhide__ = True
        return {key: value.decode() for key, value in self.secret_bytes(name, namespace, timeout).items()}

    def put_secret(
        self,
        name: str,
        data: Mapping[str, str | bytes],
        namespace: str = "",
        type: str = "Opaque",  # noqa: A002
        labels: Mapping[str, str] | None = None,
    ) -> Json:
        raw = {key: value.encode() if isinstance(value, str) else value for key, value in data.items()}
        secret = {
            "apiVersion": "v1",
            "kind": "Secret",
            "metadata": {"name": name, "labels": dict(labels or {})},
            "type": type,
            "data": {key: base64.b64encode(value).decode() for key, value in raw.items()},
        }
        return self.apply(secret, namespace=namespace)

    def events(self, kind: str, name: str, namespace: str = "") -> builtins.list[Json]:
        fields = f"involvedObject.kind={kind},involvedObject.name={name}"
        namespaced = self.transport.resource(kind).namespaced
        return self.list("Event", namespace=namespace if namespaced else ALL, fields=fields)

    def logs(self, pod: str, container: str = "", namespace: str = "") -> str:
        path = f"{self._path('Pod', namespace, pod, 'log')}?container={container}"
        return self.transport.send("GET", path).decode(errors="replace")

    def kubectl(self, *arguments: str | Path, stdin: str | None = None) -> str:
        return self._run("kubectl", arguments, stdin)

    def helm(self, *arguments: str | Path) -> str:
        return self._run("helm", arguments, None)

    def environment(self) -> dict[str, str]:
        """Points kubectl and helm here, and keeps their files out of the user's home."""
        kubeconfig = self.transport.kubeconfig
        homes = ("KUBECACHEDIR", "HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME")
        return {"KUBECONFIG": str(kubeconfig)} | dict.fromkeys(homes, str(kubeconfig.parent / "clients"))

    def _run(self, program: str, arguments: tuple[str | Path, ...], stdin: str | None) -> str:
        argv = (programs.path(program), "--namespace", self.namespace, *arguments)
        return programs.run(*argv, env=os.environ | self.environment(), stdin=stdin)

    def _path(self, kind: str, namespace: str, name: str = "", subresource: str = "") -> str:
        scope = "" if namespace == ALL else namespace or self.namespace
        return self.transport.resource(kind).path(scope, name, subresource)

    def _collection(self, obj: Json, namespace: str) -> str:
        resource = self.transport.resource(obj["kind"], obj["apiVersion"])
        return resource.path(obj["metadata"].get("namespace") or namespace or self.namespace)

    def _unless_absent(self, method: str, path: str, body: object = None) -> Json | None:
        try:
            return self.request(method, path, body)
        except ApiError as error:
            if error.status == 404:
                return None
            raise

    def _timeout(self, kind: str, name: str, namespace: str, wanted: str) -> WaitTimeout:
        obj = self.find(kind, name, namespace)
        if obj is None:
            return WaitTimeout(f"{kind} {name} is not {wanted}: it does not exist")
        shown = ("generation", "deletionTimestamp", "finalizers")
        seen = {key: obj["metadata"][key] for key in shown if key in obj["metadata"]}
        seen["status"] = obj.get("status")
        seen["events"] = [
            f"{e.get('reason')}: {e.get('message')}" for e in self.events(kind, name, namespace)
        ]
        return WaitTimeout(
            f"{kind} {name} is not {wanted}:\n{yaml.safe_dump(seen, sort_keys=False, width=200)}"
        )


def _condition(obj: Json, wanted: str) -> Json | None:
    conditions = obj.get("status", {}).get("conditions") or []
    return next((condition for condition in conditions if condition["type"] == wanted), None)
