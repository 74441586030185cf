"""Answers that MinIO and SeaweedFS cannot be made to give at will, from a scripted stand-in."""

import base64
import hashlib
import queue
import threading
from http.client import IncompleteRead
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sutler.s3.protocol.endpoint import Endpoint
from tests.s3.proxy import wire
from tests.s3.proxy.rig import MIB, audited, content, metric
from tests.support import eventually

CHUNKED = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n"


class StandIn(ThreadingHTTPServer):
    """Answers each request with the pieces that are put in `script`, up to a None, and hangs up."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Scripted)
        self.script, self.heard = queue.Queue(), []
        self.speaking = threading.Lock()

    def say(self, *pieces):
        for piece in pieces:
            self.script.put(piece)


class Scripted(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.heard.append((self.path, self.headers, body))
        with self.server.speaking:  # the next request may come before this one has taken its None
            for piece in iter(self.server.script.get, None):
                self.wfile.write(piece)

    do_GET = do_PUT = do_POST = answer  # noqa: N815


def chunk(data):
    return b"%x\r\n%b\r\n" % (len(data), data)


def whole(body=b""):
    return b"HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body), None


@pytest.fixture(scope="module")
def proxy_args():
    return ["--no-store-checksums", "--audit-reads"]


@pytest.fixture
def stand_in(site):
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        site.describe("stand-in", Endpoint(f"http://127.0.0.1:{server.server_port}/prefix", "admin", "key"))
        yield server
        server.shutdown()


@pytest.fixture
def app(site, stand_in, proxy):
    return site.tenant(None, proxy, "b", "stand-in")


def test_the_blanks_of_a_slow_completion_reach_the_client_at_once(app, stand_in):
    prolog = b'<?xml version="1.0"?>\n  '
    stand_in.say(CHUNKED, chunk(prolog))
    with app.begin("POST", "k?uploadId=1") as connection:
        reply = connection.begin_reply()
        assert reply.read(len(prolog)) == prolog
        stand_in.say(chunk(b"<R><Location>http://sto"), chunk(b"re/b/k</Location></R>"), chunk(b""), None)
        assert reply.read().decode() == f"<R><Location>{app.server.url}/b/k</Location></R>"


def test_a_body_of_unknown_length_arrives_whole_or_visibly_broken(app, stand_in):
    stand_in.say(b"HTTP/1.0 200 OK\r\n\r\n", content(MIB), None)
    assert app.get("k") == content(MIB)
    assert stand_in.heard[0][0] == "/prefix/b/k"
    assert audited(app.server, access_key=app.key_id, result="ok")["bytes_out"] == MIB
    sized = b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n" % (2 * MIB)
    for start in (CHUNKED + chunk(content(MIB)), sized + content(MIB)):
        stand_in.say(start, None)
        with pytest.raises((IncompleteRead, ConnectionResetError)):
            app.get("k")


@pytest.mark.parametrize("answer", [b"", b"SSH-2.0\r\n", b"HTTP/1.1 200 OK\r\nX: " + b"x" * 40_000], ids=len)
def test_what_is_not_http_becomes_an_s3_error(app, stand_in, answer):
    stand_in.say(answer, None)
    assert app.get("k") == "InternalError"


def test_an_older_store_gets_content_md5_and_no_checksums(app, stand_in):
    stand_in.say(*whole(), *whole(b"<DeleteResult/>"))
    assert app.put_chunks("k", content(MIB), wire.UNSIGNED_CHUNKS) == 200
    app.s3.delete_objects(Bucket="b", Delete={"Objects": [{"Key": "k"}]})
    (_, put, stored), (_, delete, document) = stand_in.heard
    assert stored == content(MIB)
    assert delete["Content-MD5"] == base64.b64encode(hashlib.md5(document).digest()).decode()
    assert not [name for name in (*put, *delete) if "checksum" in name or "trailer" in name]
    assert app.put_chunks("k", b"data", wire.UNSIGNED_CHUNKS, checksum="AAAAAA==") == "BadDigest"


def test_usage_is_summed_over_every_page(site, stand_in, proxy):
    objects = b"<R><Contents><Size>50</Size></Contents>%b</R>"
    more = b"<IsTruncated>true</IsTruncated><NextContinuationToken>a+b</NextContinuationToken>"
    stand_in.say(*whole(b"<R/>"), *whole(b"<R/>"), *whole(objects % more), *whole(objects % b""))
    app = site.tenant(None, proxy, "paged", "stand-in", hard_quota=100)
    eventually(lambda: metric(proxy, "sutler_s3_quota_used_bytes", bucket="paged") == 100)
    assert "continuation-token=a%2Bb" in stand_in.heard[-1][0]
    site.revoke(app)


def test_an_upload_whose_parts_cannot_be_listed_does_not_stop_the_count(site, stand_in, proxy):
    uploads = b"<R><Upload><Key>k</Key><UploadId>1</UploadId></Upload></R>"
    refusal = b"HTTP/1.1 400 Bad Request\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"
    objects = b"<R><Contents><Size>50</Size></Contents></R>"
    stand_in.say(*whole(uploads), *[refusal, None] * 2, *whole(b"<R/>"), *whole(objects))
    app = site.tenant(None, proxy, "sealed", "stand-in", hard_quota=100)
    eventually(lambda: metric(proxy, "sutler_s3_quota_used_bytes", bucket="sealed") == 50)
    site.revoke(app)
