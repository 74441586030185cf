"""An account's JetStream limits: whether servers have taken them, and whether they may be removed.

A server outside a cluster sets the limits aside, and refuses those that it has no room for. It accepts the
JWT all the same and says so only in its log, so the cause is worked out from the figures that it reports.
"""

from collections.abc import Mapping
from typing import NamedTuple

from sutler.nats.auth.account.key_ownership import AccountContext
from sutler.nats.auth.records import AccountRecord
from sutler.nats.auth.servers.operator_servers import RECHECK_SECONDS, OperatorServers
from sutler.nats.auth.servers.settings import AuthSettings
from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.resolver import Storage, Usage
from sutler.runtime import controls
from sutler.runtime.outcome import Stalled, Waiting

REFUSED = "JetStreamLimitsRefused"


class Refusal(NamedTuple):
    message: str
    fits_now: bool
    """The server has room by now, and will take the limits from the next JWT."""


class Hold(NamedTuple):
    fault: Stalled
    limits: dict[str, int]
    """Those that stay in the JWT."""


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


async def report(ctx: AccountContext, servers: OperatorServers, token: jwt.Token) -> Waiting | None:
    """Keeps the condition. It stays as it was while the servers cannot say."""
    limits = claims.Account.of(token).limits
    if ctx.status.holds("Distributed") or not any(asked_for(limits)):
        if found := await _first_refusal(servers, token.subject, limits):
            ctx.condition(REFUSED, True, "Resending" if found.fits_now else "NoRoom", found.message)
        elif not servers.problems:
            ctx.drop_condition(REFUSED)
    refused = ctx.status.condition(REFUSED)
    if refused is None:
        return None
    ctx.wake_after(RECHECK_SECONDS)
    return Waiting(REFUSED, refused.message)


def fit_now(ctx: AccountContext, token: jwt.Token | None) -> bool:
    """Whether to sign again: a server looks at limits that it has refused only in a new JWT."""
    refused = ctx.status.condition(REFUSED)
    rested = token is not None and token.issued_at + RECHECK_SECONDS <= ctx.now.timestamp()
    return rested and refused is not None and refused.reason == "Resending"


async def hold_turning_off(
    ctx: AccountContext, servers: OperatorServers, record: AccountRecord, asked: Mapping[str, int]
) -> Hold | None:
    """Turning JetStream off drops memory streams, so it stays on while there are streams."""
    kept = claims.jetstream_part(record.token.nats.get("limits", {})) if record.token else {}
    if not kept or claims.jetstream_part(asked) or record.header.state == "Deleted" or not servers.configured:
        return None
    token = controls.loss_token("jetstream off", ctx.obj.first_uid, ctx.obj.metadata.generation)
    if controls.loss_accepted(ctx.obj.metadata.annotations, token) or await servers.holds_no_streams(
        record.account
    ):
        return None
    ctx.wake_after(ctx.env.settings(AuthSettings).jwt_check_period.seconds)
    fault = Stalled(
        "StreamsRemain",
        "JetStream stays on, since the servers may hold streams of the account; put spec.limits.jetstream "
        f"back, delete the streams, or to lose those in memory {controls.how_to_accept(token)}",
    )
    return Hold(fault, kept)


async def _first_refusal(servers: OperatorServers, account: str, limits: Mapping[str, int]) -> Refusal | None:
    asked = asked_for(limits)
    if not any(asked):
        return None
    for system in list(servers.connections):
        resolver, count = system.resolver, len(system.present)
        if not resolver.may_ask_usage:
            continue
        try:
            await resolver.load(account, count)
            usages = await resolver.usage(account, count)
            if any(refusal(server, usage, account, asked) for server, usage in usages.items()):
                usages = await resolver.usage(None, count)
        except NatsError as error:
            servers.mark_failed(system, error)
            continue
        for server, usage in sorted(usages.items()):
            if found := refusal(server, usage, account, asked):
                return found
    return None
