"""Looks up a request's key, and checks its scope and the rate limits."""

import time
from collections.abc import Mapping
from contextlib import suppress

from sutler.s3.contract import Credential
from sutler.s3.protocol.errors import S3Error, denied, shown, slow_down
from sutler.s3.proxy.directory import Directory
from sutler.s3.proxy.exchange import Exchange
from sutler.s3.proxy.limits import TokenBucket, TokenBuckets, client_address, source_of
from sutler.s3.proxy.settings import ProxySettings
from sutler.s3.proxy.upstream import store_failed


class Gate:
    def __init__(self, directory: Directory, settings: ProxySettings) -> None:
        self._directory, self._settings = directory, settings
        self.cors = directory.cors
        self._total, self._keys, self._sources = TokenBucket(), TokenBuckets(), TokenBuckets()

    async def credential(self, exchange: Exchange, access_key: str) -> Credential:
        directory = self._directory
        found = directory.credentials.first(access_key) or await directory.await_credential(access_key)
        if found:  # an unknown ID stays out of the log: it may be a secret key in the wrong place
            exchange.credential = found
        if not found or (found.expires_at and found.expires_at.timestamp() <= time.time()):
            message = "This access key does not exist, or has expired. Reread it from its Secret."
            raise S3Error(403, "InvalidAccessKeyId", message, "unknown-akid")
        return found

    def admit(self, exchange: Exchange, credential: Credential) -> None:
        """Call this after verifying the signature, so that nobody else can use up a key's rate limit."""
        exchange.client.sender = credential.namespace or f"{credential.backend}/{credential.scopes[0].bucket}"
        per_key, overall = self._settings.per_key_rps, self._settings.global_rps
        if per_key and not self._keys.take(credential.access_key_id, per_key, time.monotonic()):
            raise slow_down(f"This key may make {per_key:g} requests a second.")
        if overall and not self._total.take(overall, time.monotonic()):
            raise slow_down("The proxy is at its limit of requests a second.")
        if exchange.bucket:
            self._route(exchange, backend_of(credential, exchange.bucket))

    def admit_anonymous(self, exchange: Exchange) -> None:
        binding = self._directory.binding(exchange.bucket) if self._settings.anonymous else None
        if not binding:
            raise denied("This request must be signed.", "missing-auth")
        rate = binding.per_address_rps or self._settings.anonymous_rps
        source = (binding.bucket, source_of(self.address(exchange)))
        if rate and not self._sources.take(source, rate, time.monotonic()):
            raise slow_down(f"One address may make {rate:g} anonymous requests a second.")
        exchange.client.sender = "(anonymous)"
        self._route(exchange, binding.backend)

    def locate(self, exchange: Exchange, query: Mapping[str, str]) -> None:
        """Sets a preflight request's backend from the key in its URL, if it is a presigned one."""
        access_key = query.get("X-Amz-Credential", "").partition("/")[0] or query.get("AWSAccessKeyId", "")
        if credential := self._directory.credentials.first(access_key):
            with suppress(S3Error):
                exchange.backend = backend_of(credential, exchange.bucket)

    def address(self, exchange: Exchange) -> str:
        forwarded_for = exchange.request.headers.get("x-forwarded-for", "")
        return client_address(exchange.client.address, forwarded_for, self._settings.trusted_proxy)

    def _route(self, exchange: Exchange, backend: str) -> None:
        exchange.backend = backend
        upstream = self._directory.upstreams.first(backend)
        if not upstream:
            message = f"The S3Backend {backend} is not known to the proxy. Check that it is Ready."
            raise store_failed(message, "backend-unavailable")
        exchange.upstream = upstream


def backend_of(credential: Credential, bucket: str) -> str:
    """Refuses a bucket that is not the key's."""
    for scope in credential.scopes:
        if scope.bucket == bucket:
            return scope.backend if credential.grants else credential.backend
    raise denied(f"This key is not for the bucket {shown(bucket)}.", "scope-violation")
