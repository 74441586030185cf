"""What a claim's Secret can do at the real proxy, as the claim is rotated, edited and deleted."""

import io
import json
import subprocess
import sys
import tarfile
from datetime import UTC, datetime, timedelta

import pytest

from sutler.credentials.ledger import LEDGER
from sutler.kube.model import format_time
from sutler.runtime.controls import ACCEPT_LOSS
from sutler.s3 import contract
from sutler.sandbox.client import documents
from sutler.sandbox.s3 import Minio, SeaweedFS
from tests.faults.relay import HTTP_WRITES, Relay
from tests.s3.claim.rig import (
    admin,
    annotate,
    answer,
    application,
    buckets,
    claim,
    delivered,
    edit,
    listing,
    loss_token_in,
    next_key,
    poke,
    reasons,
    refused,
)
from tests.support import EXAMPLES, eventually
from tests.support.commands import sutler
from tests.support.traffic import Traffic

pytestmark = pytest.mark.usefixtures("operator", "proxy")

DEAD = "InvalidAccessKeyId"
PUBLIC = {"mode": "ReadOnly", "perSourceIPRPS": 1000}


@pytest.fixture(scope="module")
def seaweedfs(module_processes):
    store = SeaweedFS(module_processes.directory)
    store.start()
    yield store
    store.stop()


@pytest.fixture(params=["minio", "seaweedfs"])
def store(request):
    return request.getfixturevalue(request.param)


def put(secret, key="file", size=1):
    return answer(application(secret).put_object, Bucket=secret["BUCKET_NAME"], Key=key, Body=b"x" * size)


def rereading_client(kube):
    def upload():
        secret = kube.secret("data-s3")
        assert put(secret) == "OK"
        return secret["AWS_ACCESS_KEY_ID"]

    return Traffic(upload)


def test_a_client_that_rereads_its_secret_never_fails_across_rotations(backend, kube):
    secrets = [claim(kube, backend, annotations={"sutler.dev/overlap": "1h"})]
    with rereading_client(kube) as traffic:
        for annotation in ("sutler.dev/rotate", "broker.stowage.io/rotate", "sutler.dev/rotate"):
            annotate(kube, {annotation: str(len(secrets))})
            secrets.append(next_key(kube, secrets[-1]))
            traffic.wait_for(secrets[-1]["AWS_ACCESS_KEY_ID"])
    assert [listing(each) for each in secrets] == ["OK"] * 4
    labels = kube.get("Secret", "data-s3")["metadata"]["labels"]
    assert labels[contract.GENERATION] == "3"
    assert kube.get("BucketClaim", "data")["status"]["credential"]["rotatedFor"] == "3"

    sutler("rotate", "bc/data", "--revoke-now", "-n", kube.namespace, env=kube.environment())
    eventually(lambda: [listing(each) for each in secrets] == [DEAD] * 4)
    assert listing(kube.secret("data-s3")) == "OK"
    eventually(lambda: {"Rotated", "Revoked"} < reasons(kube))


def test_a_schedule_rotates_with_no_failed_request(backend, kube):
    first = claim(kube, backend, annotations={"sutler.dev/rotate-every": "5s"})
    with rereading_client(kube) as traffic:
        next_key(kube, first)
        eventually(lambda: traffic.results[-1] != first["AWS_ACCESS_KEY_ID"])
    assert listing(first) == "OK"


def test_time_based_rotation_counts_from_the_last_issue_and_wins_over_annotations(backend, kube):
    policy = {"mode": "TimeBased", "intervalDays": 7, "overlapSeconds": 0}
    losers = {"sutler.dev/rotate-every": "5s", "sutler.dev/overlap": "1h"}
    first = claim(kube, backend, annotations=losers, rotationPolicy=policy)
    status = kube.get("BucketClaim", "data")["status"]
    due = datetime.fromisoformat(status["rotatedAt"]) + timedelta(days=7)
    assert status["credential"]["nextRotation"] == format_time(due)

    soon = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=2)
    aged = json.dumps({"issuedAt": format_time(soon - timedelta(days=7))})
    kube.patch("Secret", "data-s3", {"metadata": {"annotations": {LEDGER: aged}}})
    second = next_key(kube, first)
    assert datetime.fromisoformat(kube.get("BucketClaim", "data")["status"]["rotatedAt"]) >= soon
    eventually(lambda: listing(first) == DEAD)
    assert listing(second) == "OK"


