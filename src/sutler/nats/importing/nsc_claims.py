"""Converts the claims that nsc signed to spec fields, and lists what does not fit. Pure."""

from collections.abc import Collection
from dataclasses import dataclass, field

from sutler.kube.quantity import Quantity
from sutler.kube.resource import Json
from sutler.nats.protocol.claims import UNLIMITED
from sutler.nats.protocol.jwt import Body, Token
from sutler.nats.protocol.permissions import UserPermissions

_ENVELOPE = {"type", "version"}
_DESCRIPTIVE = {"description", "info_url", "tags", "advertise"}
_ACCOUNT_CLAIMS = {*_ENVELOPE, "limits", "signing_keys", "exports", "imports", "revocations"}
_EXPORT_CLAIMS = {"name", "subject", "type", "token_req", "response_type"}
_USER_CLAIMS = {*_ENVELOPE, "pub", "sub", "allowed_connection_types", "issuer_account"}
_USER_LIMITS = ("subs", "data", "payload")

_LIMITS = {"conn": "connections", "subs": "subscriptions", "payload": "payload"}
_STORAGE = {"mem_storage": "memoryStorage", "disk_storage": "diskStorage"}
_COUNTS = {"streams": "streams", "consumer": "consumers"}
_CLOSED_AT_ZERO = ("data", "leaf")
_ONLY_CHECKED_AT_SIGNING = ("imports", "exports", "wildcards")


@dataclass
class Carried:
    spec: Json = field(default_factory=dict)
    losses: list[str] = field(default_factory=list)
    """What clients would notice, or would be allowed that they are not now."""
    remarks: list[str] = field(default_factory=list)

    def check_rest(self, body: Body, known: Collection[str], of: str = "") -> None:
        rest = {name for name, value in body.items() if name not in known and _says_something(value)}
        if lost := rest - _DESCRIPTIVE:
            self.losses.append(f"Sutler cannot sign {', '.join(sorted(lost))}{of}")
        if dropped := rest & _DESCRIPTIVE:
            self.remarks.append(f"not carried over: {', '.join(sorted(dropped))}{of}")


def of_account(token: Token) -> Carried:
    """Converts an account, apart from its keys and imports, which depend on the other accounts."""
    carried = Carried({"jwtTTL": "0s"})
    if token.expires_at or token.not_before:
        carried.losses.append("Sutler cannot sign its start or expiry date")
    carried.check_rest(token.nats, _ACCOUNT_CLAIMS)
    if limits := _limits(carried, token.nats.get("limits", {})):
        carried.spec["limits"] = limits
    if exports := _exports(carried, token.nats.get("exports", ())):
        carried.spec["exports"] = exports
    return carried


def of_user(token: Token) -> Carried:
    carried, rights = Carried({"publicKey": token.subject}), UserPermissions.from_wire(token.nats)
    if token.expires_at or token.not_before:
        carried.losses.append("Sutler cannot sign its start or expiry date")
    if limited := [name for name in _USER_LIMITS if token.nats.get(name) != UNLIMITED]:
        carried.losses.append(f"Sutler cannot sign its limit on {', '.join(limited)}")
    carried.check_rest(token.nats, {*_USER_CLAIMS, *_USER_LIMITS})
    access = {"publish": rights.publish.to_wire(), "subscribe": rights.subscribe.to_wire()}
    if permissions := {name: rules for name, rules in access.items() if rules}:
        carried.spec["permissions"] = permissions
    if rights.connection_types:
        carried.spec["connectionTypes"] = list(
            dict.fromkeys(each.upper() for each in rights.connection_types)
        )
    return carried


def _says_something(value: object) -> bool:
    return any(map(_says_something, value.values())) if isinstance(value, dict) else bool(value)


def _limits(carried: Carried, limits: Body) -> Json:
    """In a JWT, a limit that is absent or 0 allows nothing. In a spec it allows everything."""
    spec: Json = {}
    for claim, name in _LIMITS.items():
        if (amount := limits.get(claim, 0)) > 0:
            spec[name] = str(Quantity.binary(amount)) if claim == "payload" else amount
        elif amount == 0:
            carried.losses.append(f"Sutler cannot sign a limit of 0 on {name}")
    tiers = list(limits.get("tiered_limits", {}).values()) or [limits]
    if jetstream := _jetstream(carried, tiers):
        spec["jetstream"] = {name: amount for name, amount in jetstream.items() if amount is not None}
    known = {*_LIMITS, *_STORAGE, *_COUNTS, *_ONLY_CHECKED_AT_SIGNING}
    others = {name: value for name, value in limits.items() if value != UNLIMITED}
    others |= {name: True for name in _CLOSED_AT_ZERO if not limits.get(name)}
    carried.check_rest(others, known, " among its limits")
    return spec


def _jetstream(carried: Carried, tiers: list[Body]) -> Json | None:
    """Tiers are added up, so that JetStream stays on, with room for all that is stored."""

    def total(claim: str) -> int:
        amounts = [tier.get(claim, 0) for tier in tiers]
        return UNLIMITED if min(amounts) < 0 else sum(amounts)

    if not any(map(total, _STORAGE)):
        return None
    spec: Json = {name: total(claim) if total(claim) > 0 else None for claim, name in _COUNTS.items()}
    for claim, name in _STORAGE.items():
        if total(claim) == 0:
            carried.remarks.append(f"{name} is 1 byte in place of none, since 0 would mean no limit")
        spec[name] = None if total(claim) < 0 else str(Quantity.binary(total(claim) or 1))
    return spec


def _exports(carried: Carried, exports: list[Body]) -> list[Json]:
    names = [export.get("name") for export in exports]
    specs = []
    for export in exports:
        subject, name = export["subject"], export.get("name")
        carried.check_rest(export, _EXPORT_CLAIMS, f" of the export {subject}")
        if export.get("account_token_position") or export.get("revocations"):
            continue  # without those, it would be open to accounts that it now shuts out
        spec = {
            "name": name if name and names.count(name) == 1 else f"{export['type']} {subject}",
            "type": export["type"].capitalize(),
            "subject": subject,
        }
        if export["type"] == "service" and export.get("response_type", "Singleton") != "Singleton":
            spec["responseType"] = export["response_type"]
        specs.append(spec | ({"access": "Private"} if export.get("token_req") else {}))
    return specs
