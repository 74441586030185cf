"""The rules for a BucketClaim, as tables."""

from dataclasses import replace

import pytest

from sutler.credentials.ledger import Ledger
from sutler.credentials.policy import Policy
from sutler.credentials.rotation import RotationSnapshot
from sutler.credentials.status import Retired
from sutler.runtime.controls import ACCEPT_LOSS, loss_token
from sutler.runtime.outcome import Stalled
from sutler.runtime.reasons import CommonReason
from sutler.runtime.secrets import Secret
from sutler.s3 import records
from sutler.s3.claim.keys import StoredKeys
from sutler.s3.claim.observe import BackendView, BucketSnapshot, ClaimSnapshot
from sutler.s3.claim.plan import limits_of, may_delete, plan_bucket, plan_claim
from tests.s3.snapshots import BOUND, BUCKET, EARLIER, FOREIGN, MINUTE, NOW, OWN, backend, claim, key, record

CONFLICT = Stalled(CommonReason.SECRET_CONFLICT, "")
DOWN = BackendView(backend().spec, "EndpointUnreachable")
ADOPTION = {"namespace": "shop", "bucket": "shop-*"}


def offering(**spec):
    return BackendView(backend(**spec).spec)


def new(obj=None, keys=(), delivered=None, ledger=None, **changes):
    obj = obj or claim()
    secret = delivered and Secret({}, {"AWS_ACCESS_KEY_ID": delivered.encode()})
    ledger = Ledger(issued_at=NOW - 10 * MINUTE, **ledger or {})
    rotation = RotationSnapshot(Policy.read(obj.metadata.annotations), ledger, secret, first=not secret)
    stored = StoredKeys(list(keys), names={each.id for each in keys})
    return replace(ClaimSnapshot(obj, offering(), rotation, stored), **changes)


def bound(annotations=None, spec=None, **changes):
    obj = claim({"annotations": annotations or {}}, BOUND, **spec or {})
    return new(obj, **{"keys": [key("a")], "delivered": "a", "record": record()} | changes)


CLAIMS = {
    "a new claim": (new(), "Bound", "store keys"),
    "a bound claim leaves the store alone": (bound(), "Bound", "keys"),
    "unless the probe missed its bucket": (bound(check_requested=True), "Bound", "store keys"),
    "or its status was lost": (bound(claim=claim()), "Bound", "store keys"),
    "no backend": (bound(backend=None), "BackendNotReady", ""),
    "a new claim waits for the store": (new(backend=DOWN), "BackendNotReady", ""),
    "keys do not wait for it": (bound(backend=DOWN, check_requested=True), "BackendNotReady", "keys"),
    "no bucket without a Secret": (new(secret_conflict=CONFLICT), "SecretConflict", ""),
    "a conflict does not stop revocation": (bound(secret_conflict=CONFLICT), "SecretConflict", "keys"),
    "a namespace is not allowed": (new(backend=offering(allowedNamespaces=[])), "NamespaceNotAllowed", ""),
    "or no longer": (bound(backend=offering(allowedNamespaces=["x"])), "NamespaceNotAllowed", "revoke"),
    "an adoption": (
        bound(record=record(OWN, "Adopted"), backend=offering(adoptions=[ADOPTION])),
        "Bound",
        "keys",
    ),
    "a withdrawn adoption": (bound(record=record(OWN, "Adopted")), "BucketNotOwned", "revoke"),
    "a new claim over maxQuota": (
        new(claim(quota={"hard": 2}), backend=offering(maxQuota=1)),
        "QuotaTooLarge",
        "",
    ),
    "a bound one works on": (
        bound(spec={"quota": {"hard": 2}}, backend=offering(maxQuota=1)),
        "QuotaTooLarge",
        "keys",
    ),
    "a bad bucketName": (new(claim(bucketName="a..b")), "BucketNameInvalid", ""),
    "a name too long for the template": (new(claim({"name": "n" * 63})), "TemplateInvalid", ""),
    "restored keys of a bucket that changed hands": (
        bound(record=None, bucket_owners={"bank"}),
        "Bound",
        "revoke store keys",
    ),
}


