"""Who gets in, and what they may do there."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from unittest.mock import patch
from urllib.parse import quote

import pytest

from sutler.s3 import contract
from sutler.s3.protocol.cors import Rule
from sutler.s3.protocol.operations import OPERATIONS
from tests.s3.proxy import wire
from tests.s3.proxy.rig import KIB, MIB, answer, audit_log, audited, content, metric
from tests.support import ROOT, eventually

ADMINISTRATION = """accelerate analytics cors encryption intelligent-tiering inventory lifecycle logging
    metrics notification object-lock ownershipControls policy policyStatus publicAccessBlock replication
    requestPayment tagging website events"""


@pytest.fixture(scope="module")
def proxy_args():
    return ["--host-suffix=s3.test"]


def clock_set_back(**by):
    return patch("botocore.auth.get_current_datetime", lambda: datetime.now(UTC) - timedelta(**by))


def presign(app, operation, version="s3v4", seconds=3600, **parameters):
    client = app.client(signature_version=version)
    url = client.generate_presigned_url(operation, {"Bucket": app.bucket, **parameters}, seconds)
    return wire.target_of(url)


def test_a_refusal_is_shaped_like_those_of_s3(app):
    reply = replace(app, secret_key="wrong").request("GET", app.path("k"))
    assert (reply.status, reply.outcome) == (403, "SignatureDoesNotMatch")
    assert reply.headers["Content-Type"] == "application/xml"
    request_id = reply.headers["x-amz-request-id"]
    assert f"<Resource>{app.path('k')}</Resource><RequestId>{request_id}</RequestId>" in reply.body.decode()
    assert audited(app.server, request_id=request_id)["result"] == "bad-sig"


def test_strangers_and_the_stores_own_admin_are_refused(app):
    assert replace(app, key_id="AKIAUNKNOWN").get("k") == "InvalidAccessKeyId"
    assert app.direct.via(app.server).get("k") == "InvalidAccessKeyId"
    assert wire.send(app.server, "GET", app.path("k")).outcome == "AccessDenied"
    for minutes, outcome in ((14, "NoSuchKey"), (16, "RequestTimeTooSkewed"), (-16, "RequestTimeTooSkewed")):
        with clock_set_back(minutes=minutes):
            assert app.get("k") == outcome


def test_a_key_ends_when_it_expires_or_is_deleted(site, app):
    other = site.tenant(app.store, app.server, app.bucket)
    url = presign(app, "get_object", Key="k")
    site.amend(app, expires_at=datetime.now(UTC) + timedelta(hours=1))
    site.settle(app)
    assert app.put("k") == 200
    site.amend(app, expires_at=datetime.now(UTC) + timedelta(seconds=2))
    eventually(lambda: app.get("k") == "InvalidAccessKeyId")
    assert wire.send(app.server, "GET", url).outcome == "InvalidAccessKeyId"
    assert other.get("k") == b"data"
    site.revoke(other)
    eventually(lambda: other.get("k") == "InvalidAccessKeyId")


def test_a_secret_that_turns_unreadable_grants_nothing_and_is_counted(site, app):
    assert app.put("k") == 200
    name = contract.credential_name(app.key_id)
    site.write(name, contract.CREDENTIAL_ROLE, app.credential.data(), {contract.EXPIRES_AT: "soon"})
    eventually(lambda: app.get("k") == "InvalidAccessKeyId")
    assert metric(app.server, "sutler_s3_unusable_secrets") == 1
    assert name in app.server.process.log()
    site.revoke(app)
    eventually(lambda: metric(app.server, "sutler_s3_unusable_secrets") == 0)


def test_a_key_sees_and_copies_between_its_own_buckets(site, app):
    wide = site.tenant(app.store, app.server, also=[app.bucket])
    assert app.put("k") == wide.put("copy", b"", {"x-amz-copy-source": app.path("k")}) == 200
    assert wide.get("copy") == b"data"
    assert [each["Name"] for each in app.s3.list_buckets()["Buckets"]] == [app.bucket]
    pages = wide.s3.get_paginator("list_buckets").paginate(MaxBuckets=1)
    assert list(pages.search("Buckets[].Name")) == sorted([app.bucket, wide.bucket])


def test_the_guide_lists_exactly_the_allowed_operations():
    section = (ROOT / "docs/s3-proxy.md").read_text().partition("## Operations")[2]
    listed = re.findall(r"`(\w+)`", section.partition("Everything else")[0])
    assert set(listed) == {operation.name for operation in OPERATIONS}


def test_administration_is_refused(app):
    bucket = f"/{app.bucket}"
    refused = [(method, f"{bucket}?{name}") for name in ADMINISTRATION.split() for method in ("GET", "PUT")]
    refused += [("DELETE", bucket + rest) for rest in ("", "/", "//", "/.", "?policy", "?lifecycle")]
    refused += [("PUT", f"{bucket}?acl")]
    refused += [("PUT", f"{bucket}?versioning"), ("PUT", f"{bucket}//?policy"), ("PUT", "/new-bucket")]
    refused += [("PUT", f"{bucket}/k?{name}") for name in ("acl", "retention", "legal-hold")]
    refused += [("POST", f"{bucket}/k?restore"), ("POST", f"{bucket}/k?select&select-type=2")]
    refused += [("GET", "/minio/admin/v3/info"), ("POST", "/?Action=AssumeRole"), ("PATCH", f"{bucket}/k")]
    for method, target in refused:
        assert app.request(method, target).outcome == "AccessDenied", (method, target)
    grants = {
        "x-amz-acl": "public-read",
        "x-amz-grant-read": "id=x",
        "x-amz-bypass-governance-retention": "true",
    }
    for name, value in grants.items():
        assert app.put("k", headers={name: value}) == "AccessDenied"
    assert app.put("k", headers={"x-amz-write-offset-bytes": "3"}) == "NotImplemented"
    assert app.stored() == []
    assert app.put("k", headers={"x-amz-acl": "private"}) == 200


def test_acls_are_answered_as_for_a_bucket_that_has_them_off(app):
    s3, at, own = app.s3, {"Bucket": app.bucket, "Key": "k"}, {"ACL": "bucket-owner-full-control"}
    assert answer(s3.get_object_acl, **at) == "NoSuchKey"
    assert answer(s3.put_object, **at, **own) == answer(s3.put_object_acl, **at, **own) == "OK"
    assert answer(s3.put_object_acl, **at, ACL="public-read") == "AccessDenied"
    for acl in s3.get_object_acl(**at), s3.get_bucket_acl(Bucket=app.bucket):
        owner = acl["Owner"] | {"Type": "CanonicalUser"}
        assert acl["Grants"] == [{"Grantee": owner, "Permission": "FULL_CONTROL"}]


def test_a_listing_can_include_metadata_as_minio_py_asks(site, app):
    assert app.put("a/k", headers={"x-amz-meta-colour": "blue"}) == 200
    for key in app, site.restricted(app.store, app.server, (app.bucket, "ReadOnly", ("a/",))):
        assert b">blue<" in key.request("GET", f"/{app.bucket}?list-type=2&metadata=true").body


def test_a_stores_error_has_one_request_id(app):
    reply = app.request("GET", app.path("missing"))
    assert re.findall("<RequestId>(.*?)<", reply.body.decode()) == reply.headers.get_all("x-amz-request-id")


def test_a_form_with_a_policy_and_no_signature_is_a_bad_request(app):
    for s3 in app.s3, app.client(signature_version="s3v4"):
        form = s3.generate_presigned_post(app.bucket, "k")
        form["fields"] = {name: value for name, value in form["fields"].items() if "signature" not in name}
        assert wire.post_form(app.server, form, b"x").status == 400


def test_cors_rules_are_on_every_reply_and_are_not_pooled_across_backends(site, app):
    site.allow_pages(app, Rule(("https://a.test",), ("GET",)))
    page, header = {"Origin": "https://a.test"}, "Access-Control-Allow-Origin"
    assert app.put("k") == 200
    replies = [app.request("GET", app.path(key), page) for key in ("k", "missing")]
    for reply in *replies, wire.send(app.server, "GET", app.path("k"), page):
        assert reply.headers.get_all(header) == ["https://a.test"]
    assert header not in app.request("GET", app.path("k"), {"Origin": "https://b.test"}).headers

    site.describe("twin", app.store.endpoint)
    twin = site.tenant(app.store, app.server, app.bucket, "twin")
    site.allow_pages(twin, Rule(("https://b.test",), ("GET",)))
    assert header not in twin.request("GET", app.path("k"), page).headers
    targets = [presign(app, "get_object", Key="k"), presign(twin, "get_object", Key="k"), app.path("k")]
    asked = page | {"Access-Control-Request-Method": "GET"}
    replies = [wire.send(app.server, "OPTIONS", target, asked) for target in targets]
    assert [each.status for each in replies] == [200, 403, 403]
    assert all("Origin" in each.headers["Vary"] for each in replies)


def test_create_bucket_succeeds_on_the_keys_own_and_is_not_forwarded(site, store, proxy):
    app = site.tenant(store, proxy, "never-made")
    assert answer(app.s3.create_bucket, Bucket="never-made", ACL="private") == "OK"
    assert answer(app.s3.create_bucket, Bucket="never-made", ACL="public-read") == "AccessDenied"
    assert app.direct.request("HEAD", "/never-made").status == 404


def test_a_host_name_may_name_the_bucket(site, app):
    neighbour = site.tenant(app.store, app.server)
    own = {"Host": f"{app.bucket.upper()}.s3.test:8090"}
    assert app.request("PUT", f"/{neighbour.bucket}/k", own, b"mine").status == 200
    assert (app.stored(), neighbour.stored()) == ([f"{neighbour.bucket}/k"], [])
    assert f"<Name>{app.bucket}</Name>".encode() in app.request("GET", "/", own).body
    assert (
        app.request("GET", app.path("k"), {"Host": f"{neighbour.bucket}.s3.test"}).outcome == "AccessDenied"
    )
    assert app.request("GET", app.path(f"{neighbour.bucket}/k"), {"Host": "s3.test"}).body == b"mine"


def test_headers_that_a_client_chose_to_sign_are_verified(app):
    headers = app.sign("GET", app.path("k"), {"Accept-Encoding": "gzip", "Range": "bytes=0-1"})
    assert "accept-encoding" in headers["Authorization"]
    assert app.put("k") == 200
    assert wire.send(app.server, "GET", app.path("k"), headers).body == b"da"
    altered = wire.send(app.server, "GET", app.path("k"), headers | {"Range": "bytes=0-3"})
    assert altered.outcome == "SignatureDoesNotMatch"


@pytest.mark.parametrize("version", ["s3v4", "s3"], ids=["v4", "v2"])
def test_a_presigned_url_does_what_it_says_and_nothing_else(app, version):
    proxy, key = app.server, "a b+é%"
    put, get = (presign(app, f"{verb}_object", version, Key=key) for verb in ("put", "get"))
    assert wire.send(proxy, "PUT", put, body=content(MIB)).status == 200
    assert wire.send(proxy, "GET", get).body == content(MIB)
    assert wire.send(proxy, "DELETE", get).outcome == "SignatureDoesNotMatch"
    assert wire.send(proxy, "GET", get.replace("a%20b", "other")).outcome == "SignatureDoesNotMatch"
    assert wire.send(proxy, "GET", f"{get}&tagging").outcome == "SignatureDoesNotMatch"
    assert wire.send(proxy, "PUT", put, {"x-amz-copy-source": app.path("other")}).status == 403
    assert wire.send(proxy, "PUT", f"{put}&x-amz-copy-source={app.bucket}%2Fother").status == 403
    named = presign(app, "get_object", version, Key=key, ResponseContentDisposition="attachment; a=b")
    assert wire.send(proxy, "GET", named).headers["Content-Disposition"] == "attachment; a=b"


def test_a_presigned_url_lasts_as_long_as_it_says(app):
    assert app.put("k") == 200
    with clock_set_back(hours=2):
        lasting, ended = (presign(app, "get_object", seconds=hours * 3600, Key="k") for hours in (3, 1))
    assert wire.send(app.server, "GET", lasting).body == b"data"
    for url in (ended, presign(app, "get_object", "s3", -5, Key="k")):
        assert b"Request has expired" in wire.send(app.server, "GET", url).body


def test_a_presigned_checksum_of_nothing_is_ignored_and_any_other_is_enforced(app):
    def url(checksum):
        def add(request, **_):
            request.url += (
                f"?x-amz-checksum-crc32={quote(checksum, safe='')}&x-amz-sdk-checksum-algorithm=CRC32"
            )

        client = app.client(signature_version="s3v4")
        client.meta.events.register("before-sign", add)
        return wire.target_of(client.generate_presigned_url("put_object", {"Bucket": app.bucket, "Key": "k"}))

    for promised, outcome in ((b"", 200), (b"data", 200), (b"other", "BadDigest")):
        assert wire.send(app.server, "PUT", url(wire.crc32(promised)), body=b"data").outcome == outcome


@pytest.mark.parametrize("version", ["s3v4", "s3"], ids=["v4", "v2"])
def test_a_form_is_held_to_its_policy(app, version):
    proxy, presigned = app.server, app.client(signature_version=version).generate_presigned_post
    form = presigned(app.bucket, "in/${filename}", Conditions=[["content-length-range", 2, 6 * MIB]])
    assert wire.post_form(proxy, form, b"x").outcome == "EntityTooSmall"
    assert wire.post_form(proxy, form, bytes(6 * MIB + 1)).outcome == "EntityTooLarge"
    assert wire.post_form(proxy, form, b"data", key="out/k").outcome == "AccessDenied"
    assert wire.post_form(proxy, form, b"data", acl="private").outcome == "AccessDenied"
    other_policy = presigned(app.bucket, "k")["fields"]["policy"]
    assert wire.post_form(proxy, form, b"data", policy=other_policy).outcome == "SignatureDoesNotMatch"
    assert wire.post_form(proxy, presigned(app.bucket, "k", ExpiresIn=-5), b"data").outcome == "AccessDenied"
    public = presigned(app.bucket, "k", {"acl": "public-read"}, [{"acl": "public-read"}])
    assert wire.post_form(proxy, public, b"data").outcome == "AccessDenied"
    assert app.stored() == []
    assert "Uploads" not in app.s3.list_multipart_uploads(Bucket=app.bucket)
    assert wire.post_form(proxy, form, b"data").status == 204


def test_a_form_chooses_its_answer(app):
    def post(**fields):
        form = app.s3.generate_presigned_post(app.bucket, "a b", fields, [dict(fields)])
        return wire.post_form(app.server, form, b"data")

    created = post(success_action_status="201")
    assert created.status == 201
    assert f"<Location>{app.server.url}/{app.bucket}/a%20b</Location>" in created.body.decode()
    moved = post(success_action_redirect="https://app.test/done?x=1")
    assert moved.status == 303
    assert moved.headers["Location"].startswith(f"https://app.test/done?x=1&bucket={app.bucket}&etag=")


def test_a_body_is_asked_for_only_once_the_upload_is_allowed(app):
    with app.begin_upload("k", 4) as upload:
        assert upload.send(b"data").reply().status == 200
    stranger = replace(app, secret_key="wrong")
    with stranger.begin("PUT", "k", {"Content-Length": str(MIB), "Expect": "100-continue"}) as upload:
        assert upload.until_closed().startswith(b"HTTP/1.1 403 ")


def test_boto3_goes_on_after_an_empty_upload(app):
    """Unless it gets its 100 Continue, it gives the next reply on that connection this one's status."""
    with app.begin_upload("empty", 0) as upload:
        assert upload.reply().status == 200
    for body in (b"", b"data"):
        assert answer(app.s3.put_object, Bucket="not-mine", Key="k", Body=b"") == "AccessDenied"
        assert answer(app.s3.put_object, Bucket=app.bucket, Key="k", Body=body) == "OK"


