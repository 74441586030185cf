"""Signs a user: into a creds Secret, or into status for a client that keeps its own seed."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from sutler.credentials.ledger import LEDGER, Ledger
from sutler.credentials.observe import observe_rotation
from sutler.credentials.policy import Policy
from sutler.credentials.rotation import Cause, RotationPlan, RotationSnapshot, plan_rotation
from sutler.credentials.secret_writer import SecretWriter
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.errors import ApiError, Conflict
from sutler.kube.resource import Key
from sutler.nats.api.keys import Signer
from sutler.nats.auth import terms, views
from sutler.nats.auth.keys import read_signer
from sutler.nats.auth.user.noting import Noting
from sutler.nats.auth.user.revoker import Revoker, UserContext, narrowed_id, with_earlier
from sutler.nats.auth.user_index import NARROWED
from sutler.nats.auth.user_records import IssuedKey
from sutler.nats.protocol import claims, creds, jwt, nkeys
from sutler.nats.protocol.creds import Creds
from sutler.nats.protocol.permissions import UserPermissions, narrows
from sutler.runtime.outcome import NotReady, Stalled
from sutler.runtime.secrets import Secret


def creds_in(secret: Secret | None, entry: str) -> Creds | None:
    """Under any entry, since the spec may have named another before."""
    data = secret.data if secret else {}
    for name in sorted(data, key=lambda name: name != entry):
        with suppress(creds.InvalidCreds):
            return creds.parse(data[name])
    return None


async def own_secrets(ctx: UserContext) -> list[Secret]:
    """The user's creds Secrets: that of the spec, and the one before if the spec has changed."""
    last = ctx.obj.credential
    names = dict.fromkeys(filter(None, (ctx.obj.secret_name, last.secret if last else None)))
    found = [await ctx.secret(name) for name in names]
    return [secret for secret in found if secret and ctx.owns(secret.metadata)]


def revoke_contents(ctx: UserContext, revoker: Revoker, secrets: list[Secret]) -> None:
    """Asks for every key of the user to be revoked: status may know some, and the Secrets others."""
    status = ctx.status
    retired = list(status.credential.previous) if status.credential else []
    keys = []
    for secret in secrets:
        # Any namespace can write such a Secret, so only one with working creds has a say in the account.
        found = creds_in(secret, ctx.obj.creds_place.key)
        if found and not revoker.is_worthless(found.token):
            retired += ledger.retired if (ledger := Ledger.read(secret.annotations)) else ()
            keys.append(found.token.subject)
            issued = _time(min(found.token.issued_at, int(ctx.now.timestamp()) + 60))
            status.signed_at = max(status.signed_at or issued, issued)
    keys += [each.id.partition(NARROWED)[0] for each in retired]
    for key in dict.fromkeys(filter(None, (status.public_key, *keys))):
        if revoker.is_ours(key):
            revoker.request_all(key)


