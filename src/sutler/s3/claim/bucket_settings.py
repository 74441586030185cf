"""Keeps a bucket's versioning and lifecycle rules as its claim asks."""

import json
from dataclasses import dataclass, replace
from datetime import timedelta

from sutler.runtime.environment import Environment
from sutler.runtime.outcome import NotReady, Stalled, Waiting
from sutler.s3 import records
from sutler.s3.api.claim import BucketClaimSpec
from sutler.s3.protocol.admin import AdminClient, StoreError
from sutler.s3.protocol.lifecycle import Lifecycle, Rule
from sutler.s3.reasons import ClaimReason
from sutler.s3.records import HAS_EXPIRY, SAVED_RULES, Record

RECHECK_SECONDS = 10

_REFUSALS = (400, 403, 405, 409, 501)
_NOT_IMPLEMENTED = (405, 501)


def expiry_rules(spec: BucketClaimSpec) -> list[Rule]:
    rules = (Rule(each.prefix or "", each.days, each.noncurrent_days) for each in spec.expiry or ())
    return list(dict.fromkeys(rules))


def wanted_versioning(spec: BucketClaimSpec, current: str) -> str | None:
    """Returns the state to set, if any. S3 cannot turn versioning off, only suspend it."""
    if spec.versioning:
        return None if current == "Enabled" else "Enabled"
    return "Suspended" if spec.versioning is False and current == "Enabled" else None


@dataclass
class LastWrite:
    """What a store made of some rules. If it dropped a part, writing them again would change nothing."""

    rules: list[Rule] | None = None
    stored: dict[str, Rule] | None = None


