"""The admission rules that a CRD cannot hold: those that need a second object, and warnings."""

from sutler.barbican.api.barbican import Barbican
from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.watched import PRIORITY_CLASSES
from sutler.kube.resource import Json, Key
from sutler.runtime.environment import Environment
from sutler.runtime.webhook import AdmissionResponse, Webhook


async def review_store(env: Environment, new: Json, old: Json | None) -> AdmissionResponse:
    store = BarbicanSecretStore.model_validate(new)
    barbican = store.spec.barbican_ref.name
    # Not from the cache, which may not have the store that came just before this one in the same file.
    for other in await env.kube.list(BarbicanSecretStore.resource, store.namespace):
        name = other["metadata"]["name"]
        leaving = "deletionTimestamp" in other["metadata"]
        if other["spec"]["barbicanRef"]["name"] == barbican and name != store.name and not leaving:
            # Not refused: GitOps tools create a store's replacement before they prune it.
            warning = (
                f"spec.barbicanRef: Barbican {barbican} already has the OpenBao store {name};"
                " its pods keep their config until one of the two is deleted"
            )
            return AdmissionResponse(warnings=[warning])
    return AdmissionResponse()


async def review_barbican(env: Environment, new: Json, old: Json | None) -> AdmissionResponse:
    after = Barbican.model_validate(new).spec
    before = Barbican.model_validate(old).spec if old else None
    priority = after.deployment.priority_class_name
    newly_named = priority and not (before and before.deployment.priority_class_name == priority)
    if priority and newly_named and not await env.kube.get(PRIORITY_CLASSES, Key("", priority)):
        return AdmissionResponse(
            f"spec.deployment.priorityClassName: there is no PriorityClass {priority}; create it"
        )
    purge = f"rows deleted more than {after.cleaning.days} days ago"
    if before and after.cleaning.days < before.cleaning.days:
        return AdmissionResponse(
            warnings=[f"spec.dbClean.retentionDays is lower: the next run purges {purge}"]
        )
    if not before and after.database.host and not after.cleaning.suspend:
        return AdmissionResponse(warnings=[f"{purge} will be purged from this database; see spec.dbClean"])
    return AdmissionResponse()


WEBHOOKS = (
    # barbicanRef and type are immutable, so only a new store can be a second one.
    Webhook(BarbicanSecretStore.resource, ("CREATE",), review_store),
    Webhook(Barbican.resource, ("CREATE", "UPDATE"), review_barbican),
)
