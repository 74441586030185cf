"""A key ends, whatever has happened to its claim or its Secret."""

import pytest

from sutler.s3 import contract
from tests.s3.claim.rig import annotate, ask, claim, delivered, edit, listing, next_key, poke, refused
from tests.support import eventually

pytestmark = pytest.mark.usefixtures("operator", "proxy")

DEAD = "InvalidAccessKeyId"
REVOKE = {"sutler.dev/rotate": "leak", "sutler.dev/revoke-now": "leak"}


def strip_and_delete(kube, operator):
    operator.pause()
    kube.patch("BucketClaim", "data", {"metadata": {"finalizers": None}})
    kube.delete("BucketClaim", "data")


def overlapping(kube, backend):
    first = claim(kube, backend, annotations={"sutler.dev/overlap": "1h"})
    annotate(kube, {"sutler.dev/rotate": "1"})
    second = next_key(kube, first)
    assert listing(first) == listing(second) == "OK"
    return first, second


def test_a_claim_that_goes_without_its_finalizer_takes_its_access_along(site, backend, kube, operator):
    secret = claim(kube, backend, anonymousAccess={"mode": "ReadOnly", "perSourceIPRPS": 1000})
    assert listing(secret) == "OK"
    strip_and_delete(kube, operator)
    operator.resume()
    eventually(lambda: listing(secret) == DEAD and site.anonymous(f"/{secret['BUCKET_NAME']}") == 403)
    kube.wait_gone("Secret", "data-s3")
    assert (listing(claim(kube, backend)), listing(secret)) == ("OK", DEAD)
    assert site.secrets(kube, contract.ORPHAN_ROLE) == []


def test_so_does_a_namespace_that_goes_while_the_operator_is_down(backend, kube, operator):
    doomed = kube.ensure_namespace(f"{kube.namespace}-doomed")
    secret = claim(doomed, backend)
    operator.stop()
    doomed.patch("BucketClaim", "data", {"metadata": {"finalizers": None}})
    kube.delete("Namespace", doomed.namespace, wait=False)
    doomed.wait_gone("BucketClaim", "data")
    assert listing(secret) == "OK"
    operator.start()
    eventually(lambda: listing(secret) == DEAD)


def test_a_key_that_is_restored_before_its_claim_works_with_it_unless_consent_has_ended(
    site, minio, kube, operator
):
    backend = site.backend(minio)
    secret = claim(kube, backend)
    annotations = kube.get("BucketClaim", "data")["metadata"]["annotations"]

    def lose_the_claim():
        strip_and_delete(kube, operator)
        operator.resume()
        eventually(lambda: listing(secret) == DEAD)
        kube.wait_gone("Secret", "data-s3")

    lose_the_claim()
    ask(kube, backend, annotations=annotations)
    assert delivered(kube) == secret
    eventually(lambda: listing(secret) == "OK")

    lose_the_claim()
    site.edit(backend, allowedNamespaces=[])
    eventually(lambda: site.secrets(kube, contract.ORPHAN_ROLE) == [])
    site.edit(backend, allowedNamespaces=None)
    assert listing(claim(kube, backend, annotations=annotations)) == "OK"
    assert listing(secret) == DEAD


def test_revoking_does_not_wait_for_an_immutable_secret(site, backend, kube):
    leaked = overlapping(kube, backend)
    kube.patch("Secret", "data-s3", {"immutable": True})
    annotate(kube, REVOKE)
    eventually(lambda: [listing(each) for each in leaked] == [DEAD, DEAD])
    assert listing(next_key(kube, leaked[1])) == "OK"
    assert len(site.keys(kube)) == 1


def test_nor_for_a_secret_that_cannot_be_replaced(site, backend, kube):
    leaked = overlapping(kube, backend)
    kube.patch("Secret", "data-s3", {"immutable": True, "metadata": {"finalizers": ["example.com/kept"]}})
    annotate(kube, REVOKE)
    eventually(lambda: [listing(each) for each in leaked] == [DEAD, DEAD])
    kube.wait("BucketClaim", "data", status=False)
    successors = list(site.keys(kube))
    kube.patch("Secret", "data-s3", {"metadata": {"finalizers": None}})
    fresh = next_key(kube, leaked[1])
    assert (listing(fresh), [fresh["AWS_ACCESS_KEY_ID"]]) == ("OK", successors)


def test_nor_for_a_secret_that_is_somebody_elses(backend, kube):
    leaked = overlapping(kube, backend)
    kube.put_secret("theirs", {"a": "b"})
    edit(kube, writeConnectionSecretToRef={"name": "theirs"})
    refused(kube, "data", "SecretConflict")
    assert [listing(each) for each in leaked] == ["OK", "OK"]
    annotate(kube, REVOKE)
    eventually(lambda: [listing(each) for each in leaked] == [DEAD, DEAD])
    edit(kube, writeConnectionSecretToRef=None)
    assert [listing(each) for each in (delivered(kube), *leaked)] == ["OK", DEAD, DEAD]


def test_deleting_the_secret_ends_an_overlap_and_keeps_the_current_key(backend, kube):
    earlier, current = overlapping(kube, backend)
    kube.delete("Secret", "data-s3", wait=False)
    eventually(lambda: listing(earlier) == DEAD)
    assert (kube.secret("data-s3"), listing(current)) == (current, "OK")


def test_a_request_that_git_puts_back_rotates_no_more(backend, kube):
    secret = claim(kube, backend, annotations={"broker.stowage.io/rotate": "from git"})
    annotate(kube, {"broker.stowage.io/rotate": "by hand"})
    secret = next_key(kube, secret)
    annotate(kube, {"broker.stowage.io/rotate": "from git"})
    poke(kube, "BucketClaim", "data")
    assert kube.secret("data-s3") == secret