class BucketSettings:
    def __init__(
        self, env: Environment, client: AdminClient, record: Record, spec: BucketClaimSpec, last: LastWrite
    ) -> None:
        self._env, self._client, self._record, self._spec, self._last = env, client, record, spec, last
        self._bucket = record.bucket

    async def apply(self) -> NotReady | None:
        """Returns what the store does not have afterwards. Raises StoreError if it fails."""
        versioning = await self._apply_versioning()
        # Without the versions that the claim asks for, `days` would delete objects for good.
        withheld = versioning and self._spec.versioning
        expiry = await self._apply_rules([] if withheld else expiry_rules(self._spec))
        return versioning or expiry

    async def abort_old_uploads(self) -> None:
        """For the stores that have no lifecycle rule for this, such as MinIO."""
        client, bucket, days = self._client, self._bucket, self._spec.abort_days
        old = await client.uploads(bucket, self._env.clock.now() - timedelta(days=days)) if days else []
        if old and await self._may_abort():
            for upload in old:
                self._env.fence()
                await client.abort(bucket, upload)

    async def _may_abort(self) -> bool:
        """Rules that the store does not show may include the admin's own, unless it has no rules at all."""
        if self._spec.abort_uploads_after_days is not None:
            return True
        try:
            return not (await self._client.lifecycle(self._bucket)).others_abort
        except StoreError as error:
            _refusal("expiry", error)
            return error.status in _NOT_IMPLEMENTED

    def _abort_days(self, found: Lifecycle, expiry: list[Rule]) -> int:
        """The days for the abort rule, or 0 for none.

        The default gives way to the admin's own abort rule. Nor is it a reason to write others' rules back,
        which a store may alter on the way.
        """
        by_default = self._spec.abort_uploads_after_days is None
        only_for_this = not (found.ours or expiry)
        gives_way = found.others_abort or (found.others and only_for_this)
        return 0 if by_default and gives_way else self._spec.abort_days

    async def _apply_versioning(self) -> NotReady | None:
        client, bucket, spec = self._client, self._bucket, self._spec
        try:
            if spec.versioning is None or not (
                state := wanted_versioning(spec, await client.versioning(bucket))
            ):
                return None
            self._env.fence()
            await client.set_versioning(bucket, state)
        except StoreError as error:
            return _refusal("versioning", error)
        return None if await client.versioning(bucket) == state else _pending("versioning")

    async def _read_rules(self) -> Lifecycle | None:
        """None if the store refuses to say."""
        try:
            return await self._client.lifecycle(self._bucket)
        except StoreError as error:
            _refusal("expiry", error)
            return None

    async def _apply_rules(self, expiry: list[Rule]) -> NotReady | None:
        if (found := await self._read_rules()) is None:
            if HAS_EXPIRY in self._record.secret.annotations:
                return Stalled(
                    ClaimReason.SETTING_UNSUPPORTED,
                    "the store does not show the bucket's lifecycle rules, so the earlier expiry may still "
                    "delete objects; have the backend's admin check the admin key's rights",
                )
            return _unsupported("expiry", "it does not show lifecycle rules") if expiry else None
        if expiry:
            await self._note(HAS_EXPIRY, "true")
        days = self._abort_days(found, expiry) if self._client.takes_abort_rules else 0
        problem: NotReady | None = None
        # If the store refuses the abort rule, the scans abort old uploads in its place.
        for rules in ([*expiry, Rule(abort_days=days)], expiry) if days else (expiry,):
            try:
                problem = await self._write(found, rules, expiry)
                break
            except StoreError as error:
                problem = _refusal("expiry", error)
        if not (problem or expiry):
            await self._note(HAS_EXPIRY, None)
        return problem

    async def _write(self, found: Lifecycle, rules: list[Rule], expiry: list[Rule]) -> NotReady | None:
        """Reads the rules back, since a store may accept one and drop the parts that it lacks."""
        client, last = self._client, self._last
        if saved := self._record.secret.annotations.get(SAVED_RULES):
            found = replace(found, others=found.others or tuple(json.loads(saved)))
        elif found.has_exactly(rules):
            last.rules = None
            return None
        elif (rules, found.ours) == (last.rules, last.stored):
            return _missing(found.ours, rules, expiry)
        self._env.fence()
        if client.keeps_replaced_rules and any(
            each.days and each not in rules for each in found.ours.values()
        ):
            await self._note(SAVED_RULES, json.dumps(found.others))
            await client.set_lifecycle(self._bucket, None)
        await client.set_lifecycle(self._bucket, found.replaced(rules))
        await self._note(SAVED_RULES, None)
        stored = (await client.lifecycle(self._bucket)).ours
        if not isinstance(problem := _missing(stored, rules, expiry), Waiting):
            last.rules, last.stored = rules, stored
        return problem

    async def _note(self, name: str, value: str | None) -> None:
        if self._record.secret.annotations.get(name) != value:
            self._record = await records.annotate(self._env, self._record, name, value)


def _missing(stored: dict[str, Rule], rules: list[Rule], expiry: list[Rule]) -> NotReady | None:
    if not {rule.id for rule in expiry} <= stored.keys() <= {rule.id for rule in rules}:
        return _pending("expiry")
    for rule in expiry:
        if (kept := stored[rule.id]) != rule:
            field = "expiry" if kept.noncurrent_days == rule.noncurrent_days else "noncurrentDays"
            return _unsupported(field, "it drops that part of the rule")
    return None


def _refusal(field: str, error: StoreError) -> Stalled:
    """Raises `error` if it is a failure, and not the store's refusal."""
    if error.status not in _REFUSALS:
        raise error
    return _unsupported(field, str(error))


def _unsupported(field: str, cause: str) -> Stalled:
    return Stalled(
        ClaimReason.SETTING_UNSUPPORTED,
        f"the store does not take {field} ({cause}); remove it from the claim, or have the backend's admin "
        "check the store and the admin key's rights",
    )


def _pending(field: str) -> Waiting:
    message = f"the store accepted {field}, and does not show it; if this lasts, the store lacks the feature"
    return Waiting(ClaimReason.SETTING_PENDING, message, recheck=RECHECK_SECONDS)
