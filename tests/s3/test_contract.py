from datetime import UTC, datetime

import pytest

from sutler.runtime.secrets import Secret
from sutler.s3 import contract
from sutler.s3.contract import Backend, Binding, Connection, Credential, Scope, Unusable
from sutler.s3.protocol.endpoint import Endpoint
from sutler.s3.protocol.grants import Grant

BAREST = {"access_key_id": "AKIA1", "secret_access_key": "hidden", "bucket_name": "Logs", "backend": "main"}


def secret(data, role=contract.CREDENTIAL_ROLE, annotations=None):
    raw = {key: value.encode() if isinstance(value, str) else value for key, value in data.items()}
    return Secret({"labels": {contract.ROLE: role}, "annotations": annotations}, raw)


def test_what_is_written_is_read():
    scopes = (Scope("logs", "main"), Scope("more", "other"))
    key = Credential("AKIA1", "hidden", "main", scopes, "uid", 1, 2, datetime(2030, 1, 2, tzinfo=UTC))
    binding = Binding("logs", "main", "ReadOnly", 2147483647, "uid")
    backend = Backend("main", Endpoint("https://s3.test/a", "id", "hidden", "eu", True, "PEM", False))
    connection = Connection("AKIA1", "hidden", "eu", "http://proxy", "logs", "path")
    assert contract.read(secret(key.data(), annotations=key.annotations())) == key
    assert contract.read(secret(binding.data(), contract.BINDING_ROLE)) == binding
    assert contract.read(secret(backend.data(), contract.BACKEND_ROLE)) == backend
    assert Connection.read(secret(connection.data())) == connection
    assert "hidden" not in repr((key, backend, connection))


@pytest.mark.parametrize(
    "extra",
    [
        {},
        {"bucket_scopes": ""},
        {"quota_hard_bytes": "-1", "quota_soft_bytes": "much"},
        {"backend": "\ufeffmain\r\n"},
    ],
)
def test_a_secret_with_only_the_required_keys_is_enough(extra):
    assert contract.read(secret(BAREST | extra)) == Credential(
        "AKIA1", "hidden", "main", (Scope("logs", "main"),)
    )


@pytest.mark.parametrize("written", ["2030-01-02T00:00:00Z", "2030-01-02t01:00:00.000000000+01:00"])
def test_an_expiry_is_rfc_3339(written):
    found = contract.read(secret(BAREST, annotations={contract.EXPIRES_AT: written}))
    assert found.expires_at == datetime(2030, 1, 2, tzinfo=UTC)


@pytest.mark.parametrize("written", ["", "soon", "2030-01-02", "2030-01-02T00:00:00", "1893542400"])
def test_an_unreadable_expiry_fails_closed(written):
    with pytest.raises(Unusable, match="expires-at"):
        contract.read(secret(BAREST, annotations={contract.EXPIRES_AT: written}))


@pytest.mark.parametrize(
    "written",
    [
        "[]",
        "null",
        "{",
        '["logs"]',
        '[{"backend":"main"}]',
        '[{"bucket":""}]',
        '[{"bucket":"b","access":"read","prefix":"x/"}]',
        b"\xff",
        '[{"x":' + "[" * 10**5,
    ],
    ids=range(9),
)
def test_unreadable_scopes_fail_closed(written):
    with pytest.raises(Unusable, match="bucket_scopes"):
        contract.read(secret(BAREST | {"bucket_scopes": written}))


@pytest.mark.parametrize("key", BAREST)
def test_a_missing_key_is_named(key):
    with pytest.raises(Unusable, match=f"the key {key} is missing"):
        contract.read(secret(BAREST | {key: ""}))


def test_a_binding_needs_a_known_mode_and_ignores_a_bad_rate():
    def read(mode, rate):
        data = {
            "bucket_name": "b",
            "backend": "m",
            "anonymous_mode": mode,
            "anonymous_per_source_ip_rps": rate,
        }
        return contract.read(secret(data, contract.BINDING_ROLE))

    assert [read("ReadOnly", rate).per_address_rps for rate in ("0.5", "nan", "inf", "-1", "x")] == [
        0.5,
        0,
        0,
        0,
        0,
    ]
    assert read("None", "").mode == "None"
    with pytest.raises(Unusable, match="anonymous_mode"):
        read("ReadWrite", "")


def test_names():
    assert [contract.credential_name(each) for each in ("AKIA1", "../x", "")] == ["vc-akia1", None, None]
    one, other = (contract.shortened("a" * 45 + "." + "b" * 30 + end) for end in "xy")
    assert one != other
    assert len(one) <= 63
    assert ".-" not in one


def test_a_restricted_key_is_never_read_as_a_full_one():
    key = Credential.restricted("AKIA1", "hidden", (Grant("shop/data", "main", "logs", "ReadOnly", ("x/",)),))
    data = key.data()
    assert contract.read(secret(data, key.role)) == contract.read(secret(BAREST | data)) == key
    later = data["grants"].replace('"mode"', '"until":"noon","mode"')
    for grants in "", "[]", later, data["grants"].replace("ReadOnly", "ListOnly"):
        with pytest.raises(Unusable, match="grants"):
            contract.read(secret(BAREST | {"grants": grants}, key.role))
