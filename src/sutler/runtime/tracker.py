"""Remembers what each resource's last reconcile read, and wakes the resource when that changes."""

from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

import structlog
from pydantic import ValidationError

from sutler.kube.resource import Key
from sutler.kube.store import Entry, Store, View
from sutler.runtime.queue import WorkQueue

log = structlog.get_logger()


class Dependant(NamedTuple):
    queue: WorkQueue
    key: Key


class Interest(NamedTuple):
    topic: Hashable
    view: View | None = None
    """If set, only a change in its result wakes the resource."""


class Tracker:
    def __init__(self) -> None:
        self._dependants: dict[Hashable, dict[View | None, set[Dependant]]] = {}
        self._interests: dict[Dependant, tuple[Interest, ...]] = {}

    def follow(self, store: Store) -> None:
        """Publishes the topics (store, key), (store, namespace), (store, None) and (store, index, value)."""
        store.listeners.append(partial(self._changed, store))

    def add(self, dependant: Dependant, interest: Interest) -> None:
        self._dependants.setdefault(interest.topic, {}).setdefault(interest.view, set()).add(dependant)

    def settle(self, dependant: Dependant, interests: set[Interest]) -> None:
        """Keeps `interests`, which the finished reconcile added, and drops all earlier ones."""
        for topic, view in set(self._interests.pop(dependant, ())) - interests:
            views = self._dependants[topic]
            views[view].discard(dependant)
            if not views[view]:
                del views[view]
            if not views:
                del self._dependants[topic]
        if interests:
            self._interests[dependant] = tuple(interests)

    def notify(self, topic: Hashable, *, urgent: bool = True) -> None:
        for dependants in self._dependants.get(topic, {}).values():
            _wake(dependants, urgent)

    def _changed(self, store: Store, old: Entry | None, new: Entry | None) -> None:
        entry = new or old
        assert entry
        for scope in (entry.key, entry.key.namespace, None):
            self._compare((store, scope), old, new)
        for index, (before, after) in store.reindexed.items():
            for value in before | after:
                self._compare(
                    (store, index, value), old if value in before else None, new if value in after else None
                )

    def _compare(self, topic: Hashable, old: Entry | None, new: Entry | None) -> None:
        for view, dependants in self._dependants.get(topic, {}).items():
            if view is None or _differs(view, old, new):
                _wake(dependants, urgent=True)


def _differs(view: View, old: Entry | None, new: Entry | None) -> bool:
    try:
        return bool((old and old.view(view)) != (new and new.view(view)))
    except ValidationError:
        return True
    except Exception:  # the dependant meets the same fault in its own reconcile; the watch must go on
        log.exception("a view failed")
        return True


def _wake(dependants: set[Dependant], urgent: bool) -> None:
    for queue, key in dependants:
        queue.add(key, urgent)