def test_writes_and_refusals_are_audited_and_all_is_counted(app):
    def counts():
        return [
            metric(app.server, f"stowage_s3_{name}", **labels)
            for name, labels in (
                ("request_total", {"operation": "PutObject", "status": "200", "auth_mode": "signed"}),
                ("bytes_in_total", {"operation": "PutObject"}),
                ("bytes_out_total", {"operation": "GetObject"}),
                ("upstream_duration_seconds_count", {"operation": "GetObject"}),
                ("scope_violation_total", {}),
                ("auth_failure_total", {"reason": "bad-sig"}),
            )
        ]

    before, url = counts(), presign(app, "delete_object", Key="k")
    assert app.put("k", content(600 * KIB)) == 200
    assert app.get("k") == content(600 * KIB)
    assert app.request("HEAD", "/not-mine").status == 403
    assert replace(app, secret_key="wrong").request("HEAD", app.path("k")).status == 403
    assert wire.send(app.server, "DELETE", url).status == 204
    audited(app.server, access_key=app.key_id, operation="DeleteObject", auth_mode="presigned")
    records = audit_log(app.server, access_key=app.key_id)
    assert [(each["method"], each["result"]) for each in records] == [
        ("PUT", "ok"),
        ("HEAD", "scope-violation"),
        ("HEAD", "bad-sig"),
        ("DELETE", "ok"),
    ]
    assert (records[0]["bucket"], records[0]["key"], records[0]["bytes_in"]) == (app.bucket, "k", 600 * KIB)
    assert url.rpartition("X-Amz-Signature=")[2] not in app.server.process.log()
    assert [now - then for now, then in zip(counts(), before, strict=True)] == [
        1,
        600 * KIB,
        600 * KIB,
        1,
        1,
        1,
    ]
