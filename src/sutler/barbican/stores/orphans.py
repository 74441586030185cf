"""Destroys the secret IDs of stores that were deleted without their finalizer doing so."""

import asyncio
from datetime import datetime, timedelta

import structlog

from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.stores import records
from sutler.barbican.stores.records import SecretIdRecord
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.errors import KubeError
from sutler.kube.model import FIRST_UID
from sutler.kube.resource import Json, Key
from sutler.kube.store import Entry
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import NotReady
from sutler.runtime.ownership import Mark
from sutler.runtime.secrets import Secret

FINALIZER = "sutler.dev/secret-ids"

PERIOD_SECONDS = 5
LONGEST_PAUSE = timedelta(minutes=15)
RESTORE_GRACE = timedelta(hours=24)
"""A restore brings the Secrets back before the stores."""
GIVE_UP_AFTER = timedelta(days=30)
"""How long a server may stay away before secret IDs that never expire are given up."""

log = structlog.get_logger()


def is_orphaned(record: Json, store: Json | None) -> bool:
    """Whether no store will clean the record up. `record` is its Secret's metadata."""
    if store is None or record["labels"][records.RECORD] == records.RELEASED:
        return True
    metadata = store["metadata"]
    first_uid = (metadata.get("annotations") or {}).get(FIRST_UID, metadata["uid"])
    released = "deletionTimestamp" in metadata and FINALIZER not in metadata.get("finalizers", ())
    return released or _owner(record).first_uid != first_uid


def awaits_restore(secret: Secret, record: SecretIdRecord, now: datetime) -> bool:
    restored = record.uid not in (None, secret.metadata["uid"])
    return restored and now < _created(secret) + RESTORE_GRACE


def has_expired(secret: Secret, record: SecretIdRecord, now: datetime) -> bool:
    return now > (record.expires_at or (record.renews_at or _created(secret)) + GIVE_UP_AFTER)


class OrphanCollector:
    def __init__(self, env: Environment) -> None:
        self._env = env
        self._stores = env.cache.store(BarbicanSecretStore)
        self._failing: dict[Key, tuple[datetime, datetime]] = {}
        """When the first try failed, and when the next is due."""
        self._running: set[Key] = set()

    async def run(self) -> None:
        env, woken = self._env, asyncio.Event()
        self._stores.listeners.append(lambda _, new: None if new else woken.set())
        async with asyncio.TaskGroup() as tasks:
            while True:
                woken.clear()
                entries = env.cache.store(SECRET_METADATA).find(_by_namespace, env.namespace)
                self._failing = {e.key: self._failing[e.key] for e in entries if e.key in self._failing}
                for entry in filter(self._is_due, entries):
                    self._running.add(entry.key)
                    tasks.create_task(self._attempt(entry.key))
                timer = env.clock.call_later(PERIOD_SECONDS, woken.set)
                await woken.wait()
                timer.cancel()

    def _is_due(self, entry: Entry) -> bool:
        failing = self._failing.get(entry.key)
        if entry.key in self._running or (failing and self._env.clock.now() < failing[1]):
            return False
        metadata = entry.manifest()["metadata"]
        owner = _owner(metadata).key
        store = self._stores.get(owner)
        return self._env.cache.covers(owner.namespace) and is_orphaned(
            metadata, store.manifest() if store else None
        )

    async def _attempt(self, key: Key) -> None:
        now = self._env.clock.now()
        try:
            await self._close(key, now)
        except Exception as error:  # one bad record must not end the process
            since = self._failing.get(key, (now, now))[0]
            self._failing[key] = since, now + min(now - since, LONGEST_PAUSE)
            cause = str(error) if isinstance(error, NotReady | KubeError) else type(error).__name__
            log.warning("cannot destroy the secret IDs of a deleted store", record=str(key), cause=cause)
        finally:
            self._running.discard(key)

    async def _close(self, key: Key, now: datetime) -> None:
        env = self._env
        secret = await env.secrets.get(key)
        if not secret or not (record := SecretIdRecord.read(secret)) or awaits_restore(secret, record, now):
            return
        owner = _owner(secret.metadata).key
        if not is_orphaned(secret.metadata, await env.kube.get(BarbicanSecretStore.resource, owner)):
            return
        try:
            await records.close(env, key, record, secret.version)
        except NotReady:
            if not has_expired(secret, record, now):
                raise
            await env.kube.delete(SECRET_METADATA, key, version=secret.version)
        else:
            log.info("destroyed the secret IDs of a deleted store", store=str(owner))


def _created(secret: Secret) -> datetime:
    return datetime.fromisoformat(secret.metadata["creationTimestamp"])


def _owner(metadata: Json) -> Mark:
    mark = Mark.on(metadata)
    assert mark, "the index has only marked records"
    return mark


def _by_namespace(secret: Json) -> list[str]:
    metadata = secret["metadata"]
    is_record = records.RECORD in (metadata.get("labels") or {}) and Mark.on(metadata)
    return [metadata["namespace"]] if is_record else []
