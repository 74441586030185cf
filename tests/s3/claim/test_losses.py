"""Buckets that vanish, or seem to."""

import json

import pytest

from sutler.runtime.controls import ACCEPT_LOSS
from sutler.s3 import contract
from tests.s3.claim.rig import (
    admin,
    annotate,
    application,
    ask,
    buckets,
    claim,
    delivered,
    loss_token_in,
    poke,
    reasons,
    refused,
)
from tests.support import eventually

pytestmark = pytest.mark.usefixtures("operator", "proxy")


def read(secret):
    return application(secret).get_object(Bucket=secret["BUCKET_NAME"], Key="k")["Body"].read()


def test_a_lost_bucket_is_reported_and_made_again_once_at_the_owners_word(site, backend, minio, kube):
    secret = claim(kube, backend)
    bucket = secret["BUCKET_NAME"]

    def lose():
        admin(minio).delete_bucket(Bucket=bucket)
        site.probe(backend)
        return loss_token_in(refused(kube, "data", "BucketLost"))

    token = lose()
    kube.patch("BucketClaim", "data", {"status": None}, subresource="status")
    assert loss_token_in(refused(kube, "data", "BucketLost")) == token
    annotate(kube, {ACCEPT_LOSS: "true"})
    poke(kube, "BucketClaim", "data")
    assert bucket not in buckets(minio)

    admin(minio).create_bucket(Bucket=bucket)
    site.probe(backend)
    assert delivered(kube) == secret

    annotate(kube, {ACCEPT_LOSS: lose()})
    assert delivered(kube) == secret and bucket in buckets(minio)
    eventually(lambda: {"BucketLost", "BucketRecreated"} <= reasons(kube))
    assert lose() != token and bucket not in buckets(minio)
    kube.delete("BucketClaim", "data")


def test_a_lost_bucket_does_not_hold_back_new_settings(site, minio, kube):
    backend = site.backend(minio)
    _, lost, unnoticed = (claim(kube, backend, name)["BUCKET_NAME"] for name in ("data", "lost", "unnoticed"))
    admin(minio).delete_bucket(Bucket=lost)
    site.probe(backend)
    refused(kube, "lost", "BucketLost")
    admin(minio).delete_bucket(Bucket=unnoticed)
    url = minio.url.replace("127.0.0.1", "localhost")
    site.edit(backend, endpoint=url)
    eventually(lambda: site.internal.secret(f"backend-{backend}")["endpoint"] == url)
    refused(kube, "unnoticed", "BucketLost")
    delivered(kube)


def test_a_store_that_is_empty_for_a_while_keeps_its_buckets_owners(site, minio, kube, new_namespace):
    backend, other = site.backend(minio), new_namespace()
    bucket = claim(kube, backend)["BUCKET_NAME"]
    kube.delete("BucketClaim", "data")
    admin(minio).delete_bucket(Bucket=bucket)
    site.probe(backend)
    ask(other, backend, bucketName=bucket)
    refused(other, "data", "BucketNotOwned", "missing from the store")
    ask(kube, backend, deletionPolicy="Delete")
    refused(kube, "data", "BucketLost")
    admin(minio).create_bucket(Bucket=bucket)
    site.probe(backend)
    assert delivered(kube)["BUCKET_NAME"] == bucket
    other.delete("BucketClaim", "data")
    kube.delete("BucketClaim", "data")
    assert bucket not in buckets(minio)


def test_another_admin_key_on_garage_is_held_until_it_sees_the_buckets(site, garage, kube):
    backend = site.backend(garage)
    secret, retained = claim(kube, backend), claim(kube, backend, "retained")
    for each in (secret, retained):
        application(each).put_object(Bucket=each["BUCKET_NAME"], Key="k", Body=b"kept")
    kube.delete("BucketClaim", "retained")
    key_id, secret_key = garage.new_key()

    site.home.put_secret(backend, {"AWS_ACCESS_KEY_ID": key_id, "AWS_SECRET_ACCESS_KEY": secret_key})
    site.home.wait("S3Backend", backend, status=False, reason="BucketsMissing", message="global alias")
    assert read(secret) == b"kept"
    assert len(site.secrets(kube, contract.RECORD_ROLE)) == 2

    for bucket in json.loads(garage.cli("json-api", "ListBuckets")):
        garage.cli("bucket", "alias", bucket["id"], bucket["localAliases"][0]["alias"])
        garage.cli("bucket", "allow", "--read", "--write", "--owner", "--key", key_id, bucket["id"])
    site.probe(backend)
    site.home.wait("S3Backend", backend)
    assert site.internal.secret(f"backend-{backend}")["access_key_id"] == key_id
    assert read(delivered(kube)) == read(claim(kube, backend, "retained")) == b"kept"


def test_another_store_is_used_only_at_the_admins_word_and_gets_no_bucket_unasked(site, minio, garage, kube):
    backend = site.backend(minio)
    bucket = claim(kube, backend)["BUCKET_NAME"]
    key = {"AWS_ACCESS_KEY_ID": garage.access_key_id, "AWS_SECRET_ACCESS_KEY": garage.secret_access_key}
    site.home.put_secret(backend, key)
    site.edit(backend, endpoint=garage.url)
    held = site.home.wait("S3Backend", backend, status=False, reason="BucketsMissing", message=bucket)
    assert site.internal.secret(f"backend-{backend}")["endpoint"] == minio.url
    site.home.patch("S3Backend", backend, {"metadata": {"annotations": {ACCEPT_LOSS: loss_token_in(held)}}})
    refused(kube, "data", "BucketLost")
    assert site.internal.secret(f"backend-{backend}")["endpoint"] == garage.url
    assert bucket not in buckets(garage)


@pytest.mark.parametrize("keys", [[], ["a+b c%2F<&>é", "deep/er/file", "line\nend"]], ids=["empty", "full"])
def test_a_store_without_versions_deletes_a_bucket(site, garage, kube, keys):
    secret = claim(kube, site.backend(garage), deletionPolicy="Delete")
    s3, bucket = application(secret), secret["BUCKET_NAME"]
    for key in keys:
        s3.put_object(Bucket=bucket, Key=key, Body=b"1")
    s3.create_multipart_upload(Bucket=bucket, Key="half done")
    kube.delete("BucketClaim", "data", wait=False)
    if keys:
        refused(kube, "data", "BucketNotEmpty")
        kube.patch("BucketClaim", "data", {"spec": {"forceDelete": True}})
    kube.wait_gone("BucketClaim", "data")
    assert bucket not in buckets(garage)
