from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.x509.verification import PolicyBuilder, Store

from sutler.credentials import certificates
from sutler.credentials.certificates import CertificateError, KeyPair

NOW = datetime(2030, 1, 1, tzinfo=UTC)
HOSTS = ["*.servers.team.svc", "10.0.0.1"]
AUTHORITY = certificates.new_authority("test", NOW)
LEAF = certificates.issue(AUTHORITY, HOSTS, NOW)


def verified_chain(leaf, authority):
    store = Store(x509.load_pem_x509_certificates(authority.certificate))
    verifier = (
        PolicyBuilder().store(store).time(NOW).build_server_verifier(x509.DNSName("a.servers.team.svc"))
    )
    return verifier.verify(x509.load_pem_x509_certificate(leaf.certificate), [])


def test_leaves_verify_under_an_authority_before_and_after_its_renewal():
    renewed = certificates.renew_authority(AUTHORITY, NOW + timedelta(seconds=1))
    assert len(verified_chain(LEAF, renewed)) == 2
    assert len(verified_chain(certificates.issue(renewed, HOSTS, NOW), AUTHORITY)) == 2
    assert certificates.check_pair(renewed).key_id == certificates.check_pair(AUTHORITY).key_id


def test_a_leaf_is_due_with_a_third_of_its_life_left():
    assert not certificates.needs_issuing(LEAF, AUTHORITY, HOSTS, NOW + timedelta(days=243))
    assert certificates.needs_issuing(LEAF, AUTHORITY, HOSTS, NOW + timedelta(days=244))


def test_a_leaf_is_issued_again_when_it_does_not_fit():
    assert certificates.needs_issuing(None, AUTHORITY, HOSTS, NOW)
    assert certificates.needs_issuing(LEAF, AUTHORITY, [*HOSTS, "more"], NOW)
    assert certificates.needs_issuing(LEAF, certificates.new_authority("test", NOW), HOSTS, NOW)
    assert certificates.needs_issuing(KeyPair(b"", b""), AUTHORITY, HOSTS, NOW)


def test_windows_line_ends_are_read():
    pair = KeyPair(LEAF.certificate.replace(b"\n", b"\r\n"), LEAF.key.replace(b"\n", b"\r\n"))
    assert certificates.check_pair(pair).hosts == tuple(HOSTS)


@pytest.mark.parametrize(
    ("pair", "message"),
    [
        (KeyPair(LEAF.certificate, AUTHORITY.key), "does not belong"),
        (KeyPair(b"text", LEAF.key), "certificate is not in PEM"),
        (KeyPair(LEAF.certificate, b"text"), "key is not in unencrypted PEM"),
        (KeyPair(b"\xef\xbb\xbf" + LEAF.certificate, LEAF.key), "byte order mark"),
    ],
    ids=["mismatch", "certificate", "key", "mark"],
)
def test_an_unusable_pair_is_explained(pair, message):
    with pytest.raises(CertificateError, match=message):
        certificates.check_pair(pair)
