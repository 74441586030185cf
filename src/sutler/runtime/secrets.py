"""Secrets are watched by metadata alone. Their values are fetched when a reconcile asks for them."""

import base64
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.cache import Cache
from sutler.kube.client import KubeClient
from sutler.kube.resource import Json, Key

CACHE_BYTES = 8 * 2**20
_OVERHEAD = 3000  # what one Secret's metadata costs in memory, roughly


@dataclass(frozen=True)
class Secret:
    metadata: Json = field(repr=False)
    data: Mapping[str, bytes] = field(repr=False)
    type: str = "Opaque"
    immutable: bool = False

    @classmethod
    def parse(cls, manifest: Json) -> Self:
        return cls(
            {name: value for name, value in manifest["metadata"].items() if name != "managedFields"},
            {key: base64.b64decode(value or "") for key, value in (manifest.get("data") or {}).items()},
            manifest.get("type", "Opaque"),
            manifest.get("immutable", False),
        )

    def manifest(self) -> Json:
        return {
            "apiVersion": "v1",
            "kind": "Secret",
            "metadata": self.metadata,
            "type": self.type,
            "data": {key: base64.b64encode(value).decode() for key, value in self.data.items()},
        } | ({"immutable": True} if self.immutable else {})

    @property
    def key(self) -> Key:
        return Key(self.metadata["namespace"], self.metadata["name"])

    @property
    def version(self) -> str:
        return str(self.metadata["resourceVersion"])

    @property
    def labels(self) -> Mapping[str, str]:
        return self.metadata.get("labels") or {}

    @property
    def annotations(self) -> Mapping[str, str]:
        return self.metadata.get("annotations") or {}


class SecretValues:
    """An LRU cache of Secrets. An entry is valid while the watch shows the same resourceVersion."""

    def __init__(self, kube: KubeClient, cache: Cache) -> None:
        self._kube, self._cache = kube, cache
        self._recent: OrderedDict[Key, Secret] = OrderedDict()
        self._size = 0

    async def get(self, key: Key, fresh: bool = False) -> Secret | None:
        if not fresh:
            entry = self._cache.store(SECRET_METADATA).get(key)
            if entry is None:
                return None
            if (known := self._recent.get(key)) and known.version == entry.version:
                self._recent.move_to_end(key)
                return known
        manifest = await self._kube.get(SECRETS, key)
        return self.remember(manifest) if manifest else None

    def remember(self, manifest: Json) -> Secret:
        secret = Secret.parse(manifest)
        if replaced := self._recent.pop(secret.key, None):
            self._size -= _size_of(replaced)
        self._recent[secret.key] = secret
        self._size += _size_of(secret)
        while self._size > CACHE_BYTES:
            self._size -= _size_of(self._recent.popitem(last=False)[1])
        self._cache.wrote(SECRET_METADATA, manifest)
        return secret


def _size_of(secret: Secret) -> int:
    return _OVERHEAD + sum(map(len, secret.data.values()))
