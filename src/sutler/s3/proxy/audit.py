"""The audit log: one JSON object per request, on standard output. It holds no query, so no signature."""

import fcntl
import os
import sys
import time
from contextlib import suppress
from datetime import UTC, datetime

import msgspec

from sutler.s3.proxy.exchange import Exchange

_encode = msgspec.json.Encoder().encode


def audit(exchange: Exchange, address: str) -> None:
    key = exchange.credential
    record = {
        "time": datetime.now(UTC),
        "level": "info" if exchange.result == "ok" and "warning" not in exchange.notes else "warning",
        "message": "audit",
        "request_id": exchange.id,
        "address": address,
        "access_key": key.access_key_id if key else "",
        "namespace": key.namespace if key else "",
        "resource": key.resource if key else "",
        "auth_mode": exchange.auth_mode,
        "method": exchange.request.method,
        "operation": exchange.operation,
        "backend": exchange.backend,
        "bucket": exchange.bucket[:255],
        "key": exchange.key[:1024],
        "status": exchange.status,
        "result": exchange.result,
        "bytes_in": exchange.bytes_in,
        "bytes_out": exchange.bytes_out,
        "seconds": round(time.perf_counter() - exchange.started, 4),
        **exchange.notes,
    }
    line = memoryview(_encode(record) + b"\n")
    with suppress(OSError):  # a log that nobody reads any more must not fail requests
        _write(sys.stdout.fileno(), line)


def _write(descriptor: int, line: memoryview) -> None:
    """A pipe takes a long line in pieces, and without the lock another worker's would come between them."""
    with suppress(OSError):
        fcntl.lockf(descriptor, fcntl.LOCK_EX)
    try:
        while line:
            line = line[os.write(descriptor, line) :]
    finally:
        fcntl.lockf(descriptor, fcntl.LOCK_UN)
