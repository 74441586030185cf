"""Keeps each tally in a Lease, since the API server lets only one of two competing writes win."""

import hashlib

import msgspec

from sutler.kube.builtin import LEASES
from sutler.kube.client import KubeClient
from sutler.kube.resource import Json, Key
from sutler.s3 import contract
from sutler.s3.proxy.quota.tally import Tally

TALLY = "sutler.dev/quota"
WATCHED = LEASES.where(f"{contract.ROLE}={contract.QUOTA_ROLE}")


def lease_name(backend: str, bucket: str) -> str:
    """A key's scope may hold any text, so the bucket's name goes in only as a digest."""
    return f"quota-{hashlib.sha256(f'{backend}/{bucket}'.encode()).hexdigest()[:32]}"


def tally_in(lease: Json) -> Tally:
    """A tally that is unreadable, or was copied from another Lease, says nothing about the bucket."""
    blank = Tally(lease["metadata"]["uid"])
    try:
        tally = msgspec.json.decode(lease["metadata"].get("annotations", {}).get(TALLY, ""), type=Tally)
    except msgspec.DecodeError:
        return blank
    return tally if tally.uid == blank.uid else blank


class TallyLease:
    def __init__(self, kube: KubeClient, namespace: str, backend: str, bucket: str) -> None:
        self._kube, self._key = kube, Key(namespace, lease_name(backend, bucket))
        self._about = {contract.BACKEND: backend, contract.BUCKET: bucket}

    async def read(self) -> tuple[Json, Tally]:
        """From the API server itself. Creates the Lease if need be, which may raise Conflict."""
        metadata = {
            "namespace": self._key.namespace,
            "name": self._key.name,
            "labels": {contract.ROLE: contract.QUOTA_ROLE},
            "annotations": self._about,
        }
        blank = {"apiVersion": LEASES.api_version, "kind": LEASES.kind, "metadata": metadata}
        lease = await self._kube.get(LEASES, self._key) or await self._kube.create(LEASES, blank)
        return lease, tally_in(lease)

    async def write(self, lease: Json, tally: Tally) -> None:
        """Raises Conflict if the Lease has changed since it was read."""
        annotations = lease["metadata"].get("annotations", {}) | {TALLY: msgspec.json.encode(tally).decode()}
        await self._kube.replace(
            LEASES, lease | {"metadata": lease["metadata"] | {"annotations": annotations}}
        )
