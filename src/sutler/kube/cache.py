"""The stores and watches of one process."""

import asyncio
from collections.abc import Sequence

from sutler.kube.client import KubeClient
from sutler.kube.model import Kind
from sutler.kube.resource import Json, Key, Resource
from sutler.kube.store import Store
from sutler.kube.watch import Watch, WatchTiming

Watchable = type[Kind] | Resource


def resource_of(what: Watchable) -> Resource:
    return what if isinstance(what, Resource) else what.resource


class Cache:
    def __init__(
        self, client: KubeClient, namespaces: Sequence[str] = (), timing: WatchTiming | None = None
    ) -> None:
        """With no `namespaces`, all are watched."""
        self.namespaces = tuple(dict.fromkeys(namespaces))
        self.stores: dict[Watchable, Store] = {}
        self._client = client
        self._timing = timing
        self._watches: dict[Watchable, dict[str | None, Watch]] = {}

    def add(self, what: Watchable) -> Store:
        """Call this before `run`."""
        if what not in self.stores:
            resource = resource_of(what)
            store = self.stores[what] = Store(resource, None if isinstance(what, Resource) else what)
            scopes = self.namespaces if self.namespaces and resource.namespaced else (None,)
            self._watches[what] = {at: Watch(self._client, store, at, self._timing) for at in scopes}
        return self.stores[what]

    def store(self, what: Watchable) -> Store:
        if what not in self.stores:
            raise LookupError(f"{resource_of(what)} is not watched; declare it in the controller's `rbac`")
        return self.stores[what]

    @property
    def watches(self) -> list[Watch]:
        return [watch for scopes in self._watches.values() for watch in scopes.values()]

    def covers(self, namespace: str) -> bool:
        return not namespace or not self.namespaces or namespace in self.namespaces

    def installed(self, resource: Resource) -> bool:
        return all(watch.installed for watch in self._watches[resource].values())

    def wrote(self, what: Watchable, manifest: Json) -> None:
        """Caches the reply to a write. The object must match the watch's selector, or it is never evicted."""
        scopes = self._watches.get(what, {})
        if watch := scopes.get(None) or scopes.get(Key.of(manifest).namespace):
            watch.wrote(manifest)

    async def synced(self) -> None:
        for watch in self.watches:
            await watch.synced.wait()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for watch in self.watches:
                tasks.create_task(watch.run())
