"""The schema, user and grant of a managed database, which the MariaDB operator makes."""

from sutler.barbican import watched
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.reasons import BarbicanReason
from sutler.barbican.server.manifests import named
from sutler.kube.resource import Json, Resource
from sutler.runtime.context import Context
from sutler.runtime.controls import parse_bool
from sutler.runtime.outcome import Waiting

DELETE_DATABASE = "sutler.dev/delete-database"

RESOURCES = (watched.SQL_DATABASES, watched.SQL_USERS, watched.SQL_GRANTS)


def deletion_asked(barbican: Barbican) -> bool:
    return bool(parse_bool(barbican.metadata.annotations.get(DELETE_DATABASE)))


def manifests(barbican: Barbican, cluster: str) -> dict[Resource, Json]:
    spec, uwsgi = barbican.spec, barbican.spec.api_server.uwsgi
    # Without a policy the MariaDB operator drops what it made.
    common = {"mariaDbRef": {"name": cluster}, "cleanupPolicy": _policy(deletion_asked(barbican))}
    schema = {"name": spec.database.database, "characterSet": "utf8", "collate": "utf8_general_ci"}
    user = {
        "passwordSecretKeyRef": {"name": spec.database.secret_ref.name, "key": "password"},
        "maxUserConnections": _connections_needed(spec.max_replicas, uwsgi.processes * uwsgi.threads),
    }
    grant = {
        "privileges": ["ALL PRIVILEGES"],
        "database": spec.database.database,
        "table": "*",
        "username": barbican.name,
    }
    own: tuple[Json, ...] = (schema, user, grant)
    wanted = {kind: named(barbican, spec=common | each) for kind, each in zip(RESOURCES, own, strict=True)}
    return {watched.SQL_DATABASES: wanted[watched.SQL_DATABASES]} if spec.database.is_dynamic else wanted


async def provide(ctx: Context[Barbican]) -> None:
    """Returns once the database can be used."""
    reference = ctx.obj.spec.database.cluster_ref
    if not reference:
        await release(ctx, drop=False)
        return
    cause = ctx.view(watched.MARIADBS, watched.unmet, reference.name)
    if cause is None:
        cause = "it does not exist" if ctx.installed(watched.MARIADBS) else "its operator is not installed"
    if cause:
        raise Waiting(BarbicanReason.CLUSTER_NOT_READY, f"waiting for MariaDB {reference.name}: {cause}")
    wanted = manifests(ctx.obj, reference.name)
    for resource in reversed(RESOURCES):
        if resource not in wanted and ctx.get(resource, ctx.obj.name):
            await _release_one(ctx, resource, drop=False)  # the pods use this login until they have rolled
    for resource, manifest in wanted.items():
        live = ctx.get(resource, ctx.obj.name)
        if live and ctx.owns(live["metadata"]) and _immutable_fields(live) != _immutable_fields(manifest):
            await _release_one(ctx, resource, drop=False)
            cause = "it is being replaced"
        else:
            cause = watched.unmet(await ctx.apply(resource, manifest))
        if cause:
            raise Waiting(
                BarbicanReason.WAITING_FOR_DATABASE, f"waiting for {resource.kind} {ctx.obj.name}: {cause}"
            )


async def sync_cleanup_policy(ctx: Context[Barbican]) -> None:
    """Updates cleanupPolicy in every pass: a foreground or namespace deletion precedes the finalizer."""
    for resource in RESOURCES:
        live = ctx.get(resource, ctx.obj.name)
        if live and ctx.owns(live["metadata"]) and "deletionTimestamp" not in live["metadata"]:
            await _set_policy(ctx, resource, live, deletion_asked(ctx.obj))


async def release(ctx: Context[Barbican], *, drop: bool) -> None:
    """Deletes the three objects. With `drop`, the schema and the SQL user are dropped too."""
    for resource in reversed(RESOURCES):
        if ctx.obj.deleting or ctx.get(resource, ctx.obj.name):
            await _release_one(ctx, resource, drop)


async def _release_one(ctx: Context[Barbican], resource: Resource, drop: bool) -> None:
    live = await ctx.kube.get(resource, ctx.obj.key)
    if not live or not ctx.owns(live["metadata"]):
        return
    await _set_policy(ctx, resource, live, drop)
    await ctx.kube.delete(resource, ctx.obj.key, uid=live["metadata"]["uid"])


async def _set_policy(ctx: Context[Barbican], resource: Resource, live: Json, drop: bool) -> None:
    if live["spec"].get("cleanupPolicy") != _policy(drop):
        # Guarded, since a stale read must not undo the Skip of an object that is being released.
        guard = {"resourceVersion": live["metadata"]["resourceVersion"]} if drop else {}
        changes = {"metadata": guard, "spec": {"cleanupPolicy": _policy(drop)}}
        ctx.env.cache.wrote(resource, await ctx.kube.patch(resource, ctx.obj.key, changes))


def _policy(drop: bool) -> str:
    return "Delete" if drop else "Skip"


def _connections_needed(pods: int, per_pod: int) -> int:
    """One more pod runs during a rollout, and each Job takes a connection."""
    return (pods + 1) * per_pod + 2


def _immutable_fields(manifest: Json) -> tuple[object, ...]:
    """The fields that the MariaDB operator, in some version, does not let change."""
    spec = manifest["spec"]
    return spec["mariaDbRef"]["name"], spec.get("name"), spec.get("database"), spec.get("maxUserConnections")
