"""Chooses the target, so that a default which running servers lack never costs them data or a reload.

They begin to flush every write once a rolling restart can begin and loses nothing. A lower limit on the
file store waits for a restart that happens anyway, and until what is stored fits under it.
"""

from collections.abc import Sequence
from dataclasses import replace

from sutler.kube.resource import Json
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.cluster import names
from sutler.nats.cluster.reasons import RiskReason, first_few
from sutler.nats.cluster.render.inputs import Inputs, Store
from sutler.nats.cluster.render.target import Target, render
from sutler.nats.cluster.rollout.changes import Need
from sutler.nats.cluster.rollout.snapshot import ClusterSnapshot
from sutler.nats.cluster.servers import volumes
from sutler.nats.cluster.servers.health import Cause, ClusterHealth
from sutler.nats.cluster.servers.server import Server

EARLIER_PERCENT = 95
"""The share of the volume that nats-operator and Sutler's first release gave the file store."""


def target(cluster: NatsCluster, servers: Sequence[Server], health: ClusterHealth, inputs: Inputs) -> Target:
    """Returns the target, with each new default that is safe to apply now. Raises Hold."""

    def rendered(store: Store) -> Target:
        return render(cluster, [server.name for server in servers], replace(inputs, store=store))

    limit = _file_limit(cluster, servers)
    configs = _configs(servers)
    kept = Store(
        sets_interval=not configs or any("sync_interval" in config for config in configs),
        file_limit=_higher_limit(cluster, servers, limit) or limit,
    )
    snapshot = ClusterSnapshot(rendered(kept), servers, health)
    if kept == Store(file_limit=limit):
        return snapshot.target
    restarting = all(
        snapshot.changes[each.name].need in (Need.RESTART, Need.REPLACE) for each in snapshot.existing
    )
    if not restarting and not (_lacks_flushing(snapshot) and _why_not_restart(snapshot) is None):
        return snapshot.target
    return rendered(Store(file_limit=limit if limit and _fits(limit, snapshot) else kept.file_limit))


def risk(snapshot: ClusterSnapshot) -> Cause | None:
    """Returns the cause for DataAtRisk: how the servers can lose data that the spec means to keep."""
    jetstream = snapshot.cluster.spec.jetstream
    if not jetstream or jetstream.ephemeral:
        return None
    storing = [each for each in snapshot.existing if "jetstream" in each.config]
    if bare := [each.name for each in storing if not volumes.keeps_files(each)]:
        return Cause(
            RiskReason.NO_VOLUMES,
            f"the streams' files on {first_few(bare)} go with the pod; set jetstream.volumeClaimTemplate, "
            "or jetstream.ephemeral: true if that is meant",
        )
    if _lacks_flushing(snapshot):
        return Cause(
            RiskReason.SYNC_PENDING,
            "a power cut can lose acknowledged messages until the servers restart, and "
            f"{_why_not_restart(snapshot)}; set jetstream.syncInterval to always to ask for the restart, "
            "or to 2m to go without",
        )
    limit = _usable(snapshot.cluster, snapshot.servers)
    given = snapshot.target.shared_config["jetstream"].get("max_file_store")
    if limit and given and given > limit:
        return Cause(
            RiskReason.FILE_STORE_TOO_LARGE,
            "streams may fill the volume, and then the server turns JetStream off; raise the size in "
            f"jetstream.volumeClaimTemplate, or set jetstream.limits.maxFileStore to {limit // 2**20}Mi",
        )
    return None


def _configs(servers: Sequence[Server]) -> list[Json]:
    return [each.config["jetstream"] for each in servers if each.exists and "jetstream" in each.config]


def _lacks_flushing(snapshot: ClusterSnapshot) -> bool:
    jetstream, wanted = snapshot.cluster.spec.jetstream, snapshot.target
    by_default = bool(jetstream and not jetstream.sync_interval)
    return by_default and wanted.keeps_files and not wanted.inputs.store.sets_interval


def _why_not_restart(snapshot: ClusterSnapshot) -> str | None:
    if snapshot.paused:
        return "the rollout is paused"
    if lost := snapshot.lost_in_turn(snapshot.existing):
        return f"that would destroy {first_few(lost)}"
    if gate := None if snapshot.serves_nothing else snapshot.gate():
        return f"they are not ready for that: {gate.message}"
    return "that begins in a moment" if snapshot.target.inputs.trust_may_change else None


def _file_limit(cluster: NatsCluster, servers: Sequence[Server]) -> int | None:
    """Returns the default limit, or None if the spec gives one."""
    limits = cluster.spec.jetstream.limits if cluster.spec.jetstream else None
    return None if limits and limits.max_file_store else _usable(cluster, servers)


def _usable(cluster: NatsCluster, servers: Sequence[Server]) -> int | None:
    """Returns the bytes that streams may fill, or None without volumes. A growing volume counts as it is."""
    if not (template := cluster.spec.claim_template):
        return None
    wanted = template.to_json()
    staying = [volumes.capacity(each) for each in servers if not volumes.differs(each, wanted)]
    return volumes.usable(min([volumes.requested(wanted["spec"]), *filter(None, staying)])) or None


def _higher_limit(cluster: NatsCluster, servers: Sequence[Server], limit: int | None) -> int | None:
    """Returns the servers' present file limit, if it is higher and can come from an earlier default."""
    if not (limit and cluster.spec.claim_template):
        return None
    size = volumes.requested(cluster.spec.claim_template.spec.to_json())
    running = [config.get("max_file_store", 0) for config in _configs(servers)]
    given: int = min(running or filter(None, map(_limit_on_claim, servers)), default=0)
    return given if limit < given <= size * EARLIER_PERCENT // 100 else None


def _limit_on_claim(server: Server) -> int:
    """Returns the limit under which a retained or restored claim was filled, or 0 for a new claim."""
    if not server.claim or server.claim_terminating or server.claim_unbound:
        return 0
    noted = server.claim["metadata"].get("annotations", {}).get(names.FILE_LIMIT, "")
    return (
        int(noted) if noted.isdecimal() else volumes.requested(server.claim["spec"]) * EARLIER_PERCENT // 100
    )


def _fits(limit: int, snapshot: ClusterSnapshot) -> bool:
    # A lone server also refuses accounts whose limits add up to more, and reports that sum nowhere.
    if snapshot.health.silent or (
        snapshot.cluster.spec.auth and "cluster" not in snapshot.target.shared_config
    ):
        return False
    return all(
        max(each.jsz.storage, each.jsz.reserved_storage) <= limit for each in snapshot.health.reports.values()
    )
