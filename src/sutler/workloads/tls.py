"""Checks the TLS Secret that servers mount, and builds the cert-manager Certificate that fills one."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sutler.credentials.certificates import Certificate, CertificateError, KeyPair, check_bundle, check_pair
from sutler.kube.resource import Json, Resource
from sutler.net.address import is_ip_address
from sutler.runtime.secrets import Secret

CERTIFICATES = Resource("cert-manager.io", "v1", "Certificate", "certificates", optional=True)


class IncompleteSecret(CertificateError):
    """The Secret does not exist, or a key in it is missing or empty."""

    def __init__(self, name: str, required: Sequence[str]) -> None:
        super().__init__(f"Secret {name} must hold {', '.join(required)}")
        self.required = required


@dataclass(frozen=True)
class TlsSecret:
    name: str
    leaf: Certificate
    digest: str
    """Of the certificate chain and the CA bundle. Servers restart or reload when it changes."""
    ca: bytes = field(default=b"", repr=False)
    ca_key_ids: tuple[str, ...] = ()

    def check_expiry(self, now: datetime) -> None:
        """Raises CertificateError if the certificate has expired."""
        if (end := self.leaf.not_after) <= now:
            raise CertificateError(
                f"the certificate in Secret {self.name} expired on {end:%Y-%m-%d}; renew it"
            )


def parse_tls_secret(
    name: str, secret: Secret | None, *, needs_ca: bool, ca_key: str = "ca.crt"
) -> TlsSecret:
    """Raises CertificateError unless the Secret has a certificate with its key, and any CA bundle is PEM.

    An expired certificate is returned, so that its dates can be reported. Call `check_expiry` before use.
    """
    required = ["tls.crt", "tls.key", *([ca_key] if needs_ca else [])]
    if not secret or not all(secret.data.get(key) for key in required):
        raise IncompleteSecret(name, required)
    pair, ca = KeyPair(secret.data["tls.crt"], secret.data["tls.key"]), secret.data.get(ca_key, b"")
    try:
        leaf = check_pair(pair)
        ca_key_ids = tuple(each.key_id for each in check_bundle(ca)) if ca else ()
    except CertificateError as error:
        raise CertificateError(f"Secret {name} is unusable: {error}") from None
    return TlsSecret(name, leaf, hashlib.sha256(pair.certificate + ca).hexdigest(), ca, ca_key_ids)


def covers(names: Iterable[str], host: str) -> bool:
    """Whether a certificate with these names is valid for `host`. A wildcard matches one label."""
    return not {host, f"*.{host.partition('.')[2]}"}.isdisjoint(map(str.lower, names))


def certificate_spec(secret: str, issuer_ref: Json, hosts: Sequence[str], *, client_auth: bool) -> Json:
    """Returns the spec of a Certificate. `client_auth` is for servers that also dial their peers with it."""
    defaults = {"kind": "Issuer", "group": "cert-manager.io"}
    spec = {
        "secretName": secret,
        "issuerRef": defaults | {key: value for key, value in issuer_ref.items() if value},
        "dnsNames": [host for host in hosts if not is_ip_address(host)],
        "ipAddresses": [host for host in hosts if is_ip_address(host)],
        "privateKey": {"algorithm": "ECDSA", "size": 256},
        "usages": ["digital signature", "server auth", *(["client auth"] if client_auth else [])],
    }
    return {key: value for key, value in spec.items() if value}
