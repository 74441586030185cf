"""Reads the source and target clusters, and checks that it is safe to move streams between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sutler.kube import resource
from sutler.nats.api.evacuation import NatsClusterEvacuation
from sutler.nats.placement.evacuation.plan import EvacuationSnapshot, Refusal
from sutler.nats.placement.evacuation.status import WAITING_POLL_SECONDS
from sutler.nats.placement.observe import Supercluster
from sutler.nats.placement.owners import all_owners, match_owners
from sutler.nats.placement.reasons import EvacuationEvent, EvacuationReason, short_list
from sutler.nats.placement.snapshot import Key, Server
from sutler.nats.protocol.client import NatsClient
from sutler.runtime.context import Context
from sutler.runtime.outcome import Waiting
from sutler.runtime.reasons import CommonCondition, Reason


async def observe(ctx: Context[NatsClusterEvacuation], client: NatsClient) -> EvacuationSnapshot:
    """Raises Waiting unless it is safe to move, and to count what has moved."""
    cluster, tags = ctx.obj.spec.from_.cluster, ctx.obj.spec.to.server_tags
    supercluster = await Supercluster.discover(client)
    clusters = sorted({server.cluster for server in supercluster.servers} - {""})
    if cluster not in clusters:
        known = (
            f"those that do are {short_list(clusters)}" if clusters else "the server reached is in no cluster"
        )
        raise _refused(
            ctx,
            EvacuationReason.UNKNOWN_CLUSTER,
            f"no JetStream server of a cluster {cluster} answers; {known}",
        )
    targets = [server for server in supercluster.servers if server.matches(tags)]
    if inside := [server.name for server in targets if server.cluster == cluster]:
        message = (
            f"{short_list(inside)} of the source match to.serverTags; use a tag that only the target carries"
        )
        raise _refused(ctx, EvacuationReason.TARGET_TAGS_IN_SOURCE, message)
    if not targets:
        message = (
            f"no answering server carries the tags {', '.join(tags)}; tag the target's servers, or start them"
        )
        raise _refused(ctx, EvacuationReason.NO_TARGET_SERVERS, message)
    _yield_to_older(ctx, supercluster, targets)
    ctx.status.server_ids = supercluster.server_ids(cluster)

    source, arrived = await supercluster.observe(cluster, also={server.cluster for server in targets})
    if source.outages:
        message = (
            f"{short_list(source.outages)}; nothing moves until each server is back, or is removed as a peer"
        )
        raise Waiting(EvacuationReason.SERVERS_DOWN, message, recheck=WAITING_POLL_SECONDS)
    return EvacuationSnapshot(
        source,
        arrived,
        tags,
        owners=match_owners([*source.streams, *arrived], all_owners(ctx)),
        requested={Key(move.account, move.stream): move.time for move in ctx.status.requested or ()},
        refused={Key(r.account, r.stream): Refusal(r.time, r.message) for r in ctx.status.refused or ()},
    )


@dataclass(frozen=True)
class _Other:
    rank: tuple[datetime | None, resource.Key]
    server_ids: frozenset[str]
    tags: Sequence[str]


def _other(evacuation: NatsClusterEvacuation) -> _Other:
    rank = evacuation.metadata.creation_timestamp, evacuation.key
    return _Other(rank, frozenset(evacuation.status.server_ids or ()), evacuation.spec.to.server_tags)


def _yield_to_older(
    ctx: Context[NatsClusterEvacuation], supercluster: Supercluster, targets: Sequence[Server]
) -> None:
    """A finished evacuation still works, so two in opposite directions would move every stream for ever."""
    source = [server for server in supercluster.servers if server.cluster == ctx.obj.spec.from_.cluster]
    target_ids = {
        each for cluster in {t.cluster for t in targets} for each in supercluster.server_ids(cluster)
    }
    for other in ctx.all(NatsClusterEvacuation, _other, None):
        returns = other.server_ids & target_ids and any(server.matches(other.tags) for server in source)
        if returns and other.rank < _other(ctx.obj).rank:
            message = (
                f"NatsClusterEvacuation {other.rank[1]} would move the streams back; delete one of the two"
            )
            raise _refused(ctx, EvacuationReason.OPPOSING_EVACUATION, message)


def _refused(ctx: Context[NatsClusterEvacuation], reason: Reason, message: str) -> Waiting:
    ctx.status.server_ids = None  # so that it keeps no other evacuation from its work
    before = ctx.obj.status.condition(CommonCondition.READY)
    if not before or before.reason != reason:
        ctx.event(EvacuationEvent.REFUSED, message, warning=True)
    return Waiting(reason, message, recheck=WAITING_POLL_SECONDS)
