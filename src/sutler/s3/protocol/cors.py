"""The CORS headers that a bucket's rules give to a request."""

from collections.abc import Mapping, Sequence

import msgspec

from sutler.s3.protocol.errors import S3Error

EXPOSED_BY_DEFAULT = ("ETag", "x-amz-version-id", "x-amz-request-id")
# On every reply of a bucket with rules, so that a cache never gives one origin's reply to another.
VARY = {"Vary": "Origin, Access-Control-Request-Method, Access-Control-Request-Headers"}


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    origins: tuple[str, ...]
    methods: tuple[str, ...]
    headers: tuple[str, ...] = ("*",)
    exposed: tuple[str, ...] = EXPOSED_BY_DEFAULT
    max_age: int = 600


def reply_headers(rules: Sequence[Rule], method: str, headers: Mapping[str, str]) -> dict[str, str]:
    origin = headers.get("origin", "")
    return VARY | (_allowing(rule, origin) if (rule := _first(rules, origin, method, [])) else {})


def preflight_headers(rules: Sequence[Rule], headers: Mapping[str, str]) -> dict[str, str]:
    """Raises S3Error unless one rule allows the origin, the method and every requested header."""
    origin, method = headers.get("origin"), headers.get("access-control-request-method")
    if not origin or not method:
        raise S3Error(400, "BadRequest", "OPTIONS needs Origin and Access-Control-Request-Method.")
    listed = headers.get("access-control-request-headers", "").lower().split(",")
    requested = [name for each in listed if (name := each.strip())]
    if not (rule := _first(rules, origin, method, requested)):
        message = "No rule under cors in the bucket's claim allows this origin, method and headers."
        raise S3Error(403, "AccessForbidden", message, "cors")
    allowed = {"Access-Control-Allow-Headers": ", ".join(requested)} if requested else {}
    return _allowing(rule, origin) | allowed | {"Access-Control-Max-Age": str(rule.max_age)}


def normal_origin(origin: str) -> str:
    """Spells an origin as a browser does: in lower case, and without the scheme's default port."""
    origin = origin.lower()
    return origin.removesuffix({"http": ":80", "https": ":443"}.get(origin.partition(":")[0], ""))


def _first(rules: Sequence[Rule], origin: str, method: str, requested: Sequence[str]) -> Rule | None:
    for rule in rules if origin else ():
        if (
            method in rule.methods
            and _matches(rule.origins, origin)
            and all(_matches(rule.headers, name) for name in requested)
        ):
            return rule
    return None


def _matches(patterns: Sequence[str], text: str) -> bool:
    for pattern in patterns:
        start, star, end = pattern.partition("*")
        if (text.startswith(start) and text[len(start) :].endswith(end)) if star else text == pattern:
            return True
    return False


def _allowing(rule: Rule, origin: str) -> dict[str, str]:
    headers = {"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Methods": ", ".join(rule.methods)}
    if "*" not in rule.origins:
        headers |= {"Access-Control-Allow-Origin": origin, "Access-Control-Allow-Credentials": "true"}
    if rule.exposed:
        headers["Access-Control-Expose-Headers"] = ", ".join(rule.exposed)
    return headers
