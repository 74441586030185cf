"""BucketClaim: a bucket, and a key that opens it alone."""

from collections.abc import Iterable

from sutler.credentials.metrics import export_lifetimes
from sutler.credentials.observe import ROTATION_RBAC
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Outcome, Ready, Stalled, Waiting
from sutler.runtime.ownership import mark_of
from sutler.runtime.rbac import reads
from sutler.s3 import bucket_names, proxy_secrets, records
from sutler.s3.api.backend import S3Backend
from sutler.s3.api.claim import FINALIZER, BucketClaim, Phase
from sutler.s3.claim import apply as access
from sutler.s3.claim import buckets, preview
from sutler.s3.claim.orphans import Orphans
from sutler.s3.claim.plan import Offer, offer_of, terms_of
from sutler.s3.records import Origin, Record
from sutler.s3.settings import S3Settings
from sutler.s3.stores import Stores, bucket_of


class BucketClaimController(Controller[BucketClaim]):
    kind = BucketClaim
    rbac = (*ROTATION_RBAC, reads(S3Backend))
    settings = (S3Settings,)
    finalizer = FINALIZER

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        self._stores = env.shared(Stores)
        export_lifetimes(env, BucketClaim)

    async def reconcile(self, ctx: Context[BucketClaim]) -> Ready:
        claim, backend = ctx.obj, ctx.obj.spec.backend_ref.name
        ctx.subscribe(bucket_of(claim.key))
        offer = _offer(ctx)
        terms = terms_of(claim.spec, offer.spec)
        held = await access.holdings(ctx)
        record = records.held_by(self.env, claim)
        if record is None and _lost_bucket(ctx, held):
            ctx.status.bucket_name = held.keys[0].bucket
            await access.end(ctx)
            held = access.Holdings()
        await _admit(ctx, offer, record, held)
        bucket = _bucket_name(ctx, offer, record, held)

        # A bound claim's keys come first: rotating and revoking must not wait for the store.
        bound = record is not None and bool(held.keys)
        if bound:
            ctx.status.bucket_name = bucket
            await access.Grant(ctx, held, bucket, offer.spec, terms).apply(first=False)
        elif terms.excess and not held.keys:
            raise terms.excess
        else:
            await ctx.own_secret(claim.secret_name)  # make no bucket that nobody can get the key to
        _require_ready(claim, offer)
        if not bound or self._in_doubt(ctx):
            client = await self._stores.published(ctx, backend)
            with self._stores.reporting(backend, f"bind the bucket {bucket}"):
                await buckets.bind(ctx, client, bucket, bool(held.keys), offer.spec)
            self._stores.unlisted.get(backend, set()).discard(claim.key)
            ctx.status.bucket_name = bucket
            ctx.condition("BucketCreated", True, "CreatedOnBackend")
        if not bound:
            await access.Grant(ctx, held, bucket, offer.spec, terms).apply(first=record is None)
            ctx.event("Bound", f"bound to the bucket {bucket}")
        if terms.excess:
            raise terms.excess
        return Ready("Bound", f"Secret {claim.secret_name} opens the bucket {bucket}")

    async def finalize(self, ctx: Context[BucketClaim]) -> None:
        claim = ctx.obj
        record = records.held_by(self.env, claim)
        if record is None and (keys := (await access.holdings(ctx)).keys):
            # Its keys are all that shows whose bucket this is, and they are about to go.
            record = await self._inherit(ctx, keys[0].bucket)
        await access.end(ctx)
        await access.remove_connections(ctx)
        if record is None:
            return
        if claim.spec.deletion_policy == "Delete":
            await self._delete_bucket(ctx, record)
        else:
            ctx.event("Deleted", f"ended the keys, and kept the bucket {record.bucket}")

    async def while_leading(self) -> None:
        await Orphans(self.env).run()

    def summarize(self, ctx: Context[BucketClaim], outcome: Outcome) -> None:
        ctx.status.phase = phase_of(outcome, ctx.obj.deleting, ctx.status.bucket_name is not None)

    @classmethod
    def preview(cls, before: BucketClaim | None, after: BucketClaim, related: Related) -> Iterable[Effect]:
        return preview.of_claim(before, after)

    def _in_doubt(self, ctx: Context[BucketClaim]) -> bool:
        unlisted = self._stores.unlisted.get(ctx.obj.spec.backend_ref.name, ())
        return ctx.requested or ctx.obj.key in unlisted or not ctx.status.holds("BucketCreated")

    async def _inherit(self, ctx: Context[BucketClaim], bucket: str) -> Record | None:
        taken = records.for_bucket(self.env, ctx.obj.spec.backend_ref.name, bucket)
        return None if taken else await records.write(ctx, None, bucket, Origin.INHERITED)

    async def _delete_bucket(self, ctx: Context[BucketClaim], cached: Record) -> None:
        claim, backend = ctx.obj, ctx.obj.spec.backend_ref.name
        live = await ctx.secret(cached.secret.key.name, proxy_secrets.home(self.env), fresh=True)
        if live is None or (record := Record.of({"metadata": live.metadata})).mark != mark_of(claim):
            return
        keep = "set deletionPolicy: Retain to finish without deleting the bucket"
        try:
            offer = _offer(ctx)
            _require_ready(claim, offer)
        except Waiting as waiting:
            raise Waiting(waiting.reason, f"the keys are ended, but {waiting.message}, or {keep}") from None
        if not records.may_delete(record, offer.spec):
            raise Stalled(
                "DeletionNotAllowed",
                f"Sutler did not make the bucket {record.bucket}; {keep}, "
                "or have the backend's admin set allowDelete under adoptions",
            )
        client = await self._stores.published(ctx, backend)
        with self._stores.reporting(backend, f"delete the bucket {record.bucket}"):
            await buckets.remove(ctx, client, record.bucket)
        await records.drop(self.env, record)
        ctx.event("Deleted", f"ended the keys, and deleted the bucket {record.bucket}")


