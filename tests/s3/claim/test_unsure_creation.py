"""Whose a bucket is when the request to make it meets a bucket that was not there a moment ago."""

import re

import pytest

from tests.faults.relay import Relay
from tests.s3.claim.rig import admin, ask, buckets, claim, delivered, refused
from tests.support import eventually

pytestmark = pytest.mark.usefixtures("operator")


@pytest.fixture
def bucket(kube):
    return f"{kube.namespace}-data"


@pytest.fixture
def relay(minio, bucket):
    with Relay(minio.port, re.compile(rb"\A(PUT|HEAD) /%b " % bucket.encode())) as relay:
        yield relay


@pytest.fixture
def backend(site, minio, relay):
    return site.backend(minio, endpoint=f"http://127.0.0.1:{relay.port}")


@pytest.fixture
def ask_while(relay, backend, kube, bucket):
    """Each action runs once the store has answered the next request, and returns whether to lose that."""

    def ask_while(*script, asker=kube, policy="Delete"):
        actions, heard = [action for _, action in script], []
        relay.lose_reply = lambda method: heard.append(method) or bool(actions and actions.pop(0)())
        ask(asker, backend, bucketName=bucket, deletionPolicy=policy)
        return lambda: heard[: len(script)] == [method for method, _ in script]

    return ask_while


@pytest.fixture
def make(minio, bucket):
    return lambda: not admin(minio).create_bucket(Bucket=bucket)


def passes():
    return False


def is_lost():
    return True


def test_a_bucket_whose_confirmation_was_lost_is_the_claims(ask_while, minio, kube, bucket):
    went_as_scripted = ask_while(("HEAD", passes), ("PUT", is_lost))
    assert delivered(kube)["BUCKET_NAME"] == bucket and went_as_scripted()
    kube.delete("BucketClaim", "data")
    assert bucket not in buckets(minio)


def test_a_bucket_whose_request_landed_late_is_the_claims(ask_while, make, minio, kube, bucket):
    def has_not_landed():
        return admin(minio).delete_bucket(Bucket=bucket)

    went_as_scripted = ask_while(("HEAD", passes), ("PUT", has_not_landed), ("HEAD", make), ("PUT", passes))
    assert delivered(kube)["BUCKET_NAME"] == bucket and went_as_scripted()
    kube.delete("BucketClaim", "data")


def test_a_bucket_that_someone_else_made_first_is_not(ask_while, make, minio, kube, bucket):
    went_as_scripted = ask_while(("HEAD", make), ("PUT", passes))
    refused(kube, "data", "BucketNotOwned")
    assert went_as_scripted()
    kube.delete("BucketClaim", "data")
    assert bucket in buckets(minio)


def test_a_request_that_came_to_nothing_ends_with_its_claim(
    ask_while, relay, site, backend, make, minio, kube, bucket
):
    def is_undone_by_an_outage():
        admin(minio).delete_bucket(Bucket=bucket)
        relay.stop_service()
        return True

    eventually(ask_while(("HEAD", passes), ("PUT", is_undone_by_an_outage), policy="Retain"))
    kube.delete("BucketClaim", "data")
    make()
    relay.resume_service()
    site.probe(backend)
    ask(kube, backend)
    refused(kube, "data", "BucketNotOwned")


def test_a_bucket_that_seemed_gone_stays_with_its_namespace(
    ask_while, backend, make, minio, kube, new_namespace, bucket
):
    claim(kube, backend)
    kube.delete("BucketClaim", "data")
    admin(minio).delete_bucket(Bucket=bucket)
    other = new_namespace()
    went_as_scripted = ask_while(("HEAD", make), asker=other)
    refused(other, "data", "BucketNotOwned")
    assert went_as_scripted()
    assert claim(kube, backend)["BUCKET_NAME"] == bucket
    other.delete("BucketClaim", "data")
