"""Whatever arrives gets an S3 error, leaves no partial object, and costs bounded memory."""

import random
import select
import socket
import struct
import time
from contextlib import ExitStack

import psutil
import pytest

from tests.s3.proxy import wire
from tests.s3.proxy.rig import KIB, MIB, audit_log, audited, content, metric
from tests.support import eventually

PUT = b"PUT /b/k HTTP/1.1\r\nHost: h\r\n"
UNSIGNED_FORM = wire.head("POST", "/x", wire.FORM_TYPE | {"Host": "h", "Content-Length": 100_000})
NOT_HTTP = {
    "a TLS hello": (b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03", "BadRequest"),
    "blank lines": (b"\r\n\r\n", "BadRequest"),
    "bare line feeds": (b"GET /b/k HTTP/1.1\nHost: h\n\n", "BadRequest"),
    "a space in a name": (PUT + b"Content-Length : 1\r\n\r\nx", "BadRequest"),
    "a negative length": (PUT + b"Content-Length: -1\r\n\r\n", "BadRequest"),
    "a vast length": (PUT + b"Content-Length: " + b"9" * 5000 + b"\r\n\r\n", "BadRequest"),
    "two lengths": (PUT + b"Content-Length: 1\r\nContent-Length: 2\r\n\r\nxx", "BadRequest"),
    "two framings": (PUT + b"Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", "BadRequest"),
    "another coding": (PUT + b"Transfer-Encoding: gzip, chunked\r\n\r\n0\r\n\r\n", "BadRequest"),
    "a long header": (PUT + b"X: " + b"x" * MIB, "RequestHeaderSectionTooLarge"),
    "many headers": (PUT + b"X: x\r\n" * 10_000 + b"\r\n", "RequestHeaderSectionTooLarge"),
    "a long target": (b"GET /" + b"x" * MIB, "RequestHeaderSectionTooLarge"),
    "a whole URL": (b"GET http://h/b/k HTTP/1.1\r\nHost: h\r\n\r\n", "InvalidURI"),
    "a key that is not UTF-8": (b"GET /b/%ff HTTP/1.1\r\nHost: h\r\n\r\n", "InvalidURI"),
}


@pytest.fixture(scope="module")
def impatient(site):
    return site.proxy("--client-timeout=1s", "--max-connections=4")


def at_rest(proxy):
    eventually(lambda: metric(proxy, "stowage_s3_inflight_requests") == 0)


def memory(proxy):
    return psutil.Process(proxy.process.pid).memory_info().rss


@pytest.mark.parametrize(("data", "code"), NOT_HTTP.values(), ids=NOT_HTTP)
def test_a_malformed_head(proxy, data, code):
    with wire.Wire(proxy) as connection:
        reply = connection.send(data).reply()
    assert (reply.status, reply.outcome) == (400, code)


def test_malformed_signatures(app):
    good = app.sign("GET", app.path("k"))
    signature = good["Authorization"]
    wrong = ["", "Bearer x", "AWS key:old=", signature[:-1], signature.replace("host;", ""), signature + "é"]
    changes = [{"Authorization": each} for each in (*wrong, signature.replace("/aws4_request", ""))]
    changes += [{"X-Amz-Date": each} for each in ("", "today", "20261399T000000Z")]
    for change in changes:
        assert wire.send(app.server, "GET", app.path("k"), good | change).outcome == "AccessDenied", change
    for query in ("X-Amz-Signature=x", "X-Amz-Credential=", "AWSAccessKeyId=x&Expires=never"):
        assert wire.send(app.server, "GET", app.path(f"k?{query}")).outcome == "AccessDenied", query
    assert b"s3v4" in wire.send(app.server, "GET", app.path("k"), {"Authorization": "AWS key:old="}).body


def test_damage_anywhere_in_a_request_is_refused_or_changes_nothing(app):
    data, chance = content(300), random.Random(5)
    headers = {"x-amz-decoded-content-length": "300", "x-amz-trailer": "x-amz-checksum-crc32"}
    body = wire.unsigned_chunks(data, f"x-amz-checksum-crc32:{wire.crc32(data)}")
    headers = app.sign(
        "PUT", app.path("k"), headers | {"Content-Length": str(len(body))}, wire.UNSIGNED_CHUNKS
    )
    request = wire.head("PUT", app.path("k"), headers) + body
    key_id = range(request.index(app.key_id.encode()), request.index(app.key_id.encode()) + len(app.key_id))
    for at in chance.sample([at for at in range(len(request)) if at not in key_id], 400):
        damaged = request[:at] + chance.randbytes(chance.randrange(3)) + request[at + 1 :]
        with wire.Wire(app.server) as connection:
            connection.send(damaged).socket.shutdown(socket.SHUT_WR)
            reply = connection.reply()
        if reply.status == 200:
            assert app.direct.get("k") == data, damaged
            assert app.direct.request("DELETE", app.path("k")).status == 204
        else:
            assert reply.status < 500 and isinstance(reply.outcome, str), damaged
            assert app.direct.get("k") == "NoSuchKey", damaged
    with wire.Wire(app.server) as connection:
        assert connection.send(request).reply().status == 200
    assert app.stored() == ["k"]
    assert {each["key"] for each in audit_log(app.server, bucket=app.bucket, status=200)} == {"k"}


@pytest.mark.parametrize("size", [7, 700 * KIB])
@pytest.mark.parametrize("kind", [wire.UNSIGNED_CHUNKS, wire.SIGNED_CHUNKS_AND_TRAILER])
def test_malformed_chunks(app, kind, size):
    def outcome(alter=lambda body: body, **changes):
        return app.put_chunks("k", content(size), kind, alter, **changes)

    assert outcome(lambda body: b"zz" + body) == "InvalidRequest"
    assert outcome(lambda body: b"fffffffff" + body) == "InvalidRequest"
    assert outcome(lambda body: b"0" * MIB + body) == "InvalidRequest"
    assert outcome(lambda body: body + b"x" * MIB) == "InvalidRequest"
    assert outcome(lambda body: body[: len(body) // 4]) == "IncompleteBody"
    assert outcome(lambda body: body[: body.rindex(b"x-amz-checksum")]) == "MalformedTrailerError"
    assert outcome(declared=size - 1) == "InvalidRequest"
    assert outcome(declared=size + 1) == "IncompleteBody"
    assert outcome(declared="many") == "InvalidRequest"
    assert app.stored() == []


def test_malformed_xml(app):
    assert app.put("k") == 200
    one = b"<Object><Key>k</Key></Object>"
    entities = b'<!DOCTYPE d [<!ENTITY a "k">]><Delete><Object><Key>&a;</Key></Object></Delete>'
    bodies = [b"", b"\xff\xfe", b"<Delete>" + one, entities, b"<a>" * 100_000, b"<Delete><Object/></Delete>"]
    for body in [*bodies, b"<Delete>" + one * 1001 + b"</Delete>"]:
        assert app.request("POST", f"/{app.bucket}?delete", body=body).outcome == "MalformedXML"
    assert (
        app.request("POST", f"/{app.bucket}?delete", body=bytes(3 * MIB)).outcome
        == "MaxMessageLengthExceeded"
    )
    assert app.put("k?tagging", bytes(MIB)) == "MaxMessageLengthExceeded"
    assert app.put("k?tagging", b"<Tagging>") == "MalformedXML"
    upload = app.s3.create_multipart_upload(Bucket=app.bucket, Key="k")["UploadId"]
    assert app.request("POST", app.path(f"k?uploadId={upload}"), body=b"<Comp").outcome == "MalformedXML"
    assert app.get("k") == b"data"


def test_malformed_forms(app):
    fields = app.s3.generate_presigned_post(app.bucket, "k")["fields"]
    many = {f"x-ignore-{number}": "" for number in range(100)}
    bodies = [wire.form_body(fields | more, b"data") for more in (many, {"x-ignore-long": "x" * MIB})]
    for body in [*bodies, b"", bytes(MIB), wire.form_body(fields, bytes(6 * MIB))[:-20]]:
        reply = wire.send(app.server, "POST", f"/{app.bucket}", wire.FORM_TYPE, body)
        assert reply.outcome == "MalformedPOSTRequest"
    assert app.stored() == []
    assert "Uploads" not in app.s3.list_multipart_uploads(Bucket=app.bucket)


def test_forms_that_never_end_cannot_fill_the_memory_and_slow_only_their_own_key(site, app):
    body = wire.form_body(app.s3.generate_presigned_post(app.bucket, "k")["fields"], bytes(4 * MIB))
    start = wire.head("POST", f"/{app.bucket}", wire.FORM_TYPE | {"Content-Length": len(body)})
    other = site.tenant(app.store, app.server)
    with ExitStack() as stack:
        for _ in range(18):
            stack.enter_context(wire.Wire(app.server)).send(start + body[:-100])
        audited(app.server, bucket=app.bucket, code="SlowDown")
        assert app.put("plain", bytes(MIB)) == 200
        form = other.s3.generate_presigned_post(other.bucket, "k")
        assert wire.post_form(app.server, form, bytes(6 * MIB)).status == 204
        long_keys = [{"Key": f"{number:0200}"} for number in range(700)]
        assert (
            len(other.s3.delete_objects(Bucket=other.bucket, Delete={"Objects": long_keys})["Deleted"]) == 700
        )
    at_rest(app.server)
    assert wire.send(app.server, "POST", f"/{app.bucket}", wire.FORM_TYPE, body).status == 204


def test_more_claims_give_a_namespace_no_more_memory(site, store, proxy):
    greedy = [site.tenant(store, proxy, namespace="greedy") for _ in range(6)]
    with ExitStack() as stack:
        for app in greedy:
            body = wire.form_body(app.s3.generate_presigned_post(app.bucket, "k")["fields"], bytes(4 * MIB))
            start = wire.head("POST", f"/{app.bucket}", wire.FORM_TYPE | {"Content-Length": len(body)})
            for _ in range(3):  # alone, each claim is far below its limit
                stack.enter_context(wire.Wire(proxy)).send(start + body[:-100])
        eventually(lambda: any(audit_log(proxy, bucket=app.bucket, code="SlowDown") for app in greedy))
        other = site.tenant(store, proxy, namespace="other")
        form = other.s3.generate_presigned_post(other.bucket, "k")
        assert wire.post_form(proxy, form, bytes(6 * MIB)).status == 204
    at_rest(proxy)


def test_the_stores_early_refusal_reaches_a_client_that_is_still_sending(app):
    assert app.put("k?partNumber=1&uploadId=gone", bytes(16 * MIB)) == "NoSuchUpload"


def test_a_body_is_never_taken_for_the_next_request(app):
    assert app.put("k") == 200
    inner = wire.head("DELETE", app.path("k"), app.sign("DELETE", app.path("k")))
    for method, key in (("GET", "k"), ("PUT", "k?retention")):
        with app.begin(method, key, {"Content-Length": str(len(inner))}) as connection:
            assert connection.send(inner).until_closed().count(b"HTTP/1.1 ") == 1
    assert app.get("k") == b"data"


def test_pipelined_requests_are_answered_in_order(app):
    put = wire.head("PUT", app.path("k"), app.sign("PUT", app.path("k"), {"Content-Length": "4"})) + b"data"
    get = wire.head("GET", app.path("k"), app.sign("GET", app.path("k")) | {"Connection": "close"})
    with wire.Wire(app.server) as connection:
        replies = connection.send(put + get).until_closed()
    assert replies.count(b"HTTP/1.1 200 ") == 2
    assert replies.endswith(b"\r\n\r\ndata")


@pytest.mark.parametrize("reset", [False, True], ids=["closed", "reset"])
def test_dropped_connections_leave_nothing_behind(either, reset):
    proxy = either.server
    assert either.put("k", content(16 * MIB)) == 200
    at_rest(proxy)
    descriptors = psutil.Process(proxy.process.pid).num_fds
    before = descriptors()
    upload = either.begin_upload("k", 2 * MIB).send(bytes(2 * MIB - 1))
    download = either.begin("GET", "k")
    assert download.socket.recv(12) == b"HTTP/1.1 200"
    for connection in (upload, download):
        connection.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", reset, 0))
        connection.socket.close()
    for method in ("PUT", "GET"):
        audited(proxy, bucket=either.bucket, method=method, result="client-gone")
    assert either.direct.get("k") == content(16 * MIB)
    eventually(lambda: descriptors() <= before)


def test_stalled_clients_are_cut_off(site, store, impatient):
    app = site.tenant(store, impatient)
    assert app.direct.put("large", bytes(32 * MIB)) == 200
    with (
        wire.Wire(impatient) as silent,
        wire.Wire(impatient).send(b"GET / HTTP/1.1\r\nHo") as in_head,
        app.begin("PUT", "k", {"Content-Length": str(MIB)}).send(bytes(MIB - 1)) as in_body,
        app.begin("GET", "large") as not_reading,
    ):
        assert in_head.reply().outcome == in_body.reply().outcome == "RequestTimeout"
        assert silent.until_closed() == b""
        audited(impatient, key="large", result="client-stalled")
        assert len(not_reading.until_closed()) < 32 * MIB
    assert app.stored() == ["large"]


def test_a_form_that_drips_has_one_deadline_for_its_signature(impatient):
    with wire.Wire(impatient).send(UNSIGNED_FORM) as form:
        give_up = time.monotonic() + 30
        while not select.select([form.socket], [], [], 0.1)[0]:
            assert time.monotonic() < give_up
            form.send(b"x")
        assert form.reply().outcome == "RequestTimeout"


def test_neither_strangers_nor_one_key_can_take_every_connection(site, store):
    small = site.proxy("--max-connections=4")
    app, greedy = site.tenant(store, small), site.tenant(store, small)
    with ExitStack() as stack:
        upload = stack.enter_context(app.begin_upload("slow", 4))
        for _ in range(8):
            stack.enter_context(wire.Wire(small)).send(UNSIGNED_FORM)
        assert app.put("k") == 200
        for number in range(8):
            stack.enter_context(greedy.begin_upload(str(number), 4))
        assert app.put("k") == 200
        assert upload.send(b"data").reply().status == 200
    small.stop()


def test_idle_connections_make_way_for_new_ones(site, store, impatient):
    app = site.tenant(store, impatient)
    with ExitStack() as stack:
        connections = []
        for _ in range(6):
            connections.append(stack.enter_context(app.begin("GET", "k")))
            assert connections[-1].reply().outcome == "NoSuchKey"
        assert connections[0].until_closed() == b""


def test_memory_does_not_grow_with_one_vast_chunk_or_with_readers_that_wait(either):
    proxy, size, block = either.server, 64 * MIB, bytes(MIB)
    assert either.put("warm", block) == 200
    before, start = memory(proxy), b"%x\r\n" % size
    end = f"\r\n0\r\nx-amz-checksum-crc32:{wire.crc32(bytes(size))}\r\n\r\n".encode()
    headers = {"x-amz-decoded-content-length": str(size), "x-amz-trailer": "x-amz-checksum-crc32"}
    headers["Content-Length"] = str(len(start) + size + len(end))
    signed = either.sign("PUT", either.path("k"), headers, wire.UNSIGNED_CHUNKS)
    with ExitStack() as stack:
        upload = stack.enter_context(wire.Wire(proxy)).send(
            wire.head("PUT", either.path("k"), signed) + start
        )
        for _ in range(size // MIB):
            upload.send(block)
        assert memory(proxy) - before < 16 * MIB
        assert upload.send(end).reply().status == 200
        waiting = [stack.enter_context(either.begin("GET", "k")) for _ in range(4)]
        assert len(either.get("k")) == size  # in this time, the others could have been sent theirs too
        assert memory(proxy) - before < 16 * MIB
        assert len(waiting[0].reply().body) == size
