import pytest

from sutler.s3.protocol.cors import Rule, normal_origin, preflight_headers, reply_headers
from sutler.s3.protocol.errors import S3Error

RULES = (
    Rule(("https://shop.test",), ("PUT",), ("content-type", "x-amz-meta-*"), (), 0),
    Rule(("https://*.shop.test",), ("PUT", "GET")),
    Rule(("*",), ("HEAD",)),
)


def preflight(origin, method, headers=""):
    asked = {"access-control-request-method": method, "access-control-request-headers": headers}
    try:
        found = preflight_headers(RULES, asked | {"origin": origin})
    except S3Error as error:
        return error.status
    return [found.get(f"Access-Control-{name}") for name in ("Allow-Origin", "Allow-Headers", "Max-Age")]


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        (("https://shop.test", "PUT"), ["https://shop.test", None, "0"]),
        (
            ("https://shop.test", "PUT", "X-Amz-Meta-A ,content-type"),
            ["https://shop.test", "x-amz-meta-a, content-type", "0"],
        ),
        (("https://shop.test", "PUT", "content-type,content-md5"), 403),
        (("https://shop.test", "GET"), 403),
        (
            ("https://a.b.shop.test", "GET", "amz-sdk-request"),
            ["https://a.b.shop.test", "amz-sdk-request", "600"],
        ),
        (("https://evilshop.test", "PUT"), 403),
        (("https://a.shop.test.evil", "PUT"), 403),
        (("http://a.shop.test", "PUT"), 403),
        (("null", "HEAD"), ["*", None, "600"]),
        (("", "HEAD"), 400),
    ],
)
def test_a_preflight_needs_one_rule_for_its_origin_method_and_headers(asked, answer):
    assert preflight(*asked) == answer


def test_a_reply_always_varies_by_origin_and_allows_credentials_only_for_a_named_one():
    named, anyone = (
        reply_headers(RULES, method, {"origin": "https://a.shop.test"}) for method in ("GET", "HEAD")
    )
    assert "ETag" in named["Access-Control-Expose-Headers"]
    assert "Access-Control-Allow-Credentials" in named.keys() - anyone.keys()
    for method, headers in ("GET", {"origin": "https://other.test"}), ("HEAD", {}):
        assert list(reply_headers(RULES, method, headers)) == ["Vary"]


def test_an_origin_is_spelled_as_browsers_send_it():
    written = ("HTTPS://Shop.test:443", "http://a:443", "http://a:8080", "*")
    assert list(map(normal_origin, written)) == ["https://shop.test", "http://a:443", "http://a:8080", "*"]
