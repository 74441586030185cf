"""Writes a NatsCluster's status: the servers' health, and how far the spec has been applied."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import timedelta

from sutler.kube.quantity import Quantity
from sutler.nats import labels
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.api.cluster_status import (
    CertificateStatus,
    ConfigStatus,
    Endpoints,
    GatewayStatus,
    JetStreamLimits,
    JetStreamStatus,
    LeafRemoteStatus,
    RolloutGate,
    RolloutStatus,
    ServerStatus,
)
from sutler.nats.cluster import names
from sutler.nats.cluster.plan import Plan, pending_servers
from sutler.nats.cluster.reasons import (
    CertificateNotReady,
    ClusterCondition,
    HealthReason,
    Hold,
    HoldReason,
    ProgressReason,
    first_few,
)
from sutler.nats.cluster.render import config
from sutler.nats.cluster.render.inputs import Leaves
from sutler.nats.cluster.rollout import defaults
from sutler.nats.cluster.rollout.changes import Need
from sutler.nats.cluster.rollout.snapshot import Action, ClusterSnapshot, RolloutStep
from sutler.nats.cluster.servers import volumes
from sutler.nats.cluster.servers.health import Cause, ClusterHealth
from sutler.nats.cluster.servers.server import Server
from sutler.nats.grants import GrantReason
from sutler.runtime.context import Context
from sutler.runtime.outcome import Ready, Stalled, Waiting
from sutler.runtime.reasons import Reason
from sutler.workloads.tls import TlsSecret

Pass = Context[NatsCluster]

GATE_BLOCKED_AFTER = timedelta(minutes=10)
UNOBSERVED = (
    f"no server answers on port {names.PORTS['monitor']}; see that they run, and that Sutler may reach them"
)


def set_health(ctx: Pass, servers: Sequence[Server], health: ClusterHealth) -> None:
    cluster, status = ctx.obj, ctx.status
    planned = [server for server in servers if server.ordinal < cluster.spec.replicas]
    status.replicas, status.ready_replicas = len(planned), sum(server.ready for server in planned)
    status.endpoints = _endpoints(cluster)
    status.servers = [_server(server, health) for server in servers]
    versions = {_server(server, health).version for server in planned}
    if len(versions) == 1 and None not in versions:
        status.version = versions.pop()
    leader = {"meta_leader": (health.meta.leader or None) if health.meta else None}
    jetstream = (status.jetstream or JetStreamStatus()).model_copy(update=leader)
    status.jetstream = jetstream if cluster.spec.jetstream else None
    current = Cause(HealthReason.ALL_GROUPS_CURRENT, "every server answers, and every copy is current")
    _set_observed(ctx, ClusterCondition.SETTLED, health, health.fault(), current)
    _gateways(ctx, health)


def _set_observed(
    ctx: Pass, type_: ClusterCondition, health: ClusterHealth, fault: Cause | None, otherwise: Cause
) -> None:
    """Sets a condition from the servers' reports. It is Unknown if there are none."""
    if health.reports:
        ctx.condition(type_, fault is None, *(fault or otherwise))
    else:
        ctx.condition(type_, None, HealthReason.OBSERVATION_FAILED, UNOBSERVED)


def set_revision(ctx: Pass, server: Server, revision: str) -> None:
    """Records a reload that finished after this pass had read the server."""
    ctx.status.servers = [
        each.model_copy(update={"config_revision": revision}) if each.name == server.name else each
        for each in ctx.status.servers
    ]


def set_certificates(ctx: Pass, certificates: Mapping[str, TlsSecret]) -> None:
    ctx.status.certificates = [
        CertificateStatus(
            listener=name, secret=tls.name, issued_at=tls.leaf.not_before, expires_at=tls.leaf.not_after
        )
        for name, tls in certificates.items()
    ]


def set_storage(ctx: Pass, snapshot: ClusterSnapshot) -> None:
    if ctx.status.jetstream:
        ctx.status.jetstream = ctx.status.jetstream.model_copy(update={"limits": _limits(snapshot)})
    if risk := defaults.risk(snapshot):
        ctx.condition(ClusterCondition.DATA_AT_RISK, True, risk.reason, risk.message)
    else:
        ctx.drop_condition(ClusterCondition.DATA_AT_RISK)


