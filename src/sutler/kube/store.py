"""The last known state of every object of one resource."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

import structlog
from pydantic import ValidationError

from sutler.kube.model import Kind
from sutler.kube.resource import Json, Key, Resource
from sutler.kube.wire import compact, decode

V = TypeVar("V")

View = Callable[[Any], Any]
"""A pure function of one object. Results are remembered under the function, so make each just once."""
Index = Callable[[Any], Iterable[Hashable]]
"""A view that gives the values under which an object can be found."""

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"


class Entry:
    """One version of one object. Kept as JSON text, which is small and which no reader can alter."""

    __slots__ = ("_kind", "_text", "_views", "key", "version")

    def __init__(self, manifest: Json, kind: type[Kind] | None = None) -> None:
        self.key = Key.of(manifest)
        self.version: str = manifest["metadata"]["resourceVersion"]
        self._kind = kind
        self._text = compact(manifest)
        self._views: dict[View, Any] | None = None

    def manifest(self) -> Json:
        return decode(self._text)

    def parse(self) -> Any:
        """A new copy: a model if the resource has one, else the manifest. May raise ValidationError."""
        return self._kind.model_validate_json(self._text) if self._kind else self.manifest()

    def view(self, view: Callable[[Any], V]) -> V:
        """Returns the view's cached result, which callers must not alter. May raise ValidationError."""
        if self._views is None:
            self._views = {}
        if view not in self._views:
            self._views[view] = view(self.parse())
        result: V = self._views[view]
        return result

    def index_values(self, index: Index) -> frozenset[Hashable]:
        try:
            return frozenset(index(self.parse()))
        except ValidationError:
            return frozenset()
        except Exception:  # one odd object must not end the watch for all
            structlog.get_logger().exception("an index failed", object=str(self.key))
            return frozenset()


Listener = Callable[[Entry | None, Entry | None], None]
"""Called with an object's old and new state."""


class Store:
    def __init__(self, resource: Resource, kind: type[Kind] | None = None) -> None:
        self.resource = resource
        self.listeners: list[Listener] = []
        self.interpret: Callable[[Json, Entry | None], Json] = lambda manifest, known: manifest
        """Given an object and its last known state, returns what readers are to see."""
        self._kind = kind
        self._entries: dict[Key, Entry] = {}
        self._indexes: dict[Index, defaultdict[Hashable, set[Key]]] = {}
        self._filed: dict[Index, dict[Key, tuple[Hashable, ...]]] = {}
        self.reindexed: dict[Index, tuple[set[Hashable], set[Hashable]]] = {}
        """While listeners run: the index values that the changed object had, and has."""

    def get(self, key: Key) -> Entry | None:
        return self._entries.get(key)

    def __len__(self) -> int:
        return len(self._entries)

    def entries(self, namespace: str | None = None) -> list[Entry]:
        return [entry for key, entry in self._entries.items() if namespace in (None, key.namespace)]

    def find(self, index: Index, value: Hashable) -> list[Entry]:
        """In order of key."""
        return [self._entries[key] for key in sorted(self._built(index).get(value, ()))]

    def has(self, index: Index, value: Hashable) -> bool:
        return value in self._built(index)

    def _built(self, index: Index) -> dict[Hashable, set[Key]]:
        """An index is built when first used, and kept up from then on."""
        if index not in self._indexes:
            self._indexes[index], self._filed[index] = defaultdict(set), {}
            for key, entry in self._entries.items():
                self._reindex(index, key, entry)
        return self._indexes[index]

    def entry_for(self, manifest: Json) -> Entry:
        metadata = {name: value for name, value in manifest["metadata"].items() if name != "managedFields"}
        if not self.resource.metadata_only:
            manifest = manifest | {"metadata": metadata}
            try:
                manifest = self.interpret(manifest, self._entries.get(Key.of(manifest)))
            except Exception:  # one odd object must not end the watch for all
                structlog.get_logger().exception("cannot apply the saved spec", object=str(Key.of(manifest)))
            return Entry(manifest, self._kind)
        if LAST_APPLIED in metadata.get("annotations", ()):  # a copy of the whole Secret
            metadata["annotations"] = {k: v for k, v in metadata["annotations"].items() if k != LAST_APPLIED}
        return Entry({"metadata": metadata})

    def reinterpret(self, key: Key) -> None:
        """Runs `interpret` again on one object, without calling the listeners."""
        if entry := self._entries.get(key):
            self._entries[key] = entry = self.entry_for(entry.manifest())
            for index in self._indexes:
                self._reindex(index, key, entry)

    def put(self, key: Key, new: Entry | None) -> None:
        old = self._entries.get(key)
        if (old and old.version) == (new and new.version):
            return
        if new:
            self._entries[key] = new
        else:
            del self._entries[key]
        self.reindexed = {index: self._reindex(index, key, new) for index in self._indexes}
        for listener in self.listeners:
            listener(old, new)

    def _reindex(self, index: Index, key: Key, entry: Entry | None) -> tuple[set[Hashable], set[Hashable]]:
        members, filed = self._indexes[index], self._filed[index]
        before = filed.pop(key, ())
        after = tuple(entry.index_values(index)) if entry else ()
        for value in before:
            members[value].discard(key)
            if not members[value]:
                del members[value]
        for value in after:
            members[value].add(key)
        if after:
            filed[key] = after
        return set(before), set(after)