def phase_of(outcome: Outcome, deleting: bool, has_bucket: bool) -> Phase:
    if deleting:
        return "Deleting"
    if isinstance(outcome, Ready):
        return "Bound"
    if outcome.reason == "CreationInconsistent":
        return "Creating"
    return "Pending" if isinstance(outcome, Waiting) and not has_bucket else "Failed"


def _offer(ctx: Context[BucketClaim]) -> Offer:
    name = ctx.obj.spec.backend_ref.name
    if (offer := ctx.view(S3Backend, offer_of, name)) is None:
        raise Waiting("BackendNotReady", f"S3Backend {name} does not exist; have an admin create it")
    return offer


def _require_ready(claim: BucketClaim, offer: Offer) -> None:
    if offer.problem:
        name = claim.spec.backend_ref.name
        raise Waiting(
            "BackendNotReady", f"S3Backend {name} is not ready ({offer.problem}); have an admin repair it"
        )


def _lost_bucket(ctx: Context[BucketClaim], held: access.Holdings) -> bool:
    """A restore can bring back Sutler's keys to a bucket that has passed to another namespace since."""
    issued = (key for key in held.keys if key.stored and ctx.owns(key.stored.metadata))
    found = (records.for_bucket(ctx.env, key.credential.backend, key.bucket) for key in issued)
    return any(record and record.claim.namespace != ctx.obj.namespace for record in found)


async def _admit(
    ctx: Context[BucketClaim], offer: Offer, record: Record | None, held: access.Holdings
) -> None:
    """What the backend's admin no longer allows, ends."""
    claim = ctx.obj
    try:
        if not offer.spec.admits(claim.namespace):
            raise Stalled(
                "NamespaceNotAllowed",
                f"S3Backend {claim.spec.backend_ref.name} takes no claims from {claim.namespace}; "
                "have its admin add the namespace to allowedNamespaces",
            )
        if record:
            records.entitlement(claim.namespace, record.bucket, record, bool(held.keys), offer.spec)
    except Stalled:
        if held.names or ctx.status.credential:
            await access.end(ctx)
        raise


def _bucket_name(
    ctx: Context[BucketClaim], offer: Offer, record: Record | None, held: access.Holdings
) -> str:
    """The template is asked last, so that an edit to it moves no claim."""
    claim = ctx.obj
    known = (record and record.bucket) or (held.keys and held.keys[0].bucket) or ctx.status.bucket_name
    try:
        if name := known or claim.spec.bucket_name:
            return bucket_names.checked(name)
    except bucket_names.BadName as problem:
        raise Stalled("BucketNameInvalid", f"{problem}; create a claim with another bucketName") from None
    try:
        return bucket_names.render(offer.spec.bucket_name_template, claim.key)
    except bucket_names.BadName as problem:
        cure = "create the claim with another name, or with bucketName"
        raise Stalled("TemplateInvalid", f"the backend's template does not fit: {problem}; {cure}") from None