def set_leaf_remotes(ctx: Pass, leaves: Leaves | None, health: ClusterHealth) -> None:
    """`leaves` is None if they could not be read."""
    type_ = ClusterCondition.LEAFNODES_CONNECTED
    if not ctx.obj.spec.leaf_remotes:
        ctx.status.leaf_remotes = []
        ctx.drop_condition(type_)
        return
    if leaves is None:
        message = "the remotes cannot be read; see Progressing"
        ctx.condition(type_, None, HealthReason.OBSERVATION_FAILED, message)
        return
    # A server does not say which remote a link belongs to, only which account.
    wanted = Counter(remote.local_account or "$G" for remote in leaves.remotes)
    links = [
        Counter(leaf.account for leaf in each.leafz.leafs or () if leaf.is_spoke)
        for each in health.reports.values()
    ]
    connected = {account: sum(held[account] >= count for held in links) for account, count in wanted.items()}
    ctx.status.leaf_remotes = [
        LeafRemoteStatus(
            connection_namespace=remote.connection.namespace,
            connection_name=remote.connection.name,
            connected=connected[remote.local_account or "$G"],
            account=remote.hub_account,
        )
        for remote in leaves.remotes
    ]
    if leaves.refusal:
        ctx.condition(type_, False, GrantReason.NO_GRANT, leaves.refusal)
        return
    fault, servers = None, len(health.reports)
    if short := [each.connection_name for each in ctx.status.leaf_remotes if each.connected != servers]:
        message = f"not every server has reached the hub of {first_few(short)}; their logs say why"
        fault = Cause(HealthReason.REMOTES_DISCONNECTED, message)
    reached = Cause(HealthReason.ALL_REMOTES_CONNECTED, "every server is connected to every hub")
    _set_observed(ctx, type_, health, fault, reached)


def _endpoints(cluster: NatsCluster) -> Endpoints:
    spec, ports = cluster.spec, names.PORTS
    scheme = "tls" if spec.tls else "nats"
    return Endpoints(
        client=f"{scheme}://{names.service_host(cluster, cluster.name)}:{ports['client']}",
        monitor=f"http://{names.service_host(cluster, names.headless(cluster))}:{ports['monitor']}",
        gateway=(spec.gateway.advertise or None) if spec.gateway else None,
    )


def _server(server: Server, health: ClusterHealth) -> ServerStatus:
    report = health.reports.get(server.name)
    return ServerStatus(
        name=server.name,
        ready=server.ready,
        version=report.varz.version if report else None,
        config_revision=report.revision if report else None,
    )


def _limits(snapshot: ClusterSnapshot) -> JetStreamLimits | None:
    limits = config.store_limits(snapshot.cluster.spec, snapshot.target.inputs.store)
    memory, disk = (None if each is None else Quantity.binary(each) for each in limits)
    return JetStreamLimits(max_memory_store=memory, max_file_store=disk) if memory or disk else None


def _gateways(ctx: Pass, health: ClusterHealth) -> None:
    if not (gateway := ctx.obj.spec.gateway):
        ctx.status.gateways = []
        ctx.drop_condition(ClusterCondition.GATEWAYS_CONNECTED)
        return
    outbound, inbound = Counter[str](), Counter[str]()
    for report in health.reports.values():
        outbound.update((report.gatewayz.outbound_gateways or {}).keys())
        inbound.update({name: len(links) for name, links in (report.gatewayz.inbound_gateways or {}).items()})
    members = {*(remote.name for remote in gateway.remotes), *outbound, *inbound} - {ctx.obj.name, ""}
    ctx.status.gateways = [
        GatewayStatus(
            name=name,
            connected=0 < outbound[name] == len(health.reports),
            inbound=inbound[name],
            outbound=outbound[name],
        )
        for name in sorted(members)
    ]
    fault = None
    if unreached := first_few(each.name for each in ctx.status.gateways if not each.connected):
        message = f"not every server has reached {unreached}; check its URL, and that both trust one CA"
        fault = Cause(HealthReason.MEMBERS_UNREACHABLE, message)
    reached = Cause(HealthReason.ALL_MEMBERS_REACHABLE, "every server has reached every member")
    _set_observed(ctx, ClusterCondition.GATEWAYS_CONNECTED, health, fault, reached)


