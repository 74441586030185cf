"""The Context of a Barbican whose objects are in another cluster."""

from collections.abc import Mapping
from typing import Any

from sutler.barbican.api.barbican import Barbican
from sutler.kube.resource import Json, Resource
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.secrets import Secret


class TargetContext(Context[Barbican]):
    """Reads and writes the target cluster. The Barbican, its status and its Events stay with `home`.

    Objects get labels in place of an owner reference, for which the target would delete them at once.
    """

    def __init__(self, home: Context[Barbican], target: Environment) -> None:
        vars(self).update(vars(home))  # one status, one set of tracked reads, one list of wake-ups
        self.home, self.env, self._secrets = home, target, {}
        self._labels = {
            "openstack.c5c3.io/owner-kind": Barbican.resource.kind,
            "openstack.c5c3.io/owner-name": home.obj.name,
            "openstack.c5c3.io/owner-namespace": home.obj.namespace,
        }

    async def confirm(self) -> None:
        await self.home.confirm()

    async def save_status(self) -> None:
        await self.home.save_status()

    async def patch(self, changes: Json) -> None:
        await self.home.patch(changes)
        self._obj = self.home.obj

    def owns(self, metadata: Json) -> bool:
        """The labels are enough: nothing there collects what CobaltCore or an earlier Barbican has left."""
        return super().owns(metadata) or self._labels.items() <= (metadata.get("labels") or {}).items()

    async def apply(self, resource: Resource, manifest: Json, *, collected: bool = True) -> Json:
        metadata = manifest["metadata"] | {"labels": manifest["metadata"]["labels"] | self._labels}
        return await super().apply(resource, manifest | {"metadata": metadata}, collected=False)

    async def write_secret(self, name: str, data: Mapping[str, str | bytes], **options: Any) -> Secret:
        if options.get("collected", True):  # one that outlives the Barbican has no owner here either
            options |= {"labels": {**options.get("labels", {}), **self._labels}, "collected": False}
        return await super().write_secret(name, data, **options)


def home_of(ctx: Context[Barbican]) -> Context[Barbican]:
    """Returns the Context of the cluster that has the Barbican and its stores."""
    return ctx.home if isinstance(ctx, TargetContext) else ctx
