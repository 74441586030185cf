"""What a Barbican needs from its user besides its spec: two passwords, and perhaps policy rules."""

from dataclasses import dataclass

from sutler.barbican import watched
from sutler.barbican.api.backing import Cache, Database, ExternalStoreReference
from sutler.barbican.api.barbican import Barbican, BarbicanSpec
from sutler.barbican.server import logins
from sutler.barbican.server.config import POLICY_FILE
from sutler.barbican.server.logins import Login
from sutler.barbican.server.policy import PolicyError, parse_policy
from sutler.credentials import secret_keys
from sutler.kube.builtin import CONFIG_MAPS
from sutler.kube.resource import Json, Key
from sutler.runtime.context import Context
from sutler.runtime.outcome import Stalled, Waiting


@dataclass(frozen=True)
class Inputs:
    database: Login
    keystone: Login
    policy: dict[str, str]


def unsupported(spec: BarbicanSpec) -> Stalled | None:
    if spec.target_cluster_ref:
        return Stalled(
            "TargetClusterUnavailable",
            "spec.targetClusterRef is not supported, so nothing is deployed;"
            " run Sutler in the target cluster and create the Barbican there",
        )
    if spec.database.credentials_mode == "Dynamic":
        return Stalled(
            "DynamicCredentialsNotSupported",
            "spec.database.credentialsMode Dynamic is not supported, so nothing is deployed or changed;"
            " use Static",
        )
    return None


def ignored(spec: BarbicanSpec) -> list[str]:
    """The fields that have no effect, and were given a value of their own."""
    database, tls = spec.database, spec.database.tls
    changed = {
        "database.secretRef.key": database.secret_ref.key not in (None, "password"),
        "database.tls.clientCertSecretRef.key": tls and tls.client_cert_secret_ref.key,
        "database.replicas": database.replicas != Database.model_fields["replicas"].default,
        "database.storageSize": database.storage_size != Database.model_fields["storage_size"].default,
        "cache.replicas": spec.cache.replicas != Cache.model_fields["replicas"].default,
        "cache.backend": spec.cache.backend != Cache.model_fields["backend"].default,
    }
    return [f"spec.{path}" for path, given in changed.items() if given]


async def read(ctx: Context[Barbican]) -> Inputs:
    spec = ctx.obj.spec
    if spec.secret_store_ref:
        await _await_external_store(ctx, spec.secret_store_ref)
    database = await _database_login(ctx)
    reference = spec.service_user.secret_ref
    password = await secret_keys.read(
        ctx, reference.name, reference.key or "password", "WaitingForServiceUserCredentials"
    )
    return Inputs(database, logins.keystone(ctx.obj, password.text, password.salt), await _policy(ctx))


async def _database_login(ctx: Context[Barbican]) -> Login:
    database, reason = ctx.obj.spec.database, "WaitingForDBCredentials"
    password = await secret_keys.read(ctx, database.secret_ref.name, "password", reason)
    if tls := database.active_tls:
        authority, client = tls.ca_bundle_secret_ref, tls.client_cert_secret_ref
        await secret_keys.read_certificates(ctx, authority.name, authority.key or "ca.crt", reason)
        await secret_keys.read_certificates(ctx, client.name, "tls.crt", reason)
        await secret_keys.read(ctx, client.name, "tls.key", reason)
    if database.cluster_ref:  # the MariaDB operator sets the password from the same bytes
        replicated = bool(ctx.view(watched.MARIADBS, _is_replicated, database.cluster_ref.name))
        return logins.database(ctx.obj, ctx.obj.name, password.exact, password.salt, replicated)
    username = await secret_keys.read(ctx, database.secret_ref.name, "username", reason)
    return logins.database(ctx.obj, username.text, password.text, password.salt)


def _is_replicated(mariadb: Json) -> bool:
    return any((mariadb.get("spec", {}).get(mode) or {}).get("enabled") for mode in ("replication", "galera"))


async def _await_external_store(ctx: Context[Barbican], reference: ExternalStoreReference) -> None:
    # Not watched, so that an operator confined to some namespaces needs no cluster-wide right to start.
    resource = watched.EXTERNAL_STORES[reference.kind]
    store = await ctx.kube.get(resource, Key(ctx.obj.namespace, reference.name))
    if cause := watched.unmet(store) if store else "it does not exist":
        raise Waiting(
            "SecretStoreNotReady",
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
        raise Waiting("ConfigError", f"ConfigMap {name} must exist, with the key {POLICY_FILE}")
    try:
        return parse_policy(config_map["data"][POLICY_FILE])
    except PolicyError as error:
        raise Stalled("ConfigError", f"{POLICY_FILE} in ConfigMap {name}: {error}") from None
