"""Validates bucket names, and renders a backend's bucketNameTemplate."""

import hashlib
import re

from sutler.kube.resource import Key
from sutler.s3.api.backend import TEMPLATE_RULE, VARIABLE

_RULES = (
    (".{3,63}", "must have 3 to 63 characters"),
    ("[a-z0-9.-]*", "may have only lower-case letters, digits, dots and hyphens"),
    ("[a-z0-9].*[a-z0-9]", "must start and end with a letter or digit"),
    (r"(?!.*(\.\.|\.-|-\.)).*", "cannot have a dot beside a dot or hyphen"),
    (r"(?![0-9]+(\.[0-9]+){3}$).*", "cannot look like an IP address"),
)


class BadName(ValueError):
    pass


def checked(bucket: str) -> str:
    for pattern, rule in _RULES:
        if not re.fullmatch(pattern, bucket, re.DOTALL):
            raise BadName(f"{bucket!r} is no bucket name: it {rule}")
    return bucket


def render(template: str, claim: Key) -> str:
    values = {
        "Namespace": claim.namespace,
        "Name": claim.name,
        "Hash": hashlib.sha256(str(claim).encode()).hexdigest()[:8],
    }
    # A YAML block scalar ends in a newline.
    bucket = re.sub(VARIABLE, lambda found: values[found["name"]], template.strip())
    if "{" in bucket or "}" in bucket:
        raise BadName(f"it {TEMPLATE_RULE}")
    return checked(bucket)
