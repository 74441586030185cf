"""Writes the keys of a claim or a BucketAccess, and the application's Secret. A crash at any step is safe."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from sutler.credentials.consumers import rolling_out
from sutler.credentials.ledger import overlap_end
from sutler.credentials.rotation import RotationSnapshot
from sutler.credentials.secret_writer import SecretWriter
from sutler.kube.errors import Conflict
from sutler.runtime.context import Context
from sutler.runtime.secrets import Secret
from sutler.s3 import contract, proxy_secrets
from sutler.s3.api.backend import S3BackendSpec
from sutler.s3.claim.keys import AccessKey, KeyPlan, expiry_times, newest, random_pair
from sutler.s3.contract import KEY_ROLES, Connection, Credential
from sutler.s3.settings import S3Settings


class KeyWriter:
    """Call `revoke`, and then `deliver` or `update`."""

    def __init__(
        self,
        ctx: Context[Any],
        rotation: RotationSnapshot,
        keys: KeyPlan,
        terms: Credential,
        labels: Mapping[str, str],
    ) -> None:
        """Every key gets the buckets and limits of `terms`, whose own key pair is not used."""
        self._ctx, self._keys, self._terms, self._own_labels = ctx, keys, terms, labels
        self._writer = SecretWriter(ctx, rotation)

    async def revoke(self) -> None:
        ctx, keys = self._ctx, self._keys
        if keys.delete_all:
            for secret in await self._list_keys():
                await proxy_secrets.delete(ctx, secret)
        if keys.due.revokes_all:
            await self._writer.save_ledger(keys.due)
        for key in keys.expired:
            await self._expire(key, ctx.now)
        await self._writer.save_ledger(keys.revoked)

    async def update(self) -> None:
        """Gives the stored keys the current terms, for when the application's Secret cannot be written."""
        for key in self._keys.kept:
            await self._store(key, key.credential.expires_at)

    async def deliver(self, backend: S3BackendSpec, scope: str, *, first: bool = False) -> AccessKey:
        """Returns the current key. `first` says that no earlier reconcile can have stored one."""
        ctx, rotation = self._ctx, self._keys.issued
        key = await self._store(self._keys.current or await self._new_key(first), None)
        connection = Connection(
            key.id,
            key.credential.secret_access_key,
            backend.region,
            ctx.env.settings(S3Settings).proxy_url(ctx.env.namespace),
            key.bucket,
            backend.addressing_style,
        )
        labels = self._labels(contract.CONSUMER_ROLE, key)
        secret = await self._writer.write(rotation, ctx.obj.secret_name, connection.data(), labels=labels)

        # Earlier keys get their expiry only now that the application can read the new one.
        earlier = [each for each in self._keys.kept if each.id != key.id]
        rolling = bool(rotation.ledger.retired) and rolling_out(ctx, secret)
        in_ledger = {each.id: overlap_end(each, rolling) for each in rotation.ledger.retired}
        expiries = expiry_times(earlier, in_ledger, ctx.now, rotation.policy.overlap)
        for each in earlier:
            await self._expire(each, expiries[each.id])
        self._writer.report(rotation, scope=scope)
        return key

    async def _list_keys(self) -> list[Secret]:
        listed = await proxy_secrets.list_uncached(self._ctx)
        return [each for each in listed if each.labels[contract.ROLE] in KEY_ROLES]

    async def _new_key(self, first: bool) -> AccessKey:
        if not first and {each.key.name for each in await self._list_keys()} - self._keys.stored.names:
            raise Conflict(409, "the cache lags behind this resource's keys")
        key_id, secret_key = random_pair()
        credential = replace(self._terms, access_key_id=key_id, secret_access_key=secret_key)
        last, request = newest(self._keys.stored.keys, None), self._keys.request
        return last.successor(credential, request) if last else AccessKey(credential, 0, request)

    async def _store(self, key: AccessKey, expires_at: datetime | None) -> AccessKey:
        secret_key, name = key.credential.secret_access_key, contract.credential_name(key.id)
        assert name
        credential = replace(
            self._terms, access_key_id=key.id, secret_access_key=secret_key, expires_at=expires_at
        )
        key, labels = replace(key, credential=credential), self._labels(credential.role, key)
        await proxy_secrets.put(self._ctx, key.stored, name, credential.data(), labels, key.annotations())
        return key

    async def _expire(self, key: AccessKey, at: datetime) -> None:
        if at > self._ctx.now:
            await self._store(key, at)
            self._ctx.wake_at(at)
        elif key.stored:
            await proxy_secrets.delete(self._ctx, key.stored)

    def _labels(self, role: str, key: AccessKey) -> dict[str, str]:
        own = {contract.ROLE: role, contract.ACCESS_KEY_ID: key.id, contract.GENERATION: str(key.generation)}
        return {**self._own_labels, **own}
