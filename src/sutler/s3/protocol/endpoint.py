"""An object store's URL, TLS settings and admin key."""

import re
import ssl
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from sutler.net.address import host_of, is_ip_address
from sutler.net.tls import client_context
from sutler.s3.protocol.sigv4 import Signer

_URL = re.compile(r"https?://([-._a-zA-Z0-9]+|\[[0-9a-fA-F:.]+\])(:[0-9]{1,5})?(/[-._~/a-zA-Z0-9]*)?")


def url_fault(url: str) -> str | None:
    try:
        if _URL.fullmatch(url) and urlsplit(url).port != 0:
            return None
    except ValueError:
        pass
    return "must be a URL such as https://s3.example.com:9000, with no user, query or space"


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: str
    """May end in a path prefix."""
    access_key_id: str
    secret_access_key: str = field(repr=False)
    region: str = "us-east-1"
    virtual_hosts: bool = False
    ca: str | None = field(default=None, repr=False)
    """PEM certificates, in place of the system's."""
    verify: bool = True
    session_token: str | None = field(default=None, repr=False)
    """Goes with a temporary key."""

    def signer(self) -> Signer:
        return Signer(self.access_key_id, self.secret_access_key, self.region, self.session_token)

    def fault(self) -> str | None:
        """What is wrong with `url`."""
        if fault := url_fault(self.url):
            return fault
        if self.virtual_hosts and is_ip_address(host_of(self.url)):
            return "must name a host, not an IP address, for the addressing style virtual"
        return None

    def locate(self, bucket: str = "") -> tuple[str, str]:
        """The host, with any port, and the path that names `bucket`. The path never ends in a slash."""
        parts = urlsplit(self.url)
        prefix = parts.path.rstrip("/")
        if not bucket:
            return parts.netloc, prefix
        # A wildcard certificate covers no name with a further dot.
        if self.virtual_hosts and not ("." in bucket and parts.scheme == "https"):
            return f"{bucket}.{parts.netloc}", prefix
        return parts.netloc, f"{prefix}/{bucket}"

    def tls(self) -> ssl.SSLContext | None:
        """None for plain HTTP. Costly, so keep the result. Raises SSLError if `ca` is unreadable."""
        if not self.url.startswith("https://"):
            return None
        context = client_context(self.ca)
        if not self.verify:
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        return context
