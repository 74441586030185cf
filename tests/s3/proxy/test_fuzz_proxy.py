"""Damaged requests against a running proxy, whose connections to the store another tenant shares."""

import socket
from contextlib import suppress

import pytest

from tests.s3.fuzzing import chances, lengths, mutated
from tests.s3.proxy import wire
from tests.s3.proxy.rig import KIB, audit_log, content

pytestmark = pytest.mark.timeout(1200)


def valid_requests(app):
    """Some bodies are large enough to be streamed to the store before they are checked."""
    deletion = b"<Delete><Object><Key>k</Key></Object></Delete>"
    form = wire.form_body(app.s3.generate_presigned_post(app.bucket, "form")["fields"], b"file")
    posted = wire.FORM_TYPE | {"Host": "h", "Content-Length": len(form)}
    yield wire.head("POST", f"/{app.bucket}", posted) + form
    asked = {"Host": "h", "Origin": "https://a.test", "Access-Control-Request-Method": "PUT"}
    yield wire.head("OPTIONS", app.path("k"), asked)
    plain = [("GET", "?list-type=2", b""), ("GET", "k", b""), ("POST", "?delete", deletion)]
    for method, key, body in [*plain, ("PUT", "k", b"x"), ("PUT", "k", content(200 * KIB))]:
        signed = app.sign(method, app.path(key))
        yield wire.head(method, app.path(key), signed | {"Content-Length": len(body)}) + body
    for data in b"x", content(200 * KIB):
        body = wire.unsigned_chunks(data, f"x-amz-checksum-crc32:{wire.crc32(data)}")
        declared = {"x-amz-decoded-content-length": str(len(data)), "x-amz-trailer": "x-amz-checksum-crc32"}
        signed = app.sign("PUT", app.path("k"), declared, wire.UNSIGNED_CHUNKS)
        yield wire.head("PUT", app.path("k"), signed | {"Content-Length": len(body)}) + body
        framed = b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body)
        yield wire.head("PUT", app.path("k"), signed | {"Transfer-Encoding": "chunked"}) + framed


@lengths(300)
def test_damaged_requests_crash_nothing_and_reach_no_other_tenant(site, store, proxy, app, rounds):
    other = site.tenant(store, proxy)
    assert other.put("private", b"the other tenant's") == 200
    for number, chance in enumerate(chances(rounds)):
        if number % 1000 == 0:  # a signature lasts 15 minutes
            requests = list(valid_requests(app))
        request = chance.choice(requests)
        at = chance.choice((min(len(request), 1500), len(request)))
        replies = b""
        with wire.Wire(proxy) as connection, suppress(ConnectionError):
            connection.send(mutated(chance, request[:at]) + request[at:])
            with suppress(OSError):  # the proxy has closed it already
                connection.socket.shutdown(socket.SHUT_WR)
            replies = connection.until_closed()
        assert b"other tenant" not in replies
        assert other.get("private") == b"the other tenant's"
    assert other.stored() == ["private"]
    assert audit_log(proxy, result="internal-error") == []
    assert audit_log(proxy, bucket=app.bucket, operation="PutObject", status=200)
