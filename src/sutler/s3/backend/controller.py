"""S3Backend: probes the store, and hands the proxy what it needs to reach it."""

from collections.abc import Iterable
from contextlib import suppress

from sutler.credentials import secret_keys
from sutler.kube.errors import Conflict
from sutler.kube.resource import Key
from sutler.runtime.context import Context
from sutler.runtime.controller import Controller, Effect, Related
from sutler.runtime.controls import loss_accepted, loss_token
from sutler.runtime.outcome import Failed, Ready, Stalled, Waiting
from sutler.runtime.rbac import OWNS_SECRETS, reads
from sutler.runtime.secrets import Secret
from sutler.s3 import bucket_names, contract, proxy_secrets, records, strays
from sutler.s3.api.backend import S3Backend
from sutler.s3.api.claim import BucketClaim
from sutler.s3.backend import plan as losses
from sutler.s3.claim import preview
from sutler.s3.protocol.admin import AdminClient, StoreError
from sutler.s3.protocol.endpoint import Endpoint
from sutler.s3.records import Origin
from sutler.s3.settings import S3Settings
from sutler.s3.stores import Stores, bucket_of, probe_of

_SAMPLE = Key("my-app", "uploads")


class S3BackendController(Controller[S3Backend]):
    kind = S3Backend
    rbac = (OWNS_SECRETS, reads(BucketClaim))
    settings = (S3Settings,)
    keeps_first_uid = False

    async def reconcile(self, ctx: Context[S3Backend]) -> Ready:
        backend = ctx.obj
        ctx.subscribe(probe_of(backend.name))
        await strays.end_unadmitted(ctx)
        endpoint = await self._endpoint(ctx)
        client = self.env.shared(Stores).client(backend.name, endpoint)
        try:
            buckets = await client.buckets()
        except StoreError as error:
            raise Failed("EndpointUnreachable", f"cannot list buckets: {error}; {_cure(error)}") from None
        ctx.status.bucket_count = len(buckets)
        ctx.wake_after(self.env.settings(S3Settings).s3_probe_period.seconds)
        # Only now, so that a mistyped key or address never reaches the proxy.
        name = proxy_secrets.backend_secret(backend.name)
        labels = {contract.ROLE: contract.BACKEND_ROLE, contract.BACKEND: contract.shortened(backend.name)}
        old = await ctx.secret(name, proxy_secrets.home(self.env))
        if old and old.labels.get(contract.ROLE) != contract.BACKEND_ROLE and not ctx.owns(old.metadata):
            raise Stalled("SecretConflict", f"Secret {old.key} exists and is not Sutler's; delete it")
        await self._require_known_buckets(ctx, old, client, buckets)
        await proxy_secrets.put(ctx, old, name, contract.Backend(backend.name, endpoint).data(), labels)
        await self._compare(backend.name, client, buckets)
        try:
            bucket_names.render(backend.spec.bucket_name_template, _SAMPLE)
        except bucket_names.BadName as problem:
            raise Stalled("TemplateInvalid", f"correct bucketNameTemplate: {problem}") from None
        return Ready("EndpointReachable", f"{endpoint.url} accepts the admin key")

    @classmethod
    def preview(cls, before: S3Backend | None, after: S3Backend, related: Related) -> Iterable[Effect]:
        return preview.of_backend(before.spec, after.spec) if before else ()

    async def _endpoint(self, ctx: Context[S3Backend]) -> Endpoint:
        spec, reason = ctx.obj.spec, "CredentialsInvalid"
        admin, bundle = spec.admin_credentials_secret_ref, spec.ca_bundle
        allowed = dict.fromkeys((self.env.namespace, *self.env.settings(S3Settings).s3_admin_namespace))
        for secret in (admin, bundle):
            if secret and secret.namespace not in allowed:
                raise Stalled(
                    reason,
                    f"Secret {secret.namespace}/{secret.name} is outside {', '.join(allowed)}; move it, "
                    f"or run the operator with --s3-admin-namespace={secret.namespace}",
                )
        values = []
        for key in filter(None, (admin.access_key_field, admin.secret_key_field, admin.session_token_field)):
            value = (await secret_keys.read(ctx, admin.name, key, reason, admin.namespace)).text.strip()
            if not value or not value.isprintable():
                raise Waiting(
                    reason, f"the key {key} of Secret {admin.namespace}/{admin.name} must be one line"
                )
            values.append(value)
        ca = None
        if bundle:
            ca = (
                await secret_keys.read_certificates(ctx, bundle.name, bundle.key, reason, bundle.namespace)
            ).strip()
        endpoint = Endpoint(
            spec.endpoint.strip(),
            values[0],
            values[1],
            spec.region,
            virtual_hosts=spec.addressing_style == "virtual",
            ca=ca,
            verify=not (spec.tls and spec.tls.insecure_skip_verify),
            session_token=values[2] if admin.session_token_field else None,
        )
        if fault := endpoint.fault():
            raise Stalled("BackendError", f"endpoint {fault}")
        return endpoint

    async def _require_known_buckets(
        self, ctx: Context[S3Backend], published: Secret | None, client: AdminClient, listed: dict[str, str]
    ) -> None:
        """Holds back an endpoint or key behind which the claims' buckets would seem gone."""
        old, new = _endpoint_in(published), client.endpoint
        if not losses.may_hide_buckets(old, new):
            return
        recorded = [
            r.bucket for r in records.on_backend(self.env, ctx.obj.name) if r.origin is not Origin.REQUESTED
        ]
        missing = [name for name in recorded if name not in listed and not await _answers(client, name)]
        token = loss_token(published and published.version, new.url, *missing)
        held = losses.holds_backend(old is not None, len(recorded), len(missing))
        if held and not loss_accepted(ctx.obj.metadata.annotations, token):
            raise losses.buckets_missing(missing, old is not None, token)

    async def _compare(self, backend: str, client: AdminClient, buckets: dict[str, str]) -> None:
        """Tells claims that their bucket may be gone, or back, and forgets retained ones that are gone."""
        known = records.on_backend(self.env, backend)
        missed = [record for record in known if record.bucket not in buckets]
        redated = [
            record for record in known if buckets.get(record.bucket, "") not in ("", record.created_at)
        ]
        claims = {record.claim for record in missed + redated if records.in_use(self.env, record)}
        unlisted = self.env.shared(Stores).unlisted
        before, unlisted[backend] = unlisted.get(backend, set()), claims
        for claim in claims | before:
            self.env.notify(bucket_of(claim), urgent=False)
        for record in missed:
            with suppress(StoreError, Conflict):  # the next probe tries again
                if not records.in_use(self.env, record) and not await client.exists(record.bucket):
                    await records.drop(self.env, record)


def _endpoint_in(published: Secret | None) -> Endpoint | None:
    with suppress(contract.Unusable):
        return contract.Backend.read(published).endpoint if published else None
    return None


async def _answers(client: AdminClient, bucket: str) -> bool:
    try:
        return await client.exists(bucket)
    except StoreError as error:
        if error.refused:
            return False
        raise Failed("EndpointUnreachable", f"cannot look for {bucket}: {error}; {_cure(error)}") from None


def _cure(error: StoreError) -> str:
    if error.code == "Untrusted":
        return "name its authority in tls.caBundleSecretRef"
    if error.status in (401, 403):
        return "check the admin key, the region and the clock"
    return "check endpoint and region, and that the store runs"
