"""The parts of status that tell what the servers are doing, whatever the spec is waiting for."""

from collections import Counter
from collections.abc import Sequence

from sutler.kube.quantity import Quantity
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.api.cluster_status import (
    CertificateStatus,
    Endpoints,
    GatewayStatus,
    JetStreamLimits,
    JetStreamStatus,
    LeafRemoteStatus,
    ServerStatus,
)
from sutler.nats.cluster import config, defaults, names
from sutler.nats.cluster.holds import some
from sutler.nats.cluster.inputs import Inputs, Leaves
from sutler.nats.cluster.observation import Observation
from sutler.nats.cluster.servers import Server
from sutler.nats.cluster.situation import Situation
from sutler.runtime.context import Context

Pass = Context[NatsCluster]

UNOBSERVED = (
    f"no server answers on port {names.PORTS['monitor']}; see that they run, and that Sutler may reach them"
)


def observed(ctx: Pass, servers: Sequence[Server], seen: Observation) -> None:
    cluster, status = ctx.obj, ctx.status
    planned = [server for server in servers if server.ordinal < cluster.spec.replicas]
    status.replicas, status.ready_replicas = len(planned), sum(server.ready for server in planned)
    status.endpoints = _endpoints(cluster)
    status.servers = [_server(server, seen) for server in servers]
    versions = {_server(server, seen).version for server in planned}
    if len(versions) == 1 and None not in versions:
        status.version = versions.pop()
    leader = {"meta_leader": (seen.meta.leader or None) if seen.meta else None}
    jetstream = (status.jetstream or JetStreamStatus()).model_copy(update=leader)
    status.jetstream = jetstream if cluster.spec.jetstream else None
    if not seen.reports:
        ctx.condition("Settled", None, "ObservationFailed", UNOBSERVED)
    elif fault := seen.fault():
        ctx.condition("Settled", False, fault.reason, fault.message)
    else:
        ctx.condition("Settled", True, "AllGroupsCurrent", "every server answers, and every copy is current")
    _gateways(ctx, seen)


def reloaded(ctx: Pass, server: Server, revision: str) -> None:
    """The pass observed it before that."""
    ctx.status.servers = [
        each.model_copy(update={"config_revision": revision}) if each.name == server.name else each
        for each in ctx.status.servers
    ]


def given(ctx: Pass, inputs: Inputs) -> None:
    ctx.status.certificates = [
        CertificateStatus(
            listener=name, secret=tls.name, issued_at=tls.leaf.not_before, expires_at=tls.leaf.not_after
        )
        for name, tls in inputs.tls.items()
    ]


def stores(ctx: Pass, now: Situation) -> None:
    if ctx.status.jetstream:
        ctx.status.jetstream = ctx.status.jetstream.model_copy(update={"limits": _limits(now)})
    if risk := defaults.risk(now):
        ctx.condition("DataAtRisk", True, risk.reason, risk.message)
    else:
        ctx.drop_condition("DataAtRisk")


def leaf_remotes(ctx: Pass, leaves: Leaves | None, seen: Observation) -> None:
    """`leaves` is None if they could not be read."""
    if not ctx.obj.spec.leaf_remotes:
        ctx.status.leaf_remotes = []
        ctx.drop_condition("LeafnodesConnected")
        return
    if leaves is None:
        ctx.condition(
            "LeafnodesConnected", None, "ObservationFailed", "the remotes cannot be read; see Progressing"
        )
        return
    # A server does not say which remote a link belongs to, only which account.
    wanted = Counter(remote.local_account or "$G" for remote in leaves.remotes)
    links = [
        Counter(leaf.account for leaf in each.leafz.leafs or () if leaf.is_spoke)
        for each in seen.reports.values()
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
    short = [each.connection_name for each in ctx.status.leaf_remotes if each.connected != len(seen.reports)]
    if leaves.refused:
        ctx.condition("LeafnodesConnected", False, "NoGrant", next(iter(leaves.refused.values())))
    elif not seen.reports:
        ctx.condition("LeafnodesConnected", None, "ObservationFailed", UNOBSERVED)
    elif short:
        message = f"not every server has reached the hub of {some(short)}; their logs say why"
        ctx.condition("LeafnodesConnected", False, "RemotesDisconnected", message)
    else:
        ctx.condition(
            "LeafnodesConnected", True, "AllRemotesConnected", "every server is connected to every hub"
        )


def _endpoints(cluster: NatsCluster) -> Endpoints:
    spec, ports = cluster.spec, names.PORTS
    scheme = "tls" if spec.tls else "nats"
    return Endpoints(
        client=f"{scheme}://{names.service_host(cluster, cluster.name)}:{ports['client']}",
        monitor=f"http://{names.service_host(cluster, names.headless(cluster))}:{ports['monitor']}",
        gateway=(spec.gateway.advertise or None) if spec.gateway else None,
    )


def _server(server: Server, seen: Observation) -> ServerStatus:
    report = seen.reports.get(server.name)
    return ServerStatus(
        name=server.name,
        ready=server.ready,
        version=report.varz.version if report else None,
        config_revision=report.revision if report else None,
    )


def _limits(now: Situation) -> JetStreamLimits | None:
    limits = config.store_limits(now.cluster.spec, now.target.inputs.store)
    memory, disk = (None if each is None else Quantity.binary(each) for each in limits)
    return JetStreamLimits(max_memory_store=memory, max_file_store=disk) if memory or disk else None


def _gateways(ctx: Pass, seen: Observation) -> None:
    if not (gateway := ctx.obj.spec.gateway):
        ctx.status.gateways = []
        ctx.drop_condition("GatewaysConnected")
        return
    outbound, inbound = Counter[str](), Counter[str]()
    for report in seen.reports.values():
        outbound.update((report.gatewayz.outbound_gateways or {}).keys())
        inbound.update({name: len(links) for name, links in (report.gatewayz.inbound_gateways or {}).items()})
    members = {*(remote.name for remote in gateway.remotes), *outbound, *inbound} - {ctx.obj.name, ""}
    ctx.status.gateways = [
        GatewayStatus(
            name=name,
            connected=0 < outbound[name] == len(seen.reports),
            inbound=inbound[name],
            outbound=outbound[name],
        )
        for name in sorted(members)
    ]
    if not seen.reports:
        ctx.condition("GatewaysConnected", None, "ObservationFailed", UNOBSERVED)
    elif unreached := [each.name for each in ctx.status.gateways if not each.connected]:
        message = f"not every server has reached {some(unreached)}; check its URL, and that both trust one CA"
        ctx.condition("GatewaysConnected", False, "MembersUnreachable", message)
    else:
        ctx.condition(
            "GatewaysConnected", True, "AllMembersReachable", "every server has reached every member"
        )