@pytest.mark.parametrize(("snapshot", "reason", "steps"), CLAIMS.values(), ids=CLAIMS)
def test_what_a_reconcile_does(snapshot, reason, steps):
    plan = plan_claim(snapshot, NOW)
    planned = {"revoke": plan.revoke_access, "store": plan.check_bucket, "keys": plan.keys}
    assert (plan.outcome.reason, [step for step in planned if planned[step]]) == (reason, steps.split())


def retained(bucket, origin="Created", made="2029", **changes):
    return record(EARLIER, origin, bucket, creationTimestamp=made, **changes)


NAMES = {
    "retained under an earlier template": (new(retained=[retained("old")]), "old"),
    "the later of two": (new(retained=[retained("later", made="2030"), retained("old")]), "later"),
    "the template's, if that is one": (
        new(retained=[retained("later", made="2030"), retained(BUCKET)]),
        BUCKET,
    ),
    "though the template no longer fits": (new(claim({"name": "n" * 63}), retained=[retained("old")]), "old"),
    "not one from bucketName": (
        new(retained=[retained("old", annotations={records.NAMED_IN_CLAIM: "true"})]),
        BUCKET,
    ),
    "nor one that was never made": (new(retained=[retained("old", "Requested")]), BUCKET),
    "nor a withdrawn adoption": (new(retained=[retained("old", "Adopted")]), BUCKET),
    "nor in place of bucketName": (new(claim(bucketName="chosen"), retained=[retained("old")]), "chosen"),
    "the template": (new(), BUCKET),
    "bucketName": (new(claim(bucketName="chosen")), "chosen"),
    "status": (new(claim(status={"bucketName": "shown"})), "shown"),
    "a key": (new(claim(status=BOUND), [key("a", bucket="keyed")]), "keyed"),
    "the record": (bound(record=record(bucket="recorded")), "recorded"),
}


@pytest.mark.parametrize(("snapshot", "bucket"), NAMES.values(), ids=NAMES)
def test_which_bucket_a_claim_gets(snapshot, bucket):
    assert plan_claim(snapshot, NOW).bucket == bucket


@pytest.mark.parametrize(
    ("quota", "granted", "refused"),
    [
        ({}, (None, 100), False),
        ({"hard": 0}, (None, 100), False),
        ({"soft": 5, "hard": 100}, (5, 100), False),
        ({"soft": 101}, (100, 100), True),
    ],
)
def test_the_largest_quota(quota, granted, refused):
    limits = limits_of(claim(quota=quota).spec, backend(maxQuota=100).spec)
    assert ((limits.soft_quota, limits.hard_quota), bool(limits.refusal)) == (granted, refused)


def retired(until):
    return {"retired": (Retired(id="old", replaced_at=NOW - 10 * MINUTE, until=until),)}


ROTATE = {"sutler.dev/rotate": "1"}
LEAK = ROTATE | {"sutler.dev/revoke-now": "1"}
TWO = [key("old"), key("a", 1)]
KEYS = {  # the key to deliver (None for a new one), those kept, and those in their overlap afterwards
    "the first key": (new(), None, "", ""),
    "nothing is due": (bound(), "a", "a", ""),
    "a request": (bound(ROTATE), None, "a", "a"),
    "a handled request": (bound(ROTATE, ledger={"rotated_for": "1"}), "a", "a", ""),
    "Stowage's annotation": (bound({"broker.stowage.io/rotate": "1"}), None, "a", "a"),
    "a schedule": (bound({"sutler.dev/rotate-every": "5m"}), None, "a", "a"),
    "an interrupted rotation": (bound(ROTATE, keys=[key("a"), key("b", 1)]), "b", "a b", "a"),
    "an overlap": (bound(keys=TWO, ledger=retired(NOW + MINUTE)), "a", "old a", "old"),
    "its end": (bound(keys=TWO, ledger=retired(NOW)), "a", "a", ""),
    "a leak": (bound(LEAK, keys=TWO, ledger=retired(NOW + MINUTE)), None, "", ""),
    "a leak's undelivered replacement": (
        bound(LEAK, keys=[key("b", 1)], ledger={"ended_at": NOW}),
        "b",
        "b",
        "",
    ),
    "an edited Secret": (bound(delivered="chosen"), "a", "a", ""),
    "a deleted Secret": (bound(delivered=None), "a", "a", ""),
}


