from datetime import UTC, datetime, timedelta

import pytest

from sutler.credentials import certificates
from sutler.credentials.certificates import CertificateError
from sutler.runtime.secrets import Secret
from sutler.workloads.tls import IncompleteSecret, certificate_spec, covers, parse_tls_secret

NOW = datetime(2030, 1, 1, tzinfo=UTC)
CA = certificates.new_authority("ca", NOW)
LEAF = certificates.issue(CA, ["db.example"], NOW, timedelta(days=1))
DATA = {"tls.crt": LEAF.certificate, "tls.key": LEAF.key, "ca.crt": CA.certificate}


def parsed(changes=None, needs_ca=False, **options):
    return parse_tls_secret("tls", Secret({}, DATA | (changes or {})), needs_ca=needs_ca, **options)


def test_a_missing_secret_names_the_keys_that_it_needs():
    with pytest.raises(IncompleteSecret, match=r"Secret tls must hold tls.crt, tls.key, root.pem$"):
        parse_tls_secret("tls", None, needs_ca=True, ca_key="root.pem")


def test_a_ca_is_optional_unless_it_is_needed():
    assert parsed({"ca.crt": b""}).ca_key_ids == ()
    assert parsed({"root.pem": LEAF.certificate}, needs_ca=True, ca_key="root.pem").ca == LEAF.certificate
    with pytest.raises(IncompleteSecret):
        parsed({"ca.crt": b""}, needs_ca=True)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"tls.key": CA.key}, "does not belong"),
        ({"tls.crt": b"text"}, "not in PEM form"),
        ({"ca.crt": b"text"}, "not in PEM form"),
        ({"tls.crt": b"\xef\xbb\xbf" + LEAF.certificate}, "byte order mark"),
    ],
    ids=["another key", "no certificate", "no CA", "saved on Windows"],
)
def test_an_unusable_secret_is_named_with_the_cause(changes, cause):
    with pytest.raises(CertificateError, match=f"Secret tls is unusable: .*{cause}"):
        parsed(changes)


def test_a_certificate_is_refused_from_the_second_that_it_expires():
    parsed().check_expiry(NOW + timedelta(days=1, seconds=-1))
    with pytest.raises(CertificateError, match="expired on 2030-01-02"):
        parsed().check_expiry(NOW + timedelta(days=1))


def test_the_digest_follows_the_ca_and_no_other_key():
    assert parsed({"other": b"x"}).digest == parsed().digest != parsed({"ca.crt": b""}).digest


@pytest.mark.parametrize(
    ("name", "host", "expected"),
    [
        ("DB.example", "db.example", True),
        ("*.db.example", "a.db.example", True),
        ("*.db.example", "db.example", False),
        ("*.db.example", "a.b.db.example", False),
    ],
)
def test_which_hosts_a_name_covers(name, host, expected):
    assert covers([name], host) is expected


def test_a_certificate_lists_names_and_addresses_apart():
    spec = certificate_spec("tls", {"name": "ca", "kind": ""}, ["db", "2001:db8::1"], client_auth=True)
    assert (spec["dnsNames"], spec["ipAddresses"]) == (["db"], ["2001:db8::1"])
    assert spec["issuerRef"] == {"name": "ca", "kind": "Issuer", "group": "cert-manager.io"}
    assert "client auth" in spec["usages"]
    spec = certificate_spec("tls", {"name": "ca"}, ["db"], client_auth=False)
    assert "ipAddresses" not in spec
    assert "client auth" not in spec["usages"]
