"""The prefix of object keys, as BucketAccess and BucketClaim accept it."""

from typing import Annotated

from pydantic import Field

from sutler.kube.markers import Rule

# Some stores tidy a path before they use it, which would move such a prefix to another place in the bucket.
_ESCAPES = r"^/|//|(^|/) *[.][.]? *(/|$)|[\\[:cntrl:]]|%(2[eEfF]|5[cC])"

Prefix = Annotated[
    str,
    Field(min_length=1, max_length=256),
    Rule(
        f"!self.matches(r'{_ESCAPES}')",
        "cannot begin with /, or hold //, a . or .. segment, a backslash, a control character, "
        "or %2E, %2F or %5C; write it as in reports/2030/",
    ),
    Rule("!self.contains('*')", "takes no wildcard; reports/ covers every key that begins with it"),
]
Prefixes = Annotated[list[Prefix], Field(min_length=1, max_length=20)]
"""Never empty, so that a template that yields no entry does not open the whole bucket."""
