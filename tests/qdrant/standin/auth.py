"""Who may do what, after the auth and rbac modules of Qdrant 1.19. It shares no code with Sutler."""

import base64
import hashlib
import hmac
import json
import time

LEEWAY = 30
ALLOWS = {
    "m": {"read", "write", "extras", "overview", "manage"},
    "global r": {"read", "extras", "overview"},
    "rw": {"read", "write", "extras"},
    "r": {"read", "extras"},
    "prw": {"read", "write"},
}


class Denied(Exception):
    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


def access_of(headers, service, collections):
    """The request's `access` claim, or its equivalent for a key."""
    full = [key for key in (service.get("api_key"), service.get("alt_api_key")) if key]
    read_only = service.get("read_only_api_key")
    if not full and not read_only:
        return "m"
    given = headers.get("api-key") or headers.get("authorization", "").partition("Bearer ")[2]
    if not given:
        raise Denied(401, "no key or token")
    if given in (*full, read_only):
        return "m" if given in full else "r"
    claims = _verified(given, full if service.get("jwt_rbac") else [])
    if wanted := claims.get("value_exists"):
        if wanted["collection"] not in collections:
            raise Denied(403, "stateful validation failed")
        if not any(
            all(_same(payload.get(pair["key"]), pair["value"]) for pair in wanted["matches"])
            for payload in collections[wanted["collection"]]["points"].values()
        ):
            raise Denied(401, "stateful validation failed")
    return claims.get("access", "m")


def allows(access, need, collection=None):
    if isinstance(access, str):
        return need in ALLOWS["global r" if access == "r" else access]
    return any(each["collection"] == collection and need in ALLOWS[each["access"]] for each in access)


def _verified(token, keys):
    try:
        head, body, signature = (base64.urlsafe_b64decode(part + "==") for part in token.split("."))
        claims = json.loads(body)
        readable = keys and json.loads(head)["alg"] == "HS256" and _well_formed(claims)
    except (ValueError, KeyError, TypeError):
        readable = False
    if not readable:
        raise Denied(401, "invalid key or token")
    signed = token.rpartition(".")[0].encode()
    if signature not in [hmac.new(key.encode(), signed, hashlib.sha256).digest() for key in keys]:
        raise Denied(403, "InvalidSignature")
    if claims.get("exp", float("inf")) < time.time() - LEEWAY:
        raise Denied(403, "ExpiredSignature")
    return claims


def _well_formed(claims):
    access, pairs = claims.get("access", "m"), (claims.get("value_exists") or {"matches": []})["matches"]
    if isinstance(access, list):
        names = {each["collection"] for each in access}
        levels = all(each["access"] in ("r", "rw", "prw") and "payload" not in each for each in access)
        good_access = levels and len(names) == len(access)
    else:
        good_access = access in ("r", "m")
    return (
        good_access
        and type(claims.get("exp", 0)) is int
        and isinstance(claims.get("sub", ""), str)
        and all(isinstance(pair["key"], str) and _is_variant(pair["value"]) for pair in pairs)
    )


def _is_variant(value):
    return type(value) in (str, bool) or (type(value) is int and -(2**63) <= value < 2**63)


def _same(left, right):
    return type(left) is type(right) and left == right
