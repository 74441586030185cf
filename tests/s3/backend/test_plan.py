"""The rules for an S3Backend, as tables."""

import re

import pytest

from sutler.runtime.controls import ACCEPT_LOSS
from sutler.runtime.secrets import Secret
from sutler.s3 import contract, records
from sutler.s3.backend.observe import BackendSnapshot
from sutler.s3.backend.plan import RecordChange, plan_backend, plan_missing_bucket
from sutler.s3.protocol.endpoint import Endpoint
from tests.s3.snapshots import NOW, backend, record

ENDPOINT = Endpoint("http://s3", "id", "key")
METADATA = {"namespace": "n", "name": "backend-b", "resourceVersion": "1"}
PUBLISHED = Secret(
    METADATA | {"labels": {contract.ROLE: contract.BACKEND_ROLE}},
    {name: value.encode() for name, value in contract.Backend("b", ENDPOINT).data().items()},
)


def planned(published=PUBLISHED, recorded=0, missing="", **spec):
    return plan_backend(BackendSnapshot(backend(**spec), ENDPOINT, {}, published, recorded, tuple(missing)))


@pytest.mark.parametrize(
    ("case", "reason", "publish"),
    [
        ({"recorded": 3}, "EndpointReachable", True),
        ({"recorded": 3, "missing": "a"}, "BucketsMissing", False),
        ({"published": None, "recorded": 3, "missing": "a"}, "EndpointReachable", True),
        ({"published": None, "recorded": 3, "missing": "abc"}, "BucketsMissing", False),
        ({"published": None}, "EndpointReachable", True),
        ({"published": Secret(METADATA, {})}, "SecretConflict", False),
        ({"bucketNameTemplate": "UPPER"}, "TemplateInvalid", True),
    ],
)
def test_when_the_proxy_gets_new_settings(case, reason, publish):
    plan = planned(**case)
    assert (plan.outcome.reason, plan.publish) == (reason, publish)


def test_accepting_a_loss_covers_only_the_buckets_named():
    token = re.search(rf"{ACCEPT_LOSS}: (\w+)", planned(recorded=3, missing="a").outcome.message)[1]
    plans = [planned(recorded=3, missing=each, annotations={ACCEPT_LOSS: token}) for each in ("a", "ab")]
    assert [plan.publish for plan in plans] == [True, False]


JUST_NOW, LONG_AGO = "2029-12-31T23:00:00Z", "2029-12-30T00:00:00Z"


@pytest.mark.parametrize(
    ("origin", "since", "in_use", "all_missing", "change"),
    [
        ("Created", None, False, False, RecordChange.DELETE),
        ("Created", None, False, True, RecordChange.MARK_MISSING),
        ("Created", None, True, False, RecordChange.MARK_MISSING),
        ("Created", JUST_NOW, False, False, None),
        ("Created", LONG_AGO, False, False, RecordChange.DELETE),
        ("Created", LONG_AGO, False, True, None),
        ("Created", LONG_AGO, True, False, None),
        ("Requested", None, False, True, RecordChange.DELETE),
        ("Requested", None, True, True, None),
    ],
)
def test_when_a_missing_bucket_loses_its_owner(origin, since, in_use, all_missing, change):
    missing = record(origin=origin, annotations=since and {records.MISSING_SINCE: since})
    assert plan_missing_bucket(missing, in_use, all_missing, NOW) == change
