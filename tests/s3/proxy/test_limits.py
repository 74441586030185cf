"""Anonymous reads, rate limits and quotas."""

import pytest

from tests.s3.proxy import wire
from tests.s3.proxy.rig import MIB, answer, audit_log, audited, metric
from tests.support import eventually

SLOW = 0.001
"""A rate that allows one request, and no second one for longer than any test takes."""


@pytest.fixture(scope="module")
def proxy_args():
    return ["--anonymous", "--anonymous-rps=0", "--trusted-proxy=127.0.0.0/24"]


@pytest.fixture(scope="module")
def strict(site):
    """It trusts no forwarded address."""
    return site.proxy("--anonymous", f"--anonymous-rps={SLOW}", f"--per-key-rps={SLOW}")


def anonymous(app, method="GET", rest="/k", **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return wire.send(app.server, method, f"/{app.bucket}{rest}", named).outcome


def test_a_public_bucket_can_be_read_and_nothing_more(site, app):
    assert (app.put("k"), anonymous(app)) == (200, "AccessDenied")
    site.publish(app)
    for method, rest in (
        ("GET", "/k"),
        ("HEAD", "/k"),
        ("HEAD", ""),
        ("GET", "?list-type=2"),
        ("GET", "/k?v=2"),
    ):
        assert anonymous(app, method, rest) == 200
    hidden = ["?versions", "?uploads", "?location", "?acl", "?policy", "?anything", "/k?tagging", "/k?acl"]
    hidden += ["/k?versionId=null", "/k?uploadId=1", "/k?response-content-type=text/html", "/../other/k"]
    writes = [("PUT", "/k"), ("DELETE", "/k"), ("POST", "?delete"), ("POST", "/k?uploads"), ("PUT", "")]
    for method, rest in [*(("GET", each) for each in hidden), *writes]:
        assert anonymous(app, method, rest) == "AccessDenied", (method, rest)
    unsigned_form = {"url": f"{app.server.url}/{app.bucket}", "fields": {"key": "k"}}
    assert wire.post_form(app.server, unsigned_form, b"mine").outcome == "AccessDenied"
    assert wire.send(app.server, "GET", "/").outcome == "AccessDenied"
    assert app.get("k") == b"data"
    site.publish(app, mode="None")
    assert anonymous(app) == "AccessDenied"


def test_behind_a_trusted_proxy_each_forwarded_address_has_its_own_limit(site, app):
    site.publish(app, per_address_rps=SLOW)
    for first, again in (("192.0.2.1", "192.0.2.9, 192.0.2.1, 127.0.0.7"), ("2001:db8::1", "2001:db8::2")):
        assert anonymous(app, x_forwarded_for=first) == "NoSuchKey"
        assert anonymous(app, x_forwarded_for=again) == "SlowDown"
    assert audited(app.server, bucket=app.bucket, result="rate-limited", address="192.0.2.1")
    assert app.put("k") == 200


def test_a_forwarded_address_from_anyone_else_is_ignored(site, store, strict):
    app = site.tenant(store, strict)
    site.publish(app)
    assert anonymous(app, x_forwarded_for="192.0.2.1") == "NoSuchKey"
    assert anonymous(app, x_forwarded_for="192.0.2.2") == "SlowDown"


def test_each_key_has_its_own_limit_which_a_forger_cannot_use_up(site, store, strict):
    app, other = site.tenant(store, strict), site.tenant(store, strict)
    forged = app.sign("GET", app.path("another"))
    assert wire.send(strict, "GET", app.path("k"), forged).outcome == "SignatureDoesNotMatch"
    assert app.put("k") == 200
    refusal = app.request("GET", app.path("k"))
    assert (refusal.status, refusal.outcome, refusal.headers["Retry-After"]) == (503, "SlowDown", "1")
    assert other.put("k") == 200


def test_all_keys_share_the_global_limit_and_nothing_is_public_by_default(site, app):
    site.publish(app)
    other, plain = site.tenant(app.store, app.server), site.proxy(f"--global-rps={SLOW}")
    assert anonymous(app.via(plain)) == "AccessDenied"
    assert (app.via(plain).put("k"), other.via(plain).put("k")) == (200, "SlowDown")
    plain.stop()


def test_a_soft_quota_warns_and_accepts(site, store, proxy):
    app = site.tenant(store, proxy, soft_quota=100)
    assert app.put("within", bytes(50)) == app.put("past", bytes(51)) == 200
    assert audited(proxy, bucket=app.bucket, key="past")["warning"] == "soft-quota-exceeded"
    assert "warning" not in audit_log(proxy, bucket=app.bucket, key="within")[0]
    assert metric(proxy, "sutler_s3_quota_limit_bytes", bucket=app.bucket, limit="soft") == 100
    eventually(lambda: metric(proxy, "sutler_s3_quota_used_bytes", bucket=app.bucket) == 101)


def test_uploads_in_progress_hold_their_space_until_they_are_dropped(site, store, proxy):
    app = site.tenant(store, proxy, hard_quota=5 * MIB)
    with app.begin_upload("kept", 2 * MIB) as kept:
        with app.begin_upload("dropped", 2 * MIB):
            assert app.put("third", bytes(MIB + 1)) == "EntityTooLarge"
        assert kept.send(bytes(2 * MIB)).reply().status == 200
    audited(proxy, bucket=app.bucket, key="dropped", result="client-gone")
    assert (app.put("third", bytes(3 * MIB)), app.put("fourth", b"1")) == (200, "EntityTooLarge")


def test_every_way_to_write_meets_the_quota(site, store, proxy):
    app = site.tenant(store, proxy, hard_quota=100)
    assert app.put_chunks("full", bytes(100), wire.SIGNED_CHUNKS) == 200
    assert app.put_chunks("more", b"1", wire.UNSIGNED_CHUNKS) == "EntityTooLarge"
    assert app.put_chunks("lie", bytes(50), wire.UNSIGNED_CHUNKS, declared=0) == "InvalidRequest"
    with app.begin("PUT", "unsized", {"Transfer-Encoding": "chunked"}) as upload:
        assert upload.send(b"1\r\nx\r\n0\r\n\r\n").reply().outcome == "MissingContentLength"
    form = app.s3.generate_presigned_post(app.bucket, "form")
    assert wire.post_form(proxy, form, b"1").outcome == "EntityTooLarge"
    part = {"Bucket": app.bucket, "Key": "parts"}
    part |= {"UploadId": app.s3.create_multipart_upload(**part)["UploadId"], "PartNumber": 1}
    assert answer(app.s3.upload_part, Body=b"1", **part) == "EntityTooLarge"
    for span in ({}, {"CopySourceRange": "bytes=0-0"}):
        copied = answer(app.s3.upload_part_copy, CopySource=f"{app.bucket}/full", **part, **span)
        assert copied == "EntityTooLarge"
    assert app.stored() == ["full"]
    app.s3.delete_objects(Bucket=app.bucket, Delete={"Objects": [{"Key": "full"}]})
    assert wire.post_form(proxy, form, bytes(100)).status == 204


def test_the_parts_of_a_form_count_once(site, store, proxy):
    app = site.tenant(store, proxy, hard_quota=12 * MIB)
    form = app.s3.generate_presigned_post(app.bucket, "form")
    assert wire.post_form(proxy, form, bytes(13 * MIB)).outcome == "EntityTooLarge"
    assert wire.post_form(proxy, form, bytes(12 * MIB)).status == 204


def test_an_overwrite_needs_only_the_difference_unless_versions_are_kept(site, store, proxy):
    app = site.tenant(store, proxy, hard_quota=100)
    assert [app.put("k", bytes(size)) for size in (80, 100, 101, 60)] == [200, 200, "EntityTooLarge", 200]
    app.direct.s3.put_bucket_versioning(Bucket=app.bucket, VersioningConfiguration={"Status": "Enabled"})
    assert [app.put("k", bytes(size)) for size in (41, 40, 1)] == ["EntityTooLarge", 200, "EntityTooLarge"]
    app.s3.delete_object(Bucket=app.bucket, Key="k")
    assert app.put("k", b"1") == "EntityTooLarge"
    app.s3.delete_object(Bucket=app.bucket, Key="k", VersionId="null")
    assert app.put("k", bytes(60)) == 200


def test_a_quota_covers_what_is_there_follows_edits_and_outlives_one_of_its_keys(site, app):
    assert app.put("old", bytes(100)) == 200
    site.amend(app, hard_quota=100)
    successor = site.tenant(app.store, app.server, app.bucket, hard_quota=100)
    assert successor.put("k") == app.put("k") == "EntityTooLarge"
    site.revoke(app)
    site.settle(successor)
    assert successor.put("k") == "EntityTooLarge"
    site.amend(successor, hard_quota=104)
    site.settle(successor)
    assert successor.put("k") == 200


def test_a_copy_under_a_quota_keeps_its_conditions(site, store, proxy):
    app = site.tenant(store, proxy, hard_quota=100)
    assert app.put("k") == 200
    etag = app.s3.head_object(Bucket=app.bucket, Key="k")["ETag"]
    for name, value, outcome in (
        ("if-match", etag, 200),
        ("if-match", '"other"', "PreconditionFailed"),
        ("if-none-match", etag, "PreconditionFailed"),
        ("if-unmodified-since", "Sat, 01 Jan 2000 00:00:00 GMT", "PreconditionFailed"),
    ):
        headers = {"x-amz-copy-source": app.path("k"), f"x-amz-copy-source-{name}": value}
        assert app.put("copy", b"", headers) == outcome, name
