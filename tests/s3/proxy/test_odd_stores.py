"""Answers that MinIO and SeaweedFS cannot be made to give at will, from a scripted stand-in."""

import base64
import hashlib
import queue
import threading
from contextlib import ExitStack
from http.client import IncompleteRead
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sutler.s3.protocol.endpoint import Endpoint
from tests.s3.proxy import wire
from tests.s3.proxy.rig import MIB, audited, content, metric
from tests.support import eventually

CHUNKED = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n"
KEEP_OPEN = object()
ENCRYPTED = {"x-amz-server-side-encryption-customer-algorithm": "AES256"}


class StandIn(ThreadingHTTPServer):
    """Answers each request with the pieces that are put in `script`, up to a None, and hangs up."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Scripted)
        self.script, self.heard = queue.Queue(), []
        self.answers = {}
        """In place of the script: the reply to a request that has this word in its target."""
        self.speaking = threading.Lock()

    def say(self, *pieces):
        for piece in pieces:
            self.script.put(piece)


class Scripted(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.heard.append((self.path, self.headers, body))
        if self.server.answers:
            target = self.path + (" with-key" if ENCRYPTED.keys() & map(str.lower, self.headers) else "")
            self.wfile.write(next(reply for word, reply in self.server.answers.items() if word in target))
            return
        self.close_connection = True
        with self.server.speaking:  # the next request may come before this one has taken its None
            for piece in iter(self.server.script.get, None):
                if piece is KEEP_OPEN:
                    self.close_connection = False
                else:
                    self.wfile.write(piece)

    do_GET = do_HEAD = do_PUT = do_POST = answer  # noqa: N815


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


def test_a_write_is_not_sent_again_when_the_store_hangs_up_and_a_read_is(app, stand_in):
    for method, key, sent in (("POST", "k?uploads", 1), ("PUT", "k", 1), ("GET", "k", 2)):
        stand_in.heard.clear()
        stand_in.say(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n", KEEP_OPEN, None, None)
        stand_in.say(*whole() * (sent - 1))
        assert app.get("opens-a-connection") == b""
        assert app.request(method, app.path(key)).outcome == ("InternalError" if sent == 1 else 200)
        assert len(stand_in.heard) == 1 + sent


def test_content_type_is_signed(app, stand_in):
    stand_in.say(*whole())
    assert app.put("k", headers={"Content-Type": "text/plain"}) == 200
    assert "SignedHeaders=content-type;host;" in stand_in.heard[0][1]["Authorization"]


def test_the_parts_of_a_form_are_equal(app, stand_in):
    stand_in.say(*whole(b"<R><UploadId>1</UploadId></R>"), *whole() * 3, *whole(b"<R><ETag>e</ETag></R>"))
    data = content(10 * MIB + 5)
    assert wire.post_form(app.server, app.s3.generate_presigned_post("b", "k"), data).status == 204
    assert [body for _, _, body in stand_in.heard[1:4]] == wire.pieces(data, 5 * MIB)


@pytest.fixture
def limited(site, stand_in, proxy):
    """Gives a key with a quota of 100 bytes, once `answers` has the reply for each word in a request."""
    with ExitStack() as stack:

        def limited(**answers):
            stand_in.answers |= answers | {"": whole()[0]}
            app = site.tenant(None, proxy, f"b{stand_in.server_port}", "stand-in", hard_quota=100)
            stack.callback(site.revoke, app)
            return app

        yield limited


def objects(size, more=b""):
    return whole(
        b"<ListBucketResult><Contents><Size>%d</Size></Contents>%b</ListBucketResult>" % (size, more)
    )[0]


def refusal(status):
    return b"HTTP/1.1 %d No\r\nConnection: close\r\nContent-Length: 0\r\n\r\n" % status


EMPTY = {"uploads": whole(b"<ListMultipartUploadsResult/>")[0], "versioning": whole(b"<R/>")[0]}


def test_usage_is_summed_over_every_page(limited, proxy):
    more = b"<IsTruncated>true</IsTruncated><NextContinuationToken>a+b</NextContinuationToken>"
    app = limited(**EMPTY, **{"continuation-token=a%2Bb": objects(40), "list-type": objects(60, more)})
    eventually(lambda: metric(proxy, "sutler_s3_quota_used_bytes", bucket=app.bucket) == 100)


def test_an_upload_whose_parts_cannot_be_listed_does_not_stop_the_count(limited, proxy):
    upload = b"<Upload><Key>k</Key><UploadId>1</UploadId></Upload>"
    uploads = whole(b"<ListMultipartUploadsResult>%b</ListMultipartUploadsResult>" % upload)[0]
    app = limited(**EMPTY | {"uploads": uploads, "uploadId": refusal(400), "list-type": objects(50)})
    eventually(lambda: metric(proxy, "sutler_s3_quota_used_bytes", bucket=app.bucket) == 50)
    assert app.request("POST", app.path("k?uploadId=1")).outcome == "InvalidRequest"


@pytest.mark.parametrize("encrypted", [False, True], ids=["unlisted", "encrypted"])
def test_parts_that_the_store_hides_count_until_their_upload_ends(limited, stand_in, encrypted):
    parts = whole(b"<ListPartsResult><Part><Size>60</Size></Part></ListPartsResult>")[0]
    answers = {"partNumber": whole()[0], "with-key": parts, "uploadId": refusal(400) if encrypted else parts}
    app = limited(**answers, **EMPTY, **{"list-type": objects(0)})
    headers = ENCRYPTED if encrypted else {}

    def put_part(number, size):
        path = app.path(f"k?partNumber={number}&uploadId=1")
        return app.request("PUT", path, headers=headers, body=bytes(size)).outcome

    assert [put_part(1, 60), put_part(2, 41), app.put("other", bytes(41))] == [200, *["EntityTooLarge"] * 2]
    stand_in.answers["uploadId"] = refusal(404)
    eventually(lambda: app.put("other", bytes(100)) == 200)


@pytest.mark.parametrize(
    "failure",
    [
        {"list-type": refusal(500)},
        {"list-type": refusal(404)},
        {"list-type": whole(b"<html/>")[0]},
        {"versioning": refusal(503)},
    ],
    ids=range(4),
)
def test_a_failed_first_listing_is_not_an_empty_bucket(limited, stand_in, failure):
    working = EMPTY | {"list-type": objects(99)}
    app = limited(**working | failure)
    assert app.put("k", b"1") == "SlowDown"
    stand_in.answers |= working
    eventually(lambda: app.put("k", b"12") == "EntityTooLarge")
    assert app.put("k", b"1") == 200


def test_a_copy_fails_if_its_source_has_changed_since_it_was_measured(limited, stand_in):
    source = b'HTTP/1.1 200 OK\r\nConnection: close\r\nETag: "then"\r\nContent-Length: 9\r\n\r\n'
    app = limited(**EMPTY, **{"list-type": objects(0), "/source": source})
    assert app.put("copy", b"", {"x-amz-copy-source": app.path("source")}) == 200
    [copy] = [headers for path, headers, _ in stand_in.heard if path.endswith("/copy")]
    assert copy["x-amz-copy-source-if-match"] == '"then"'


def test_a_write_that_the_store_left_unanswered_keeps_its_space(limited, stand_in):
    app = limited(**EMPTY, **{"list-type": objects(0), "/unanswered": b""})
    assert app.put("unanswered", bytes(60)) == "InternalError"
    assert [app.put("k", bytes(size)) for size in (41, 40)] == ["SlowDown", 200]
    stand_in.answers["list-type"] = objects(40)
    assert app.put("more", bytes(61)) == "EntityTooLarge"


@pytest.mark.parametrize(("status", "outcome"), [(400, "InvalidRequest"), (404, "NoSuchUpload")])
def test_a_part_of_an_upload_that_the_store_refuses_holds_no_space(limited, status, outcome):
    app = limited(uploadId=refusal(status), **EMPTY, **{"list-type": objects(0)})
    assert app.put("k?partNumber=1&uploadId=invented", bytes(100), ENCRYPTED) == outcome
    assert app.put("other", bytes(101)) == "EntityTooLarge"  # has the bucket counted again
    eventually(lambda: app.put("other", bytes(100)) == 200)


def test_an_unlisted_upload_without_parts_has_not_ended_if_the_store_can_tell(limited, stand_in):
    def parts(content):
        return whole(b"<ListPartsResult>%b</ListPartsResult>" % content)[0]

    answers = {"partNumber": whole()[0], "uploadId=1-": refusal(404), "uploadId": parts(b"")}
    app = limited(**answers, **EMPTY, **{"list-type": objects(0)})
    assert app.put("k?partNumber=1&uploadId=1", b"1") == 200
    eventually(lambda: app.put("fits-after-a-listing", bytes(100)) == 200)
    stand_in.answers["uploadId"] = parts(b"<Part><Size>60</Size></Part>")
    assert app.put("other", bytes(41)) == "EntityTooLarge"


def test_a_restricted_listing_goes_on_after_an_empty_page(site, stand_in, proxy):
    def page(content):
        return whole(b"<ListBucketResult>%b</ListBucketResult>" % content)[0]

    empty = page(b"<IsTruncated>true</IsTruncated><NextContinuationToken>on</NextContinuationToken>")
    stand_in.answers |= {"continuation-token=on": page(b"<Contents><Key>a/k</Key></Contents>"), "": empty}
    app = site.restricted(None, proxy, ("b", "ReadOnly", ("a/",)), backends={"b": "stand-in"})
    assert [each["Key"] for each in app.s3.list_objects_v2(Bucket="b")["Contents"]] == ["a/k"]
    assert app.s3.list_objects_v2(Bucket="b", Delimiter="/")["CommonPrefixes"] == [{"Prefix": "a/"}]
    stand_in.answers["continuation-token=on"] = empty
    assert app.request("GET", "/b?list-type=2").outcome == "InternalError"
