"""Lists many kinds at once, and notes what the caller may not see."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from pydantic import ValidationError

from sutler import catalog
from sutler.credentials.status import Issuer
from sutler.inspection.names import InspectionError, parse_target
from sutler.kube.client import KubeClient
from sutler.kube.errors import Forbidden, NotFound
from sutler.kube.model import Kind, explain
from sutler.kube.resource import Json, Key

K = TypeVar("K", bound=Kind)


@dataclass
class Lister:
    kube: KubeClient
    namespace: str | None
    """None is every namespace."""
    hidden: list[str] = field(default_factory=list)
    """The resources that the caller may not list."""

    async def manifests(self, kinds: Iterable[type[K]]) -> list[tuple[type[K], Json]]:
        """A kind whose CRD is missing has no objects. Fails if none of `kinds` can be listed."""
        kinds = list(kinds)
        results = await asyncio.gather(
            *(self.kube.list(kind.resource, self.namespace) for kind in kinds), return_exceptions=True
        )
        found: list[tuple[type[K], Json]] = []
        for kind, result in zip(kinds, results, strict=True):
            if isinstance(result, Forbidden):
                self.hidden.append(kind.resource.plural)
            elif isinstance(result, list):
                found += [(kind, manifest) for manifest in result]
            elif not isinstance(result, NotFound):
                raise result
        if not any(isinstance(result, list) for result in results):
            refusals = (result for result in results if isinstance(result, Forbidden))
            raise next(refusals, InspectionError("this cluster has none of Sutler's CRDs; install Sutler"))
        return found

    async def objects(self, kinds: Iterable[type[K]]) -> list[K]:
        parsed = []
        for kind, manifest in await self.manifests(kinds):
            with suppress(ValidationError):  # `sutler status` shows these
                parsed.append(kind.model_validate(manifest))
        return parsed


def key_for(kind: type[Kind], namespace: str, name: str) -> Key:
    return Key(namespace if kind.resource.namespaced else "", name)


async def fetch(kube: KubeClient, kind: type[K], key: Key) -> K:
    manifest = await kube.get(kind.resource, key)
    if manifest is None:
        raise not_found(kind, key)
    try:
        return kind.model_validate(manifest)
    except ValidationError as error:
        raise InspectionError(f"{kind.resource.kind} {key} is invalid: {explain(error)}") from None


def not_found(kind: type[Kind], key: Key) -> InspectionError:
    return InspectionError(f"{kind.resource.kind} {key} not found; `sutler status -A` lists what there is")


async def fetch_issuer(kube: KubeClient, target: list[str], namespace: str) -> Issuer:
    kind, name = parse_target(target)
    if not issubclass(kind, Issuer):
        issuers = ", ".join(each.resource.kind for each in catalog.kinds() if issubclass(each, Issuer))
        raise InspectionError(f"a {kind.resource.kind} has no credential; these have: {issuers}")
    return await fetch(kube, kind, Key(namespace, name))
