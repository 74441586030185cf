"""Predicts what applying manifests would do, from a server-side dry run and each controller's preview."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from secrets import token_hex
from typing import Literal

from pydantic import Field, ValidationError

from sutler import catalog
from sutler.credentials.policy import ROTATE
from sutler.credentials.status import Issuer
from sutler.inspection.lister import key_for
from sutler.inspection.names import InspectionError, kind_named
from sutler.inspection.related import read_related
from sutler.kube.client import KubeClient
from sutler.kube.errors import ApiError, Conflict, NotFound
from sutler.kube.manifests import Document
from sutler.kube.model import Kind, Model, explain
from sutler.kube.resource import Json, Key
from sutler.kube.store import LAST_APPLIED
from sutler.kube.wire import decode
from sutler.runtime.controller import Effect, Related
from sutler.runtime.controls import SUSPEND, in_force, parse_bool

Action = Literal["create", "update", "unchanged", "refused", "skipped"]

_DRY_RUN = {"dryRun": "All", "fieldValidation": "Strict", "fieldManager": "kubectl"}
_SET_BY_SERVER = ("uid", "resourceVersion", "generation", "creationTimestamp", "managedFields")
_NOISE = re.compile(r",? <nil>: Invalid value: [^:]*: some validation rules were not checked[^\]]*")


class PlannedEffect(Model):
    text: str
    loses_data: bool


class PlannedChange(Model):
    kind: str
    namespace: str
    name: str
    origin: str
    action: Action
    message: str = ""
    changed: list[str] = Field(default_factory=list)
    effects: list[PlannedEffect] = Field(default_factory=list)


async def plan(kube: KubeClient, documents: Sequence[Document], namespace: str) -> list[PlannedChange]:
    planner = _Planner(kube, documents, namespace)
    return list(await asyncio.gather(*map(planner.step, documents)))


class _Planner:
    def __init__(self, kube: KubeClient, documents: Sequence[Document], namespace: str) -> None:
        self._kube, self._namespace = kube, namespace
        self._groups = {kind.resource.group for kind in catalog.kinds()}
        self._new_namespaces = {
            each.manifest["metadata"]["name"] for each in documents if each.manifest["kind"] == "Namespace"
        }
        self._limit = asyncio.Semaphore(8)

    async def step(self, document: Document) -> PlannedChange:
        manifest = document.manifest
        key = Key(str(manifest["metadata"].get("namespace") or self._namespace), manifest["metadata"]["name"])
        step = PlannedChange(kind=manifest["kind"], **key._asdict(), origin=document.origin, action="skipped")
        if manifest["apiVersion"].partition("/")[0] not in self._groups and not _has_our_kind_name(manifest):
            stated = str(manifest["metadata"].get("namespace") or "")  # the kind may have none
            return step.model_copy(update={"message": "not one of Sutler's kinds", "namespace": stated})
        found: Json
        try:
            kind = _kind_of(manifest)
            key = key_for(kind, *key)
            async with self._limit:
                found = await self._evaluate(kind, key, manifest)
        except (ApiError, InspectionError, ValueError) as error:
            cause = explain(error) if isinstance(error, ValidationError) else _NOISE.sub("", str(error))
            found = {"action": "refused", "message": cause}
        return step.model_copy(update=found | {"namespace": key.namespace})

    async def _evaluate(self, kind: type[Kind], key: Key, manifest: Json) -> Json:
        live = await self._kube.get(kind.resource, key)
        try:
            result = await self._dry_run(kind, key, manifest, live)
        except NotFound:
            if key.namespace not in self._new_namespaces:
                raise
            result = await self._dry_run_elsewhere(kind, key, manifest)
        after = kind.model_validate(result)
        # Ending a suspension applies every edit that it held back.
        resumes = not parse_bool(after.metadata.annotations.get(SUSPEND))
        before = live and kind.model_validate(in_force(live, None) if resumes else live)
        changed = sorted(_differences(_user_fields(live), _user_fields(result))) if live else []
        if live and not changed:
            return {"action": "unchanged"}
        related = await read_related(self._kube, before or None, after)
        effects = [
            PlannedEffect(text=effect.text, loses_data=effect.loses_data)
            for effect in _effects(kind, before or None, after, related)
        ]
        return {"action": "update" if live else "create", "changed": changed, "effects": effects}

    async def _dry_run_elsewhere(self, kind: type[Kind], key: Key, manifest: Json) -> Json:
        """For a namespace that comes with the same files. Admission is the same in any other."""
        try:
            result = await self._dry_run(kind, Key(self._namespace, key.name), manifest, None)
        except Conflict:  # it passed admission, but that namespace has a resource of this name
            result = await self._dry_run(kind, Key(self._namespace, f"plan-{token_hex(4)}"), manifest, None)
        return result | {"metadata": result["metadata"] | key._asdict()}

    async def _dry_run(self, kind: type[Kind], key: Key, manifest: Json, live: Json | None) -> Json:
        """As `kubectl apply` would, on the client or the server side, whichever made the live object."""
        metadata = {name: value for name, value in manifest["metadata"].items() if name not in _SET_BY_SERVER}
        body = {name: value for name, value in manifest.items() if name != "status"}
        body["metadata"] = metadata | key._asdict()
        if live is None:
            return await self._kube.request("POST", kind.resource.path(key.namespace), body, query=_DRY_RUN)
        path = kind.resource.path(*key)
        if last := live["metadata"].get("annotations", {}).get(LAST_APPLIED):
            patch, merge = _with_removals(decode(last), body), "application/merge-patch+json"
            return await self._kube.request("PATCH", path, patch, query=_DRY_RUN, content_type=merge)
        query = _DRY_RUN | {"force": "true", "fieldManager": _field_manager(live)}
        return await self._kube.request(
            "PATCH", path, body, query=query, content_type="application/apply-patch+yaml"
        )


def _has_our_kind_name(manifest: Json) -> bool:
    return any(kind.resource.kind == manifest["kind"] for kind in catalog.kinds())


def _kind_of(manifest: Json) -> type[Kind]:
    kind = kind_named(manifest["kind"])
    resource = kind.resource
    if (manifest["apiVersion"], manifest["kind"]) != (resource.api_version, resource.kind):
        raise InspectionError(f"write apiVersion: {resource.api_version} and kind: {resource.kind}")
    return kind


def _field_manager(live: Json) -> str:
    """Only the manager that applied a field removes it by leaving it out."""
    entries = live["metadata"].get("managedFields", ())
    applied = (each for each in entries if each["operation"] == "Apply" and "f:spec" in each["fieldsV1"])
    return str(next((each["manager"] for each in applied), "kubectl"))


def _with_removals(last: Json, wanted: Json) -> Json:
    patch: Json = {
        name: None for name in last if name not in wanted and name not in ("status", *_SET_BY_SERVER)
    }
    for name, value in wanted.items():
        nested = isinstance(value, dict) and isinstance(last.get(name), dict)
        patch[name] = _with_removals(last[name], value) if nested else value
    for name in ("annotations", "labels"):  # others write there too
        if name in patch and patch[name] is None and isinstance(last.get(name), dict):
            patch[name] = dict.fromkeys(last[name])
    return patch


def _user_fields(manifest: Json) -> Json:
    metadata = manifest["metadata"]
    annotations = {
        name: value for name, value in metadata.get("annotations", {}).items() if name != LAST_APPLIED
    }
    return {"spec": manifest["spec"], "labels": metadata.get("labels", {}), "annotations": annotations}


def _differences(old: object, new: object, path: str = "") -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old.keys() | new.keys():
            yield from _differences(old.get(name), new.get(name), f"{path}.{name}" if path else name)
    elif old != new:
        yield path


def _effects(kind: type[Kind], before: Kind | None, after: Kind, related: Related) -> Iterator[Effect]:
    if before and parse_bool(after.metadata.annotations.get(SUSPEND)):
        yield Effect(f"changes to the spec wait until {SUSPEND} is removed")
    yield from _rotation(before, after)
    for controller in catalog.controllers_of(kind):
        yield from controller.preview(before, after, related)


def _rotation(before: Kind | None, after: Kind) -> Iterator[Effect]:
    if isinstance(before, Issuer) and isinstance(after, Issuer) and (credential := before.credential):
        asked = after.metadata.annotations.get(ROTATE)
        if asked and not credential.has_answered(asked) and not after.rotation_refusal:
            yield Effect(f"rotates the credential in Secret {credential.secret}")
