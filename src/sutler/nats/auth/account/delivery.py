"""Pushes one account's JWT to the servers, and reads it back to set the condition Distributed."""

from contextlib import suppress
from functools import partial
from typing import Any

from sutler.nats.api.account import AccountStatus, Distribution
from sutler.nats.auth.reasons import AccountCondition, AccountEvent, AccountReason, SigningReason
from sutler.nats.auth.servers.connection import SystemConnection, account_topic
from sutler.nats.auth.servers.operator_servers import NO_CONNECTION, RECHECK_SECONDS, OperatorServers
from sutler.nats.protocol import jwt
from sutler.nats.protocol.errors import NatsError
from sutler.runtime.context import Context
from sutler.runtime.outcome import NotReady, Waiting


class Delivery:
    """Call `look_up` first: a server replaces its JWT with whatever is pushed, even an older one."""

    def __init__(self, ctx: Context[Any], servers: OperatorServers, account: str) -> None:
        self._ctx, self.servers, self._account = ctx, servers, account
        self._held: dict[SystemConnection, list[str]] = {}
        ctx.subscribe(account_topic(account))

    async def look_up(self) -> None:
        for system in list(self.servers.connections):
            try:
                self._held[system] = await system.lookup(self._account)
            except NatsError as error:
                self.servers.mark_failed(system, error)

    @property
    def complete(self) -> bool:
        """Whether every server has said what it holds."""
        return (
            self.servers.configured
            and not self.servers.problems
            and all(map(self._all_answered, self.servers.connections))
        )

    def others(self, ours: jwt.Token | None) -> list[jwt.Token]:
        """The JWTs of this account that servers hold in place of ours."""
        found = []
        for text in {text for held in self._held.values() for text in held} - {"", ours and ours.text}:
            with suppress(jwt.InvalidJWT):
                found.append(jwt.decode(text, "account"))
        return [token for token in found if token.subject == self._account]

    @property
    def missing(self) -> bool:
        """Whether the servers of some NATS system hold no JWT of the account at all."""
        return any(set(held) == {""} for held in self._held.values())

    async def deliver(self, token: jwt.Token, cautious: bool) -> NotReady | None:
        """Pushes where needed, and sets status. `cautious` skips systems with a silent server."""
        status: AccountStatus = self._ctx.status
        before = status.distribution or Distribution()
        pushed, refusal = before.last_push_time, None
        for system in list(self.servers.connections):
            system.expect(self._account, token.text)
            if not self._lacks(system, token) or (cautious and not self._all_answered(system)):
                continue
            if system.trusted is not None and token.issuer not in system.trusted:
                refusal = _untrusted(token)
                self._ctx.event(AccountEvent.JWT_HELD, refusal.message, warning=True)
                continue
            try:
                accepted, failure = await self._push(system, token)
            except NatsError as error:
                self.servers.mark_failed(system, error)
                continue
            pushed = self._ctx.now if accepted else pushed
            refusal = refusal or failure
        if self.servers.connections:
            servers = sum(len(system.known) for system in self.servers.connections)
            current = sum(self._current(system, token) for system in self.servers.connections)
            status.distribution = Distribution(servers=servers, current=current, last_push_time=pushed)
        elif status.distribution and status.jwt != token.text:
            status.distribution = before.model_copy(update={"current": 0})
        self._report(status.distribution, refusal)
        return refusal

    async def _push(self, system: SystemConnection, token: jwt.Token) -> tuple[bool, NotReady | None]:
        self._ctx.env.fence()
        digest = jwt.fingerprint(token.text)
        system.delivered.pop(self._account, None)
        receipt = await system.resolver.push(token.text, len(system.present))
        system.delivered[self._account] = (digest, receipt.accepted)
        if receipt.accepted:
            self._ctx.event(
                AccountEvent.JWT_PUSHED, f"{len(receipt.accepted)} servers accepted the JWT {digest[:12]}"
            )
        self._held[system] = await system.lookup(self._account)
        failure = (
            Waiting(AccountReason.JWT_REFUSED, f"the JWT was refused by {receipt.refusal}")
            if receipt.refusal
            else None
        )
        return bool(receipt.accepted), failure

    def _all_answered(self, system: SystemConnection) -> bool:
        return len(self._held[system]) >= len(system.known) - system.without_lookup

    def _acknowledged(self, system: SystemConnection, token: jwt.Token) -> bool:
        digest, servers = system.delivered.get(self._account, ("", frozenset()))
        return digest == jwt.fingerprint(token.text) and system.present <= servers

    def _lacks(self, system: SystemConnection, token: jwt.Token) -> bool:
        differs = any(text != token.text for text in self._held[system])
        return differs or (system.without_lookup > 0 and not self._acknowledged(system, token))

    def _current(self, system: SystemConnection, token: jwt.Token) -> int:
        # For a server that answers no lookup, its reply to the push is all there is.
        without_lookup = system.without_lookup if self._acknowledged(system, token) else 0
        behind = sum(text != token.text for text in self._held[system])
        return max(min(self._held[system].count(token.text) + without_lookup, len(system.known) - behind), 0)

    def _report(self, distribution: Distribution | None, refusal: NotReady | None) -> None:
        report = partial(self._ctx.condition, AccountCondition.DISTRIBUTED)
        if not self.servers.configured:
            report(False, AccountReason.NO_SYSTEM_CONNECTION, NO_CONNECTION)
            return
        if self.servers.problems or not distribution:
            report(False, SigningReason.UNREACHABLE, "; ".join(self.servers.problems))
        elif distribution.current == distribution.servers:
            report(True, AccountReason.ALL_SERVERS_CURRENT, "every server holds the current JWT")
            return
        elif refusal:
            report(False, refusal.reason, refusal.message)
        else:
            count = f"{distribution.current} of {distribution.servers}"
            message = f"{count} servers hold the current JWT; are the others up?"
            report(False, SigningReason.SERVERS_BEHIND, message)
        self._ctx.wake_after(RECHECK_SECONDS)


def _untrusted(token: jwt.Token) -> NotReady:
    return Waiting(
        SigningReason.UNTRUSTED_SIGNER,
        f"the JWT is held back, since a server does not trust its signer {token.issuer}; "
        "restart the servers with the NatsOperator's current status.jwt",
    )
