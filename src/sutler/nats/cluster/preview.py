"""Tells `sutler plan` what an edit to a NatsCluster would do, by the same rules as a rollout."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from sutler.credentials.certificates import Certificate
from sutler.nats import labels
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.cluster import names
from sutler.nats.cluster.reasons import ClusterCondition, Hold, RiskReason
from sutler.nats.cluster.render import config
from sutler.nats.cluster.render.inputs import Inputs, Leaves, Remote, Trust
from sutler.nats.cluster.render.target import Target, render
from sutler.nats.cluster.rollout import guards
from sutler.nats.cluster.rollout.changes import Need, required_change
from sutler.nats.cluster.servers import volumes
from sutler.nats.cluster.servers.health import EVACUATES_FROM, minor
from sutler.nats.cluster.servers.server import Server, current_config
from sutler.runtime.controller import Effect
from sutler.workloads.tls import TlsSecret

_EPOCH = datetime.fromtimestamp(0, UTC)


def effects(before: NatsCluster | None, after: NatsCluster) -> Iterator[Effect]:
    before, after = _with_volumes(before, after)
    spec = after.spec
    if not spec.auth and (before is None or before.spec.auth):
        yield Effect("it has no auth, so anyone who can connect has every right")
    if spec.gateway and not spec.gateway.tls:
        yield Effect("it is refused unless Sutler runs with --allow-gateway-without-tls")
    try:
        new = _render_unresolved(after)
    except Hold as hold:
        yield Effect(f"it is held: {hold.message}")
        return
    if before is None:
        yield Effect(f"{spec.replicas} server(s) of nats-server {spec.version} start")
        if spec.jetstream and not new.keeps_files:
            yield Effect("without a volume, a server loses its streams with its pod")
        return
    try:
        old = _render_unresolved(before)
    except Hold:
        yield Effect("the servers are brought up to date, as the present spec could not be applied")
        return
    yield from _holds(old, new)
    yield from _scaling(before, after)
    yield from _updates(old, new)


def _with_volumes(before: NatsCluster | None, after: NatsCluster) -> tuple[NatsCluster | None, NatsCluster]:
    if before is None:
        return None, volumes.with_default(after, [])
    risk = before.status.condition(ClusterCondition.DATA_AT_RISK)
    if not (risk and risk.reason == RiskReason.NO_VOLUMES):
        before = volumes.with_default(before, [])
    try:
        return before, volumes.with_default(after, [_server(_render_unresolved(before))])
    except Hold:
        return before, volumes.with_default(after, [])


def _server(target: Target) -> Server:
    name = names.server(target.cluster, 0)
    return Server(name, 0, target.stateful_set(name, 1), current_config(target.config_map(name, {})))


def _holds(old: Target, new: Target) -> Iterator[Effect]:
    had, has = old.shared_config, new.shared_config
    change = guards.incompatibility(had, has)
    if change and old.cluster.spec.replicas > 1:
        yield Effect(f"{change} is held until {labels.RESTART_ALL} restarts every server at once")
    if "jetstream" not in had:
        return
    regrouped = ("cluster" in had) != ("cluster" in has)
    if regrouped or "jetstream" not in has or had.get("system_account") != has.get("system_account"):
        yield Effect("it is held while any stream exists")
    if "jetstream" in has and guards.other_members(has) and not guards.other_members(had):
        yield Effect(f"joining a supercluster is held until {labels.ALLOW_GATEWAY_CHANGE} is set")


def _scaling(before: NatsCluster, after: NatsCluster) -> Iterator[Effect]:
    more = after.spec.replicas - before.spec.replicas
    if more > 0:
        yield Effect(f"{more} server(s) join; no stream moves to them by itself")
    elif more < 0:
        note = _removal_note(before, after)
        yield Effect(f"{-more} server(s) leave one at a time, and their volumes are deleted{note}")


def _updates(old: Target, new: Target) -> Iterator[Effect]:
    server, spec = _server(old), old.cluster.spec
    had, has = server.claim_template, new.claim_template(server.name)
    if had and has and volumes.only_grows(had["spec"], has["spec"]):
        yield Effect("each volume grows in place; if its class forbids that, its server is replaced")
        server = replace(server, claim=has)
    change = required_change(server, new, None)
    paused = ", once rollout.paused is unset" if new.cluster.spec.paused else ""
    if change.need is Need.RELOAD:
        yield Effect("the servers reload their config, and no client is disconnected")
    elif change.need is Need.REPLACE and spec.jetstream and new.cluster.spec.jetstream:
        note = _removal_note(old.cluster, new.cluster)
        yield Effect(f"each server is replaced in turn, with a new volume{paused}{note}")
    elif change.need is not Need.NOTHING:
        who = "the only server restarts, with an outage" if spec.replicas == 1 else "the servers restart"
        yield Effect(f"{who}{paused}: {'; '.join(change.causes)}")
        if spec.jetstream:
            fragile = "a memory stream" if old.keeps_files else "a stream, since they have no volumes"
            yield Effect(f"that is held while a server has the only copy of {fragile}")


def _removal_note(before: NatsCluster, after: NatsCluster) -> str:
    if not before.spec.jetstream:
        return ""
    if before.spec.replicas == 1:
        return "; it is held while any stream exists"
    if not after.spec.system_credentials:
        return "; it is held until auth.systemCredentials is set"
    if minor(before.spec.version) < EVACUATES_FROM:
        return "; it is held while a server has the only copy of anything"
    return "; their streams move first"


def _render_unresolved(cluster: NatsCluster) -> Target:
    """Renders the cluster with each reference's name in place of what it refers to."""
    spec, home = cluster.spec, cluster.namespace
    root = str(spec.auth.trust_ref.key(home)) if spec.auth else None
    remotes = tuple(
        Remote(each.connection_ref.key(home), (str(each.to_json()),)) for each in spec.leaf_remotes or ()
    )
    blank = Certificate(_EPOCH, _EPOCH, (), "")
    listeners = [
        each for each in spec.certificates if each != "routes" or config.is_clustered(spec, spec.replicas)
    ]
    tls = {each: TlsSecret("", blank, str(spec.certificates[each].to_json())) for each in listeners}
    inputs = Inputs(Trust(root, root, root) if root else None, tls, Leaves(remotes))
    return render(cluster, [names.server(cluster, n) for n in range(spec.replicas)], inputs)
