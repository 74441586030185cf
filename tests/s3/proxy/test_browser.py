"""Pages in a real Chromium, on another origin than the proxy's."""

import json
import os
import queue
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sutler.s3.protocol.cors import Rule
from sutler.sandbox import programs

pytestmark = pytest.mark.slow

PAGE = """<script type="module">
const given = %s, seen = {};
async function attempt(name, url, options, read) {
  seen[name] = await fetch(url, options).then(read).catch(() => "blocked");
}
const etag = reply => reply.headers.get("ETag");
const headers = {"Content-Type": "a/b", "x-amz-meta-by": "page"};
const upload = {method: "PUT", body: "from a page", headers};
const form = new FormData();
for (const [name, value] of Object.entries(given.form.fields)) form.append(name, value);
form.append("file", new Blob(["from a form"]));
await attempt("put", given.put, upload, etag);
await attempt("form", given.form.url, {method: "POST", body: form}, etag);
await attempt("get", given.get, {}, reply => reply.text());
await attempt("outside", given.outside, upload, reply => reply.status);
await attempt("delete", given.delete, {method: "DELETE"}, reply => reply.status);
await attempt("no rule", given.other, upload, reply => reply.status);
await fetch("/", {method: "POST", body: JSON.stringify(seen)});
</script>"""
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --no-proxy-server --disable-dev-shm-usage"""


class Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(self.server.page.encode())

    def do_POST(self):
        self.server.reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()


@pytest.fixture
def pages():
    with ThreadingHTTPServer(("127.0.0.1", 0), Pages) as server:
        server.reports, server.origin = queue.Queue(), f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def open_in_chromium(processes, url, profile):
    if not shutil.which("chromium"):
        programs.debian("chromium")
    flags = [
        *FLAGS.split(),
        f"--user-data-dir={profile}",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    return processes.start("chromium", ["chromium", *flags, *["--no-sandbox"] * (os.geteuid() == 0), url], {})


@pytest.mark.timeout(600)
def test_a_page_uploads_by_presigned_url_and_reads_the_etag(site, store, proxy, app, pages, tmp_path):
    other = site.tenant(store, proxy)
    site.allow_pages(app, Rule((pages.origin,), ("GET", "PUT", "POST")))
    s3 = site.restricted(store, proxy, (app.bucket, "ReadWrite", ("in/",))).client(signature_version="s3v4")

    def url(operation, key, signer=s3, bucket=app.bucket):
        more = {"ContentType": "a/b", "Metadata": {"by": "page"}} if operation == "put_object" else {}
        return signer.generate_presigned_url(operation, {"Bucket": bucket, "Key": key} | more)

    given = {name: url(f"{name}_object", "in/page") for name in ("put", "get", "delete")}
    given |= {"outside": url("put_object", "out"), "other": url("put_object", "k", other.s3, other.bucket)}
    pages.page = PAGE % json.dumps(given | {"form": s3.generate_presigned_post(app.bucket, "in/form")})
    browser = open_in_chromium(site.processes, pages.origin, tmp_path)
    try:
        seen = pages.reports.get(timeout=120)
    finally:
        browser.kill()

    page, form = (app.direct.s3.head_object(Bucket=app.bucket, Key=key) for key in ("in/page", "in/form"))
    assert seen == {
        "put": page["ETag"],
        "form": form["ETag"],
        "get": "from a page",
        "outside": 403,
        "delete": "blocked",
        "no rule": "blocked",
    }
    assert page["Metadata"] == {"by": "page"} and other.stored() == []
