"""What applying a manifest would do, for `sutler plan`. Pure: the old spec stands in for the server."""

from collections.abc import Iterator
from datetime import UTC, datetime

from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.api.jetstream import StreamServerStatus
from sutler.nats.jetstream import decide, unread
from sutler.nats.jetstream.shapes import Consumer, Managed, Shape, shape_of
from sutler.nats.protocol.jetstream import Config
from sutler.runtime.controller import Effect

_LIMITS = ("max_age", "max_msgs", "max_bytes", "max_msgs_per_subject")
_FOR_GOOD = ("sealed", "deny_delete", "deny_purge", "allow_msg_ttl", "allow_msg_schedules")

# What the server gives an object whose spec says nothing.
_STREAM_DEFAULTS = {
    "retention": "limits",
    "storage": "file",
    "discard": "old",
    "num_replicas": 1,
} | dict.fromkeys(("max_consumers", "max_msgs", "max_bytes", "max_msgs_per_subject", "max_msg_size"), -1)
_CONSUMER_DEFAULTS = {
    "deliver_policy": "all",
    "replay_policy": "instant",
    "max_waiting": 512,
    "max_deliver": -1,
}


def effects(before: Managed | None, after: Managed, now: datetime | None = None) -> Iterator[Effect]:
    shape, now = shape_of(after), now or datetime.now(UTC)
    if before is None or before.status.ownership is None:
        yield from _first(shape, after, now)
        return
    if (before.spec.deletion_policy, after.spec.deletion_policy) == ("Retain", "Delete"):
        yield Effect(f"from now on, deleting the resource deletes {shape}")
    config = _presumed(shape, before, now)
    changed = decide.changes(shape, after.spec.to_json(), config, now)
    fixed = ", ".join(shape.field_names(shape.unchangeable(config, changed)))
    gives_up = decide.may_replace(after) if fixed else unread.narrowed(config, config | changed)
    if isinstance(before, NatsConsumer) and before.status.stream_retention == "Interest" and gives_up:
        text = f"{shape} gives up unread messages, which its Interest stream then drops"
        wait = "" if unread.may_drop(after) else "; while it has any, the edit waits"
        yield Effect(text + wait, loses_data=True)
    if fixed:
        if decide.may_replace(after):
            yield Effect(f"replaces {shape} to change {fixed}; its position is lost", loses_data=True)
        else:
            yield Effect(f"goes Terminal: {fixed} of {shape} cannot change without recreateOnImmutableChange")
    elif changed:
        yield Effect(f"updates {', '.join(shape.field_names([*changed]))} of {shape}")
        if isinstance(before.status.server, StreamServerStatus):
            yield from _stream_effects(shape, config, changed, before.status.server)


def _first(shape: Shape, resource: Managed, now: datetime) -> Iterator[Effect]:
    policy = resource.spec.adoption_policy
    if policy == "Never":
        yield Effect(f"creates {shape}, or regains it if a resource of this name has left it")
    elif policy == "Adopt":
        yield Effect(f"adopts {shape} unchanged, and overwrites the spec with its settings")
    else:
        yield Effect(f"creates {shape}, or adopts it and applies this spec")
        wanted = shape.wanted(resource.spec.to_json(), {}, now)
        limits = [key for key in _LIMITS if wanted.get(key, 0) > 0 and not isinstance(shape, Consumer)]
        if limits:
            yield Effect(f"if it exists, it drops what exceeds {', '.join(shape.field_names(limits))}")


def _presumed(shape: Shape, resource: Managed, now: datetime) -> Config:
    spec = resource.spec.to_json()
    blank = (_CONSUMER_DEFAULTS if isinstance(shape, Consumer) else _STREAM_DEFAULTS) | shape.blank(spec)
    return decide.as_sent(blank | decide.changes(shape, spec, blank, now))


def _stream_effects(
    shape: Shape, config: Config, changed: Config, held: StreamServerStatus
) -> Iterator[Effect]:
    # The counts in status may be a resync period old, so they inform and do not acquit.
    holding = f"it last held {held.messages or 0} messages"
    tighter = [
        key for key in _LIMITS if changed.get(key, 0) > 0 and not 0 < config.get(key, 0) < changed[key]
    ]
    if tighter:
        names = ", ".join(shape.field_names(tighter))
        yield Effect(f"{shape} drops the messages beyond the tighter {names}; {holding}", loses_data=True)
    if changed.get("retention") == "interest":
        yield Effect(f"{shape} drops the messages that no consumer awaits; {holding}", loses_data=True)
    if placement := changed.get("placement"):
        tags = ", ".join(placement.get("tags") or ())
        where = [f"cluster {placement['cluster']}"] if placement.get("cluster") else []
        yield Effect(
            f"moves {shape} to {' on '.join([*where, *([f'servers tagged {tags}'] if tags else [])])}"
        )
    if "num_replicas" in changed:
        yield Effect(f"scales {shape} from {config['num_replicas']} to {changed['num_replicas']} replicas")
    if final := shape.field_names([key for key in _FOR_GOOD if changed.get(key)]):
        yield Effect(f"{', '.join(final)} of {shape} cannot be turned off again")
