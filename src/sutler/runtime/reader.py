"""Reads from the cache, and reconciles the resource again when anything it read changes or appears."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from typing import Any, TypeVar, overload

from pydantic import ValidationError

from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.cache import Watchable
from sutler.kube.model import Kind, explain
from sutler.kube.resource import Json, Key, Resource
from sutler.kube.store import Entry, Index, Store, View
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Waiting
from sutler.runtime.reasons import CommonReason
from sutler.runtime.secrets import Secret
from sutler.runtime.tracker import Dependant, Interest

K = TypeVar("K", bound=Kind)
V = TypeVar("V")


def whole(found: V) -> V:
    """The view that returns the whole object."""
    return found


class Reader:
    """A namespace of None is the resource's own. Results are shared: do not alter them.

    A view is a pure function that picks out what matters, and returns something that compares by value.
    Views and indexes are remembered under the function, so define them at module level.
    """

    def __init__(self, env: Environment, dependant: Dependant) -> None:
        self.env = env
        self.interests: set[Interest] = set()
        self._dependant = dependant
        self._secrets: dict[Key, Secret | None] = {}

    @overload
    def get(self, what: type[K], name: str, namespace: str | None = None) -> K | None: ...
    @overload
    def get(self, what: Resource, name: str, namespace: str | None = None) -> Json | None: ...
    def get(self, what: Watchable, name: str, namespace: str | None = None) -> Any:
        """Wakes on any change, status included. Where many depend on one, use `view`."""
        return self._one(what, None, name, namespace)

    @overload
    def view(
        self, what: type[K], view: Callable[[K], V], name: str, namespace: str | None = None
    ) -> V | None: ...
    @overload
    def view(
        self, what: Resource, view: Callable[[Json], V], name: str, namespace: str | None = None
    ) -> V | None: ...
    def view(self, what: Watchable, view: View, name: str, namespace: str | None = None) -> Any:
        """Wakes only when the view's result changes. None if the object is absent."""
        return self._one(what, view, name, namespace)

    @overload
    def all(self, what: type[K], view: Callable[[K], V | None], namespace: str | None) -> list[V]: ...
    @overload
    def all(self, what: Resource, view: Callable[[Json], V | None], namespace: str | None) -> list[V]: ...
    def all(self, what: Watchable, view: View, namespace: str | None) -> list[Any]:
        """The view of each object in a namespace, or with None in every one. Scans; `find` does not."""
        store = self.env.cache.store(what)
        self._track((store, namespace), view)
        return _views(sorted(store.entries(namespace), key=lambda entry: entry.key), view)

    @overload
    def find(
        self,
        what: type[K],
        view: Callable[[K], V | None],
        index: Callable[[K], Iterable[Hashable]],
        value: Hashable,
    ) -> list[V]: ...
    @overload
    def find(
        self,
        what: Resource,
        view: Callable[[Json], V | None],
        index: Callable[[Json], Iterable[Hashable]],
        value: Hashable,
    ) -> list[V]: ...
    def find(self, what: Watchable, view: View, index: Index, value: Hashable) -> list[Any]:
        """The view of each object, in any namespace, for which `index` gives `value`.

        An object whose view is None is left out, and its coming and going wakes nobody.
        """
        store = self.env.cache.store(what)
        self._track((store, index, value), view)
        return _views(store.find(index, value), view)

    async def secret(self, name: str, namespace: str | None = None, *, fresh: bool = False) -> Secret | None:
        """Reads a Secret once per reconcile. `fresh` bypasses the cache, for when absence matters."""
        store = self.env.cache.store(SECRET_METADATA)
        key = self._key(store, name, namespace)
        self._track((store, key))
        if fresh or key not in self._secrets:
            self._secrets[key] = await self.env.secrets.get(key, fresh)
        return self._secrets[key]

    def installed(self, resource: Resource) -> bool:
        """Whether an optional CRD is there."""
        self._track(self.env.cache.store(resource))
        return self.env.cache.installed(resource)

    def subscribe(self, topic: Hashable) -> None:
        """Wakes on `env.notify(topic)`: for what happens outside Kubernetes."""
        self._track(topic)

    def _one(self, what: Watchable, view: View | None, name: str, namespace: str | None) -> Any:
        store = self.env.cache.store(what)
        key = self._key(store, name, namespace)
        self._track((store, key), view)
        entry = store.get(key)
        try:
            return entry and entry.view(view or whole)
        except ValidationError as error:
            message = f"{store.resource.kind} {key} is invalid; correct it: {explain(error)}"
            raise Waiting(CommonReason.REFERENCE_INVALID, message) from None

    def _key(self, store: Store, name: str, namespace: str | None) -> Key:
        key = Key((namespace or self._dependant.key.namespace) if store.resource.namespaced else "", name)
        if not self.env.cache.covers(key.namespace):
            raise Waiting(
                CommonReason.NAMESPACE_NOT_WATCHED,
                f"cannot see {store.resource.kind} {key}; add {key.namespace} to --watch-namespaces",
            )
        return key

    def _track(self, topic: Hashable, view: View | None = None) -> None:
        interest = Interest(topic, view)
        self.interests.add(interest)
        self.env.tracker.add(self._dependant, interest)


def _views(entries: Iterable[Entry], view: View) -> list[Any]:
    results = []
    for entry in entries:
        with suppress(ValidationError):  # its own reconcile reports it
            results.append(entry.view(view))
    return [result for result in results if result is not None]
