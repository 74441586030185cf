"""The messages that an Interest stream drops when a consumer stops waiting for them."""

from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.jetstream.objects import Managed
from sutler.nats.jetstream.remote import Info, Remote
from sutler.nats.protocol import subjects
from sutler.nats.protocol.jetstream import Config, ConsumerInfo


def may_drop(resource: Managed) -> bool:
    return isinstance(resource, NatsConsumer) and bool(resource.spec.drop_unread_messages)


def filters(config: Config) -> list[str]:
    return config.get("filter_subjects") or [config.get("filter_subject") or ">"]


def narrowed(old: Config, new: Config) -> list[str]:
    """The old filters that match something which the new ones do not."""
    kept = subjects.Patterns(filters(new))
    return [pattern for pattern in filters(old) if not kept.cover(pattern)]


async def at_risk(remote: Remote, found: Info, new: Config | None = None) -> int:
    """How many unread messages are at stake if the consumer gets the config `new`, or is deleted."""
    if not isinstance(found, ConsumerInfo) or not (unread := found.num_pending + found.num_ack_pending):
        return 0
    if new is not None and not narrowed(found.config, new):
        return 0
    stream = await remote.api.stream(found.stream_name)
    if stream is None or stream.config.get("retention") != "interest":
        return 0
    if new is None:
        return unread
    kept, missed = subjects.Patterns(filters(new)), 0
    for pattern in narrowed(found.config, new):
        counts = await remote.api.messages_by_subject(found.stream_name, pattern)
        if counts is None:
            return unread
        missed += sum(count for subject, count in counts.items() if not kept.cover(subject))
    return min(unread, missed)