def test_the_proxy_ends_an_overlap_while_the_operator_is_away(site, backend, kube, operator):
    first = claim(kube, backend, rotationPolicy={"overlapSeconds": 5})
    annotate(kube, {"sutler.dev/rotate": "1"})
    second = next_key(kube, first)
    operator.pause()
    eventually(lambda: listing(first) == DEAD)
    assert (listing(second), len(site.keys(kube))) == ("OK", 2)
    operator.resume()
    eventually(lambda: list(site.keys(kube)) == [second["AWS_ACCESS_KEY_ID"]])


def test_suspension_holds_an_edit_back_and_no_revocation(site, backend, kube):
    first = claim(kube, backend, rotationPolicy={"overlapSeconds": 0})
    annotate(kube, {"sutler.dev/suspend": "true"})
    kube.wait("BucketClaim", "data", "Suspended")
    edit(kube, anonymousAccess=PUBLIC)
    annotate(kube, {"sutler.dev/rotate": "1"})
    next_key(kube, first)
    eventually(lambda: listing(first) == DEAD)
    assert site.anonymous(f"/{first['BUCKET_NAME']}") == 403
    annotate(kube, {"sutler.dev/suspend": None})
    eventually(lambda: site.anonymous(f"/{first['BUCKET_NAME']}") == 200)


def test_quota_and_anonymous_edits_reach_every_key(site, store, kube):
    backend = site.backend(store)
    old = claim(kube, backend)
    annotate(kube, {"sutler.dev/rotate": "1"})
    new, page = next_key(kube, old), f"/{old['BUCKET_NAME']}/file"
    assert (put(new, size=600), site.anonymous(page)) == ("OK", 403)

    def fits(secret):
        verdict = put(secret, "second", 600)
        application(secret).delete_object(Bucket=secret["BUCKET_NAME"], Key="second")
        return {"OK": True, "EntityTooLarge": False}[verdict]

    edit(kube, quota={"hard": 1000}, anonymousAccess=PUBLIC)
    eventually(lambda: not fits(new) and not fits(old) and site.anonymous(page) == 200)
    edit(kube, quota={"hard": 1200}, anonymousAccess={"mode": "None"})
    eventually(lambda: fits(new) and fits(old) and site.anonymous(page) == 403)
    site.edit(backend, maxQuota=1000)
    eventually(lambda: not fits(new))
    assert kube.secret("data-s3") == new


@pytest.fixture
def behind_a_relay(processes):
    store = Minio(processes.directory)
    store.start()
    with Relay(store.port, HTTP_WRITES) as relay:
        yield store, relay


def test_keys_rotate_and_end_while_the_store_is_down(site, behind_a_relay, kube):
    store, relay = behind_a_relay
    backend = site.backend(store, endpoint=f"http://127.0.0.1:{relay.port}")
    kept = claim(kube, backend, "kept", anonymousAccess=PUBLIC)
    first = claim(kube, backend, deletionPolicy="Delete", rotationPolicy={"overlapSeconds": 0})
    relay.stop_service()
    store.stop()
    site.probe(backend)
    refused(kube, "data", "BackendNotReady")

    annotate(kube, {"sutler.dev/rotate": "1"})
    second = next_key(kube, first)
    eventually(lambda: listing(first) == DEAD)
    assert listing(second) == listing(kept) == "InternalError"
    kube.delete("BucketClaim", "kept")
    kube.delete("BucketClaim", "data", wait=False)
    eventually(lambda: listing(second) == listing(kept) == DEAD)
    eventually(lambda: site.anonymous(f"/{kept['BUCKET_NAME']}") == 403)
    assert refused(kube, "data", "BackendNotReady", "keys are ended")["status"]["phase"] == "Deleting"

    # Like a Service, the relay waits until it is ready: a starting MinIO brings deleted buckets back.
    store.start()
    relay.resume_service()
    site.probe(backend)
    kube.wait_gone("BucketClaim", "data")
    assert buckets(store) == {kept["BUCKET_NAME"]}


