"""Bucket names, the choice and expiry of keys, and orphans."""

import pytest

from sutler.credentials.ledger import MAX_OVERLAPPING
from sutler.kube.resource import Key
from sutler.s3 import bucket_names
from sutler.s3.api.claim import FINALIZER
from sutler.s3.claim.keys import expiry_times, newest, without_expiry
from sutler.s3.claim.orphans import is_orphaned
from sutler.s3.claim.scans import delay_after, usage_of
from sutler.s3.protocol.endpoint import Endpoint
from tests.s3.snapshots import MINUTE, NOW, key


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


def test_the_newest_without_expiry_key_serves():
    keys = [key("a"), key("b", 1), key("twin", 1), key("ending", 2, NOW), key("retired", 3)]
    assert newest(without_expiry(keys, {"retired"}), "twin").id == "twin"
    assert newest(without_expiry(keys, {"retired", "twin"}), "a").id == "b"
    assert newest([], "a") is None


def test_every_earlier_key_ends_whatever_the_ledger_says():
    keys = [key("listed"), key("stray"), key("stamped", 0, NOW + MINUTE), key("dead", 0, NOW - MINUTE)]
    ledger = dict.fromkeys(("listed", "dead", "someone else's"), NOW + 9 * MINUTE)
    ends = expiry_times(keys, ledger, NOW, 5 * MINUTE)
    assert {id_: (end - NOW) // MINUTE for id_, end in ends.items()} == {
        "listed": 9,
        "stray": 5,
        "stamped": 1,
        "dead": 0,
    }
    many = expiry_times([key(str(each), each) for each in range(MAX_OVERLAPPING + 1)], {}, NOW, MINUTE)
    assert [id_ for id_, end in many.items() if end == NOW] == ["0"]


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


def test_scans_slow_down_for_large_and_idle_buckets():
    cases = [(1, 0), (1, 2), (1, 9), (100, 9), (10**6, 0)]
    assert [delay_after(60, *each) / 60 for each in cases] == [1, 4, 16, 100, 24 * 60]
    assert [usage_of(size, 1).size for size in (0, 1023, 1536, 5 * 2**30)] == ["0", "1023", "1.5Ki", "5Gi"]
