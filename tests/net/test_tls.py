import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from sutler.net.tls import client_context

PEM = serialization.Encoding.PEM


def issue(name, issuer=None, ca=True):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name.from_rfc4514_string(f"CN={name}")
    issuer_name, issuer_key = (issuer[0].subject, issuer[1]) if issuer else (subject, key)
    day = timedelta(days=1)
    builder = x509.CertificateBuilder(issuer_name, subject, key.public_key(), 1, now - day, now + day)
    for extension, critical in (
        (x509.BasicConstraints(ca, None), True),
        (x509.KeyUsage(True, False, False, False, False, ca, ca, False, False), True),
        (x509.SubjectKeyIdentifier.from_public_key(key.public_key()), False),
        (x509.AuthorityKeyIdentifier.from_issuer_public_key(issuer_key.public_key()), False),
        (x509.SubjectAlternativeName([x509.DNSName(name)]), False),
    ):
        builder = builder.add_extension(extension, critical)
    return builder.sign(issuer_key, hashes.SHA256()), key


ROOT = issue("root")
INTERMEDIATE = issue("intermediate", ROOT)
LEAF = issue("server", INTERMEDIATE, ca=False)


def pem(issued):
    return issued[0].public_bytes(PEM).decode()


def handshake(ca, tmp_path):
    """The name that a client which trusts `ca` verified."""
    key = LEAF[1].private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (chain := tmp_path / "chain.pem").write_text(key.decode() + pem(LEAF) + pem(INTERMEDIATE))
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(chain)
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client = client_context(ca).wrap_bio(down, up, server_hostname="server")
    for side in (client, serving.wrap_bio(up, down, server_side=True), client):
        with suppress(ssl.SSLWantReadError):
            side.do_handshake()
    return client.getpeercert()["subjectAltName"][0][1]


@pytest.mark.parametrize(
    "ca",
    [
        pem(ROOT),
        pem(INTERMEDIATE),
        "\ufeff" + pem(ROOT).replace("\n", "\r\n"),
        "# Société\n" + pem(INTERMEDIATE),
    ],
    ids=["root", "intermediate", "saved on Windows", "with a comment"],
)
def test_any_authority_of_the_chain_is_enough(ca, tmp_path):
    assert handshake(ca, tmp_path) == "server"


@pytest.mark.parametrize("ca", [None, pem(issue("intermediate"))], ids=["the system's", "a namesake"])
def test_another_authority_is_not(ca, tmp_path):
    with pytest.raises(ssl.SSLCertVerificationError):
        handshake(ca, tmp_path)


def test_a_bundle_with_no_certificate_does_not_mean_the_system_s():
    with pytest.raises((ssl.SSLError, ValueError)):
        client_context("\ufeff")
