"""Reads and raises the size of a PersistentVolumeClaim."""

from sutler.kube.model import Kind
from sutler.kube.quantity import Quantity
from sutler.kube.resource import Json, Key, Resource
from sutler.runtime.context import Context


def requested_size(claim_spec: Json) -> Quantity:
    """Returns the storage that a claim's spec requests, or 0."""
    return Quantity(claim_spec.get("resources", {}).get("requests", {}).get("storage", 0))


async def expand_claim(ctx: Context[Kind], claims: Resource, name: str, size: Quantity) -> Json:
    """Requests `size` for a bound claim, and returns the claim.

    Raises Forbidden if its StorageClass does not allow expansion, or a quota would be exceeded.
    """
    changes = {"spec": {"resources": {"requests": {"storage": str(size)}}}}
    claim = await ctx.kube.patch(claims, Key(ctx.obj.namespace, name), changes)
    ctx.env.cache.wrote(claims, claim)
    return claim
