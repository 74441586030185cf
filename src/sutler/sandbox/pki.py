"""A throwaway certificate authority. Keys are P-256, the cheapest that every program here accepts."""

import ipaddress
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Self

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

LIFETIME = timedelta(days=365)


@dataclass(frozen=True)
class Identity:
    """A certificate and its key, as PEM files."""

    directory: Path
    name: str

    @property
    def certificate_path(self) -> Path:
        return self.directory / f"{self.name}.crt"

    @property
    def key_path(self) -> Path:
        return self.directory / f"{self.name}.key"

    @property
    def certificate(self) -> str:
        return self.certificate_path.read_text()

    @property
    def key(self) -> str:
        return self.key_path.read_text()

    def save(self, certificate: x509.Certificate, key: ec.EllipticCurvePrivateKey) -> None:
        pem = serialization.Encoding.PEM
        self.certificate_path.write_bytes(certificate.public_bytes(pem))
        self.key_path.touch(mode=0o600)
        self.key_path.write_bytes(
            key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        )


class Authority(Identity):
    @classmethod
    def create(cls, directory: Path, name: str = "ca") -> Self:
        directory.mkdir(parents=True, exist_ok=True)
        key = ec.generate_private_key(ec.SECP256R1())
        subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"sutler sandbox {name}")])
        signs_certificates = x509.KeyUsage(True, False, False, False, False, True, True, False, False)
        certificate = (
            _builder(subject, subject, key)
            .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
            .add_extension(signs_certificates, critical=True)
            .sign(key, hashes.SHA256())
        )
        authority = cls(directory, name)
        authority.save(certificate, key)
        return authority

    def issue(self, name: str, hosts: Sequence[str] = (), *, user: str = "", group: str = "") -> Identity:
        """A certificate for both ends of a connection. Kubernetes reads `user` and `group` from it."""
        own_key = serialization.load_pem_private_key(self.key_path.read_bytes(), None)
        assert isinstance(own_key, ec.EllipticCurvePrivateKey)
        issuer = x509.load_pem_x509_certificate(self.certificate_path.read_bytes()).subject
        subject = [x509.NameAttribute(NameOID.COMMON_NAME, user or name)]
        if group:
            subject.append(x509.NameAttribute(NameOID.ORGANIZATION_NAME, group))
        key = ec.generate_private_key(ec.SECP256R1())
        usages = x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH, ExtendedKeyUsageOID.CLIENT_AUTH])
        builder = (
            _builder(x509.Name(subject), issuer, key)
            .add_extension(usages, critical=False)
            .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(own_key.public_key()), False)
        )
        if hosts:
            builder = builder.add_extension(x509.SubjectAlternativeName(map(_host, hosts)), critical=False)
        identity = Identity(self.directory, name)
        identity.save(builder.sign(own_key, hashes.SHA256()), key)
        return identity


def _builder(
    subject: x509.Name, issuer: x509.Name, key: ec.EllipticCurvePrivateKey
) -> x509.CertificateBuilder:
    now = datetime.now(UTC)
    return x509.CertificateBuilder(
        issuer,
        subject,
        key.public_key(),
        x509.random_serial_number(),
        now - timedelta(hours=1),
        now + LIFETIME,
    ).add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)


def _host(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)
