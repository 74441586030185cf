"""The admission rules that a CRD cannot hold: those that need a second object, and warnings."""

from sutler.barbican.api.barbican import Barbican, BarbicanSpec
from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.server import config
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
    known = _priority_classes(before).values() if before else ()
    for field, name in _priority_classes(after).items():
        if name not in known and not await env.kube.get(PRIORITY_CLASSES, Key("", name)):
            return AdmissionResponse(
                f"spec.{field}.priorityClassName: there is no PriorityClass {name}; create it"
            )
    return AdmissionResponse(warnings=[*_purge_warnings(before, after), *_option_warnings(before, after)])


def _priority_classes(spec: BarbicanSpec) -> dict[str, str]:
    """Those that this cluster must have, by the block that names them."""
    named = {
        "deployment": spec.deployment.priority_class_name,
        "jobs": spec.jobs.priority_class_name if spec.jobs else None,
    }
    return {field: name for field, name in named.items() if name and not spec.target_cluster_ref}


def _purge_warnings(before: BarbicanSpec | None, after: BarbicanSpec) -> list[str]:
    purge = f"rows deleted more than {after.cleaning.days} days ago"
    if before and after.cleaning.days < before.cleaning.days:
        return [f"spec.dbClean.retentionDays is lower: the next run purges {purge}"]
    if not before and after.database.host and not after.cleaning.suspend:
        return [f"{purge} will be purged from this database; see spec.dbClean"]
    return []


def _option_warnings(before: BarbicanSpec | None, after: BarbicanSpec) -> list[str]:
    """An unknown option is not refused: an image may hold code that reads it."""
    release = after.open_stack_release
    unchanged = before and (before.extra_config, before.open_stack_release) == (after.extra_config, release)
    if unchanged or not after.extra_config:
        return []
    findings = config.check_options(after)
    if findings is None:
        return [f"spec.extraConfig is not checked: Sutler has no list of the options of {release}"]
    return [f"spec.extraConfig: {finding.text}" for finding in findings]


WEBHOOKS = (
    # barbicanRef and type are immutable, so only a new store can be a second one.
    Webhook(BarbicanSecretStore.resource, ("CREATE",), review_store),
    Webhook(Barbican.resource, ("CREATE", "UPDATE"), review_barbican),
)
