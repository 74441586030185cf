"""Carries out a plan, expands claims, and records the requests that users make by annotation."""

from collections.abc import Sequence
from dataclasses import replace

from sutler.kube.errors import Forbidden
from sutler.kube.quantity import Quantity
from sutler.kube.resource import Json
from sutler.nats import labels
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.api.cluster_status import Phase, ServerRemoval
from sutler.nats.cluster import deletion, names, reload, statefulsets, status
from sutler.nats.cluster.observe import ServerClient
from sutler.nats.cluster.plan import Plan
from sutler.nats.cluster.reasons import ClusterEvent, Hold, HoldReason, RestartLosesData
from sutler.nats.cluster.references import leaves
from sutler.nats.cluster.render import manifests
from sutler.nats.cluster.rollout import requests
from sutler.nats.cluster.rollout.changes import Need
from sutler.nats.cluster.rollout.snapshot import Action, ClusterSnapshot, Gate, RolloutStep
from sutler.nats.cluster.servers import volumes
from sutler.nats.cluster.servers.server import Server
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.membership import Membership
from sutler.runtime.context import Context
from sutler.runtime.controls import parse_bool
from sutler.workloads.volumes import expand_claim

Pass = Context[NatsCluster]

_NOT_EXPANDABLE = "must support resize"
"""How the API server ends its refusal for a storage class without allowVolumeExpansion."""


async def apply_plan(ctx: Pass, snapshot: ClusterSnapshot, plan: Plan, client: ServerClient) -> None:
    """Writes the shared objects, takes the step, and then creates, repairs and reloads servers."""
    target, servers = snapshot.target, snapshot.servers
    for resource, name, manifest in manifests.shared_objects(ctx.obj, ctx.env.namespace):
        if manifest:
            await ctx.apply(resource, manifest, collected=resource not in deletion.UNCOLLECTED)
        else:
            await ctx.remove(resource, name)
    if await leaves.store(ctx, target.inputs.leaves, servers):
        for server in servers:
            await statefulsets.refresh(ctx, server)

    if plan.step:
        plan = plan._replace(step=await _take_step(ctx, snapshot, client, plan.step))
    if not (plan.step and plan.step.only_updates_status) and not isinstance(plan.hold, RestartLosesData):
        await mark_requests_handled(ctx, plan.step)
    for server in snapshot.needing(Need.CREATE):
        if not snapshot.is_surplus(server) and not server.claim_terminating:
            await statefulsets.create(ctx, target, server)
    for server in snapshot.needing(Need.NOTHING):
        await statefulsets.repair(ctx, target, server)
    status.set_progress(ctx, snapshot, plan, await reload.reload_config(ctx, snapshot, client))
    if snapshot.paused or isinstance(plan.hold, RestartLosesData):
        await reload.reload_certificates(ctx, snapshot, client)


async def _take_step(
    ctx: Pass, snapshot: ClusterSnapshot, client: ServerClient, step: RolloutStep
) -> RolloutStep:
    """Returns the step, with a gate added if the meta leader refuses it."""
    if step.action is Action.RESTART:
        for server in step.servers:
            causes = snapshot.changes[server.name].causes
            await statefulsets.restart(ctx, snapshot.target, server, causes)
            ctx.event(ClusterEvent.ROLLOUT_STEP, f"restarting {server.name}: {'; '.join(causes)}")
    elif step.action is Action.RECORD:
        begins = step.phase and snapshot.phase(step.server) in (None, "Requested")
        if begins and not snapshot.is_surplus(step.server):
            await statefulsets.dry_run(ctx, snapshot.target, step.server)  # its replacement must be valid
        await _record(ctx, step.server, step.phase)
    elif step.action is Action.ADD_SPARE:
        await _set_spare(ctx, names.server(ctx.obj, ctx.obj.spec.replicas))
    elif step.action is Action.RELEASE_SPARE:
        await _set_spare(ctx, None)
    elif step.action is Action.DELETE:
        await _delete(ctx, snapshot, step.server)
    elif step.action in (Action.EVACUATE, Action.STEP_DOWN, Action.REMOVE_PEER):
        try:
            await _ask_meta_leader(ctx, Membership(await client.system()), step)
        except NatsError as error:
            return replace(step, gate=Gate("Evacuated", f"{step.server.name} cannot be taken out: {error}"))
        if step.phase:
            await _record(ctx, step.server, step.phase)
    return step


async def _record(ctx: Pass, server: Server, phase: Phase | None) -> None:
    """Stores a removal's phase before anything acts on it. None ends the removal."""
    status = ctx.status
    old = next((each for each in status.removals if each.name == server.name), None)
    status.removals = [each for each in status.removals if each is not old]
    if phase:
        requested = phase == "Requested" or (old and old.phase != "Rejoining" and old.requested)
        status.removals.append(
            ServerRemoval(name=server.name, phase=phase, since=ctx.now, requested=requested or None)
        )
    await _save_step(ctx, f"the removal of {server.name} is {f'in phase {phase}' if phase else 'over'}")


