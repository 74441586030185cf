"""The pure parts."""

from datetime import UTC, datetime, timedelta

import pytest

from sutler.credentials.ledger import MAX_OVERLAPPING
from sutler.kube.resource import Key
from sutler.runtime.controller import Related
from sutler.s3 import bucket_names
from sutler.s3.api.backend import S3Backend
from sutler.s3.api.claim import FINALIZER, BucketClaim
from sutler.s3.backend import plan as losses
from sutler.s3.backend.controller import S3BackendController
from sutler.s3.claim.controller import BucketClaimController
from sutler.s3.claim.keys import AccessKey, endings, newest, open_ended
from sutler.s3.claim.orphans import is_orphaned
from sutler.s3.claim.plan import terms_of
from sutler.s3.contract import Credential, Scope
from sutler.s3.protocol.endpoint import Endpoint

NOW, MINUTE = datetime(2030, 1, 1, tzinfo=UTC), timedelta(minutes=1)


def key(id_, generation=0, expires_at=None):
    return AccessKey(Credential(id_, "s", "b", (Scope("bucket"),), expires_at=expires_at), generation)


def claim(metadata=None, **spec):
    return BucketClaim.model_validate(
        {"metadata": {"name": "c"} | (metadata or {}), "spec": {"backendRef": {"name": "b"}} | spec}
    )


def backend(**spec):
    base = {"endpoint": "http://s3", "adminCredentialsSecretRef": {"name": "a", "namespace": "n"}}
    return S3Backend.model_validate({"metadata": {"name": "b"}, "spec": base | spec})


@pytest.mark.parametrize(
    "template",
    ["{{ .Namespace }}-{{ .Name }}", "{{.Namespace}}-{{- .Name -}}", "{{ .Namespace }}-{{ .Name }}\n"],
)
def test_spellings_of_a_template(template):
    assert bucket_names.render(template, Key("shop", "media")) == "shop-media"


@pytest.mark.parametrize(
    ("template", "words"),
    [
        ("{{ slice .Name 0 3 }}", "no functions"),
        ("{{ .name }}", "may hold only"),
        ("a", "3 to 63"),
        ("a_{{ .Name }}", "lower-case"),
        ("{{ .Name }}-", "end with"),
        ("a.-b", "beside"),
        ("10.0.0.1", "IP address"),
    ],
)
def test_bad_templates(template, words):
    with pytest.raises(bucket_names.BadName, match=words):
        bucket_names.render(template, Key("shop", "media"))


def test_the_newest_open_ended_key_serves():
    keys = [key("a"), key("b", 1), key("twin", 1), key("ending", 2, NOW), key("retired", 3)]
    assert newest(open_ended(keys, {"retired"}), "twin").id == "twin"
    assert newest(open_ended(keys, {"retired", "twin"}), "a").id == "b"
    assert newest([], "a") is None


def test_every_earlier_key_ends_whatever_the_ledger_says():
    keys = [key("listed"), key("stray"), key("stamped", 0, NOW + MINUTE), key("dead", 0, NOW - MINUTE)]
    ledger = dict.fromkeys(("listed", "dead", "someone else's"), NOW + 9 * MINUTE)
    ends = endings(keys, ledger, NOW, 5 * MINUTE)
    assert {id_: (end - NOW) // MINUTE for id_, end in ends.items()} == {
        "listed": 9,
        "stray": 5,
        "stamped": 1,
        "dead": 0,
    }
    many = endings([key(str(each), each) for each in range(MAX_OVERLAPPING + 1)], {}, NOW, MINUTE)
    assert [id_ for id_, end in many.items() if end == NOW] == ["0"]


@pytest.mark.parametrize(
    ("quota", "granted", "excess"),
    [
        ({}, (None, 100), False),
        ({"hard": 0}, (None, 100), False),
        ({"soft": 5, "hard": 100}, (5, 100), False),
        ({"soft": 101}, (100, 100), True),
    ],
)
def test_the_largest_quota(quota, granted, excess):
    terms = terms_of(claim(quota=quota).spec, backend(maxQuota=100).spec)
    assert ((terms.soft_quota, terms.hard_quota), bool(terms.excess)) == (granted, excess)


def test_addressing():
    def locate(url, bucket, virtual):
        return Endpoint(url, "id", "key", virtual_hosts=virtual).locate(bucket)

    assert locate("http://s3.test:9000/prefix/", "b", False) == ("s3.test:9000", "/prefix/b")
    assert locate("https://s3.test", "b", True) == ("b.s3.test", "")
    assert locate("https://s3.test", "a.b", True) == ("s3.test", "/a.b")
    assert "IP address" in Endpoint("http://127.0.0.1", "id", "key", virtual_hosts=True).fault()
    assert all(
        Endpoint(url, "id", "key").fault()
        for url in ("http://a:99999", "http://a?b", "http://a b", "http://[1]")
    )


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


@pytest.mark.parametrize(
    ("has_settings", "recorded", "missing", "held"),
    [
        (True, 3, 0, False),
        (True, 3, 1, True),
        (False, 3, 1, False),
        (False, 3, 3, True),
        (False, 0, 0, False),
    ],
)
def test_missing_buckets_hold_new_settings_back(has_settings, recorded, missing, held):
    assert losses.holds_backend(has_settings, recorded, missing) == held


@pytest.mark.parametrize(
    ("metadata", "orphaned"),
    [
        (None, True),
        ({"uid": "first"}, False),
        ({"uid": "made again"}, True),
        ({"uid": "restored", "annotations": {"sutler.dev/first-uid": "first"}}, False),
        ({"uid": "first", "deletionTimestamp": "now", "finalizers": [FINALIZER]}, False),
        ({"uid": "first", "deletionTimestamp": "now", "finalizers": ["example.com/other"]}, True),
    ],
)
def test_a_key_is_orphaned_once_no_claim_will_end_it(metadata, orphaned):
    assert is_orphaned("BucketClaim/team/data/first", metadata and {"metadata": metadata}) == orphaned
