"""From a spec to what it asks to have signed."""

from dataclasses import dataclass, field
from datetime import timedelta

from sutler.credentials.policy import OVERLAP, Policy
from sutler.kube.quantity import Quantity
from sutler.nats.api import account as api
from sutler.nats.api.user import NatsUser, NatsUserSpec, SubjectPermissions
from sutler.nats.protocol import claims, presets, subjects, wiring
from sutler.nats.protocol.permissions import Access, UserPermissions
from sutler.runtime.outcome import Stalled

SHORTEST_TTL = 2
NARROWING_OVERLAP = timedelta(minutes=2)
"""Time enough for the kubelet to refresh a mounted Secret."""
_INT32 = 2**31  # servers cut some limits down to 32 bits


@dataclass(frozen=True)
class AccountConfig:
    limits: dict[str, int] = field(default_factory=claims.limits)
    exports: tuple[claims.Export, ...] = ()
    ttl: int = 0
    """In seconds. With 0 the JWT never expires."""


def of_account(account: api.AnyAccount) -> AccountConfig:
    if not isinstance(account, api.NatsAccount):
        return AccountConfig()
    spec = account.spec
    if 0 < spec.jwt_ttl.seconds < SHORTEST_TTL:
        raise Stalled("InvalidJWT", f"spec.jwtTTL must be 0, or at least {SHORTEST_TTL}s")
    exports = tuple(signed for export in spec.exports for signed in _exports(export))
    try:
        wiring.check_exports(exports)
    except wiring.InvalidWiring as error:
        raise Stalled("InvalidJWT", f"spec.exports: {error}") from None
    return AccountConfig(_limits(spec.limits or api.Limits()), exports, int(spec.jwt_ttl.seconds))


def of_user(spec: NatsUserSpec) -> UserPermissions:
    if spec.preset:
        return presets.USERS[spec.preset]
    permissions = spec.permissions
    rights = UserPermissions(
        _access(permissions.publish if permissions else None),
        _access(permissions.subscribe if permissions else None),
        tuple(spec.connection_types or ()),
    )
    try:
        rights.check()
    except subjects.InvalidSubject as error:
        raise Stalled("InvalidJWT", f"spec.permissions: {error}") from None
    return rights


def empty_allow_lists(spec: NatsUserSpec) -> list[str]:
    """The fields that read as "nothing" and mean "anything". Only users from before the rule have any."""
    given = dict(spec.permissions or {})
    return [
        f"spec.permissions.{name}.allow"
        for name, access in given.items()
        if access and "allow" in access.model_fields_set and not access.allow and ">" not in access.deny
    ]


def overlap(user: NatsUser, default: timedelta) -> timedelta:
    """For a replacement that is more urgent than a rotation. The user's own annotation still wins."""
    annotations = user.metadata.annotations
    return Policy.read(annotations).overlap if OVERLAP in annotations else default


def _access(permissions: SubjectPermissions | None) -> Access:
    return Access(tuple(permissions.allow), tuple(permissions.deny)) if permissions else Access()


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
        raise Stalled("InvalidJWT", f"spec.limits.{name} must be from 0 to {bound - 1}; 0 means no limit")
    return amount
