"""Stored objects in a form that can be read and compared."""

import base64
import json
import re
import zlib
from contextlib import suppress

_JWT = re.compile(r"eyJ[\w-]+\.(eyJ[\w-]+)\.([\w-]{8})[\w-]*")


def readable(manifest):
    """Secret values and JWTs are decoded, and the wording of conditions is left out."""
    result = dict(manifest)
    if manifest["kind"] == "Secret":
        result["data"] = {key: _text(value) for key, value in (manifest.get("data") or {}).items()}
    if conditions := manifest.get("status", {}).get("conditions"):
        brief = [f"{each['type']}={each['status']} {each.get('reason', '')}".strip() for each in conditions]
        result["status"] = manifest["status"] | {"conditions": sorted(brief)}
    return _with_claims(result)


def _with_claims(value):
    if isinstance(value, dict):
        return {key: _with_claims(each) for key, each in value.items()}
    return _JWT.sub(_claims, value) if isinstance(value, str) else value


def _claims(token):
    return f"jwt:{base64.urlsafe_b64decode(token[1] + '==').decode()}.{token[2]}"


def _text(encoded):
    raw = base64.b64decode(encoded or "")
    with suppress(zlib.error):  # the packed bytes differ between builds of zlib
        raw = b"zlib:" + zlib.decompress(raw)
    return raw.decode(errors="backslashreplace")


def differences(old, new, path=""):
    """Yields (path, old value, new value). None stands for absence, and JSON in a string is looked into."""
    if old == new:
        return
    old, new = _opened(old), _opened(new)
    if isinstance(old, dict) and isinstance(new, dict):
        for key in sorted(old.keys() | new.keys()):
            yield from differences(old.get(key), new.get(key), f"{path} {key}".lstrip())
    elif _is_named(old) and _is_named(new) and _order(old, new) == _order(new, old):
        yield from differences(*({each["name"]: each for each in side} for side in (old, new)), path)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        yield from differences(*({str(n): each for n, each in enumerate(side)} for side in (old, new)), path)
    else:
        yield path, old, new


def _opened(value):
    with suppress(ValueError, AttributeError):
        if isinstance(parsed := json.loads(value.removeprefix("zlib:")), dict | list):
            return parsed
    return value


def _is_named(value):
    """Whether it is a list such as `env`, whose entries each have a name of their own."""
    if not isinstance(value, list) or not all(isinstance(each, dict) and "name" in each for each in value):
        return False
    return len({each["name"] for each in value}) == len(value)


def _order(entries, others):
    return [each["name"] for each in entries if any(each["name"] == other["name"] for other in others)]


def losses(old, new):
    """The paths at which `new` no longer has what `old` had. It may have more."""
    return [
        path
        for path, before, after in differences(old, new)
        if before is not None
        and not (isinstance(before, list) and all(each in (after or ()) for each in before))
    ]