class Issuing:
    """One pass. If the spec is bad or no JWT can be signed, `fault` says so, and revocations go on."""

    def __init__(self, ctx: UserContext, operator: Key, account: str, signer: Signer) -> None:
        self._ctx, self._status, self._account, self._signer = ctx, ctx.status, account, signer
        self._revoker = Revoker(ctx)
        self._noting = Noting(ctx, self._revoker, operator, account)
        self.fault: NotReady | None = None

    async def into_secret(self) -> jwt.Token:
        """Revokes first, so that no revocation waits for new creds."""
        ctx = self._ctx
        secret, old = await self._stored()
        known = old.token.subject if old else self._status.public_key
        if old and self._revoker.void_until(old.token.subject)[0] >= old.token.issued_at:
            old = None  # a revoked seed is never made valid again
        narrowed = old is not None and narrows(
            UserPermissions.from_wire(old.token.nats), self._rights(old.token)
        )
        urgent = terms.NARROWING_OVERLAP if old else timedelta()
        overlap = terms.overlap(ctx.obj, urgent) if narrowed or not old else None
        plan, writer = await self._revoke(observe_rotation(ctx, secret, overlap=overlap), known)
        old = None if plan.cause is Cause.ENDED else old

        try:
            token = await self._replace(plan, writer, secret, old, known, narrowed and old is not None)
        except (NotReady, ApiError) as fault:
            if isinstance(fault, Conflict):
                raise
            await self._revoke_unreplaced(known, overlap)
            raise
        if old and token is old.token:
            await self._revoke_unreplaced(known, overlap)
        return token

    async def _revoke(
        self, snapshot: RotationSnapshot, current: str | None, *, revoke_all: bool | None = None
    ) -> tuple[RotationPlan, SecretWriter]:
        current = current if current and not self._is_revoked(current) else None
        plan = plan_rotation(snapshot, self._ctx.now, current, revoke_all=revoke_all)
        writer = SecretWriter(self._ctx, snapshot)
        if plan.revokes_all:
            await writer.save_ledger(plan)
        plan = plan.revoked(self._revoker.settle(with_earlier(plan.expired, plan.ledger.retired)))
        await writer.save_ledger(plan)
        return plan, writer

    async def _revoke_unreplaced(self, current: str | None, overlap: timedelta | None) -> None:
        """Creds that are lost or too wide end after their overlap, even with no successor."""
        if current and overlap is not None and self._blocked_for(overlap):
            secret, _ = await self._stored()
            await self._revoke(observe_rotation(self._ctx, secret), current, revoke_all=True)

    def _blocked_for(self, overlap: timedelta) -> bool:
        ctx, ready = self._ctx, self._status.condition("Ready")
        end = (ready.last_transition_time if ready and ready.status == "False" else ctx.now) + overlap
        if end > ctx.now:
            ctx.wake_at(end)
        return end <= ctx.now

    def _is_revoked(self, key: str) -> bool:
        signed = self._status.signed_at
        return signed is not None and self._revoker.void_until(key)[0] >= signed.timestamp()

    def _end(self, key: str | None) -> None:
        """Asks for every JWT of the key to be revoked, unless that is done."""
        if key and not self._is_revoked(key) and self._revoker.is_ours(key):
            self._revoker.request_all(key)
        self._revoker.settle()

    async def _replace(
        self,
        plan: RotationPlan,
        writer: SecretWriter,
        secret: Secret | None,
        old: Creds | None,
        known: str | None,
        narrowed: bool,
    ) -> jwt.Token:
        """Stores new creds if they are due, and else keeps `old`."""
        ctx, place = self._ctx, self._ctx.obj.creds_place
        rights = self._rights(old.token if old else None)
        # A new credential restarts the schedule, so with a schedule narrowing brings a new key too.
        new_key = old is None or plan.cause is not None or (narrowed and plan.policy.every is not None)
        key = old.key if old and not new_key else nkeys.KeyPair.generate(nkeys.Role.USER)
        token = await self._token(key.public_key, rights, old.token if old else None)
        current = old if old and token is old.token else Creds(token, key)
        if old is None:
            plan = plan.issued(previous=known)
        elif current is not old and (narrowed or new_key):
            plan = plan.issued(previous=narrowed_id(old.token) if narrowed else old.token.subject)

        # Rendering untouched creds again could change their text, and restart whatever uses them.
        text = secret.data.get(place.key, b"") if secret and current is old else b""
        text = text if token.text.encode() in text else current.render().encode()
        overlapping = {each.id.partition(NARROWED)[0] for each in plan.ledger.retired}
        keys = self._unnoted(overlapping) | {token.subject: IssuedKey(token.issued_at)}
        async with self._noting.handing_out(keys):
            await writer.write(plan, place.name, {place.key: text})
        self._adopt(token, overlapping)
        if (last := ctx.obj.credential) and last.secret != place.name:
            await ctx.remove(SECRET_METADATA, last.secret)
        self._status.jwt = None
        reference = ctx.obj.spec.account_ref
        writer.report(plan, scope=f"{reference.kind} {reference.key(ctx.obj.namespace)}")
        return token

    async def into_status(self) -> jwt.Token:
        ctx, status = self._ctx, self._status
        old = views.token_in(status.jwt)
        key = self._client_key(old)
        same = old if old and old.subject == key else None
        rights = self._rights(old)
        try:
            token = await self._token(key, rights, same)
        except NotReady:
            self._end(status.public_key if status.public_key != key else None)
            raise

        # With no Secret, the ledger is an annotation of the user. Only narrowed permissions start an overlap.
        before = Ledger.read(ctx.obj.metadata.annotations) or Ledger(issued_at=ctx.now)
        policy = Policy(overlap=terms.overlap(ctx.obj, terms.NARROWING_OVERLAP))
        plan = plan_rotation(RotationSnapshot(policy, before), ctx.now)
        expired = with_earlier(plan.expired, before.retired)
        if same and narrows(UserPermissions.from_wire(same.nats), rights):
            if token is not same:
                plan = plan.issued(previous=narrowed_id(same))
            elif self._blocked_for(policy.overlap):
                self._end(key)
        if status.credential:  # until now Sutler held the seed
            secrets = await own_secrets(ctx)
            revoke_contents(ctx, self._revoker, secrets)
            await ctx.save_status()
            for secret in secrets:
                await ctx.remove(SECRET_METADATA, secret.key.name)
            status.credential = None
            token = await self._token(key, rights, None)
        plan = plan.revoked(self._revoker.settle(expired))
        if plan.ledger.retired != before.retired:
            changed = plan.ledger.annotations() if plan.ledger.retired else {LEDGER: None}
            await ctx.patch({"metadata": {"annotations": changed}})
        if plan.wake_at:
            ctx.wake_at(plan.wake_at)
        await self._noting.add({token.subject: IssuedKey(token.issued_at, client_held=True)})
        if token is not same:
            ctx.event("Issued", "signed a JWT for the client's key (status.jwt)")
        self._adopt(token, set())
        status.jwt = token.text
        return token

    async def _stored(self) -> tuple[Secret | None, Creds | None]:
        ctx, place, known = self._ctx, self._ctx.obj.creds_place, self._status.public_key
        secret = await ctx.own_secret(place.name) or next(iter(await own_secrets(ctx)), None)
        found = creds_in(secret, place.key)
        if known and known != (found and found.token.subject):  # too grave a step for the cache's word
            await ctx.secret(place.name, fresh=True)
            secret = await ctx.own_secret(place.name) or next(iter(await own_secrets(ctx)), None)
            found = creds_in(secret, place.key)
        if found and found.token.subject != known and self._revoker.rival(found.token.subject):
            return secret, None
        return secret, found

    def _client_key(self, old: jwt.Token | None) -> str:
        key = (self._ctx.obj.spec.public_key or "").strip()
        try:
            nkeys.check_public_key(key, nkeys.Role.USER)
        except nkeys.InvalidKey as error:
            self.fault = Stalled("InvalidKeys", f"spec.publicKey is unusable: {error}")
        else:
            if (rival := self._revoker.rival(key)) is None:
                return key
            self.fault = Stalled("PublicKeyInUse", f"{rival} has this key; use another, or delete that user")
            if self._status.public_key == key:  # both took it at once; it is the other's to revoke
                self._status.public_key = self._status.jwt = old = None
        if old is None:
            raise self.fault
        return old.subject

    def _rights(self, old: jwt.Token | None) -> UserPermissions:
        try:
            return terms.of_user(self._ctx.obj.spec)
        except Stalled as fault:
            if old is None:
                raise
            self.fault = fault
            return UserPermissions.from_wire(old.nats)

    async def _token(self, key: str, rights: UserPermissions, old: jwt.Token | None) -> jwt.Token:
        """`old` itself if it will do, or if nothing can be signed now."""
        ctx, void = self._ctx, max(self._revoker.void_until(key))
        wanted = claims.user(key, ctx.obj.name, self._account, rights)
        if old and old.issued_at > void and old.issuer == self._signer.public_key:
            said = claims.user(old.subject, wanted.name, old.account, UserPermissions.from_wire(old.nats))
            if said == wanted:
                return old
        try:
            signer = await read_signer(ctx, self._signer, nkeys.Role.ACCOUNT, self._revoker.account.namespace)
        except NotReady as fault:
            if old is None:
                raise
            self.fault = self.fault or fault
            return old
        # Revocation goes by all_reachable seconds, so each JWT of a key bears a later one than the last.
        times = [int(ctx.now.timestamp()), void + 1]
        if self._status.signed_at:
            times.append(int(self._status.signed_at.timestamp()) + (key == self._status.public_key))
        if old and old.subject == key:
            times.append(min(old.issued_at, times[0] + 60) + 1)
        return jwt.sign(wanted, signer, max(times))

    def _unnoted(self, overlapping: set[str]) -> dict[str, IssuedKey]:
        """Earlier keys that still work, from before there were notes."""
        signed = self._status.signed_at or self._ctx.now
        keys = filter(self._revoker.is_ours, overlapping - self._noting.keys.keys())
        return dict.fromkeys(keys, IssuedKey(int(signed.timestamp())))

    def _adopt(self, token: jwt.Token, overlapping: set[str]) -> None:
        """Once the JWT is stored. A former key that no ledger accounts for is revoked at once."""
        status, issued = self._status, _time(token.issued_at)
        former, status.public_key = status.public_key, token.subject
        accounted = {token.subject, *overlapping}
        if former not in accounted:
            self._end(former)
        for key, noted in self._noting.keys.items():  # as after a crash between the note and the Secret
            if key not in accounted and self._revoker.is_ours(key):
                self._revoker.request(key, _time(noted.signed))
        status.signed_by, status.signed_at = token.issuer, max(status.signed_at or issued, issued)
        if self._revoker.requests:
            self._revoker.settle()


def _time(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
