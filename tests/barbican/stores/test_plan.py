"""Renewal, lockout, orphaned records and previews of a store: state in, state out."""

from datetime import UTC, datetime, timedelta

import pytest

from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.protocol import vault
from sutler.barbican.stores import orphans, probe
from sutler.barbican.stores.controller import StoreController
from sutler.barbican.stores.plan import MINTED_AT, TTL_SECONDS, SecretIdInfo, SecretIds
from sutler.barbican.stores.records import IN_USE, RECORD, RELEASED, SecretIdRecord
from sutler.credentials.ledger import Ledger
from sutler.credentials.policy import Policy
from sutler.credentials.rotation import RotationSnapshot, plan_rotation
from sutler.kube.resource import Key
from sutler.runtime.controller import Related
from sutler.runtime.secrets import Secret
from tests.barbican.rig import objects

NOW = datetime(2030, 1, 1, tzinfo=UTC)


def test_a_secret_id_is_due_after_two_thirds_of_its_life():
    stamp = SecretIdInfo.read(SecretIdInfo(NOW, timedelta(hours=720), "accessor").annotations())
    assert [stamp.due(NOW + timedelta(hours=hours)) for hours in (479, 480)] == [False, True]
    assert not SecretIdInfo(NOW, timedelta(), None).due(NOW + timedelta(days=9999))


@pytest.mark.parametrize(
    ("at", "ttl"), [("soon", "1"), ("2030-01-01", "1"), (NOW.isoformat(), "-1"), (NOW.isoformat(), "9" * 20)]
)
def test_a_spoilt_annotation_counts_as_none(at, ttl):
    assert SecretIdInfo.read({MINTED_AT: at, TTL_SECONDS: ttl}) is None


def test_refused_logins_stay_below_the_server_s_lockout():
    run, attempts = probe.Refusals("digest", "", NOW), [NOW]
    for _ in range(20):
        attempts.append(run.next_attempt)
        run = run.again("", run.next_attempt)
    assert all(b - a > timedelta(minutes=15) for a, b in zip(attempts, attempts[3:], strict=False))


def test_a_timeout_names_the_network_policy():
    assert "trustedIngressPeers" in probe.unreachable(vault.TimedOut("no answer"))
    assert "unsealed" in probe.unreachable(vault.Unreachable("answered 503"))


@pytest.mark.parametrize(
    ("state", "store", "left"),
    [
        (IN_USE, None, True),
        (IN_USE, {"uid": "first"}, False),
        (RELEASED, {"uid": "first"}, True),
        (IN_USE, {"uid": "made-again"}, True),
        (IN_USE, {"uid": "restored", "annotations": {"sutler.dev/first-uid": "first"}}, False),
        (IN_USE, {"uid": "first", "deletionTimestamp": "now", "finalizers": [orphans.FINALIZER]}, False),
        (IN_USE, {"uid": "first", "deletionTimestamp": "now", "finalizers": ["another"]}, True),
    ],
)
def test_which_records_are_orphaned(state, store, left):
    record = {"labels": {RECORD: state}, "annotations": {"sutler.dev/owner": "BarbicanSecretStore/a/b/first"}}
    assert orphans.is_orphaned(record, store and {"metadata": store}) == left


@pytest.mark.parametrize(
    ("uid", "hours", "waits"), [("same", 0, False), ("new", 23, True), ("new", 24, False)]
)
def test_a_restored_record_waits_for_its_store(uid, hours, waits):
    secret = Secret({"uid": uid, "creationTimestamp": NOW.isoformat()}, {})
    record = SecretIdRecord(namespace="a", instance="bao", url="https://bao", uid="same")
    assert orphans.awaits_restore(secret, record, NOW + timedelta(hours=hours)) == waits


def test_a_store_s_preview_warns_of_a_move_to_another_server():
    here, there = (BarbicanSecretStore.model_validate(objects.store(url=f"https://{host}")) for host in "ab")
    assert list(StoreController.preview(here, here, Related())) == []
    assert [effect.loses_data for effect in StoreController.preview(here, there, Related())] == [True, False]


def secret_ids(minutes_old=0, **accessors_by_instance):
    rotation = plan_rotation(RotationSnapshot(Policy.read({}), Ledger(issued_at=NOW)), NOW, "current")
    records = {
        name: SecretIdRecord(namespace="a", instance=name, url="https://bao", accessors=accessors)
        for name, accessors in accessors_by_instance.items()
    }
    info = SecretIdInfo(NOW - timedelta(minutes=minutes_old), timedelta(days=30), "current")
    return SecretIds(NOW, Key("a", "bao"), None, info, "current", rotation, records)


@pytest.mark.parametrize(
    ("records", "due", "unrecorded", "undelivered"),
    [
        ({}, False, ["current"], []),
        ({"bao": ("current", "lost")}, False, [], ["lost"]),
        ({"earlier-instance": ("current",)}, True, [], []),
    ],
)
def test_the_records_are_compared_with_the_secret(records, due, unrecorded, undelivered):
    ids = secret_ids(**records)
    assert (ids.due, ids.unrecorded, ids.undelivered) == (due, unrecorded, undelivered)


def test_a_refused_secret_id_is_replaced_only_after_ten_minutes():
    assert [secret_ids(minutes).due_if_refused for minutes in (9, 10)] == [False, True]
