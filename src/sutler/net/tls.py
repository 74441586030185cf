"""TLS contexts for clients."""

import re
import ssl


def client_context(ca: str | None = None) -> ssl.SSLContext:
    """Trusts the PEM bundle `ca`, or without one the system's authorities. Raises SSLError if unreadable.

    Any certificate of the bundle is trusted, as in Go: cert-manager's `ca.crt` may be an intermediate.
    """
    # Only ASCII is taken here, and a bundle may have a BOM, or names in its comments.
    context = ssl.create_default_context(cadata=ca and re.sub(r"[^\x00-\x7f]", "\n", ca))
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    return context
