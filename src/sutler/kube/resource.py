"""Identifies an API resource (group, version, kind) and one object of it."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self
from urllib.parse import quote

Json = dict[str, Any]


class Key(NamedTuple):
    """Names one object of a known kind. A cluster-scoped object has the namespace ""."""

    namespace: str
    name: str

    def __str__(self) -> str:
        return f"{self.namespace}/{self.name}" if self.namespace else self.name

    @classmethod
    def of(cls, manifest: Json) -> Self:
        metadata = manifest["metadata"]
        return cls(metadata.get("namespace", ""), metadata["name"])


@dataclass(frozen=True)
class Resource:
    group: str
    version: str
    kind: str
    plural: str
    namespaced: bool = True
    optional: bool = False
    """Its CRD belongs to another operator, and may come and go."""
    selector: str | None = None
    """Lists and watches see only objects with these labels."""
    metadata_only: bool = False
    """Lists and watches see only each object's metadata."""

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}" if self.group else self.version

    def where(self, selector: str) -> Self:
        return replace(self, selector=selector)

    def path(self, namespace: str | None = None, name: str | None = None, subresource: str = "") -> str:
        parts = ["/apis" if self.group else "/api", self.api_version]
        if namespace and self.namespaced:
            parts += ["namespaces", quote(namespace, safe="")]
        parts.append(self.plural)
        if name is not None:
            if name in ("", ".", ".."):
                raise ValueError(f"{name!r} cannot be the name of a {self.kind}")
            parts.append(quote(name, safe=""))
        if subresource:
            parts.append(subresource)
        return "/".join(parts)

    def __str__(self) -> str:
        return f"{self.plural}.{self.group}" if self.group else self.plural
