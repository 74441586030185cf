"""What a BucketAccess gets, given its claims."""

import pytest

from sutler.credentials.ledger import Ledger
from sutler.credentials.policy import Policy
from sutler.credentials.rotation import RotationSnapshot
from sutler.kube.resource import Key
from sutler.runtime.controller import Related
from sutler.s3.access.observe import AccessSnapshot, Source
from sutler.s3.access.plan import plan_access, regranted
from sutler.s3.access.preview import effects
from sutler.s3.api.access import BucketAccess
from tests.s3.snapshots import NOW, backend, claim, record

DATA, MORE = Key("shop", "data"), Key("shop", "more")


def access(*grants, namespace="team", status=None):
    grants = [{"claimRef": DATA._asdict()} | each for each in grants or [{}]]
    manifest = {"metadata": {"namespace": namespace, "name": "app"}, "spec": {"grants": grants}}
    return BucketAccess.model_validate(manifest | {"status": status or {}})


def source(share=None, limits=None, origin="Created", **spec):
    shares = None if share is None else [{"namespace": "team"} | share]
    return Source(claim(shareWith=shares, **spec).spec, record(origin=origin), backend(**limits or {}).spec)


def plan(wanted, sources):
    return plan_access(
        AccessSnapshot(wanted, sources, RotationSnapshot(Policy(), Ledger(issued_at=NOW))), NOW
    )


RW, WO = {"mode": "ReadWrite"}, {"mode": "WriteOnly"}


@pytest.mark.parametrize(
    ("asked", "shared", "reason", "granted"),
    [
        ({}, {}, "Granted", ("ReadOnly", "")),
        (WO, RW, "Granted", ("WriteOnly", "")),
        ({"prefixes": ["a/b/", "a/b/c"]}, {"prefixes": ["a/", "z/"]}, "Granted", ("ReadOnly", "a/b/")),
        (RW, {}, "GrantNarrowed", ("ReadOnly", "")),
        (RW, WO, "GrantNarrowed", ("WriteOnly", "")),
        ({}, {"prefixes": ["a/"]}, "GrantNarrowed", ("ReadOnly", "a/")),
        ({"prefixes": ["a", "b/"]}, {"prefixes": ["a/", "ab/"]}, "GrantNarrowed", ("ReadOnly", "a/", "ab/")),
        (WO, {}, "NotShared", None),
        ({"prefixes": ["ab/"]}, {"prefixes": ["a/"]}, "NotShared", None),
        ({}, {"namespace": "other"}, "NotShared", None),
        ({}, None, "NotShared", None),
    ],
)
def test_a_grant_is_cut_down_to_what_is_shared(asked, shared, reason, granted):
    sources = {DATA: source(shared)}
    planned = plan(access(asked), sources)
    assert planned.outcome.reason == reason
    assert [(each.mode, *each.prefixes) for each in planned.grants] == ([granted] if granted else [])
    assert regranted("team", planned.grants, sources) == planned.grants  # or the watcher would undo it


def test_a_refusal_does_not_tell_whether_the_claim_exists():
    cases = ({}, {DATA: source()}, {DATA: source(origin="Requested")}, {DATA: source(WO)})
    outcomes = [plan(access(), sources).outcome for sources in cases]
    assert len({(type(each), each.reason, each.message) for each in outcomes}) == 1


@pytest.mark.parametrize(
    ("found", "reason"),
    [
        (source(), "Granted"),
        (None, "ClaimNotBound"),
        (source(origin="Requested"), "ClaimNotBound"),
        (source(origin="Adopted"), "ClaimNotBound"),
        (source(limits={"allowedNamespaces": ["other"]}), "ClaimNotBound"),
    ],
)
def test_its_own_namespace_needs_only_a_claim_that_has_its_bucket(found, reason):
    planned = plan(access(RW, namespace="shop"), {DATA: found} if found else {})
    assert (planned.outcome.reason, bool(planned.grants)) == (reason, reason == "Granted")


def test_a_grant_has_the_claims_quota_within_the_backends():
    [grant] = plan(access(), {DATA: source({}, {"maxQuota": 9}, quota={"soft": 5})}).grants
    assert (grant.soft_quota, grant.hard_quota) == (5, 9)


def test_keys_are_deleted_unless_they_have_just_been_restored():
    issued = {"credential": {"secret": "app-s3", "issuedAt": NOW}}
    assert plan(access(status=issued), {}).revoke and not plan(access(), {}).revoke


def test_the_secret_never_names_the_second_grants_bucket():
    both = access({}, {"claimRef": MORE._asdict()})
    first, second = plan(both, {DATA: source({})}), plan(both, {MORE: source({})})
    assert first.backend and not second.backend and second.keys
    assert first.outcome.reason == second.outcome.reason == "NotShared"


def test_one_bucket_name_on_two_backends_is_refused():
    sources = {DATA: source({}), MORE: source({}, backendRef={"name": "other"})}
    planned = plan(access({}, {"claimRef": MORE._asdict()}), sources)
    assert (planned.outcome.reason, len(planned.grants)) == ("BucketNameAmbiguous", 1)


def test_the_preview_names_what_is_gained_and_lost():
    related = Related([claim(shareWith=[{"namespace": "team"}])])
    texts = [each.text for each in effects(access({"prefixes": ["a/"]}), access(RW), related)]
    words = ("gives the key ReadOnly in", "not Ready", "ends the grant of ReadOnly on a/")
    assert len(texts) == len(words) and all(map(str.__contains__, texts, words)), texts
