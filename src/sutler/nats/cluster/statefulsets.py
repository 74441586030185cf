"""Writes a server's ConfigMap, StatefulSet, pod and claim, in an order that is safe to interrupt."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from sutler.kube.errors import ApiError, Conflict, NotFound
from sutler.kube.resource import Json, Key
from sutler.nats import labels
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.cluster import names
from sutler.nats.cluster.reasons import Hold, HoldReason
from sutler.nats.cluster.render.target import Target
from sutler.nats.cluster.servers import volumes
from sutler.nats.cluster.servers.server import Server
from sutler.runtime import ownership
from sutler.runtime.context import Context
from sutler.runtime.outcome import Stalled
from sutler.runtime.reasons import CommonReason

Pass = Context[NatsCluster]

_DRY_RUN = {"dryRun": "All", "fieldValidation": "Strict"}


async def write_config(ctx: Pass, target: Target, server: Server, notes: Mapping[str, str]) -> None:
    await ctx.apply(names.CONFIG_MAPS, target.config_map(server.name, notes), collected=False)


async def create(ctx: Pass, target: Target, server: Server) -> None:
    key = Key(ctx.obj.namespace, server.name)
    if live := await ctx.kube.get(names.STATEFUL_SETS, key):
        if ctx.owns(live["metadata"]):
            raise Conflict(409, f"StatefulSet {key} is newer than the cache")
        fix = "delete it, or use another name"
        raise Stalled(
            CommonReason.RESOURCE_CONFLICT, f"StatefulSet {key} does not belong to this NatsCluster; {fix}"
        )
    await dry_run(ctx, target, server)
    await write_config(ctx, target, server, {labels.CONFIG_APPLY: "Restart"})
    manifest = target.stateful_set(server.name, start=1)
    manifest["metadata"] = ownership.marked(manifest["metadata"], ctx.obj, collected=False)
    ctx.env.cache.wrote(names.STATEFUL_SETS, await ctx.kube.create(names.STATEFUL_SETS, manifest))


async def restart(ctx: Pass, target: Target, server: Server, causes: Iterable[str]) -> None:
    if not (live := server.stateful_set):
        return
    await dry_run(ctx, target, server)
    if volumes.differs(server, target.claim_template(server.name)):
        # Claim templates cannot be changed. The next pass makes the StatefulSet anew, and the claim stays.
        await ctx.remove(names.STATEFUL_SETS, server.name)
        return
    await write_config(
        ctx, target, server, {labels.CONFIG_APPLY: "Restart", labels.RESTART_REASON: "; ".join(causes)}
    )
    wanted = target.stateful_set(server.name, start=live["metadata"]["generation"] + 1)
    marks = {
        part: live["metadata"].get(part, {}) | wanted["metadata"][part] for part in ("labels", "annotations")
    }
    # Replaced, not applied: nothing that an earlier manager put into the template may linger.
    manifest = live | {
        "metadata": ownership.marked(live["metadata"] | marks, ctx.obj, collected=False),
        "spec": live["spec"] | {"replicas": 1, "template": wanted["spec"]["template"]},
    }
    ctx.env.cache.wrote(names.STATEFUL_SETS, await ctx.kube.replace(names.STATEFUL_SETS, manifest))


async def dry_run(ctx: Pass, target: Target, server: Server) -> None:
    """Raises Hold if Kubernetes would refuse the pod template, before anything depends on it."""
    manifest = target.stateful_set(server.name, start=1)
    manifest["metadata"] = {"generateName": "nats-"}
    try:
        await ctx.kube.request("POST", names.STATEFUL_SETS.path(ctx.obj.namespace), manifest, query=_DRY_RUN)
    except ApiError as error:
        if error.code not in (400, 422):
            raise
        cause = str(error).split(" is invalid: ", 1)[-1]
        raise Hold(HoldReason.UNSUPPORTED_SPEC, f"Kubernetes refuses the servers' pods: {cause}") from None


async def set_revision(ctx: Pass, server: Server, revision: str) -> None:
    await _patch_stateful_set(ctx, server, {"metadata": {"annotations": {labels.CONFIG_REVISION: revision}}})


async def refresh(ctx: Pass, server: Server) -> None:
    """Annotates the pod, which makes its kubelet update the mounted files now and not in a minute or two."""
    if server.pod:
        touch = {"metadata": {"annotations": {labels.REFRESHED: ctx.env.clock.now().isoformat()}}}
        with suppress(NotFound):
            await ctx.kube.patch(names.PODS, Key(ctx.obj.namespace, server.pod.name), touch)


async def repair(ctx: Pass, target: Target, server: Server) -> None:
    """Reverts outside edits to a server that is up to date, without restarting it."""
    if not (live := server.stateful_set):
        return
    if server.config != target.config(server.name):
        await write_config(ctx, target, server, {labels.CONFIG_APPLY: "Reload"})
    if live["spec"]["replicas"] != 1:
        await _patch_stateful_set(ctx, server, {"spec": {"replicas": 1}})
    if server.pod and server.pod_is_stuck:
        await ctx.kube.delete(names.PODS, Key(ctx.obj.namespace, server.pod.name), uid=server.pod.uid)
    await _label_claim(ctx, target, server)


async def delete(ctx: Pass, server: Server) -> bool:
    """Deletes its StatefulSet and then its claim. Returns True once uncached reads find them gone."""
    namespace = ctx.obj.namespace
    live = await ctx.kube.get(names.STATEFUL_SETS, Key(namespace, server.name))
    if live and ctx.owns(live["metadata"]):
        await ctx.kube.delete(names.STATEFUL_SETS, Key.of(live), uid=live["metadata"]["uid"])
        return False
    # Only once the pod is gone, so that nothing is left to make the claim again.
    if await ctx.kube.get(names.PODS, Key(namespace, names.pod(server.name))):
        return False
    claim = await ctx.kube.get(names.CLAIMS, Key(namespace, names.claim(server.name)))
    if claim and names.selector(ctx.obj, server.name).items() <= claim["metadata"].get("labels", {}).items():
        if "deletionTimestamp" not in claim["metadata"]:
            await ctx.kube.delete(names.CLAIMS, Key.of(claim), uid=claim["metadata"]["uid"])
        return False
    return True


async def _label_claim(ctx: Pass, target: Target, server: Server) -> None:
    if not (server.claim and (template := target.claim_template(server.name))):
        return
    limit = target.shared_config["jetstream"].get("max_file_store")
    own = {
        labels.STANDALONE: None if "cluster" in target.shared_config else "true",
        names.FILE_LIMIT: str(limit) if limit else None,
    }
    wanted = template["metadata"] | {"annotations": template["metadata"].get("annotations", {}) | own}
    marks = {part: wanted[part] for part in ("labels", "annotations")}
    present = server.claim["metadata"]
    if any(present.get(part, {}).get(key) != value for part in marks for key, value in marks[part].items()):
        await ctx.kube.patch(names.CLAIMS, Key.of(server.claim), {"metadata": marks})


async def _patch_stateful_set(ctx: Pass, server: Server, changes: Json) -> None:
    written = await ctx.kube.patch(names.STATEFUL_SETS, Key(ctx.obj.namespace, server.name), changes)
    ctx.env.cache.wrote(names.STATEFUL_SETS, written)