def readiness(ctx: Pass, servers: Sequence[Server], hold: Hold | None) -> Ready:
    """Returns or raises the Ready outcome: whether clients are served, not whether the spec is applied."""
    existing = [server for server in servers if server.exists]
    if hold and (not existing or hold.reason == HoldReason.GATEWAY_WITHOUT_TLS):
        needs_edit = hold.reason in (
            HoldReason.GATEWAY_WITHOUT_TLS,
            HoldReason.UNSUPPORTED_SPEC,
            HoldReason.SCALE_UP_BLOCKED,
        )
        raise (Stalled if needs_edit else Waiting)(hold.reason, hold.message)
    counted = existing if hold else [server for server in servers if server.ordinal < ctx.obj.spec.replicas]
    unready = [server for server in counted if not server.ready]
    message = f"{len(counted) - len(unready)} of {len(counted)} servers are ready"
    if not unready:
        return Ready(HealthReason.ALL_SERVERS_READY, message)
    message += f"; if that lasts, see `kubectl describe pod {names.pod(unready[0].name)}`"
    if len(unready) < len(counted) / 2:
        return Ready(HealthReason.QUORUM_AVAILABLE, message)
    raise Waiting(HealthReason.QUORUM_UNAVAILABLE, message)


def set_held(ctx: Pass, hold: Hold) -> None:
    ctx.condition(
        ClusterCondition.PROGRESSING, isinstance(hold, CertificateNotReady), hold.reason, hold.message
    )
    _blocked(ctx, hold.reason, hold.message)


def set_progress(ctx: Pass, snapshot: ClusterSnapshot, plan: Plan, reloading: Mapping[str, str]) -> None:
    """`reloading` has the servers that have not confirmed a reload, each with the cause."""
    step, status = plan.step, ctx.status
    status.config = _config(snapshot)
    status.rollout = _rollout(ctx, snapshot, step) if step else None
    gate = status.rollout.gate if status.rollout else None
    if step and step.gate and gate and gate.since and ctx.now - gate.since >= GATE_BLOCKED_AFTER:
        message = f"the rollout has waited for over ten minutes: {step.gate.message}"
        ctx.condition(ClusterCondition.PROGRESSING, True, ProgressReason.GATE_BLOCKED, message)
        _blocked(ctx, ProgressReason.GATE_BLOCKED, message)
        return
    refusal = snapshot.target.inputs.leaves.refusal
    hold = plan.hold or (Hold(GrantReason.NO_GRANT, refusal) if refusal else None)
    work = _work(ctx, snapshot, step, reloading)
    done = Cause(ProgressReason.UP_TO_DATE, f"every server has revision {snapshot.target.revision}")
    shown = work or hold or done
    ctx.condition(ClusterCondition.PROGRESSING, work is not None, shown.reason, shown.message)
    if hold:
        _blocked(ctx, hold.reason, hold.message)
    else:
        ctx.drop_condition(ClusterCondition.BLOCKED)


def _blocked(ctx: Pass, reason: Reason, message: str) -> None:
    before = ctx.status.condition(ClusterCondition.BLOCKED)
    ctx.condition(ClusterCondition.BLOCKED, True, reason, message)
    if not before or before.reason != reason:
        ctx.event(reason, message, warning=True)


def _work(
    ctx: Pass, snapshot: ClusterSnapshot, step: RolloutStep | None, reloading: Mapping[str, str]
) -> Cause | None:
    missing = [
        server
        for server in snapshot.needing(Need.CREATE)
        if not snapshot.phase(server) and not snapshot.is_surplus(server)
    ]
    if stuck := [names.claim(server.name) for server in missing if server.claim_terminating]:
        return Cause(ProgressReason.CLAIM_TERMINATING, f"waiting until {first_few(stuck)} is gone")
    if missing:
        return Cause(ProgressReason.CREATING, f"creating {first_few(server.name for server in missing)}")
    if step:
        return _step(snapshot, step)
    if reloading:
        name, cause = next(iter(reloading.items()))
        message = f"{name} has not loaded revision {snapshot.target.revision}: {cause}"
        return Cause(ProgressReason.RELOAD_PENDING, message)
    if growing := [names.claim(server.name) for server in snapshot.existing if volumes.is_growing(server)]:
        fix = f"if that lasts, see `kubectl describe pvc {growing[0]}`"
        message = f"waiting until the storage has expanded {first_few(growing)}; {fix}"
        return Cause(ProgressReason.GROWING_VOLUMES, message)
    # The last server of a rollout, or a new one, counts until the gate would open again.
    if (reason := _unfinished_work(ctx, snapshot)) and (gate := snapshot.gate()):
        return Cause(reason, gate.message)
    return None


