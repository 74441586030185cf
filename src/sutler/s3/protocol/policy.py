"""The signed policy that says what a form may upload."""

import base64
import hmac
import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sutler.s3.protocol import sigv2, sigv4
from sutler.s3.protocol.auth import CREDENTIAL
from sutler.s3.protocol.errors import S3Error, denied, shown, wrong_signature

MAX_OBJECT_BYTES = 5 * 1024**3

_NEED_NO_CONDITION = ("policy", "x-amz-signature", "signature", "awsaccesskeyid", "bucket")


@dataclass(frozen=True)
class Sizes:
    least: int = 0
    most: int = MAX_OBJECT_BYTES


def access_key_of(fields: Mapping[str, str]) -> str:
    if "policy" not in fields:
        raise denied("The form needs a signed policy.", "missing-auth")
    if ("signature" if "awsaccesskeyid" in fields else "x-amz-signature") not in fields:
        raise S3Error(400, "InvalidArgument", "The form has a policy, and no signature.", "auth-error")
    if "awsaccesskeyid" in fields:
        return fields["awsaccesskeyid"]
    found = CREDENTIAL.fullmatch(fields.get("x-amz-credential", ""))
    if not found or fields.get("x-amz-algorithm") != sigv4.ALGORITHM:
        raise denied(f"The form needs x-amz-credential, and x-amz-algorithm {sigv4.ALGORITHM}.", "auth-error")
    return found[1]


def verify_policy(fields: Mapping[str, str], secret: str) -> None:
    if "awsaccesskeyid" in fields:
        genuine = sigv2.signs(secret, fields["policy"].encode(), fields.get("signature", ""))
    else:
        key = sigv4.signing_key(secret, fields["x-amz-credential"].partition("/")[2])
        expected = sigv4.sign(key, fields["policy"])
        genuine = hmac.compare_digest(expected.encode(), fields.get("x-amz-signature", "").encode())
    if not genuine:
        raise wrong_signature("the policy")


def apply_policy(fields: Mapping[str, str], bucket: str, now: float) -> Sizes:
    """Refuses a form that its policy does not cover, and gives the sizes that the file may have."""
    try:
        policy = json.loads(base64.b64decode(fields["policy"]))
        expiry = datetime.fromisoformat(policy["expiration"])
        if expiry.replace(tzinfo=expiry.tzinfo or UTC).timestamp() < now:
            raise denied("The policy has expired.", "expired")
        return _apply(policy["conditions"], {**fields, "bucket": bucket})
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
        message = "The policy must be JSON in base64, with an expiration and a list of conditions."
        raise S3Error(400, "InvalidPolicyDocument", message) from None


def _apply(conditions: list[Any], fields: Mapping[str, str]) -> Sizes:
    sizes, covered = Sizes(), set()
    for condition in conditions:
        exact = isinstance(condition, dict)
        for test, name, wanted in [("eq", *each) for each in condition.items()] if exact else [condition]:
            if test.lower() == "content-length-range":
                sizes = Sizes(max(sizes.least, int(name)), min(sizes.most, int(wanted)))
                continue
            field = name.lower().removeprefix("$")
            covered.add(field)
            if not _holds(test.lower(), field, fields.get(field, ""), str(wanted)):
                raise denied(f"The field {shown(field)} does not meet the policy's condition.", "policy")
    for field in fields:
        if field not in covered and field not in _NEED_NO_CONDITION and not field.startswith("x-ignore-"):
            raise denied(f"The policy has no condition for the field {shown(field)}.", "policy")
    return sizes


def _holds(test: str, field: str, value: str, wanted: str) -> bool:
    if test == "eq":
        return value == wanted
    if test != "starts-with":
        raise ValueError(test)
    # A browser obeys the last of a list of types.
    values = [each.strip() for each in value.split(",")] if field == "content-type" else [value]
    return all(each.startswith(wanted) for each in values)