def test_deleting_the_backend_cuts_the_proxy_off_and_traps_no_claim(site, minio, kube):
    backend = site.backend(minio)
    secret, kept = (claim(kube, backend, name, deletionPolicy="Delete") for name in ("data", "kept"))
    assert listing(secret) == "OK"
    site.home.delete("S3Backend", backend)
    site.home.delete("Secret", backend)
    eventually(lambda: listing(secret) == "InternalError")
    kube.delete("BucketClaim", "data")
    eventually(lambda: listing(secret) == DEAD)
    edit(kube, "kept", deletionPolicy="Retain")
    site.internal.wait_gone("Secret", f"cleanup-{backend}")
    kube.delete("BucketClaim", "kept")
    assert [each["BUCKET_NAME"] in buckets(minio) for each in (secret, kept)] == [False, True]


def test_pruning_the_admin_secret_first_traps_no_claim(site, minio, kube):
    backend = site.backend(minio)
    bucket = claim(kube, backend, deletionPolicy="Delete")["BUCKET_NAME"]
    site.home.delete("Secret", backend)
    refused(kube, "data", "BackendNotReady")
    kube.delete("BucketClaim", "data")
    assert bucket not in buckets(minio)


def test_a_retained_bucket_comes_back_with_its_data_and_a_new_key(site, store, kube):
    backend = site.backend(store)
    first, neighbour = claim(kube, backend), claim(kube, backend, "neighbour", deletionPolicy="Delete")
    assert put(first, size=3) == "OK"
    assert listing(neighbour | {"BUCKET_NAME": first["BUCKET_NAME"]}) == "AccessDenied"
    kube.delete("BucketClaim", "neighbour")
    kube.delete("BucketClaim", "data")
    assert neighbour["BUCKET_NAME"] not in buckets(store)
    again = claim(kube, backend)
    assert application(again).get_object(Bucket=again["BUCKET_NAME"], Key="file")["Body"].read() == b"xxx"
    eventually(lambda: listing(first) == DEAD)


def test_a_lost_bucket_is_reported_though_an_upload_made_seaweedfs_replace_it(site, seaweedfs, kube):
    backend = site.backend(seaweedfs)
    secret = claim(kube, backend)
    bucket, store = {"Bucket": secret["BUCKET_NAME"]}, admin(seaweedfs)

    def created_at():
        return next(
            b["CreationDate"] for b in store.list_buckets()["Buckets"] if b["Name"] == bucket["Bucket"]
        )

    first = created_at()
    eventually(lambda: datetime.now(UTC) > first + timedelta(seconds=1))
    store.put_bucket_versioning(**bucket, VersioningConfiguration={"Status": "Suspended"})
    assert created_at() == first
    store.delete_bucket(**bucket)
    assert put(secret) == "OK"
    site.probe(backend)
    annotate(kube, {ACCEPT_LOSS: loss_token_in(refused(kube, "data", "BucketLost", "has made another"))})
    assert delivered(kube) == secret
    poke(kube, "BucketClaim", "data")
    assert kube.condition("BucketClaim", "data")["status"] == "True"


def test_only_force_deletes_versions_and_uploads(site, store, kube):
    secret = claim(kube, site.backend(store), deletionPolicy="Delete")
    s3, bucket = application(secret), {"Bucket": secret["BUCKET_NAME"]}
    s3.put_object(**bucket, Key="before versioning", Body=b"0")
    admin(store).put_bucket_versioning(**bucket, VersioningConfiguration={"Status": "Enabled"})
    for key in ("before versioning", "a+b c%2F<&>é", "deep/er/file", "line\nend"):
        s3.put_object(**bucket, Key=key, Body=b"1")
        s3.delete_object(**bucket, Key=key)
    upload = s3.create_multipart_upload(**bucket, Key="half done")["UploadId"]
    s3.upload_part(**bucket, Key="half done", UploadId=upload, PartNumber=1, Body=b"1")

    kube.delete("BucketClaim", "data", wait=False)
    refused(kube, "data", "BucketNotEmpty", "forceDelete")
    eventually(lambda: listing(secret) == DEAD and {"BucketNotEmpty", "Revoked"} <= reasons(kube))
    assert len(admin(store).list_object_versions(**bucket)["Versions"]) == 5
    edit(kube, forceDelete=True)
    kube.wait_gone("BucketClaim", "data")
    assert secret["BUCKET_NAME"] not in buckets(store)
    assert site.secrets(kube, contract.RECORD_ROLE) == []


