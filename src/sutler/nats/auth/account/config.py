"""The limits, exports and lifetime that an account's spec asks for, as they go into its JWT."""

from dataclasses import dataclass, field

from sutler.kube.quantity import Quantity
from sutler.nats.api import account as api
from sutler.nats.auth.reasons import KeyReason
from sutler.nats.protocol import claims, presets, wiring
from sutler.runtime.outcome import Stalled

SHORTEST_TTL = 2
_INT32 = 2**31  # servers cut some limits down to 32 bits


@dataclass(frozen=True)
class AccountConfig:
    limits: dict[str, int] = field(default_factory=claims.limits)
    exports: tuple[claims.Export, ...] = ()
    ttl: int = 0
    """In seconds. With 0 the JWT never expires."""


def config_of(account: api.AnyAccount) -> AccountConfig:
    """Raises Stalled for a spec that servers would refuse."""
    if not isinstance(account, api.NatsAccount):
        return AccountConfig()
    spec = account.spec
    if 0 < spec.jwt_ttl.seconds < SHORTEST_TTL:
        raise Stalled(KeyReason.INVALID_JWT, f"spec.jwtTTL must be 0, or at least {SHORTEST_TTL}s")
    exports = tuple(signed for export in spec.exports for signed in _exports(export))
    try:
        wiring.check_exports(exports)
    except wiring.InvalidWiring as error:
        raise Stalled(KeyReason.INVALID_JWT, f"spec.exports: {error}") from None
    return AccountConfig(_limits(spec.limits or api.Limits()), exports, int(spec.jwt_ttl.seconds))


def _exports(export: api.Export) -> tuple[claims.Export, ...]:
    if export.preset:
        return presets.STEPDOWN_EXPORTS
    flow: claims.Flow = "service" if export.type == "Service" else "stream"
    private, responses = export.access == "Private", export.response_type or "Singleton"
    return (claims.Export(export.name or "", export.subject or "", flow, private, responses),)


def _limits(given: api.Limits) -> dict[str, int]:
    limits = claims.limits(
        _amount(given.connections, "connections", _INT32),
        _amount(given.subscriptions, "subscriptions", _INT32),
        _amount(given.payload, "payload", _INT32),
    )
    if jetstream := given.jetstream:
        limits |= claims.jetstream_limits(
            _amount(jetstream.memory_storage, "jetstream.memoryStorage"),
            _amount(jetstream.disk_storage, "jetstream.diskStorage"),
            _amount(jetstream.streams, "jetstream.streams"),
            _amount(jetstream.consumers, "jetstream.consumers"),
        )
    return limits


def _amount(given: int | Quantity | None, name: str, bound: int = 2**63) -> int:
    amount = given.value if isinstance(given, Quantity) else given or 0
    if not 0 <= amount < bound:
        raise Stalled(
            KeyReason.INVALID_JWT, f"spec.limits.{name} must be from 0 to {bound - 1}; 0 means no limit"
        )
    return amount
