"""Builds a resource's dependency tree and finds why it is not ready, for `sutler why`."""

from collections.abc import Iterator
from contextlib import suppress

from pydantic import Field, ValidationError

from sutler import catalog
from sutler.credentials.status import Issuer
from sutler.inspection.lister import Lister, key_for, not_found
from sutler.inspection.names import InspectionError
from sutler.inspection.state import NOT_OBSERVED, ResourceState, State, state_of
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.client import KubeClient
from sutler.kube.errors import Forbidden
from sutler.kube.model import Kind, Model, Reference
from sutler.kube.resource import Json, Key
from sutler.nats.grants import GrantReason
from sutler.runtime.controls import ABANDON
from sutler.runtime.reasons import CommonReason

MAX_NODES = 200

# A resource with one of these reasons is a root cause itself, whatever is wrong with its dependencies.
_OWN_PROBLEMS = (GrantReason.REFERENCE_NOT_PERMITTED, CommonReason.NAMESPACE_NOT_WATCHED, NOT_OBSERVED)


class Node(ResourceState):
    needs: list["Node"] = Field(default_factory=list)
    repeated: bool = False
    """Its dependencies are shown where it first appears."""


class Cause(Model):
    resource: str
    namespace: str
    message: str


class Explanation(Model):
    tree: Node
    causes: list[Cause]
    warnings: list[Cause]
    """Those of the resource and of everything that it depends on."""


async def explain(kube: KubeClient, kind: type[Kind], key: Key) -> Explanation:
    manifest = await kube.get(kind.resource, key)
    if manifest is None:
        raise not_found(kind, key)
    tree = await _TreeBuilder(kube).node(kind, manifest)
    blockers = list(_deletion_blockers(kind, tree, manifest)) if tree.state == "Deleting" else []
    causes = list(dict.fromkeys([*root_causes(tree), *blockers]))
    return Explanation(tree=tree, causes=causes, warnings=list(dict.fromkeys(_warnings(tree))))


def _warnings(node: Node) -> Iterator[Cause]:
    yield from (_cause(node, str(warning)) for warning in node.warnings or ())
    for need in node.needs:
        yield from _warnings(need)


def root_causes(node: Node, needed_by: Node | None = None) -> Iterator[Cause]:
    if not node.is_problem or node.repeated:
        return
    deeper = [cause for need in node.needs for cause in root_causes(need, node)]
    yield from deeper
    if node.state == "Missing" and needed_by and not deeper:
        yield _cause(node, f"does not exist; create it, or correct the name in {needed_by.label}")
    elif not deeper or node.state in ("Stalled", "Deleting") or node.reason in _OWN_PROBLEMS:
        yield _cause(node, node.message or node.reason)


def _deletion_blockers(kind: type[Kind], node: Node, manifest: Json) -> Iterator[Cause]:
    ours = {controller.finalizer for controller in catalog.controllers_of(kind)}
    for finalizer in manifest["metadata"].get("finalizers", ()):
        if finalizer in ours:
            where = f" -n {node.namespace}" if node.namespace else ""
            command = f"kubectl annotate{where} {node.label} {ABANDON}=true"
            yield _cause(node, f"its deletion waits for Sutler's cleanup; to skip that, run: {command}")
        else:
            yield _cause(node, f"its deletion waits for the finalizer {finalizer}, which is not Sutler's")


def _cause(node: Node, message: str) -> Cause:
    return Cause(resource=node.label, namespace=node.namespace, message=message)


class _TreeBuilder:
    def __init__(self, kube: KubeClient) -> None:
        self._kube = kube
        self._kinds = {kind.resource.kind: kind for kind in catalog.kinds()}
        self._seen: set[tuple[type[Kind], Key]] = set()

    async def node(self, kind: type[Kind], manifest: Json) -> Node:
        resource, key = dict(state_of(kind, manifest)), Key.of(manifest)
        if (kind, key) in self._seen or len(self._seen) >= MAX_NODES:
            return Node(**resource, repeated=True)
        self._seen.add((kind, key))
        references: list[Reference] = []
        with suppress(ValidationError):
            references = list(dict.fromkeys(kind.model_validate(manifest).references()))
        return Node(**resource, needs=[await self._follow(each, key.namespace) for each in references])

    async def _follow(self, reference: Reference, home: str) -> Node:
        kind = self._kinds.get(reference.kind)
        key = Key(reference.namespace or home, reference.name)
        key = key_for(kind, *key) if kind else key

        def leaf(state: State, message: str = "", needs: list[Node] | None = None) -> Node:
            return Node(kind=reference.kind, **key._asdict(), state=state, message=message, needs=needs or [])

        if kind is None and reference.kind != SECRET_METADATA.kind:
            return leaf("Unknown", "not one of Sutler's kinds")
        try:
            manifest = await self._kube.get(kind.resource if kind else SECRET_METADATA, key)
        except Forbidden:
            return leaf(
                "Unknown", f"you may not get {(kind.resource if kind else SECRET_METADATA).plural} there"
            )
        if kind and manifest:
            return await self.node(kind, manifest)
        return leaf("Ready" if manifest else "Missing", needs=None if kind else await self._writers(key))

    async def _writers(self, secret: Key) -> list[Node]:
        """The resources that write a Secret, or will."""
        issuers = [kind for kind in self._kinds.values() if issubclass(kind, Issuer)]
        writers = []
        with suppress(Forbidden, InspectionError):  # hidden, or not installed
            for kind, manifest in await Lister(self._kube, secret.namespace).manifests(issuers):
                with suppress(ValidationError):
                    if kind.model_validate(manifest).secret_name == secret.name:
                        writers.append(await self.node(kind, manifest))
        return writers