async def _set_spare(ctx: Pass, name: str | None) -> None:
    news = f"adding {name} as a spare" if name else f"the spare {ctx.status.spare} is no longer needed"
    ctx.status.spare = name
    await _save_step(ctx, news)


async def _save_step(ctx: Pass, news: str) -> None:
    await ctx.save_status()
    ctx.event(ClusterEvent.ROLLOUT_STEP, news)
    ctx.wake_after(0)


async def accept_replace_request(ctx: Pass, servers: Sequence[Server]) -> None:
    """Turns a pending replace-server annotation into a removal in the phase Requested."""
    annotations = ctx.obj.metadata.annotations
    if not annotations.get(labels.REPLACE_SERVER, "absent").strip():
        await _withdraw(ctx)
    if (name := requests.pending(annotations, labels.REPLACE_SERVER)) is None:
        return
    server = next((each for each in servers if each.name == name and each.exists), None)
    if server and all(each.phase == "Rejoining" for each in ctx.status.removals if each.name == name):
        await _record(ctx, server, "Requested")
    elif not server and any(each.exists for each in servers):  # a new cluster may come with an old request
        _warn(ctx, f"{labels.REPLACE_SERVER} names no server of this cluster")
    await _mark_handled(ctx, [labels.REPLACE_SERVER])


async def mark_requests_handled(ctx: Pass, step: RolloutStep | None) -> None:
    """Marks force-step and restart-all as handled, so that a forgotten one cannot force a later rollout."""
    annotations = ctx.obj.metadata.annotations
    asked = [name for name in (labels.FORCE_STEP, labels.RESTART_ALL) if requests.pending(annotations, name)]
    restart_all = parse_bool(requests.pending(annotations, labels.RESTART_ALL))
    if labels.RESTART_ALL in asked and not restart_all:
        asked.remove(labels.RESTART_ALL)
        if restart_all is None:
            _warn(ctx, f'{labels.RESTART_ALL} is ignored; write "true", or "true@2" to ask a second time')
    if not asked:
        return
    if step is None or step.action in (Action.WAIT, Action.PAUSE):
        _warn(ctx, f"{' and '.join(asked)} found no step that it could force")
    await _mark_handled(ctx, asked)


async def _mark_handled(ctx: Pass, handled: Sequence[str]) -> None:
    known = requests.with_handled(ctx.obj.metadata.annotations, handled)
    await ctx.patch({"metadata": {"annotations": {labels.HANDLED_REQUESTS: known}}})


def _warn(ctx: Pass, message: str) -> None:
    ctx.event(ClusterEvent.INVALID_ANNOTATION, message, warning=True)


async def _withdraw(ctx: Pass) -> None:
    """Drops requested replacements. An evacuation goes on until it is safe to cancel."""
    if not any(each.requested for each in ctx.status.removals):
        return
    ctx.status.removals = [
        each.model_copy(update={"requested": None})
        for each in ctx.status.removals
        if each.phase != "Requested"
    ]
    await ctx.save_status()


async def _ask_meta_leader(ctx: Pass, membership: Membership, step: RolloutStep) -> None:
    ctx.env.fence()
    if step.action is Action.EVACUATE:
        await membership.evacuate(step.server.name)
    elif step.action is Action.STEP_DOWN:
        await membership.step_down()
    else:
        await membership.remove(step.server.name)


async def _delete(ctx: Pass, snapshot: ClusterSnapshot, server: Server) -> None:
    if not await statefulsets.delete(ctx, server):
        return
    if not snapshot.is_surplus(server):
        await _record(ctx, server, "Rejoining")
    elif server.current:
        await ctx.remove(names.CONFIG_MAPS, names.config_map(server.name))
    else:
        await _record(ctx, server, None)


async def grow_claims(ctx: Pass, cluster: NatsCluster, servers: Sequence[Server]) -> list[Server]:
    """Expands the claims that can grow, and returns the updated servers. The rest are replaced later."""
    spec = cluster.spec
    if not spec.claim_template or spec.paused:
        return list(servers)
    wanted = spec.claim_template.spec.to_json()
    return [
        await _expand(ctx, server, wanted) if volumes.can_grow(server, wanted) else server
        for server in servers
    ]


async def _expand(ctx: Pass, server: Server, wanted: Json) -> Server:
    name, size = names.claim(server.name), Quantity.binary(volumes.requested(wanted))
    try:
        claim = await expand_claim(ctx, names.CLAIMS, name, size)
    except Forbidden as refusal:
        if _NOT_EXPANDABLE in str(refusal):
            return server
        # A quota would refuse the claim of a replacement too, after the old one is gone.
        raise Hold(HoldReason.RESIZE_REFUSED, f"{refusal}; make room for it, or revert") from None
    ctx.event(ClusterEvent.ROLLOUT_STEP, f"expanding {name} to {size}")
    return replace(server, claim=claim)
