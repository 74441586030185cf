"""Carries out a rollout's step, and the requests that users make by annotation."""

from collections.abc import Sequence
from dataclasses import replace

from sutler.nats.api.cluster import NatsCluster
from sutler.nats.api.cluster_status import Phase, ServerRemoval
from sutler.nats.cluster import names, requests, watched, writes
from sutler.nats.cluster.contact import Contact
from sutler.nats.cluster.servers import Server
from sutler.nats.cluster.situation import Gate, Situation
from sutler.nats.cluster.steps import Action, Step
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.membership import Membership
from sutler.runtime.context import Context
from sutler.runtime.controls import parse_bool

Pass = Context[NatsCluster]


async def take(ctx: Pass, now: Situation, contact: Contact, step: Step) -> Step:
    """Returns the step, with a gate if the servers would not have it."""
    if step.action is Action.RESTART:
        for server in step.servers:
            causes = now.verdicts[server.name].causes
            await writes.restart(ctx, now.target, server, causes)
            ctx.event("RolloutStep", f"restarting {server.name}: {'; '.join(causes)}")
    elif step.action is Action.RECORD:
        if step.phase and now.phase(step.server) in (None, "Requested") and not now.is_surplus(step.server):
            await writes.rehearse(ctx, now.target, step.server)  # nobody leaves who cannot come back
        await record(ctx, step.server, step.phase)
    elif step.action is Action.ADD_SPARE:
        await _set_spare(ctx, names.server(ctx.obj, ctx.obj.spec.replicas))
    elif step.action is Action.RELEASE_SPARE:
        await _set_spare(ctx, None)
    elif step.action is Action.DELETE:
        await _delete(ctx, now, step.server)
    elif step.action in (Action.EVACUATE, Action.STEP_DOWN, Action.REMOVE_PEER):
        try:
            await _ask_meta_leader(ctx, Membership(await contact.system()), step)
        except NatsError as error:
            return replace(step, gate=Gate("Evacuated", f"{step.server.name} cannot be taken out: {error}"))
        if step.phase:
            await record(ctx, step.server, step.phase)
    return step


async def record(ctx: Pass, server: Server, phase: Phase | None) -> None:
    """Stores a removal's phase before anything acts on it. None ends the removal."""
    status = ctx.status
    old = next((each for each in status.removals if each.name == server.name), None)
    status.removals = [each for each in status.removals if each is not old]
    if phase:
        requested = phase == "Requested" or (old and old.phase != "Rejoining" and old.requested)
        status.removals.append(
            ServerRemoval(name=server.name, phase=phase, since=ctx.now, requested=requested or None)
        )
    await ctx.save_status()
    ctx.event("RolloutStep", f"the removal of {server.name} is {f'in phase {phase}' if phase else 'over'}")
    ctx.wake_after(0)


async def note_replacement(ctx: Pass, servers: Sequence[Server]) -> None:
    annotations = ctx.obj.metadata.annotations
    if not annotations.get(names.REPLACE_SERVER, "absent").strip():
        await _withdraw(ctx)
    if (name := requests.pending(annotations, names.REPLACE_SERVER)) is None:
        return
    server = next((each for each in servers if each.name == name and each.exists), None)
    if server and all(each.phase == "Rejoining" for each in ctx.status.removals if each.name == name):
        await record(ctx, server, "Requested")
    elif not server and any(each.exists for each in servers):  # a new cluster may come with an old request
        _warn(ctx, f"{names.REPLACE_SERVER} names no server of this cluster")
    await _note_handled(ctx, [names.REPLACE_SERVER])


async def spend_requests(ctx: Pass, step: Step | None) -> None:
    """They hold for one pass, so that a forgotten one cannot force a later rollout."""
    annotations = ctx.obj.metadata.annotations
    asked = [name for name in (names.FORCE_STEP, names.RESTART_ALL) if requests.pending(annotations, name)]
    restart_all = parse_bool(requests.pending(annotations, names.RESTART_ALL))
    if names.RESTART_ALL in asked and not restart_all:
        asked.remove(names.RESTART_ALL)
        if restart_all is None:
            _warn(ctx, f'{names.RESTART_ALL} is ignored; write "true", or "true@2" to ask a second time')
    if not asked:
        return
    if step is None or step.action in (Action.WAIT, Action.PAUSE):
        _warn(ctx, f"{' and '.join(asked)} found no step that it could force")
    await _note_handled(ctx, asked)


async def _note_handled(ctx: Pass, handled: Sequence[str]) -> None:
    known = requests.with_handled(ctx.obj.metadata.annotations, handled)
    await ctx.patch({"metadata": {"annotations": {names.HANDLED_REQUESTS: known}}})


def _warn(ctx: Pass, message: str) -> None:
    ctx.event("InvalidAnnotation", message, warning=True)


async def _set_spare(ctx: Pass, name: str | None) -> None:
    news = f"adding {name} as a spare" if name else f"the spare {ctx.status.spare} is no longer needed"
    ctx.status.spare = name
    await ctx.save_status()
    ctx.event("RolloutStep", news)
    ctx.wake_after(0)


async def _withdraw(ctx: Pass) -> None:
    """An evacuation goes on until it can be called off, like one whose spec was reverted."""
    if not any(each.requested for each in ctx.status.removals):
        return
    ctx.status.removals = [
        each.model_copy(update={"requested": None})
        for each in ctx.status.removals
        if each.phase != "Requested"
    ]
    await ctx.save_status()


async def _ask_meta_leader(ctx: Pass, membership: Membership, step: Step) -> None:
    ctx.env.fence()
    if step.action is Action.EVACUATE:
        await membership.evacuate(step.server.name)
    elif step.action is Action.STEP_DOWN:
        await membership.step_down()
    else:
        await membership.remove(step.server.name)


async def _delete(ctx: Pass, now: Situation, server: Server) -> None:
    if not await writes.delete(ctx, server):
        return
    if not now.is_surplus(server):
        await record(ctx, server, "Rejoining")
    elif server.given:
        await ctx.remove(watched.CONFIG_MAPS, names.config_map(server.name))
    else:
        await record(ctx, server, None)
