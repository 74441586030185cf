"""Reads an S3Backend's Secrets, and asks its store for the buckets."""

from dataclasses import dataclass

from sutler.credentials import secret_keys
from sutler.runtime.context import Context
from sutler.runtime.outcome import Failed, Stalled, Waiting
from sutler.runtime.secrets import Secret
from sutler.s3 import proxy_secrets, records
from sutler.s3.api.backend import S3Backend
from sutler.s3.protocol.admin import AdminClient, StoreError
from sutler.s3.protocol.endpoint import Endpoint
from sutler.s3.reasons import BackendReason, SharedReason
from sutler.s3.settings import S3Settings
from sutler.s3.stores import Stores, endpoint_in


@dataclass(frozen=True)
class BackendSnapshot:
    backend: S3Backend
    endpoint: Endpoint
    """From the spec and its Secrets. The store has accepted it."""
    buckets: dict[str, str]
    """As `AdminClient.buckets` returns them."""
    published: Secret | None = None
    """The settings that the proxy has."""
    recorded: int = 0
    missing: tuple[str, ...] = ()
    """Only for a new URL or key: those of the `recorded` buckets that it does not show."""


async def observe(ctx: Context[S3Backend]) -> BackendSnapshot:
    backend, endpoint = ctx.obj, await _read_endpoint(ctx)
    stores = ctx.env.shared(Stores)
    client = stores.client(backend.name, endpoint)
    try:
        buckets = await client.buckets()
    except StoreError as error:
        raise _unreachable("list buckets", error) from None
    published = await ctx.secret(proxy_secrets.backend_secret(backend.name), proxy_secrets.namespace(ctx.env))
    old = endpoint_in(published)
    if old and (old.url, old.access_key_id) == (endpoint.url, endpoint.access_key_id):
        return BackendSnapshot(backend, endpoint, buckets, published)
    # A bucket that was already missing says nothing about the new settings, and must not block a renewal.
    known = records.on_backend(ctx.env, backend.name)
    recorded = [each.bucket for each in known if each.confirmed and not each.missing_since]
    missing = [name for name in recorded if name not in buckets and not await _shows(client, name)]
    if old and missing:
        missing = await _without_deleted(stores.client(backend.name, old), missing)
    return BackendSnapshot(backend, endpoint, buckets, published, len(recorded), tuple(missing))


async def _read_endpoint(ctx: Context[S3Backend]) -> Endpoint:
    spec, reason = ctx.obj.spec, BackendReason.CREDENTIALS_INVALID
    admin, bundle = spec.admin_credentials_secret_ref, spec.ca_bundle
    allowed = dict.fromkeys((ctx.env.namespace, *ctx.env.settings(S3Settings).s3_admin_namespace))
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
            raise Waiting(reason, f"the key {key} of Secret {admin.namespace}/{admin.name} must be one line")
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
        raise Stalled(SharedReason.BACKEND_ERROR, f"endpoint {fault}")
    return endpoint


async def _shows(client: AdminClient, bucket: str) -> bool:
    try:
        return await client.exists(bucket)
    except StoreError as error:
        if error.refused:
            return False
        raise _unreachable(f"look for {bucket}", error) from None


async def _without_deleted(earlier: AdminClient, buckets: list[str]) -> list[str]:
    """Leaves out the buckets that the earlier settings do not show either, if those still work."""
    try:
        return [name for name in buckets if await earlier.exists(name)]
    except StoreError:
        return buckets


def _unreachable(doing: str, error: StoreError) -> Failed:
    fix = "check endpoint and region, and that the store runs"
    if error.code == "Untrusted":
        fix = "name its authority in tls.caBundleSecretRef"
    elif error.status in (401, 403):
        fix = "check the admin key, the region and the clock"
    return Failed(BackendReason.ENDPOINT_UNREACHABLE, f"cannot {doing}: {error}; {fix}")
