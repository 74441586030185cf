"""What `sutler plan` says of an edit."""

import pytest

from sutler.runtime.controller import Related
from sutler.s3.backend.controller import S3BackendController
from sutler.s3.claim.controller import BucketClaimController
from tests.s3.snapshots import BOUND, NOW, backend, claim


def test_previews():
    def told(controller, before, after):
        return [(each.text, each.loses_data) for each in controller.preview(before, after, Related())]

    forced, going = (
        {"deletionPolicy": "Delete", "forceDelete": True},
        {"deletionTimestamp": "2030-01-01T00:00:00Z"},
    )
    assert (
        told(BucketClaimController, claim(), claim()) == told(S3BackendController, backend(), backend()) == []
    )
    assert [lost for _, lost in told(BucketClaimController, claim(), claim(**forced))] == [False]
    assert [lost for _, lost in told(BucketClaimController, claim(going), claim(going, **forced))] == [True]
    [(text, _)] = told(BucketClaimController, claim(), claim(anonymousAccess={"mode": "ReadOnly"}))
    assert "anyone" in text
    narrow, wide = backend(allowedNamespaces=["team-a"]), backend(allowedNamespaces=["team-*"])
    assert told(S3BackendController, narrow, wide) == []
    assert "ends the keys" in told(S3BackendController, wide, narrow)[0][0]


ROTATE = {"annotations": {"broker.stowage.io/rotate": "1"}}
PUBLIC = {"anonymousAccess": {"mode": "ReadOnly"}}


@pytest.mark.parametrize(
    ("before", "after", "limits", "words"),
    [
        (None, claim(), None, ["binds a bucket"]),
        (None, claim(), {"allowedNamespaces": []}, ["NamespaceNotAllowed"]),
        (None, claim(bucketName="a..b"), None, ["BucketNameInvalid"]),
        (claim(status=BOUND), claim(**PUBLIC), {"allowAnonymous": False}, ["AnonymousNotAllowed"]),
        (claim(status=BOUND), claim(quota={"hard": "1Ki"}), {}, ["limits uploads to 1Ki"]),
        (claim(status=BOUND), claim(quota={"hard": "2Ki"}), {"maxQuota": "1Ki"}, ["QuotaTooLarge"]),
        (claim(status=BOUND), claim(ROTATE), None, ["issues a new key"]),
        (claim(ROTATE, status=BOUND), claim(ROTATE), None, []),
    ],
)
def test_a_claims_preview_follows_its_plan(before, after, limits, words):
    related = Related([] if limits is None else [backend(**limits)], now=NOW)
    texts = [each.text for each in BucketClaimController.preview(before, after, related)]
    assert len(texts) == len(words) and all(map(str.__contains__, texts, words)), texts


TMP = {"prefix": "tmp/", "days": 7}


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ({}, {"expiry": [TMP]}, ["! deletes every object under tmp/ that is over 7 days old"]),
        ({"expiry": [TMP]}, {"expiry": [TMP | {"days": 6}]}, ["! deletes every object"]),
        ({"expiry": [TMP]}, {"expiry": [{"days": 7}]}, ["! deletes every object in the bucket"]),
        ({"expiry": [TMP]}, {"expiry": [TMP | {"noncurrentDays": 1}]}, ["! deletes every old version"]),
        ({"expiry": [TMP]}, {"expiry": [{"prefix": "tmp/a/", "days": 8}]}, []),
        (
            {"expiry": [TMP], "versioning": True},
            {"expiry": [TMP], "versioning": False},
            ["suspends", "! deletes"],
        ),
        ({}, {"abortUploadsAfterDays": 1}, ["aborts"]),
        ({}, {"shareWith": [{"namespace": "a"}]}, ["lets a have keys with at most ReadOnly"]),
        ({"shareWith": [{"namespace": "a"}]}, {}, ["ends the access of a"]),
        ({}, {"cors": [{"allowedOrigins": ["*"], "allowedMethods": ["GET"]}]}, ["lets browsers"]),
    ],
)
def test_a_claims_preview_warns_of_what_a_rule_would_delete(before, after, words):
    found = BucketClaimController.preview(claim(status=BOUND, **before), claim(**after), Related(now=NOW))
    texts = ["! " * each.loses_data + each.text for each in found]
    assert len(texts) == len(words) and all(map(str.startswith, texts, words)), texts
