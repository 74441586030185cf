"""Handles one request: checks its signature, limits and scope, runs the operation, and audits it."""

import asyncio
import time
from contextlib import suppress

import structlog

from sutler.s3.protocol import headers as header_rules
from sutler.s3.protocol.auth import Signature, cached_signing_key, read_signature
from sutler.s3.protocol.chunks import SignatureChain
from sutler.s3.protocol.cors import preflight_headers
from sutler.s3.protocol.errors import S3Error, denied
from sutler.s3.protocol.grants import Action
from sutler.s3.protocol.operations import classify, parameters_for
from sutler.s3.protocol.payload import SIGNED_CHUNKS, Payload
from sutler.s3.protocol.sigv2 import UrlSignature
from sutler.s3.protocol.target import Target, parse_target
from sutler.s3.proxy.actions import ACTIONS, RESTRICTED_ACTIONS, Call
from sutler.s3.proxy.audit import audit
from sutler.s3.proxy.exchange import Exchange
from sutler.s3.proxy.forms import post_object
from sutler.s3.proxy.gate import Gate
from sutler.s3.proxy.http.connection import Broken, Malformed, Stalled
from sutler.s3.proxy.http.messages import HeadTooLarge, Request
from sutler.s3.proxy.http.pool import Unreachable
from sutler.s3.proxy.http.server import Client
from sutler.s3.proxy.metrics import Traffic
from sutler.s3.proxy.permissions import check_grants
from sutler.s3.proxy.quota.quotas import Quotas
from sutler.s3.proxy.settings import ProxySettings
from sutler.s3.proxy.upstream import store_failed

# In these, x-amz-checksum-* describes the object and not the request's body.
_CHECKSUM_OF_OBJECT = ("CompleteMultipartUpload", "CreateMultipartUpload", "CopyObject", "UploadPartCopy")

log = structlog.get_logger()


class Handler:
    def __init__(self, gate: Gate, quotas: Quotas, traffic: Traffic, settings: ProxySettings) -> None:
        self._gate, self._quotas, self._traffic = gate, quotas, traffic
        self._suffixes = sorted(settings.host_suffix, key=len, reverse=True)
        self._audit_reads, self._store_checksums = settings.audit_reads, settings.store_checksums

    async def __call__(self, client: Client, request: Request, first_bytes: bytes) -> None:
        exchange = Exchange(client, request)
        self._traffic.in_flight += 1
        try:
            await request.read_head(first_bytes)
            await self._serve(exchange)
        except asyncio.CancelledError:
            exchange.result = "cut-off"
            raise
        except Exception as error:
            refusal = _as_refusal(error, exchange)
            exchange.result = refusal.result
            if client.replied:  # only a broken connection can now tell the client that its reply is short
                client.transport.abort()
            else:
                with suppress(Broken):
                    exchange.refuse(refusal)
        finally:
            self._traffic.in_flight -= 1
            self._traffic.record(exchange)
            if (
                self._audit_reads
                or exchange.result != "ok"
                or request.method not in ("GET", "HEAD", "OPTIONS")
            ):
                audit(exchange, self._gate.address(exchange))

    async def _serve(self, exchange: Exchange) -> None:
        request = exchange.request
        target = parse_target(request.target, request.headers.get("host", ""), self._suffixes)
        exchange.bucket, exchange.key, exchange.virtual = target.bucket, target.key, target.virtual
        exchange.cors = self._gate.cors.get(target.bucket)
        if request.method == "OPTIONS":
            exchange.operation, exchange.auth_mode = "CORSPreflight", "cors"
            self._gate.locate(exchange, target.query)
            exchange.reply(200, headers=preflight_headers(exchange.cors_rules(), request.headers))
        elif signature := read_signature(target, request.headers):
            await self._serve_signed(exchange, target, signature)
        elif request.method == "POST" and target.bucket and not target.key and "delete" not in target.query:
            exchange.operation = "PostObject"
            await post_object(exchange, self._gate, self._quotas)
        else:
            await self._serve_anonymous(exchange, target)

    async def _serve_signed(
        self, exchange: Exchange, target: Target, signature: Signature | UrlSignature
    ) -> None:
        request, headers = exchange.request, exchange.request.headers
        exchange.auth_mode = signature.mode
        credential = await self._gate.credential(exchange, signature.access_key)
        secret = credential.secret_access_key
        signature.verify(secret, request.method, target, headers, time.time())
        if target.query:
            headers = headers | header_rules.from_url(target.query)
        operation = classify(request.method, target, "x-amz-copy-source" in headers)
        exchange.operation = operation.name
        self._gate.admit(exchange, credential)
        query, passed = parameters_for(operation, target, anonymous=False), header_rules.passed_on(headers)
        if not self._store_checksums:
            passed = header_rules.without_checksums(passed)
        actions = ACTIONS
        if credential.grants:
            actions = RESTRICTED_ACTIONS
            if target.key:  # listings, batch deletes and copy sources are checked by their actions
                await check_grants(exchange, operation.action, target.bucket, target.key)
                if "if-match" in passed:  # it would confirm a guess at the object's content
                    await check_grants(exchange, Action.READ, target.bucket, target.key)
        if action := actions.get(operation.name):
            chain = None
            if headers.get("x-amz-content-sha256") in SIGNED_CHUNKS and isinstance(signature, Signature):
                key = cached_signing_key(secret, signature.scope)
                chain = SignatureChain(key, signature.timestamp, signature.scope, signature.value)
            payload = Payload(headers, request.length, chain, operation.name not in _CHECKSUM_OF_OBJECT)
            ledger = self._quotas.ledgers.get((exchange.backend, exchange.bucket))
            await action(Call(exchange, credential, query, passed, payload, ledger, self._store_checksums))
        elif operation.method in ("GET", "HEAD"):
            await exchange.forward(query, passed)
        else:
            raise denied("A form is signed by its policy, and not in a header or the URL.", "auth-error")

    async def _serve_anonymous(self, exchange: Exchange, target: Target) -> None:
        request = exchange.request
        self._gate.admit_anonymous(exchange)
        operation = classify(request.method, target, "x-amz-copy-source" in request.headers)
        exchange.operation = operation.name
        if not operation.public:
            raise denied(f"{operation.name} must be signed.", "op-not-allowed")
        query = parameters_for(operation, target, anonymous=True)
        await exchange.forward(query, header_rules.passed_on(request.headers))


def _as_refusal(error: Exception, exchange: Exchange) -> S3Error:
    if isinstance(error, S3Error):
        return error
    if isinstance(error, Broken) and error.connection is exchange.client:
        exchange.request.keep_alive = False
        if isinstance(error, HeadTooLarge):
            return S3Error(400, "RequestHeaderSectionTooLarge", f"Too large: {error}.")
        if isinstance(error, Malformed):
            return S3Error(400, "BadRequest", f"This is not valid HTTP/1.1: {error}.")
        if isinstance(error, Stalled):
            return S3Error(400, "RequestTimeout", "The request did not arrive in time.", "client-stalled")
        return S3Error(400, "IncompleteBody", "The request ended early.", "client-gone")
    if isinstance(error, Broken | Unreachable):
        exchange.notes["cause"] = str(error)  # not for the client: it may hold the store's address
        result = "backend-unavailable" if isinstance(error, Unreachable) else "upstream-error"
        return store_failed("The object store did not answer. Try again.", result)
    log.error("a request failed", request_id=exchange.id, exc_info=error)
    return S3Error(500, "InternalError", "The proxy failed. Its log has this request's ID.", "internal-error")
