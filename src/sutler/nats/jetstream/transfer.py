"""The progress of a stream that is on its way to another cluster, as NATS 2.15 reports it."""

from collections.abc import Sequence
from datetime import datetime

import msgspec

from sutler.nats.api.jetstream import ReplicaStatus
from sutler.nats.api.stream import StreamTransfer, TransferConsumers
from sutler.nats.protocol.jetstream import ConsumerInfo, Group, JetStream, Peer, StreamInfo


class _Placement(msgspec.Struct, frozen=True):
    cluster: str = ""


class _Origin(msgspec.Struct, frozen=True):
    placement: _Placement = _Placement()


class _Desired(msgspec.Struct):
    name: str = ""
    created: datetime | None = None
    replicas: tuple[Peer, ...] = ()
    origin: _Origin = _Origin()


async def observe_transfer(js: JetStream, info: StreamInfo) -> StreamTransfer | None:
    """None unless the stream is changing clusters. Raises a NatsError."""
    if info.cluster is None or (transfer := transfer_of(info.cluster)) is None:
        return None
    consumers, missing = await js.consumers(info.name)
    return transfer.model_copy(update={"consumers": count_moved(consumers, len(missing), transfer.to)})


def transfer_of(group: Group) -> StreamTransfer | None:
    desired = msgspec.convert(group.desired or {}, _Desired)
    source = desired.origin.placement.cluster or group.name
    if desired.name in ("", source):
        return None
    known = {peer.name: peer for peer in group.replicas} | {group.leader: Peer(group.leader, current=True)}
    peers = [known.get(name, Peer(name)) for name in sorted(peer.name for peer in desired.replicas)]
    return StreamTransfer(
        from_=source,
        to=desired.name,
        started=desired.created,
        replicas=[ReplicaStatus(name=peer.name, current=peer.current, lag=peer.lag) for peer in peers],
    )


def count_moved(consumers: Sequence[ConsumerInfo], silent: int, target: str | None) -> TransferConsumers:
    groups = [consumer.cluster for consumer in consumers if consumer.cluster]
    moved = sum(group.name == target and group.desired is None for group in groups)
    return TransferConsumers(moved=moved, total=len(consumers) + silent)
