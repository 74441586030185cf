"""Reads all that a pass over a Barbican decides on."""

from sutler.barbican import watched
from sutler.barbican.api.backing import ExternalStoreReference
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.conditions import as_outcome
from sutler.barbican.reasons import BarbicanReason
from sutler.barbican.server import logins, record
from sutler.barbican.server.config import POLICY_FILE
from sutler.barbican.server.logins import Login
from sutler.barbican.server.moves import MoveGuard
from sutler.barbican.server.plan import Inputs, Snapshot, with_store_resource
from sutler.barbican.server.policy import PolicyError, parse_policy
from sutler.barbican.server.upgrades import Installed
from sutler.barbican.stores import projection
from sutler.barbican.stores.projection import Projection
from sutler.barbican.targets.context import home_of
from sutler.credentials import secret_keys
from sutler.kube.builtin import CONFIG_MAPS
from sutler.kube.errors import Forbidden, Invalid
from sutler.kube.resource import Json, Key
from sutler.runtime.context import Context
from sutler.runtime.outcome import NotReady, Stalled, Waiting
from sutler.workloads.jobs import job_result


async def observe(ctx: Context[Barbican], guard: MoveGuard) -> Snapshot:
    barbican = ctx.obj
    # First: a comparison of two stores is final only if no pod could write while it ran.
    deployment = ctx.get(watched.DEPLOYMENTS, barbican.name)
    deployment = deployment if deployment and ctx.owns(deployment["metadata"]) else None
    pods_stopped = _is_scaled_to_zero(deployment) and not watched.secret_ids_in_use(ctx, barbican.key)

    inputs: Inputs | NotReady
    try:
        inputs = await _inputs(ctx)
    except (NotReady, Forbidden, Invalid) as error:
        inputs = as_outcome(error)
        if target := barbican.spec.target_cluster_ref:
            inputs.message = f"in cluster {target.name}: {inputs.message}"
    store: Projection | NotReady
    attached = projection.attached(home_of(ctx), barbican.key)
    try:
        store = await projection.verified(home_of(ctx), projection.choose(barbican.name, attached))
    except (NotReady, Forbidden) as error:
        store = as_outcome(error)

    stored = await record.read(ctx, deployment)
    verified = store if isinstance(store, Projection) else None
    current = with_store_resource(stored, barbican, verified)
    return Snapshot(
        barbican,
        stored,
        inputs,
        store,
        tuple(attached),
        store_hold=await guard.store_hold(ctx, current, verified) if verified else None,
        database_hold=await guard.database_hold(ctx, current, verified),
        migrated_to=_migrated_to(ctx),
        deployment=deployment,
        pods_stopped=pods_stopped,
    )


def _is_scaled_to_zero(deployment: Json | None) -> bool:
    return not deployment or (
        deployment["spec"].get("replicas") == 0
        and deployment.get("status", {}).get("observedGeneration", 0) >= deployment["metadata"]["generation"]
    )


def _migrated_to(ctx: Context[Barbican]) -> Installed | None:
    job = ctx.get(watched.JOBS, f"{ctx.obj.name}-db-sync")
    if job and ctx.owns(job["metadata"]) and (result := job_result(job)) and result.succeeded:
        return Installed.from_annotations(job["metadata"].get("annotations", {}))
    return None


async def _inputs(ctx: Context[Barbican]) -> Inputs:
    spec = ctx.obj.spec
    if spec.secret_store_ref:
        await _await_external_store(ctx, spec.secret_store_ref)
    database = await _database_login(ctx)
    reference = spec.service_user.secret_ref
    password = await secret_keys.read(
        ctx, reference.name, reference.key or "password", BarbicanReason.WAITING_FOR_SERVICE_USER_CREDENTIALS
    )
    return Inputs(database, logins.keystone(ctx.obj, password.text, password.salt), await _policy(ctx))


async def _database_login(ctx: Context[Barbican]) -> Login:
    database, reason = ctx.obj.spec.database, BarbicanReason.WAITING_FOR_DB_CREDENTIALS
    password = await secret_keys.read(ctx, database.secret_ref.name, "password", reason)
    if tls := database.active_tls:
        authority, client = tls.ca_bundle_secret_ref, tls.client_cert_secret_ref
        await secret_keys.read_certificates(ctx, authority.name, authority.key or "ca.crt", reason)
        await secret_keys.read_certificates(ctx, client.name, "tls.crt", reason)
        await secret_keys.read(ctx, client.name, "tls.key", reason)
    cluster = database.cluster_ref
    replicated = bool(cluster and ctx.view(watched.MARIADBS, _is_replicated, cluster.name))
    if cluster and not database.is_dynamic:  # the MariaDB operator sets the password from the same bytes
        return logins.database(ctx.obj, ctx.obj.name, password.exact, password.salt, replicated)
    username = await secret_keys.read(ctx, database.secret_ref.name, "username", reason)
    return logins.database(ctx.obj, username.text, password.text, password.salt, replicated)


def _is_replicated(mariadb: Json) -> bool:
    return any((mariadb.get("spec", {}).get(mode) or {}).get("enabled") for mode in ("replication", "galera"))


async def _await_external_store(ctx: Context[Barbican], reference: ExternalStoreReference) -> None:
    # Not watched, so that an operator confined to some namespaces needs no cluster-wide permission to start.
    resource = watched.EXTERNAL_STORES[reference.kind]
    store = await ctx.kube.get(resource, Key(ctx.obj.namespace, reference.name))
    if cause := watched.unmet(store) if store else "it does not exist":
        raise Waiting(
            BarbicanReason.SECRET_STORE_NOT_READY,
            f"waiting for {reference.kind} {reference.name}: {cause}."
            " If you use plain Secrets, remove spec.secretStoreRef",
            recheck=15,
        )


async def _policy(ctx: Context[Barbican]) -> dict[str, str]:
    overrides = ctx.obj.spec.policy_overrides
    if not overrides or not overrides.config_map_ref:
        return {}
    name = overrides.config_map_ref.name
    present = ctx.get(watched.CONFIG_MAP_METADATA, name)
    config_map = present and await ctx.kube.get(CONFIG_MAPS, Key(ctx.obj.namespace, name))
    if not config_map or POLICY_FILE not in config_map.get("data", {}):
        raise Waiting(BarbicanReason.CONFIG_ERROR, f"ConfigMap {name} must exist, with the key {POLICY_FILE}")
    try:
        return parse_policy(config_map["data"][POLICY_FILE])
    except PolicyError as error:
        raise Stalled(BarbicanReason.CONFIG_ERROR, f"{POLICY_FILE} in ConfigMap {name}: {error}") from None
