"""Reads one key of a Secret that a user provides, and says what to fix if it is unusable."""

from dataclasses import dataclass, field

from sutler.credentials.certificates import CertificateError, check_bundle
from sutler.runtime.outcome import Waiting
from sutler.runtime.reader import Reader
from sutler.runtime.reasons import Reason


@dataclass(frozen=True)
class Value:
    exact: str = field(repr=False)
    salt: str = field(repr=False)
    """The Secret's UID, for salting hashes of the value."""

    @property
    def text(self) -> str:
        """The value without a byte order mark or trailing newline, as an editor or `echo` may add."""
        return self.exact.removeprefix("\ufeff").rstrip("\r\n")


async def read(ctx: Reader, name: str, key: str, reason: Reason, namespace: str | None = None) -> Value:
    """Raises Waiting with `reason` if the key is missing, empty or not text."""
    secret = await ctx.secret(name, namespace)
    name = _display_name(name, namespace)
    if secret is None:
        raise Waiting(reason, f"Secret {name} does not exist; create it with the key {key}")
    try:
        value = Value(secret.data.get(key, b"").decode(), secret.metadata["uid"])
    except UnicodeDecodeError:
        value = None
    if value is None or "\0" in value.exact:
        raise Waiting(reason, f"the key {key} of Secret {name} is not UTF-8 text; save it as UTF-8")
    if not value.text:
        raise Waiting(reason, f"Secret {name} has nothing under the key {key}; add it")
    return value


async def read_certificates(
    ctx: Reader, name: str, key: str, reason: Reason, namespace: str | None = None
) -> str:
    pem = (await read(ctx, name, key, reason, namespace)).exact
    try:
        check_bundle(pem.encode())
    except CertificateError as error:
        raise Waiting(
            reason, f"the key {key} of Secret {_display_name(name, namespace)} is unusable: {error}"
        ) from None
    return as_ascii(pem.encode())


def as_ascii(pem: bytes) -> str:
    """Drops non-ASCII characters: CA bundles have them in comments, and the TLS library refuses them."""
    return pem.decode("ascii", "ignore")


def _display_name(name: str, namespace: str | None) -> str:
    return f"{namespace}/{name}" if namespace else name
