import os

import pytest

from sutler.net.proxies import proxy_for

PLAIN, SECURE = "http://plain.example:3128", "http://secure.example:3128"


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("http://store.example.com/bucket", PLAIN),
        ("https://store.example.com", SECURE),
        ("https://svc.example.com", SECURE),
        ("https://[2001:db8::1]:9000", SECURE),
        ("http://192.0.2.200", PLAIN),
        ("http://minio:9000", None),
        ("http://minio.storage.svc:9000", None),
        ("https://vault-0.vault.keys.svc.corp.internal:8200", None),
        ("http://localhost:9000", None),
        ("http://127.0.0.2:9000", None),
        ("http://[::1]:9000", None),
        ("https://s3.corp.example:9000", None),
        ("http://192.0.2.7:9000", None),
    ],
)
def test_only_what_is_outside_goes_through_the_proxy(monkeypatch, url, expected):
    assert proxy_for(url) is None
    monkeypatch.setenv("HTTP_PROXY", PLAIN)
    monkeypatch.setenv("https_proxy", SECURE.removeprefix("http://"))
    monkeypatch.setenv("NO_PROXY", ".corp.example, 192.0.2.0/25")
    assert proxy_for(url) == expected