def test_force_deletes_more_than_one_page(backend, minio, kube):
    bucket = claim(kube, backend, deletionPolicy="Delete", forceDelete=True)["BUCKET_NAME"]
    s3, packed = admin(minio), io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for number in range(1010):
            archive.addfile(tarfile.TarInfo(str(number)))
    unpack = {"snowball-auto-extract": "true"}  # MinIO's way to many objects in one request
    s3.put_object(Bucket=bucket, Key="all.tar", Body=packed.getvalue(), Metadata=unpack)
    assert s3.list_object_versions(Bucket=bucket)["IsTruncated"]
    kube.delete("BucketClaim", "data")
    assert bucket not in buckets(minio)


def test_deleting_a_namespace_ends_its_keys_and_keeps_its_bucket(site, backend, minio, kube):
    doomed = kube.ensure_namespace(f"{kube.namespace}-doomed")
    secret = claim(doomed, backend)
    kube.delete("Namespace", doomed.namespace, wait=False)
    doomed.wait_gone("BucketClaim", "data")
    eventually(lambda: listing(secret) == DEAD)
    assert secret["BUCKET_NAME"] in buckets(minio)


def test_check_tries_the_secret_at_the_proxy(backend, minio, kube):
    def check(*arguments):
        done = sutler(
            "check", "bc/data", "-n", kube.namespace, *arguments, env=kube.environment(), check=False
        )
        return done.returncode, " ".join(done.stdout.split())

    secret = claim(kube, backend)
    code, said = check()
    assert (code, f"can list the bucket {secret['BUCKET_NAME']}" in said) == (0, True)
    assert secret["AWS_SECRET_ACCESS_KEY"] not in said
    code, said = check("--address", minio.url)
    assert (code, DEAD in said) == (1, True)


def test_the_examples(site, minio, kube):
    def upload(secret, *bucket):
        command = [sys.executable, EXAMPLES / "s3/upload.py", __file__, *bucket]
        env = secret | {"AWS_EC2_METADATA_DISABLED": "true"}
        done = subprocess.run(command, env=env, capture_output=True, text=True)
        return done.stdout + done.stderr

    [teams] = documents(EXAMPLES / "s3/backend.yaml")
    offer = {k: v for k, v in teams["spec"].items() if k not in ("endpoint", "adminCredentialsSecretRef")}
    kube.apply(teams, dry_run=True)
    team = kube.ensure_namespace(f"team-{kube.namespace}")
    for place, file, backend in (
        (team, "claim.yaml", site.backend(minio, **offer)),
        (kube, "public.yaml", site.backend(minio)),
    ):
        [example] = documents(EXAMPLES / "s3" / file)
        example["spec"]["backendRef"]["name"] = backend
        place.apply(example)
    uploads, website = delivered(team, "uploads"), delivered(kube, "website")

    assert uploads["BUCKET_NAME"].startswith(f"{team.namespace}-uploads-")
    assert "AccessDenied" in upload(uploads, website["BUCKET_NAME"])
    assert all("bytes back" in upload(secret) for secret in (uploads, website))
    assert site.anonymous(f"/{website['BUCKET_NAME']}/test_end_to_end.py") == 200
    team.delete("BucketClaim", "uploads")
    kube.delete("BucketClaim", "website")
    assert buckets(minio) & {uploads["BUCKET_NAME"], website["BUCKET_NAME"]} == {uploads["BUCKET_NAME"]}
