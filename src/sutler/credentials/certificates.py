"""A small certificate authority, and checks on certificates that users provide. Everything is PEM."""

import ipaddress
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.asymmetric.types import PrivateKeyTypes
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from sutler.net.address import is_ip_address

AUTHORITY_LIFETIME = timedelta(days=3650)
LEAF_LIFETIME = timedelta(days=365)
CLOCK_SKEW = timedelta(minutes=5)

_SigningKey = ec.EllipticCurvePrivateKey | rsa.RSAPrivateKey


class CertificateError(ValueError):
    """A certificate or key cannot be used. The message never quotes either."""


@dataclass(frozen=True)
class KeyPair:
    certificate: bytes
    key: bytes = field(repr=False)


@dataclass(frozen=True)
class Certificate:
    not_before: datetime
    not_after: datetime
    hosts: tuple[str, ...]
    key_id: str
    """A digest of the public key, which stays the same when an authority is renewed."""

    @property
    def renew_at(self) -> datetime:
        """When a third of the lifetime is left."""
        return self.not_after - (self.not_after - self.not_before) / 3


def new_authority(common_name: str, now: datetime, lifetime: timedelta = AUTHORITY_LIFETIME) -> KeyPair:
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, common_name[:64])])
    return _self_sign(subject, ec.generate_private_key(ec.SECP256R1()), now, lifetime)


def renew_authority(authority: KeyPair, now: datetime, lifetime: timedelta = AUTHORITY_LIFETIME) -> KeyPair:
    """Renews a CA certificate with the same key and name, so that what it signed stays trusted."""
    return _self_sign(_load(authority.certificate)[0].subject, _signing_key(authority), now, lifetime)


def issue(
    authority: KeyPair, hosts: Iterable[str], now: datetime, lifetime: timedelta = LEAF_LIFETIME
) -> KeyPair:
    """A new key and a certificate for DNS names and IP addresses, good for servers and for clients."""
    names = list(hosts)
    issuer, signer = _load(authority.certificate)[0], _signing_key(authority)
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, names[0][:64])])
    usages = [ExtendedKeyUsageOID.SERVER_AUTH, ExtendedKeyUsageOID.CLIENT_AUTH]
    builder = (
        _builder(subject, issuer.subject, key, now, min(now + lifetime, issuer.not_valid_after_utc))
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(_key_usage(authority=False), critical=True)
        .add_extension(x509.ExtendedKeyUsage(usages), critical=False)
        .add_extension(x509.SubjectAlternativeName([_general_name(name) for name in names]), critical=False)
        .add_extension(_authority_id(issuer, signer), critical=False)
    )
    return _pair(builder.sign(signer, hashes.SHA256()), key)


def needs_issuing(leaf: KeyPair | None, authority: KeyPair, hosts: Iterable[str], now: datetime) -> bool:
    """Whether the certificate is absent, broken, due for renewal, from another CA, or missing a host."""
    if leaf is None:
        return True
    try:
        certificate = check_pair(leaf)
        _load(leaf.certificate)[0].verify_directly_issued_by(_load(authority.certificate)[0])
    except (ValueError, TypeError, InvalidSignature):
        return True
    return now >= certificate.renew_at or not set(hosts) <= set(certificate.hosts)


def inspect(pem: bytes) -> Certificate:
    """Describes the first certificate of a chain."""
    return _describe(_load(pem)[0])


def check_bundle(pem: bytes) -> list[Certificate]:
    return [_describe(certificate) for certificate in _load(pem)]


def check_pair(pair: KeyPair) -> Certificate:
    """Describes the first certificate. Raises CertificateError unless the key matches it."""
    certificate = _load(pair.certificate)[0]
    if _load_key(pair.key).public_key() != certificate.public_key():
        raise CertificateError("the private key does not belong to the certificate")
    return _describe(certificate)


def _load(pem: bytes) -> list[x509.Certificate]:
    _refuse_byte_order_mark(pem, "certificate")
    try:
        return x509.load_pem_x509_certificates(pem)
    except ValueError:
        raise CertificateError("the certificate is not in PEM form") from None


def _load_key(pem: bytes) -> PrivateKeyTypes:
    _refuse_byte_order_mark(pem, "private key")
    try:
        # Validating an RSA key takes up to a second, and the key is only compared or our own.
        return serialization.load_pem_private_key(pem, None, unsafe_skip_rsa_key_validation=True)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        raise CertificateError("the private key is not in unencrypted PEM form") from None


def _refuse_byte_order_mark(pem: bytes, what: str) -> None:
    # The servers that mount these files skip the first block after one.
    if pem.startswith(b"\xef\xbb\xbf-"):
        raise CertificateError(f"the {what} starts with a byte order mark; save it without one")


def _signing_key(authority: KeyPair) -> _SigningKey:
    key = _load_key(authority.key)
    if not isinstance(key, _SigningKey):
        raise CertificateError("the authority's key is neither ECDSA nor RSA")
    return key


def _describe(certificate: x509.Certificate) -> Certificate:
    return Certificate(
        not_before=certificate.not_valid_before_utc,
        not_after=certificate.not_valid_after_utc,
        hosts=tuple(
            str(name.value)
            for extension in certificate.extensions
            if isinstance(extension.value, x509.SubjectAlternativeName)
            for name in extension.value
            if isinstance(name, x509.DNSName | x509.IPAddress)
        ),
        key_id=x509.SubjectKeyIdentifier.from_public_key(certificate.public_key()).digest.hex(),
    )


def _self_sign(subject: x509.Name, key: _SigningKey, now: datetime, lifetime: timedelta) -> KeyPair:
    builder = (
        _builder(subject, subject, key, now, now + lifetime)
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(_key_usage(authority=True), critical=True)
    )
    return _pair(builder.sign(key, hashes.SHA256()), key)


def _builder(
    subject: x509.Name, issuer: x509.Name, key: _SigningKey, now: datetime, until: datetime
) -> x509.CertificateBuilder:
    return x509.CertificateBuilder(
        issuer, subject, key.public_key(), x509.random_serial_number(), now - CLOCK_SKEW, until
    ).add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)


def _authority_id(issuer: x509.Certificate, signer: _SigningKey) -> x509.AuthorityKeyIdentifier:
    try:
        stated = issuer.extensions.get_extension_for_class(x509.SubjectKeyIdentifier).value
    except x509.ExtensionNotFound:
        return x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key())
    return x509.AuthorityKeyIdentifier.from_issuer_subject_key_identifier(stated)


def _key_usage(*, authority: bool) -> x509.KeyUsage:
    return x509.KeyUsage(
        digital_signature=True,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        key_cert_sign=authority,
        crl_sign=authority,
        encipher_only=False,
        decipher_only=False,
    )


def _general_name(host: str) -> x509.GeneralName:
    return x509.IPAddress(ipaddress.ip_address(host)) if is_ip_address(host) else x509.DNSName(host)


def _pair(certificate: x509.Certificate, key: _SigningKey) -> KeyPair:
    pem = serialization.Encoding.PEM
    return KeyPair(
        certificate.public_bytes(pem),
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()),
    )
