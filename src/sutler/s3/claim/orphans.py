"""Revokes the access of a claim that was deleted without its finalizer running.

A restore can bring a key back before its claim. So the key is only hidden from the proxy, and works again
if the same claim returns. Any other claim of that name deletes it.
"""

import asyncio
from collections.abc import Iterable

import structlog

from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.errors import Conflict, KubeError, NotFound
from sutler.kube.model import FIRST_UID
from sutler.kube.resource import Json, Key
from sutler.kube.store import Entry
from sutler.runtime.environment import Environment
from sutler.runtime.ownership import OWNER
from sutler.runtime.secrets import Secret
from sutler.s3 import contract, proxy_secrets
from sutler.s3.api.claim import FINALIZER, BucketClaim

RETRY_SECONDS = 2

log = structlog.get_logger()


def is_orphaned(mark: str, claim: Json | None) -> bool:
    """Whether a Secret with this owner annotation has no claim left whose finalizer will delete it."""
    if claim is None:
        return True
    metadata = claim["metadata"]
    if "deletionTimestamp" in metadata and FINALIZER not in metadata.get("finalizers", ()):
        return True
    return not mark.endswith(f"/{(metadata.get('annotations') or {}).get(FIRST_UID) or metadata['uid']}")


class Orphans:
    def __init__(self, env: Environment) -> None:
        self._env, self._namespace = env, proxy_secrets.namespace(env)
        self._secrets, self._claims = env.cache.store(SECRET_METADATA), env.cache.store(BucketClaim)
        self._to_check: set[Key] = set()
        self._wake = asyncio.Event()

    async def run(self) -> None:
        self._secrets.listeners.append(self._secret_changed)
        self._claims.listeners.append(self._claim_changed)
        for entry in self._secrets.entries(self._namespace):
            self._secret_changed(None, entry)
        while await self._wake.wait():
            self._wake.clear()
            while self._to_check:
                claim = self._to_check.pop()
                try:
                    await self._revoke(claim)
                except KubeError as error:
                    if not isinstance(error, Conflict | NotFound):
                        log.warning("cannot end a deleted claim's keys", claim=str(claim), cause=str(error))
                    asyncio.get_running_loop().call_later(RETRY_SECONDS, self._check_later, claim)

    def _secret_changed(self, old: Entry | None, new: Entry | None) -> None:
        if new and new.key.namespace == self._namespace:
            for _, claim in _by_owner(new.manifest()):
                self._check_later(claim)

    def _claim_changed(self, old: Entry | None, new: Entry | None) -> None:
        if old:
            self._check_later(old.key)

    def _check_later(self, claim: Key) -> None:
        self._to_check.add(claim)
        self._wake.set()

    async def _revoke(self, claim: Key) -> None:
        cached, kube = self._claims.get(claim), self._env.kube
        known = cached.manifest() if cached else None
        if not self._env.cache.covers(claim.namespace) or not self._orphaned_secrets(claim, known):
            return
        for secret in self._orphaned_secrets(claim, await kube.get(BucketClaim.resource, claim)):
            if secret.labels[contract.ROLE] != contract.CREDENTIAL_ROLE:
                await kube.delete(SECRET_METADATA, secret.key, version=secret.version)
            else:
                hidden = {"labels": {contract.ROLE: contract.ORPHAN_ROLE}, "resourceVersion": secret.version}
                await kube.patch(SECRET_METADATA, secret.key, {"metadata": hidden})
            log.info("ended the access of a deleted claim", claim=str(claim), secret=secret.key.name)

    def _orphaned_secrets(self, claim: Key, manifest: Json | None) -> list[Secret]:
        found = self._secrets.find(_by_owner, (self._namespace, claim))
        secrets = [Secret(entry.manifest()["metadata"], {}) for entry in found]
        return [secret for secret in secrets if is_orphaned(secret.annotations[OWNER], manifest)]


def _by_owner(secret: Json) -> Iterable[tuple[str, Key]]:
    """Indexes active Secrets by claim. Those without an owner annotation are another operator's."""
    metadata = secret["metadata"]
    role = (metadata.get("labels") or {}).get(contract.ROLE)
    mark = (metadata.get("annotations") or {}).get(OWNER, "").split("/")
    if role in (contract.CREDENTIAL_ROLE, contract.BINDING_ROLE, contract.CORS_ROLE) and len(mark) == 4:
        yield metadata["namespace"], Key(mark[1], mark[2])