@pytest.mark.parametrize(("snapshot", "current", "kept", "overlapping"), KEYS.values(), ids=KEYS)
def test_which_keys_a_claim_has(snapshot, current, kept, overlapping):
    keys = plan_claim(snapshot, NOW).keys
    assert (keys.current and keys.current.id) == current
    assert [each.id for each in keys.kept] == kept.split()
    assert [each.id for each in keys.issued.ledger.retired] == overlapping.split()
    deleted = snapshot.stored.keys if keys.delete_all else keys.expired
    assert sorted(each.id for each in (*deleted, *keys.kept)) == sorted(snapshot.stored.names)


ACCEPTED = {ACCEPT_LOSS: loss_token("uid", BUCKET, 0)}
ADOPTING = new(backend=offering(adoptions=[ADOPTION]))
BUCKETS = {
    "a free name": (new(), BucketSnapshot(None, False), "create"),
    "another account's": (new(), BucketSnapshot(None, None), "BucketNameTaken"),
    "made by hand": (new(), BucketSnapshot(None, True), "BucketNotOwned"),
    "adopted": (ADOPTING, BucketSnapshot(None, True), "Adopted"),
    "from another operator": (new(keys=[key("a")]), BucketSnapshot(None, True), "Inherited"),
    "retained": (new(), BucketSnapshot(record(EARLIER), True), "Created"),
    "retained by another namespace": (new(), BucketSnapshot(record(FOREIGN), True), "BucketNotOwned"),
    "requested by this claim": (new(), BucketSnapshot(record(OWN, "Requested"), True), "Created"),
    "requested by an earlier one": (
        new(),
        BucketSnapshot(record(EARLIER, "Requested"), True),
        "BucketNotOwned",
    ),
    "requested, and not made": (new(), BucketSnapshot(record(OWN, "Requested"), False), "create"),
    "retained, and missing": (new(), BucketSnapshot(record(EARLIER), False), "BucketLost"),
    "another namespace's, and missing": (new(), BucketSnapshot(record(FOREIGN), False), "BucketNotOwned"),
    "unless it is adopted": (ADOPTING, BucketSnapshot(record(FOREIGN), False), "create"),
    "lost": (bound(), BucketSnapshot(record(), False), "BucketLost"),
    "lost, with status and keys": (new(), BucketSnapshot(record(), False), "BucketLost"),
    "lost, and accepted": (bound(ACCEPTED), BucketSnapshot(record(), False), "create"),
    "lost again": (
        bound(ACCEPTED),
        BucketSnapshot(record(annotations={records.LOSSES: "1"}), False),
        "BucketLost",
    ),
    "replaced": (
        bound(),
        BucketSnapshot(record(annotations={records.CREATED_AT: "1"}), True, "2"),
        "BucketLost",
    ),
}


@pytest.mark.parametrize(("snapshot", "found", "expected"), BUCKETS.values(), ids=BUCKETS)
def test_whether_a_claim_may_have_a_bucket(snapshot, found, expected):
    step = plan_bucket(snapshot.claim, snapshot.backend.spec, plan_claim(snapshot, NOW), found)
    assert (step.reason if isinstance(step, Stalled) else step.origin or "create") == expected


@pytest.mark.parametrize(
    ("origin", "adoptions", "allowed"),
    [
        ("Created", [], True),
        ("Inherited", [], False),
        ("Adopted", [ADOPTION], False),
        ("Adopted", [ADOPTION | {"allowDelete": True}], True),
    ],
)
def test_which_buckets_may_be_deleted(origin, adoptions, allowed):
    assert may_delete(record(OWN, origin), backend(adoptions=adoptions).spec) == allowed
