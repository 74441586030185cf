"""Whether servers have taken an account's JetStream limits.

A server outside a cluster sets the limits aside, and refuses those that it has no room for. It accepts the
JWT all the same and says so only in its log, so the cause is worked out from the figures that it reports.
"""

from collections.abc import Mapping
from typing import NamedTuple

from sutler.nats.auth.fleet import Fleet
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.resolver import Storage, Usage

REFUSED = "JetStreamLimitsRefused"


class Refusal(NamedTuple):
    message: str
    fits_now: bool
    """The server has room by now, and will take the limits from the next JWT."""


def asked_for(limits: Mapping[str, int]) -> Storage:
    return Storage(max(limits.get("mem_storage", 0), 0), max(limits.get("disk_storage", 0), 0))


def refusal(server: str, usage: Usage, account: str, asked: Storage) -> Refusal | None:
    """`usage` must have every account, for the figures in the message to be right."""
    held = usage.limits_of(account)
    if usage.disabled or usage.meta or held == asked:
        return None
    now = held or Storage(0, 0)
    effect = "the earlier limits stay in force" if held else "JetStream is off for the account"
    limits = [each.limits for each in usage.accounts]
    free_memory = usage.config.max_memory - max(usage.reserved_memory, sum(each.memory for each in limits))
    free_disk = usage.config.max_storage - max(usage.reserved_storage, sum(each.disk for each in limits))
    for field, error, wanted, room in (
        (
            "memoryStorage",
            "memory resources available (10028)",
            asked.memory,
            now.memory + max(free_memory, 0),
        ),
        ("diskStorage", "storage resources available (10047)", asked.disk, now.disk + max(free_disk, 0)),
    ):
        if wanted > room:
            return Refusal(
                f"server {server} refuses the limits: insufficient {error}, so {effect}; "
                f"lower spec.limits.jetstream.{field} to at most {room} bytes, or give the server more room",
                fits_now=False,
            )
    return Refusal(
        f"server {server} has not taken the limits, so {effect}; they are sent again", fits_now=True
    )


async def check(fleet: Fleet, account: str, limits: Mapping[str, int]) -> Refusal | None:
    asked = asked_for(limits)
    if not any(asked):
        return None
    for system in list(fleet.systems):
        resolver, servers = system.resolver, len(system.present)
        if not resolver.may_ask_usage:
            continue
        try:
            await resolver.load(account, servers)
            usages = await resolver.usage(account, servers)
            if any(refusal(server, usage, account, asked) for server, usage in usages.items()):
                usages = await resolver.usage(None, servers)
        except NatsError as error:
            fleet.lose(system, error)
            continue
        for server, usage in sorted(usages.items()):
            if found := refusal(server, usage, account, asked):
                return found
    return None
