"""One pass over an account that has its binding: draft the JWT, sign it, store it, deliver it, report."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import cast

from sutler.kube.model import format_time
from sutler.nats import grants
from sutler.nats.api.account import NatsAccount, NatsAccountStatus
from sutler.nats.api.keys import Signer
from sutler.nats.auth import orphans, records, revocations, terms, user_records, views
from sutler.nats.auth.account import key_ownership, signing, storage
from sutler.nats.auth.account.delivery import Delivery
from sutler.nats.auth.account.imports import Importer
from sutler.nats.auth.account.key_ownership import AccountBinding, AccountContext
from sutler.nats.auth.account.signing import Draft
from sutler.nats.auth.keys import read_signer
from sutler.nats.auth.records import AccountRecord
from sutler.nats.auth.revocations import Revocations, Revoked
from sutler.nats.auth.servers.operator_servers import RECHECK_SECONDS, OperatorServers
from sutler.nats.auth.temporary import cleanup_key
from sutler.nats.auth.user_index import UserIndex
from sutler.nats.protocol import claims, jwt, presets
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.runtime.context import Context
from sutler.runtime.outcome import NotReady, Stalled, Waiting

SHRINK = "rotate the account's signing key and remove the old one, which drops the revocations made under it"


def report_blocked(ctx: AccountContext, token: jwt.Token | None, cause: NotReady) -> None:
    """For an account that cannot be signed anew, or whose new JWT cannot be sent."""
    if token and token.expires_at:
        end = format_time(datetime.fromtimestamp(token.expires_at, UTC))
        ctx.condition("RenewalBlocked", True, cause.reason, f"the account expires at {end}: {cause.message}")
    else:
        ctx.drop_condition("RenewalBlocked")


class Publication:
    """A fault in the spec goes into `faults`, and the part concerned stays as it was last signed."""

    def __init__(self, ctx: AccountContext, binding: AccountBinding, servers: OperatorServers) -> None:
        self._ctx, self._root, self._keys, self._record = ctx, binding.root, binding.keys, binding.record
        self._delivery = Delivery(ctx, servers, binding.record.account)
        self._members = UserIndex.of(ctx, ctx.obj)
        self._others: list[jwt.Token] = []
        self._strays: list[user_records.StoredRecord] = []
        self._forgotten = binding.forgotten
        self._unsure = False
        """Servers may know revocations that the record does not."""
        self.faults: list[NotReady] = []

    async def prepare(self) -> None:
        """Asks the servers what they hold. Raises if the account must not be signed."""
        ctx, record, delivery, status = self._ctx, self._record, self._delivery, self._ctx.obj.status
        await delivery.look_up()
        self._others = delivery.others(record.token)
        if not record.proven:
            self._check_takeover()
        if record.token is None:
            closed = [claims.Account.of(token).is_closed for token in self._others]
            if all(closed) and (closed or self._forgotten):  # nothing says which users went with it
                record = self._record = key_ownership.without_users(record, ctx.now.timestamp())
        forgotten = record.token is not None and (
            status.jwt is None or status.holds("RevocationsUnrecovered")
        )
        self._unsure = not record.recovered or forgotten
        if delivery.complete:
            self._record = replace(record, recovered=True, proven=True)
        if delivery.complete or not self._unsure or not delivery.servers.configured:
            ctx.drop_condition("RevocationsUnrecovered")
            return
        message = "not every server has said which users it revokes, so the JWT is held back"
        ctx.condition("RevocationsUnrecovered", True, "Unreachable", message)
        spread = status.distribution
        if not (record.token or record.revocations) and spread and (spread.last_push_time or spread.current):
            raise Waiting("RecoveringRevocations", message, recheck=RECHECK_SECONDS)

    async def publish(self) -> None:
        ctx, before = self._ctx, self._record
        try:
            await self._sign()
            blocked = None
        except NotReady as fault:
            if before.token is None or before.header.state != "Active":
                raise
            self._record, blocked = replace(self._record, recovered=before.recovered), fault
        record = self._record = await records.write(ctx, self._root.key, self._record)
        assert record.token
        if blocked and (self._unsure or any(t.issued_at >= record.token.issued_at for t in self._others)):
            ctx.condition("Distributed", False, "ServersBehind", f"the JWT is held back: {blocked.message}")
        else:
            blocked = await self._delivery.deliver(record.token, self._unsure or not record.proven) or blocked
        if blocked:
            self.faults.append(blocked)
            held = min(self._others, key=lambda token: token.issued_at, default=record.token)
            report_blocked(ctx, held, blocked)
        else:
            ctx.drop_condition("RenewalBlocked")
        if refused := await storage.report(ctx, self._delivery.servers, record.token):
            self.faults.append(refused)
        self._report(record, record.token)
        revoked = record.token.nats.get("revocations", {})
        await user_records.remove(ctx, (each for each in self._strays if each.note.covered_by(revoked)))

    def _check_takeover(self) -> None:
        ctx, record = self._ctx, self._record
        ours = set(claims.signing_keys(record.token)) if record.token else set()
        if any(ours.isdisjoint(claims.signing_keys(token)) for token in self._others):
            raise key_ownership.needs_consent(
                ctx.obj, self._root.key, record.account, "the servers already hold"
            )
        if record.token is None and self._delivery.servers.configured and not self._delivery.complete:
            message = "not every server has said whether it holds this account already"
            raise Waiting("RecoveringRevocations", message, recheck=RECHECK_SECONDS)

    async def _sign(self) -> None:
        ctx, signer = self._ctx, self._root.signer
        assert signer
        key = await read_signer(ctx, signer, Role.OPERATOR, self._root.key.namespace)
        draft = await self._draft(key)
        due = signing.is_due(self._record, draft, key.public_key, self._others, ctx.now.timestamp())
        if due or storage.fit_now(ctx, self._record.token) or self._delivery.dropped(self._record.token):
            # Whatever else changes while this pass sleeps goes into the same JWT.
            if pause := signing.pause(self._record, ctx.env.clock.now().timestamp()):
                await ctx.env.clock.sleep(pause)
                await self._delivery.look_up()
                self._others = self._delivery.others(self._record.token)
                draft = await self._draft(key)
            ctx.now = ctx.env.clock.now()
            self._record = signing.signed(self._record, draft, key, self._others, ctx.now.timestamp())
        self._record = replace(
            self._record, members=None, signer=self._keys.wanted if self._keys else self._record.signer
        )

    async def _draft(self, operator_key: KeyPair) -> Draft:
        ctx, record = self._ctx, self._record
        last = signing.last_draft(record) if record.header.state == "Active" else None
        self.faults = []
        try:
            asked = terms.of_account(ctx.obj)
        except Stalled as fault:
            if last is None:
                raise
            self.faults.append(fault)
            asked = terms.AccountConfig(dict(last.account.limits), last.account.exports, last.ttl)
        if held := await storage.hold_turning_off(ctx, self._delivery.servers, record, asked.limits):
            self.faults.append(held.fault)
            asked = replace(asked, limits=asked.limits | held.limits)
        keys = self._keys.listed if self._keys else last.account.signing_keys if last else ()
        if ctx.obj.deleting:
            keys = tuple(dict.fromkeys((*keys, cleanup_key(operator_key, record.account).public_key)))
        revoked = record.token.nats.get("revocations", {}) if record.token else {}
        self._strays = await orphans.find(ctx, self._root, record.account, revoked)
        imports = await self._imports(last.account.imports if last else ())
        account = claims.Account(record.account, ctx.obj.name, keys, asked.limits, asked.exports, imports)
        return self._within_size(Draft(account, self._revocations(keys), asked.ttl), last)

    async def _imports(self, last: tuple[claims.Import, ...]) -> tuple[claims.Import, ...]:
        ctx, operator = self._ctx, self._root.key
        if not isinstance(ctx.obj, NatsAccount):
            ctx.condition("ReferencesResolved", True, "Resolved")
            wanted = views.OffersStepdown(operator)
            offering = ctx.find(NatsAccount, views.public_key_of, views.account_index, wanted)
            return tuple(taken for key in sorted(set(offering)) for taken in presets.stepdown_imports(key))
        importer = Importer(cast(Context[NatsAccount], ctx), operator, self._record.account, last)
        awaited = self._record.awaited
        patient = bool(awaited) and grants.within_grace(ctx, self._root.origin.created)
        resolved = await importer.resolve(awaited if patient else frozenset())
        self._record = replace(self._record, awaited=resolved.awaited)
        cast(NatsAccountStatus, ctx.status).imports = resolved.statuses
        if resolved.problems:
            message = "; ".join(resolved.problems)
            ctx.condition(
                "ReferencesResolved", False, "NoGrant" if resolved.ungranted else "ImportsUnresolved", message
            )
            self.faults.append(
                Waiting("ReferenceNotPermitted" if resolved.ungranted else "ImportsUnresolved", message)
            )
        else:
            ctx.condition("ReferencesResolved", True, "AllImportsResolved")
        return tuple(resolved.imports.accepted)

    def _revocations(self, signing_keys: tuple[str, ...]) -> Revocations:
        record, issuers = self._record, tuple(sorted(signing_keys))
        for_good = (record.account, *issuers)
        known = unasked = revocations.still_needed(record.revocations, for_good)
        for token in self._others:
            if self._unsure or record.token is None or token.issued_at >= record.token.issued_at:
                unasked = revocations.merged(unasked, revocations.found_in(token))
        if record.members:
            present = self._members.keys()
            gone = ((key, Revoked(at, for_good)) for key, at in record.members.items() if key not in present)
            unasked = revocations.merged(unasked, gone)
        if self._strays:
            ended = (
                (key, Revoked(issued.signed, for_good if issued.client_held else issuers))
                for each in self._strays
                for key, issued in each.note.keys.items()
            )
            unasked = revocations.merged(unasked, ended)
        if unasked is not known and unasked != known:  # users look at their keys again
            self._ctx.status.last_recovery_time = self._ctx.now
        requests = self._members.requests()
        return revocations.merged(
            unasked,
            ((each.key, Revoked(each.at, for_good if each.client_held else issuers)) for each in requests),
        )

    def _within_size(self, draft: Draft, last: Draft | None) -> Draft:
        limit = min(signing.MAX_JWT_BYTES, self._delivery.servers.max_payload)
        signed = self._record.revocations
        kept = sum(key in signed for key in draft.revocations)
        if not signing.holds(draft, kept, limit):
            fault = Stalled(
                "JWTTooLarge",
                f"the JWT would exceed {limit} bytes; use fewer exports and imports, raise the servers' "
                "max_payload if it is lower than 1MB, or " + SHRINK,
            )
            if last is None:
                raise fault
            self.faults.append(fault)
            before = set(last.account.imports)
            allowed = tuple(taken for taken in draft.account.imports if taken in before)
            account = replace(last.account, imports=allowed)
            draft = Draft(account, self._revocations(account.signing_keys), last.ttl)
        room, wanted = signing.capacity(draft, limit), len(draft.revocations)
        fix = SHRINK
        if lasting := sum(self._record.account in entry.issuers for entry in draft.revocations.values()):
            fix += f" ({lasting} are tied to no signing key, and go only with the account)"
        if wanted > room / 2:
            message = f"the JWT has room for {room} revocations, and over half is used; {fix}"
            self._ctx.condition("RevocationsNearLimit", True, "HalfFull", message)
        else:
            self._ctx.drop_condition("RevocationsNearLimit")
        fitted = signing.fitted(draft, signed, room)
        if len(fitted.revocations) < wanted:
            self.faults.append(Stalled("JWTTooLarge", f"the JWT has no room for more revocations; {fix}"))
        return fitted

    def _report(self, record: AccountRecord, token: jwt.Token) -> None:
        ctx, status = self._ctx, self._ctx.status
        status.signer = self._signer(claims.signing_keys(token))
        status.public_key, status.operator = record.account, str(self._root.key)
        status.jwt, status.jwt_hash = token.text, jwt.fingerprint(token.text)
        status.revocations = revocations.for_status(record.revocations)
        status.revocation_count = len(record.revocations) or None
        if (renewal := signing.renewal_time(record)) and renewal > ctx.now.timestamp():
            ctx.wake_at(datetime.fromtimestamp(renewal, UTC))
        if self._keys:
            self._report_retiring(self._keys.retiring)

    def _signer(self, listed: tuple[str, ...]) -> Signer | None:
        """Users move to a new key only once servers know it."""
        status = self._ctx.status
        if self._keys is None:
            return status.signer or self._record.signer
        old = self._keys.find(status.signer.public_key) if status.signer else None
        known = status.holds("Distributed") or not self._delivery.servers.configured
        if self._keys.wanted.public_key not in listed:
            return status.signer
        return self._keys.wanted if known or old is None else old

    def _report_retiring(self, retiring: frozenset[str]) -> None:
        ctx, signer = self._ctx, self._ctx.status.signer
        used = sorted(
            key
            for key in retiring
            if (signer and key == signer.public_key)
            or self._members.any_signed_by(key)
            or ctx.find(NatsAccount, views.key_of, views.account_index, views.SignedBy(key))
        )
        if used:
            message = f"users or imports are still signed by {', '.join(used)}"
            ctx.condition("RetiringKeysInUse", True, "InUse", message)
            ctx.wake_after(2)
        elif retiring:
            message = "remove the retiring keys once applications have read their new creds"
            ctx.condition("RetiringKeysInUse", False, "NoneInUse", message)
        else:
            ctx.drop_condition("RetiringKeysInUse")
