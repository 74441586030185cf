"""The manifests, Secrets and notes that an import produces."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from sutler.kube.model import Kind
from sutler.kube.resource import Json

LONGEST_NAME = 63
_DIGEST = 6


class CannotImport(Exception):
    """The message gives the cause and the fix."""


class Note(NamedTuple):
    """Something that is not carried over, or that is left for the user to do."""

    about: str
    text: str


@dataclass
class Draft:
    namespace: str | None = None
    manifests: list[Json] = field(default_factory=list)
    secrets: list[Json] = field(default_factory=list)
    """Apart from the manifests, since they hold seeds."""
    notes: list[Note] = field(default_factory=list)

    def add(self, kind: type[Kind], name: str, spec: Json, namespace: str | None = None) -> None:
        head = {"apiVersion": kind.resource.api_version, "kind": kind.resource.kind}
        self.manifests.append(head | {"metadata": self._metadata(name, namespace), "spec": spec})

    def add_secret(self, name: str, entries: dict[str, str]) -> None:
        self.secrets.append(
            {"apiVersion": "v1", "kind": "Secret", "metadata": self._metadata(name), "stringData": entries}
        )

    def note(self, about: object, text: str) -> None:
        self.notes.append(Note(str(about), text))

    def _metadata(self, name: str, namespace: str | None = None) -> Json:
        namespace = namespace or self.namespace
        return {"name": name, "namespace": namespace} if namespace else {"name": name}


def resource_names(paths: Iterable[tuple[str, ...]]) -> dict[tuple[str, ...], str]:
    """A Kubernetes name for each path, such as (stream, consumer). Those that would clash get a digest."""
    plain = {path: re.sub("[^a-z0-9]+", "-", "-".join(path).lower()).strip("-") for path in paths}
    uses = Counter(plain.values())

    def name(path: tuple[str, ...]) -> str:
        if uses[plain[path]] == 1 and 0 < len(plain[path]) <= LONGEST_NAME:
            return plain[path]
        digest = hashlib.sha256("\0".join(path).encode()).hexdigest()[:_DIGEST]
        return f"{plain[path][: LONGEST_NAME - _DIGEST - 1].rstrip('-')}-{digest}".lstrip("-")

    return {path: name(path) for path in plain}
