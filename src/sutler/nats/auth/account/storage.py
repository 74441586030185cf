"""An account's JetStream limits: whether servers have taken them, and whether they may be removed.

A server outside a cluster sets the limits aside, and refuses those that it has no room for. It accepts the
JWT all the same and says so only in its log, so the cause is worked out from the figures that it reports.
"""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from sutler.nats.api.account import AccountStatus, AnyAccount, NatsAccount
from sutler.nats.auth.account.key_ownership import AccountContext
from sutler.nats.auth.reasons import AccountCondition, AccountReason
from sutler.nats.auth.records import AccountRecord
from sutler.nats.auth.servers.operator_servers import RECHECK_SECONDS, OperatorServers
from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.errors import NatsError
from sutler.nats.protocol.resolver import Storage, Usage
from sutler.runtime import controls
from sutler.runtime.outcome import Waiting

REFUSED = AccountCondition.JETSTREAM_LIMITS_REFUSED


class Refusal(NamedTuple):
    message: str
    fits_now: bool
    """The server has room by now, and will take the limits from the next JWT."""


def asked_for(limits: Mapping[str, int]) -> Storage:
    return Storage(max(limits.get("mem_storage", 0), 0), max(limits.get("disk_storage", 0), 0))


def refusal(server: str, usage: Usage, account: str, asked: Storage) -> Refusal | None:
    """Why this server has not applied the limits, if it has not. `usage` must list every account."""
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
    """Sets the condition JetStreamLimitsRefused. It stays as it was while the servers cannot say."""
    limits = claims.Account.of(token).limits
    if ctx.status.holds(AccountCondition.DISTRIBUTED) or not any(asked_for(limits)):
        if found := await _first_refusal(servers, token.subject, limits):
            reason = AccountReason.RESENDING if found.fits_now else AccountReason.NO_ROOM
            ctx.condition(REFUSED, True, reason, found.message)
        elif not servers.problems:
            ctx.drop_condition(REFUSED)
    refused = ctx.status.condition(REFUSED)
    if refused is None:
        return None
    ctx.wake_after(RECHECK_SECONDS)
    return Waiting(AccountReason.JETSTREAM_LIMITS_REFUSED, refused.message)


def should_resend(status: AccountStatus, token: jwt.Token, now: datetime) -> bool:
    """Whether to sign again: a server looks at limits that it has refused only in a new JWT."""
    refused = status.condition(REFUSED)
    waited = token.issued_at + RECHECK_SECONDS <= now.timestamp()
    return waited and refused is not None and refused.reason == AccountReason.RESENDING


def signed_limits(record: AccountRecord) -> dict[str, int]:
    """The JetStream limits in the last JWT. Empty if JetStream is off."""
    return claims.jetstream_part(record.token.nats.get("limits", {})) if record.token else {}


def wants_jetstream(account: AnyAccount) -> bool:
    return isinstance(account, NatsAccount) and bool(account.spec.limits and account.spec.limits.jetstream)


def loss_token(account: AnyAccount) -> str:
    return controls.loss_token("jetstream off", account.first_uid, account.metadata.generation)


def turns_jetstream_off(account: AnyAccount, record: AccountRecord) -> bool:
    """Whether the spec turns JetStream off, and the loss of memory streams has not been accepted."""
    if wants_jetstream(account) or record.header.state == "Deleted" or not signed_limits(record):
        return False
    return not controls.loss_accepted(account.metadata.annotations, loss_token(account))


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
