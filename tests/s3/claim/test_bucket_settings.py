"""Lifecycle rules on a store that fails or drops them, which is a scripted stand-in."""

from datetime import UTC, datetime
from types import SimpleNamespace
from xml.etree.ElementTree import fromstring

import pytest

from sutler.s3 import records
from sutler.s3.claim.bucket_settings import BucketSettings, LastWrite
from sutler.s3.protocol.admin import StoreError
from sutler.s3.protocol.lifecycle import Lifecycle
from tests.s3.snapshots import claim, record

THEIRS = "<Rule><ID>theirs</ID></Rule>"


class Store:
    takes_abort_rules, keeps_replaced_rules = False, True

    def __init__(self):
        self.rules, self.puts, self.last, self.notes = f"<L>{THEIRS}</L>".encode(), 0, LastWrite(), {}
        self.get_status = self.put_status = None
        self.drops, self.aborted = b"nothing", []

    async def lifecycle(self, bucket):
        if self.get_status:
            raise StoreError("refused", self.get_status)
        return Lifecycle.read(fromstring(self.rules or "<L/>"))

    async def set_lifecycle(self, bucket, rules):
        if rules and self.put_status:
            raise StoreError("failed", self.put_status)
        self.rules, self.puts = rules and rules.replace(self.drops, b"Dropped"), self.puts + 1

    async def uploads(self, bucket, before):
        return ["old"]

    async def abort(self, bucket, upload):
        self.aborted.append(upload)

    async def annotate(self, env, old, name, value):
        self.notes = {key: text for key, text in (self.notes | {name: value}).items() if text}
        return record(annotations=self.notes)

    def settings(self, **spec):
        env = SimpleNamespace(fence=lambda: None, clock=SimpleNamespace(now=lambda: datetime.now(UTC)))
        return BucketSettings(env, self, record(annotations=self.notes), claim(**spec).spec, self.last)

    async def apply(self, **spec):
        problem = await self.settings(**spec).apply()
        return problem and problem.reason


@pytest.fixture
def store(monkeypatch):
    monkeypatch.setattr(records, "annotate", (store := Store()).annotate)
    return store


async def test_other_rules_come_back_after_a_failure_between_the_delete_and_the_put(store):
    await store.apply(expiry=[{"days": 1}])
    store.put_status = 503
    with pytest.raises(StoreError):
        await store.apply()
    assert store.rules is None
    store.put_status = None
    assert await store.apply() is None
    assert (await store.lifecycle(""), store.notes) == (Lifecycle({}, (THEIRS,)), {})


async def test_a_rule_that_cannot_be_removed_is_reported(store):
    store.get_status = 403
    assert await store.apply() is None
    store.get_status = None
    await store.apply(expiry=[{"days": 1}])
    store.get_status = 403
    assert await store.apply() == "SettingUnsupported"


async def test_a_rule_that_the_store_alters_is_written_once(store):
    store.drops = b"NoncurrentVersionExpiration"
    assert [await store.apply(expiry=[{"noncurrentDays": 1}]) for _ in range(3)] == ["SettingUnsupported"] * 3
    assert store.puts == 1


@pytest.mark.parametrize(
    ("status", "spec", "aborted"),
    [(None, {}, ["old"]), (403, {}, []), (501, {}, ["old"]), (403, {"abortUploadsAfterDays": 7}, ["old"])],
)
async def test_the_default_aborts_nothing_where_a_rule_may_be_hidden(store, status, spec, aborted):
    store.get_status = status
    await store.settings(**spec).abort_old_uploads()
    assert store.aborted == aborted


async def test_the_default_abort_rule_is_no_reason_to_write_other_rules_back(store):
    store.takes_abort_rules = True
    assert (await store.apply(), store.puts) == (None, 0)
    assert (await store.apply(abortUploadsAfterDays=7), store.puts) == (None, 1)
    store.rules = None
    assert (await store.apply(), store.puts) == (None, 2)
