"""SigV4 and SigV2, with botocore as the oracle."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import formatdate
from urllib.parse import quote, urlsplit

import pytest
from botocore.auth import HmacV1QueryAuth, S3SigV4Auth, S3SigV4QueryAuth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials
from hypothesis import given, settings
from hypothesis import strategies as st

from sutler.s3.protocol import sigv4
from sutler.s3.protocol.auth import read_signature
from sutler.s3.protocol.errors import S3Error
from sutler.s3.protocol.target import parse_target

SECRET = "wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY"
KEYS = Credentials("AKIAIOSFODNN7EXAMPLE", SECRET)
HOST = "s3.test:8090"

seeded = settings(derandomize=True, deadline=None, max_examples=150)
methods = st.sampled_from(["GET", "PUT", "DELETE"])
keys = st.text(min_size=1) | st.text("/.%2F+ ~", min_size=1)
queries = st.dictionaries(st.text("ab-_ é=&", min_size=1), st.text(), max_size=4)
values = st.text(st.characters(min_codepoint=32, max_codepoint=126) | st.sampled_from("  \t")).map(str.strip)
names = st.sampled_from(
    ["x-amz-meta-a", "x-amz-meta-a-b", "expect", "accept-encoding", "range", "content-md5"]
)
header_sets = st.dictionaries(names, values, max_size=4)
signers = st.sampled_from([S3SigV4Auth(KEYS, "s3", "eu-west-1"), S3SigV4QueryAuth(KEYS, "s3", "auto", 600)])


def signed_by(auth, method="GET", key="k", query=None, headers=None):
    """The request as a server would see it: its target and its headers."""
    pairs = [f"{quote(name, safe='')}={quote(value, safe='')}" for name, value in (query or {}).items()]
    url = f"http://{HOST}/bucket/{quote(key)}?{'&'.join(pairs)}".removesuffix("?")
    request = AWSRequest(method, url, headers or {})
    auth.add_auth(request)
    seen = {name.lower(): value for name, value in request.headers.items()} | {"host": HOST}
    return request.url.removeprefix(f"http://{HOST}"), seen


def verify(method, raw_target, headers, secret=SECRET, later=0):
    target = parse_target(raw_target, HOST)
    read_signature(target, headers).verify(secret, method, target, headers, time.time() + later)
    return target


def code_of(*arguments, **options):
    with pytest.raises(S3Error) as caught:
        verify(*arguments, **options)
    return caught.value.code


@seeded
@given(signers, methods, keys, queries, header_sets)
def test_what_botocore_signs_is_accepted_and_no_change_of_it(auth, method, key, query, headers):
    raw, seen = signed_by(auth, method, key, query, headers)
    target = verify(method, raw, seen)
    assert (target.bucket, target.key) == ("bucket", key)
    assert query.items() <= target.query.items()
    altered = [
        ("HEAD", raw, seen),
        (method, raw.replace("/bucket/", "/bucket/x", 1), seen),
        (method, raw + ("&" if "?" in raw else "?") + "more", seen),
        (method, raw, seen | {"host": "other.test"}),
        *((method, raw, seen | {name: seen[name] + "x"}) for name in headers if name != "expect"),
    ]
    assert {code_of(*each) for each in altered} == {"SignatureDoesNotMatch"}
    assert code_of(method, raw, seen, SECRET + "x") == "SignatureDoesNotMatch"


@seeded
@given(methods, keys, queries, st.dictionaries(st.sampled_from(["x-amz-meta-a", "content-md5"]), values))
def test_our_signature_is_that_of_botocore(method, key, query, headers):
    raw, seen = signed_by(S3SigV4Auth(KEYS, "s3", "eu-west-1"), method, key, query, headers)
    now = datetime.strptime(seen["x-amz-date"], "%Y%m%dT%H%M%SZ").replace(tzinfo=UTC).timestamp()
    path, encoded = sigv4.encode_path(f"/bucket/{key}"), sigv4.encode_query(query.items())
    signer = sigv4.Signer(KEYS.access_key, SECRET, "eu-west-1")
    signer.sign(method, path, encoded, {"host": HOST}, now=now - 86400)  # yesterday's key must not be kept
    assert signer.sign(method, path, encoded, headers | {"host": HOST}, sigv4.EMPTY_SHA256, now) == seen
    assert path == urlsplit(raw).path


@seeded
@given(methods, keys, st.dictionaries(st.sampled_from(["versionId", "uploadId"]), st.text(min_size=1)))
def test_version_2_urls(method, key, query):
    raw, _ = signed_by(HmacV1QueryAuth(KEYS, 600), method, key, query, {"x-amz-meta-a": "b"})
    headers = {"host": HOST}
    assert verify(method, raw, headers).key == key
    assert code_of(method, raw + "&tagging", headers) == "SignatureDoesNotMatch"
    assert code_of(method, raw + "&x-amz-copy-source=a/b", headers) == "SignatureDoesNotMatch"
    assert code_of(method, raw, headers | {"x-amz-copy-source": "a/b"}) == "SignatureDoesNotMatch"
    assert code_of(method, raw, headers, later=700) == "AccessDenied"


@settings(seeded, max_examples=400)
@given(signers, st.data())
def test_a_damaged_signature_is_an_s3_error(auth, data):
    raw, seen = signed_by(auth)
    fields = seen | {"target": raw}
    name = data.draw(st.sampled_from(sorted(fields)))
    start = data.draw(st.integers(0, 400)) % (len(fields[name]) + 1)
    junk = data.draw(st.text(st.characters(max_codepoint=255), max_size=4))
    fields[name] = fields[name][:start] + junk + fields[name][start + data.draw(st.integers(0, 9)) :]
    with suppress(S3Error):
        target = parse_target(fields.pop("target"), HOST)
        if signature := read_signature(target, fields):
            signature.verify(SECRET, "GET", target, fields, time.time())
            assert (target.bucket, target.key) == ("bucket", "k")


def test_times():
    raw, seen = signed_by(S3SigV4Auth(KEYS, "s3", "us-east-1"))
    verify("GET", raw, seen, later=14 * 60)
    assert {code_of("GET", raw, seen, later=sign * 16 * 60) for sign in (1, -1)} == {"RequestTimeTooSkewed"}
    raw, seen = signed_by(S3SigV4QueryAuth(KEYS, "s3", "us-east-1", 604_800))
    verify("GET", raw, seen, later=604_700)
    assert code_of("GET", raw, seen, later=604_900) == "AccessDenied"
    assert code_of("GET", raw, seen, later=-16 * 60) == "RequestTimeTooSkewed"
    assert code_of("GET", *signed_by(S3SigV4QueryAuth(KEYS, "s3", "us-east-1", 604_801))) == "AccessDenied"


def test_the_date_header_stands_in_for_x_amz_date():
    raw, seen = signed_by(S3SigV4Auth(KEYS, "s3", "us-east-1"), headers={"Date": formatdate()})
    assert "x-amz-date" not in seen
    verify("GET", raw, seen)


def test_an_amazon_header_that_is_not_signed_is_refused():
    raw, seen = signed_by(S3SigV4QueryAuth(KEYS, "s3", "us-east-1", 600), "PUT")
    assert code_of("PUT", raw, seen | {"x-amz-copy-source": "bucket/private"}) == "AccessDenied"
