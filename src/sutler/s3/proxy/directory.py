"""The keys, anonymous bindings, CORS rules and stores that the Secrets describe."""

import asyncio
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

import structlog

from sutler.kube.builtin import SECRETS
from sutler.kube.client import KubeClient
from sutler.kube.errors import KubeError
from sutler.kube.resource import Key
from sutler.kube.store import Entry
from sutler.runtime.secrets import Secret
from sutler.s3 import contract
from sutler.s3.contract import Binding, BucketCors, Credential
from sutler.s3.protocol.cors import Rule
from sutler.s3.proxy.limits import TokenBucket
from sutler.s3.proxy.upstream import Upstream

WATCHED = SECRETS.where(contract.SELECTOR)
LOOKUPS_PER_SECOND = 20

T = TypeVar("T")
log = structlog.get_logger()


class _ByName(Generic[T]):
    """Values by name. Several Secrets may give one name, and removing one leaves the others."""

    def __init__(self) -> None:
        self.by_name: dict[str, dict[str, T]] = {}

    def put(self, name: str, secret: str, value: T) -> None:
        self.by_name.setdefault(name, {})[secret] = value

    def remove(self, name: str, secret: str) -> T:
        value = self.by_name[name].pop(secret)
        if not self.by_name[name]:
            del self.by_name[name]
        return value

    def first(self, name: str) -> T | None:
        """Picks by Secret name, so that every replica makes the same choice."""
        found = self.by_name.get(name)
        return found[min(found)] if found else None


class Directory:
    def __init__(self, kube: KubeClient, namespace: str) -> None:
        self.on_credential: Callable[[str, Credential | None, Credential | None], None] = lambda *_: None
        """Is given a Secret's name, and the credential that it held and holds."""
        self.unusable: set[str] = set()
        self.credentials = _ByName[Credential]()
        self.upstreams = _ByName[Upstream]()
        self.cors: dict[str, dict[str, tuple[Rule, ...]]] = {}
        """By bucket name, and then by backend."""
        self._cors = _ByName[BucketCors]()
        self._bindings = _ByName[Binding]()
        self._records: dict[str, contract.Content] = {}
        self._kube, self._namespace = kube, namespace
        self._lookups: dict[str, asyncio.Task[None]] = {}
        self._rate_limit = TokenBucket()

    def binding(self, bucket: str) -> Binding | None:
        """Returns None if two stores have a public bucket of this name, as a request is then ambiguous."""
        public = [each for each in self._bindings.by_name.get(bucket, {}).values() if each.mode == "ReadOnly"]
        return public[0] if len({each.backend for each in public}) == 1 else None

    async def await_credential(self, access_key: str) -> Credential | None:
        """Waits for an unknown key if its Secret exists: a client may be faster than our watch."""
        if name := contract.credential_name(access_key):
            if access_key not in self._lookups:
                self._lookups[access_key] = task = asyncio.create_task(self._catch_up(name))
                task.add_done_callback(lambda _: self._lookups.pop(access_key))
            await asyncio.shield(self._lookups[access_key])
        return self.credentials.first(access_key)

    async def _catch_up(self, name: str) -> None:
        if not self._rate_limit.take(LOOKUPS_PER_SECOND, asyncio.get_running_loop().time()):
            await asyncio.sleep(0.25)
            return
        with suppress(KubeError, TimeoutError):
            async with asyncio.timeout(2):
                manifest = await self._kube.get(SECRETS, Key(self._namespace, name))
            role = manifest and Secret.parse(manifest).labels.get(contract.ROLE)
            if role in (contract.CREDENTIAL_ROLE, contract.RESTRICTED_ROLE):
                async with asyncio.timeout(10):  # the watch also brings the store and quota that it needs
                    while name not in self._records and name not in self.unusable:  # noqa: ASYNC110
                        await asyncio.sleep(0.01)

    def changed(self, old: Entry | None, new: Entry | None) -> None:
        entry = new or old
        assert entry
        name = entry.key.name
        self.unusable.discard(name)
        before, after = self._remove(name), None
        if new:
            try:
                after = self._add(name, contract.read(Secret.parse(new.manifest())))
            except (contract.Unusable, ssl.SSLError, ValueError, TypeError) as error:
                cause = str(error) if isinstance(error, contract.Unusable) else "ca_bundle is not PEM"
                log.warning("a Secret is unusable and grants nothing", secret=name, cause=cause)
                self.unusable.add(name)
        if before or after:
            self.on_credential(name, before, after)

    def _add(self, name: str, record: contract.Content) -> Credential | None:
        if isinstance(record, Credential):
            self.credentials.put(record.access_key_id, name, record)
        elif isinstance(record, Binding):
            self._bindings.put(record.bucket, name, record)
        elif isinstance(record, BucketCors):
            self._cors.put(record.bucket, name, record)
            self._index_cors(record.bucket)
        else:
            self.upstreams.put(record.name, name, Upstream(record.endpoint))
        self._records[name] = record
        return record if isinstance(record, Credential) else None

    def _remove(self, name: str) -> Credential | None:
        record = self._records.pop(name, None)
        if isinstance(record, Credential):
            return self.credentials.remove(record.access_key_id, name)
        if isinstance(record, Binding):
            self._bindings.remove(record.bucket, name)
        elif isinstance(record, BucketCors):
            self._cors.remove(record.bucket, name)
            self._index_cors(record.bucket)
        elif record:
            self.upstreams.remove(record.name, name).pool.close()
        return None

    def _index_cors(self, bucket: str) -> None:
        if found := self._cors.by_name.get(bucket):
            self.cors[bucket] = {found[name].backend: found[name].rules for name in sorted(found)}
        else:
            del self.cors[bucket]
