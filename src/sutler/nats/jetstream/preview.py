"""What applying a manifest would do, for `sutler plan`. Pure: the old spec stands in for the server."""

from collections.abc import Iterator
from datetime import UTC, datetime

from sutler.nats.api.consumer import NatsConsumer
from sutler.nats.api.jetstream import StreamServerStatus
from sutler.nats.jetstream import plan, unread
from sutler.nats.jetstream.objects import Consumer, Managed, ServerObject, server_object
from sutler.nats.protocol.jetstream import Config
from sutler.runtime.controller import Effect

_IRREVERSIBLE = ("sealed", "deny_delete", "deny_purge", "allow_msg_ttl", "allow_msg_schedules")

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
    target, now = server_object(after), now or datetime.now(UTC)
    if before is None or before.status.ownership is None:
        yield from _first(target, after, now)
        return
    if (before.spec.deletion_policy, after.spec.deletion_policy) == ("Retain", "Delete"):
        yield Effect(f"from now on, deleting the resource deletes {target}")
    config = _presumed(target, before, now)
    annotations = before.metadata.annotations | after.metadata.annotations  # git lacks Sutler's
    after = after.model_copy(
        update={"metadata": before.metadata.model_copy(update={"annotations": annotations})}
    )
    if withheld := plan.withheld(after, config, now):
        yield Effect(f"does not apply {', '.join(withheld)} to {target}, as it is held")
    changed = plan.changes(target, plan.spec_to_apply(after, config), config, now)
    fixed = ", ".join(target.field_names(target.unchangeable(config, changed)))
    gives_up = plan.may_replace(after) if fixed else unread.narrowed(config, config | changed)
    if isinstance(before, NatsConsumer) and before.status.stream_retention == "Interest" and gives_up:
        text = f"{target} gives up unread messages, which its Interest stream then drops"
        wait = "" if unread.may_drop(after) else "; while it has any, the edit waits"
        yield Effect(text + wait, loses_data=True)
    if fixed:
        if plan.may_replace(after):
            yield Effect(f"replaces {target} to change {fixed}; its position is lost", loses_data=True)
        else:
            yield Effect(
                f"goes Terminal: {fixed} of {target} cannot change without recreateOnImmutableChange"
            )
    elif changed:
        yield Effect(f"updates {', '.join(target.field_names([*changed]))} of {target}")
        if isinstance(before.status.server, StreamServerStatus):
            yield from _stream_effects(target, config, changed, before.status.server)


def _first(target: ServerObject, resource: Managed, now: datetime) -> Iterator[Effect]:
    policy = resource.spec.adoption_policy
    if policy == "Never":
        yield Effect(f"creates {target}, or regains it if a resource of this name has left it")
    elif policy == "Adopt":
        yield Effect(f"adopts {target} unchanged, and overwrites the spec with its settings")
    else:
        yield Effect(f"creates {target}, or adopts it and applies this spec")
        wanted = target.wanted(resource.spec.to_json(), {}, now)
        limits = [key for key in plan.LIMITS if wanted.get(key, 0) > 0 and not isinstance(target, Consumer)]
        if limits:
            yield Effect(f"if it exists, it drops what exceeds {', '.join(target.field_names(limits))}")


def _presumed(target: ServerObject, resource: Managed, now: datetime) -> Config:
    spec = plan.spec_to_apply(resource, {})
    defaults = _CONSUMER_DEFAULTS if isinstance(target, Consumer) else _STREAM_DEFAULTS
    base = defaults | target.base_config(spec)
    return plan.as_sent(base | plan.changes(target, spec, base, now))


def _stream_effects(
    target: ServerObject, config: Config, changed: Config, server: StreamServerStatus
) -> Iterator[Effect]:
    # The counts in status may be a resync period old, so a count of 0 does not make an edit safe.
    holding = f"it last held {server.messages or 0} messages"
    if tighter := plan.tighter_limits(config, changed):
        names = ", ".join(target.field_names(tighter))
        yield Effect(f"{target} drops the messages beyond the tighter {names}; {holding}", loses_data=True)
    if changed.get("retention") == "interest":
        yield Effect(f"{target} drops the messages that no consumer awaits; {holding}", loses_data=True)
    if placement := changed.get("placement"):
        where = [f"cluster {placement['cluster']}"] if placement.get("cluster") else []
        where += [f"servers tagged {', '.join(placement['tags'])}"] if placement.get("tags") else []
        yield Effect(f"moves {target} to {' on '.join(where)}")
    if "num_replicas" in changed:
        yield Effect(f"scales {target} from {config['num_replicas']} to {changed['num_replicas']} replicas")
    if final := target.field_names([key for key in _IRREVERSIBLE if changed.get(key)]):
        yield Effect(f"{', '.join(final)} of {target} cannot be turned off again")
