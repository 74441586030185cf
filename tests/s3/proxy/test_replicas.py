"""A hard quota across replicas of the proxy, of which one has two workers."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import pytest

from sutler.s3.proxy.quota.leases import TALLY, lease_name
from tests.s3.proxy import wire
from tests.s3.proxy.rig import KIB, MIB, answer
from tests.support import eventually

FULL = "EntityTooLarge"


@pytest.fixture(scope="module")
def other(site):
    proxy = site.proxy("--workers=2")
    yield proxy
    assert "Traceback" not in proxy.process.log()


@pytest.fixture(scope="module")
def short_lived(site):
    return site.proxy("--quota-reservation-timeout=4s")


@pytest.fixture
def mortal(short_lived):
    """A replica for tests to freeze and kill."""
    short_lived.start()
    return short_lived


@pytest.fixture
def limited(site, store, proxy, other):
    """Gives one key at each replica."""

    def limited(hard):
        app = site.tenant(store, proxy, hard_quota=hard)
        return app, app.via(other)

    return limited


def held(app):
    listed = app.direct.s3.list_objects_v2(Bucket=app.bucket).get("Contents", ())
    return sum(each["Size"] for each in listed)


def lease(site, app):
    return site.kube.find("Lease", lease_name(app.credential.backend, app.bucket))


def tally(site, app):
    return json.loads(lease(site, app)["metadata"]["annotations"][TALLY])


def decided(write):
    """As an SDK does, tries again when asked to."""
    return eventually(lambda: (outcome := write()) != "SlowDown" and outcome)


def test_concurrent_writes_of_every_kind_fill_the_quota_exactly(limited):
    size, (app, _) = 200 * KIB, (replicas := limited(21 * 200 * KIB))
    assert app.put("source", bytes(size)) == 200
    form = app.s3.generate_presigned_post(app.bucket, "form-${filename}")
    upload = app.s3.create_multipart_upload(Bucket=app.bucket, Key="parts")["UploadId"]
    ways = [
        lambda at, n: at.put(f"put-{n}", bytes(size)),
        lambda at, n: at.put(f"copy-{n}", b"", {"x-amz-copy-source": at.path("source")}),
        lambda at, n: at.put(f"parts?partNumber={n}&uploadId={upload}", bytes(size)),
        lambda at, n: wire.post_form(at.server, form, bytes(size), str(n)).outcome,
        lambda at, n: at.put_chunks(f"chunks-{n}", bytes(size), wire.UNSIGNED_CHUNKS),
    ]
    with ThreadPoolExecutor(20) as pool:
        outcomes = list(
            pool.map(
                lambda n, at, way: decided(lambda: way(at, n)), range(1, 61), cycle(replicas), cycle(ways)
            )
        )
    assert outcomes.count(FULL) == 40 and set(outcomes) <= {200, 204, FULL}
    parts = app.s3.list_parts(Bucket=app.bucket, Key="parts", UploadId=upload).get("Parts", ())
    assert held(app) + sum(each["Size"] for each in parts) == 21 * size


def test_what_one_replica_frees_or_reserved_in_advance_is_there_for_another(limited):
    here, there = limited(1000)
    assert here.put("a", bytes(100)) == 200
    assert [decided(lambda n=n: there.put("b", bytes(n))) for n in (901, 900)] == [FULL, 200]
    assert decided(lambda: here.put("c", b"1")) == FULL
    assert there.request("DELETE", there.path("b")).status == 204
    assert decided(lambda: here.put("c", bytes(900))) == 200


def test_an_overwrite_in_progress_keeps_the_space_of_what_it_replaces(limited):
    here, there = limited(MIB)
    assert here.put("k", bytes(MIB)) == 200
    with here.begin_upload("k", MIB) as overwrite:
        assert there.request("DELETE", there.path("k")).status == 204
        assert decided(lambda: there.put("other", b"1")) == FULL
        assert overwrite.send(bytes(MIB)).reply().status == 200
    assert held(here) == MIB


def test_a_frozen_replica_loses_its_space_and_cannot_finish_its_write(site, limited, mortal):
    app, _ = limited(MIB)
    with app.via(mortal).begin_upload("late", MIB) as late:
        mortal.process.pause()
        try:
            eventually(lambda: app.put("k", bytes(MIB)) == 200)
        finally:
            mortal.process.resume()
        assert late.send(bytes(MIB)).reply().outcome == "SlowDown"
    assert app.stored() == ["k"]


def test_what_a_killed_replica_wrote_counts_and_the_rest_of_its_space_returns(site, limited, mortal):
    app, _ = limited(32 * MIB)
    with app.via(mortal).begin_upload("cut", 30 * MIB) as cut:
        cut.send(bytes(MIB))
        assert app.via(mortal).put("done", bytes(KIB)) == 200
        [dead] = tally(site, app)["shares"]
        mortal.process.kill()
    assert app.put("k", bytes(2 * MIB)) in ("SlowDown", 200)
    eventually(lambda: dead not in tally(site, app)["shares"])
    assert app.put("k", bytes(2 * MIB)) == 200
    assert [app.put("rest", bytes(30 * MIB - KIB + more)) for more in (1, 0)] == [FULL, 200]


def test_a_replica_that_stops_gives_its_space_back(site, limited, mortal):
    app, _ = limited(MIB)
    assert app.via(mortal).put("k", bytes(KIB)) == 200
    mortal.stop()
    assert (tally(site, app)["written"], tally(site, app)["shares"]) == (KIB, {})


def test_a_deleted_lease_is_no_way_past_the_quota(site, limited):
    here, there = limited(1000)
    assert here.put("a", bytes(900)) == 200
    site.kube.delete("Lease", lease(site, here)["metadata"]["name"], wait=False)
    assert [decided(lambda n=n: there.put("b", bytes(n))) for n in (101, 100)] == [FULL, 200]


def test_most_writes_ask_nobody_and_only_a_hard_quota_has_a_lease(site, store, proxy, limited, mortal):
    app, _ = limited(1024 * MIB)
    assert app.put("first") == 200
    before = tally(site, app)["revision"]
    assert {app.put(f"k{number}") for number in range(40)} == {200}
    assert tally(site, app)["revision"] - before < 10
    for free in (site.tenant(store, proxy), site.tenant(store, proxy, soft_quota=1)):
        assert (free.put("k"), lease(site, free)) == (200, None)
    site.revoke(app)
    eventually(lambda: lease(site, app) is None)


def test_a_form_ends_with_its_key_and_its_space_returns(site, limited):
    app, _ = limited(7 * MIB)
    body = wire.form_body(app.s3.generate_presigned_post(app.bucket, "k")["fields"], bytes(12 * MIB))
    start = wire.head("POST", f"/{app.bucket}", wire.FORM_TYPE | {"Content-Length": len(body)})
    with wire.Wire(app.server) as form:
        form.send(start + body[: 6 * MIB])
        eventually(lambda: lease(site, app) and TALLY in str(lease(site, app)) and tally(site, app)["shares"])
        site.revoke(app)
        site.settle(app)
        assert form.send(body[6 * MIB :]).reply().outcome == "InvalidAccessKeyId"
    eventually(lambda: not lease(site, app) or not tally(site, app)["shares"])
    assert app.stored() == []


def test_a_quota_that_returns_counts_what_was_written_without_it(site, limited):
    app, _ = limited(1000)
    assert app.put("a", bytes(100)) == 200
    site.amend(app, hard_quota=None)
    site.settle(app)
    assert app.put("b", bytes(900)) == 200
    site.amend(app, hard_quota=1000)
    site.settle(app)
    assert decided(lambda: app.put("c", b"1")) == FULL


def test_parts_that_the_store_has_stopped_listing_still_count(store, limited):
    """MinIO lists only the uploads that were begun since it started."""
    app, other = limited(1000)

    def begin(s3, key):
        upload = {"Bucket": app.bucket, "Key": key}
        upload["UploadId"] = s3.create_multipart_upload(**upload)["UploadId"]
        etag = s3.upload_part(PartNumber=1, Body=bytes(600), **upload)["ETag"]
        return upload, {"Parts": [{"PartNumber": 1, "ETag": etag}]}

    (upload, parts), (outside, outside_parts) = begin(app.s3, "parts"), begin(app.direct.s3, "outside")
    store.stop()
    store.start()
    assert decided(lambda: other.put("k", bytes(401))) == FULL
    assert decided(lambda: answer(other.s3.upload_part, PartNumber=2, Body=bytes(401), **upload)) == FULL
    assert decided(lambda: other.put("k", bytes(400))) == 200
    complete = other.s3.complete_multipart_upload
    assert answer(complete, MultipartUpload=parts, **upload) == "OK"
    assert decided(lambda: answer(complete, MultipartUpload=outside_parts, **outside)) == FULL
    assert held(app) == 1000


@pytest.mark.parametrize("kind", ["minio", "seaweedfs"])
def test_the_lease_forgets_completed_and_aborted_uploads_and_no_other(request, site, proxy, kind):
    app = site.tenant(request.getfixturevalue(kind), proxy, hard_quota=1000)

    def begin(key):
        upload = {"Bucket": app.bucket, "Key": key}
        upload["UploadId"] = app.s3.create_multipart_upload(**upload)["UploadId"]
        etag = app.s3.upload_part(PartNumber=1, Body=bytes(100), **upload)["ETag"]
        return upload, {"Parts": [{"PartNumber": 1, "ETag": etag}]}

    def named():
        return {name.partition("/")[2] for name in tally(site, app)["uploads"]}

    (completed, parts), (aborted, _), _ = begin("completed"), begin("aborted"), begin("open")
    assert named() == {"completed", "aborted", "open"}
    app.s3.complete_multipart_upload(MultipartUpload=parts, **completed)
    app.s3.abort_multipart_upload(**aborted)
    assert [decided(lambda n=n: app.put("k", bytes(n))) for n in (801, 800)] == [FULL, 200]
    eventually(lambda: named() == {"open"})
