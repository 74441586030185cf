"""Holds every restricted key to its claims' consent, and ends one whose BucketAccess is gone.

A BucketAccess's reconcile does the first too. But its namespace can keep that from running, or remove the
finalizer, so this task works from the stored keys alone. A key with nothing left is hidden from the proxy
and not deleted, since a restore can bring it back before its resources.
"""

from dataclasses import replace

import structlog

from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.errors import Conflict, KubeError, NotFound
from sutler.kube.resource import Key
from sutler.kube.store import Entry
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Waiting
from sutler.runtime.ownership import OWNER, Mark, mark_of
from sutler.runtime.queue import WorkQueue
from sutler.runtime.reader import Reader
from sutler.runtime.secrets import Secret
from sutler.runtime.tracker import Dependant
from sutler.s3 import contract, proxy_secrets
from sutler.s3.access.observe import read_sources
from sutler.s3.access.plan import claim_of, regranted
from sutler.s3.api.access import BucketAccess
from sutler.s3.contract import Credential

GRACE_SECONDS = 1
"""The reconcile gets this long to make the change itself, so that the two seldom write the same key."""

log = structlog.get_logger()


class ConsentWatcher:
    def __init__(self, env: Environment) -> None:
        self._env, self._namespace = env, proxy_secrets.namespace(env)
        self._queue = WorkQueue(env.clock)
        self._outdated: set[Key] = set()

    async def run(self) -> None:
        secrets = self._env.cache.store(SECRET_METADATA)
        secrets.listeners.append(self._secret_changed)
        for entry in secrets.entries(self._namespace):
            self._secret_changed(None, entry)
        while key := await self._queue.take():
            dependant = Dependant(self._queue, key)
            reader = Reader(self._env, dependant)
            try:
                await self._check(reader, key)
            except KubeError as error:
                self._outdated.add(key)
                if not isinstance(error, Conflict | NotFound):
                    log.warning("cannot narrow a key", secret=key.name, cause=str(error))
            self._env.tracker.settle(dependant, reader.interests)
            self._queue.done(key, GRACE_SECONDS if key in self._outdated else None)

    def _secret_changed(self, old: Entry | None, new: Entry | None) -> None:
        entry = new or old
        if entry and entry.key.namespace == self._namespace:
            labels = entry.manifest()["metadata"].get("labels") or {}
            if labels.get(contract.ROLE) == contract.RESTRICTED_ROLE:
                self._queue.add(entry.key)

    async def _check(self, reader: Reader, key: Key) -> None:
        secret = await self._env.secrets.get(key)
        wanted = secret and _as_allowed(reader, secret)
        if wanted is None or wanted == secret:
            self._outdated.discard(key)
        elif key not in self._outdated:
            self._outdated.add(key)
        else:
            self._env.secrets.remember(await self._env.kube.replace(SECRETS, wanted.manifest()))
            self._outdated.discard(key)
            log.info("narrowed or ended a key", owner=wanted.annotations[OWNER], secret=key.name)


def _as_allowed(reader: Reader, secret: Secret) -> Secret:
    owner = Mark.on(secret.metadata)
    if secret.labels.get(contract.ROLE) != contract.RESTRICTED_ROLE or not owner:
        return secret
    if not reader.env.cache.covers(owner.key.namespace):  # another operator's
        return secret
    try:
        key = Credential.read(secret)
        mark = reader.view(BucketAccess, _live_mark, owner.key.name, owner.key.namespace)
    except (contract.Unusable, Waiting):
        return _hidden(secret)
    grants = regranted(owner.key.namespace, key.grants, read_sources(reader, map(claim_of, key.grants)))
    if not grants or mark != secret.annotations[OWNER]:
        return _hidden(secret)
    data = Credential.restricted(key.access_key_id, key.secret_access_key, grants).data()
    return replace(secret, data={name: value.encode() for name, value in data.items()})


def _live_mark(access: BucketAccess) -> str | None:
    return None if access.deleting else mark_of(access)


def _hidden(secret: Secret) -> Secret:
    labels = {**secret.labels, contract.ROLE: contract.ORPHAN_ROLE}
    return replace(secret, metadata=secret.metadata | {"labels": labels})
