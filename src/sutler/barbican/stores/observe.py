"""Reads a store's secret IDs, its Barbican, and the secret IDs that the API pods use."""

from dataclasses import dataclass
from datetime import timedelta

from sutler.barbican import labels, watched
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.reasons import BarbicanCondition, HoldReason
from sutler.barbican.stores import records
from sutler.barbican.stores.plan import ACCESSOR, SecretIdInfo, SecretIds
from sutler.barbican.stores.projection import ROLE_ID, SECRET_ID
from sutler.credentials.observe import observe_rotation
from sutler.credentials.policy import OVERLAP
from sutler.credentials.rotation import RotationSnapshot, plan_rotation
from sutler.kube.resource import Json, Key
from sutler.runtime.context import Context
from sutler.runtime.secrets import Secret

# The pods decide how long an old secret ID is needed. Zero would mean "at once, whatever they need".
_SHORTEST_OVERLAP = timedelta(seconds=1)


@dataclass(frozen=True)
class BarbicanView:
    is_local: bool
    deleting: bool
    hold: tuple[HoldReason, str] | None
    """Why it does not take the store, although that works."""
    projected: dict[str, str]
    """The URL of each store in its pods' config, by name."""


def barbican_of(ctx: Context[BarbicanSecretStore]) -> BarbicanView | None:
    return ctx.view(Barbican, _barbican_view, ctx.obj.spec.barbican_ref.name)


async def secret_ids(ctx: Context[BarbicanSecretStore], secret: Secret | None) -> SecretIds:
    complete = secret and all(secret.data.get(key) for key in (ROLE_ID, SECRET_ID))
    accessor = (secret and secret.annotations.get(ACCESSOR)) or ctx.status.secret_id_accessor
    return SecretIds(
        ctx.now,
        Key(ctx.obj.namespace, ctx.obj.instance or ""),
        secret,
        SecretIdInfo.read(secret.annotations) if secret and complete else None,
        accessor,
        plan_rotation(rotation(ctx, secret), ctx.now, accessor),
        await records.records_of(ctx),
    )


def rotation(ctx: Context[BarbicanSecretStore], secret: Secret | None) -> RotationSnapshot:
    overlap = None if OVERLAP in ctx.obj.metadata.annotations else _SHORTEST_OVERLAP
    return observe_rotation(ctx, secret, overlap=overlap)


async def pods_use_another(ctx: Context[BarbicanSecretStore], digest: str | None) -> bool:
    """Whether the Deployment or an API pod is marked with another secret ID than `digest`.

    A restarted container reads the Secret again, so such a pod may hold any of the old IDs.
    """
    barbican = Key(ctx.obj.namespace, ctx.obj.spec.barbican_ref.name)
    template = ctx.view(watched.DEPLOYMENTS, _template_digest, barbican.name)
    if template not in (None, digest) or watched.secret_ids_in_use(ctx, barbican) - {digest}:
        return True
    live = await ctx.kube.list(watched.PODS, barbican.namespace)
    api = (pod for pod in live if labels.component_of(pod) == (barbican, "api"))
    return any(watched.secret_id_of(pod) not in (None, digest) for pod in api)


def _template_digest(deployment: Json) -> str | None:
    return watched.secret_id_of(deployment["spec"]["template"])


def _barbican_view(barbican: Barbican) -> BarbicanView:
    status = barbican.status
    stores = status.condition(BarbicanCondition.SECRET_STORES_READY)
    holds = ((reason, stores.message) for reason in HoldReason if stores and stores.reason == reason)
    names, urls = status.projected_secret_stores or (), status.projected_secret_store_hosts or ()
    return BarbicanView(
        barbican.spec.target_cluster_ref is None,
        barbican.deleting,
        next(holds, None),
        dict(zip(names, urls, strict=False)),
    )