def _unfinished_work(ctx: Pass, snapshot: ClusterSnapshot) -> ProgressReason | None:
    """Returns the reason of a creation or restart that the cluster has not yet recovered from.

    The last condition alone cannot tell, since a crash may have come between the work and its report.
    """
    before, reported = ctx.obj.status.condition(ClusterCondition.PROGRESSING), ctx.obj.status.config
    if before is None:
        return None if any(server.ready for server in snapshot.existing) else ProgressReason.CREATING
    if reported and reported.revision != snapshot.target.revision and _config(snapshot).restart_reason:
        return ProgressReason.ROLLING_RESTART
    without_restart = (ProgressReason.RELOAD_PENDING, ProgressReason.GROWING_VOLUMES)
    if before.status != "True" or before.reason in without_restart:
        return None
    if before.reason == ProgressReason.CREATING:
        return ProgressReason.CREATING
    return ProgressReason.ROLLING_RESTART


def _step(snapshot: ClusterSnapshot, step: RolloutStep) -> Cause:
    server, waiting = step.server, f": {step.gate.message}" if step.gate else ""
    if step.action is Action.PAUSE:
        return Cause(ProgressReason.ROLLOUT_PAUSED, f"{server.name} is next, once rollout.paused is unset")
    if step.action is Action.RELEASE_SPARE:
        return Cause(ProgressReason.SCALE_DOWN_PENDING, f"the spare {server.name} is to be removed")
    if step.action is not Action.RESTART and snapshot.is_surplus(server):
        if step.action is Action.WAIT and server is not snapshot.leaving:
            return Cause(ProgressReason.SCALE_DOWN_PENDING, f"{server.name} is to be removed{waiting}")
        return Cause(ProgressReason.SCALING_DOWN, f"removing {server.name}{waiting}")
    replaced = snapshot.phase(server) or snapshot.changes[server.name].need is Need.REPLACE
    if step.action is not Action.RESTART and replaced:
        return Cause(ProgressReason.REPLACING_SERVER, f"replacing {server.name}{waiting}")
    message = f"{server.name} is next{waiting}" if waiting else f"restarting {server.name}"
    return Cause(ProgressReason.ROLLING_RESTART, message)


def _config(snapshot: ClusterSnapshot) -> ConfigStatus:
    causes, reloaded = list[str](), False
    for server in snapshot.existing:
        change, notes = snapshot.changes[server.name], server.current.annotations if server.current else {}
        if change.need is Need.NOTHING:
            causes += filter(None, notes.get(labels.RESTART_REASON, "").split("; "))
            reloaded |= notes.get(labels.CONFIG_APPLY) == "Reload"
        causes += change.causes
        reloaded |= change.need is Need.RELOAD
    return ConfigStatus(
        revision=snapshot.target.revision,
        applied_by="Reload" if reloaded and not causes else "Restart",
        restart_reason="; ".join(dict.fromkeys(causes)) or None,
    )


def _rollout(ctx: Pass, snapshot: ClusterSnapshot, step: RolloutStep) -> RolloutStatus:
    before, updated = ctx.status.rollout, snapshot.needing(Need.NOTHING)
    waiting = step.action in (Action.WAIT, Action.PAUSE) and not snapshot.phase(step.server)
    # Between two steps, the server being worked on is the one that has not come back.
    returning = next(
        (server for server in updated if snapshot.is_unhealthy(server) or not server.rolled), None
    )
    current = returning if waiting else step.server
    since = before.gate.since if before and before.gate else None
    return RolloutStatus(
        target_revision=snapshot.target.revision,
        updated=sorted(
            server.name for server in updated if server is not current and not snapshot.is_surplus(server)
        ),
        current=current.name if current else None,
        pending=[server.name for server in pending_servers(snapshot) if server is not current],
        gate=RolloutGate(waiting_for=step.gate.waiting_for, since=since or ctx.now) if step.gate else None,
    )
