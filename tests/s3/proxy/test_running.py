"""The proxy as a process: stopping, workers, certificates, and the servers that it depends on."""

import signal
import ssl
from dataclasses import replace
from http.client import IncompleteRead

import psutil
import pytest

from sutler.sandbox.processes import free_port, port_open
from sutler.sandbox.s3 import Minio
from tests.s3.proxy import wire
from tests.s3.proxy.rig import MIB, audit_log, content, metric
from tests.support import eventually


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_lets_transfers_finish(site, store, workers):
    proxy = site.proxy(f"--workers={workers}")
    app, data = site.tenant(store, proxy), content(16 * MIB)
    assert app.put("old", data) == 200
    for _ in range(20):
        assert app.get("absent") == "NoSuchKey"
    assert metric(proxy, "stowage_s3_request_total", status="404") == 20
    with (
        app.begin_upload("new", len(data)) as upload,
        app.begin("GET", "old") as download,
        app.begin("GET", "absent") as idle,
    ):
        assert idle.reply().status == 404
        downloading = download.begin_reply()
        upload.send(data[:MIB])
        psutil.Process(proxy.process.pid).send_signal(signal.SIGTERM)
        assert idle.until_closed() == b""
        eventually(lambda: not port_open(proxy.port))
        assert proxy.get("/readyz")[0] == 503
        assert proxy.get("/healthz")[0] == 200
        reply = upload.send(data[MIB:]).reply()
        assert (reply.status, reply.headers["Connection"]) == (200, "close")
        assert downloading.read() == data
    eventually(lambda: not proxy.process.running)
    assert app.direct.get("new") == data
    assert "Traceback" not in proxy.process.log()


def test_it_turns_unready_before_it_stops_accepting(site, store):
    proxy = site.proxy("--drain-delay=10m")
    proxy.process.signal(signal.SIGTERM)
    eventually(lambda: proxy.get("/readyz")[0] == 503)
    assert site.tenant(store, proxy).put("late") == 200
    proxy.process.kill()


def test_what_outlasts_the_drain_is_cut_off(site, store):
    proxy = site.proxy("--drain-timeout=1s")
    app = site.tenant(store, proxy)
    with app.begin_upload("endless", MIB) as upload:
        upload.send(bytes(MIB - 1))
        proxy.process.signal(signal.SIGTERM)
        eventually(lambda: not proxy.process.running, 30)
    assert app.stored() == []
    assert [each["result"] for each in audit_log(proxy, key="endless")] == ["cut-off"]


def test_keys_work_while_the_api_server_is_away(site, plane, app):
    limited = site.tenant(app.store, app.server, hard_quota=100)
    assert app.put("k") == limited.put("k") == 200
    plane.stop_api_server()
    try:
        assert replace(app, key_id="AKIAUNKNOWN").get("k") == "InvalidAccessKeyId"
        assert (app.put("k", b"meanwhile"), app.get("k")) == (200, b"meanwhile")
        assert (limited.put("more", bytes(50)), limited.get("k")) == ("SlowDown", b"data")
        assert app.server.get("/readyz")[0] == app.server.get("/healthz")[0] == 200
    finally:
        plane.start_api_server()
    site.revoke(app)
    eventually(lambda: app.get("k") == "InvalidAccessKeyId", 120)
    eventually(lambda: limited.put("more", bytes(50)) == 200)


def test_a_renewed_certificate_is_served_without_a_restart(site, store, tls_proxy):
    def served():
        with wire.Wire(tls_proxy) as connection:
            return connection.socket.getpeercert(binary_form=True)

    renewed = tls_proxy.authority.issue("proxy", [tls_proxy.host])
    eventually(lambda: served() == ssl.PEM_cert_to_DER_cert(renewed.certificate))
    assert site.tenant(store, tls_proxy).put("k") == 200


def test_a_store_with_tls_and_buckets_as_hosts_that_fails_and_comes_back(site, proxy):
    store = site.backend(Minio(site.processes.directory, "private", tls=True))
    app, data = site.tenant(store, proxy), content(32 * MIB)
    assert app.put("k", data) == 200
    for change, outcome in (
        ({"ca": None}, 502),
        ({"ca": None, "verify": False}, 200),
        ({"url": f"https://localhost:{store.port}", "virtual_hosts": True}, 200),
    ):
        site.describe("private", replace(store.endpoint, **change))
        site.settle(app)
        assert app.request("HEAD", app.path("k")).status == outcome, change
    with app.begin("GET", "k") as download, pytest.raises(IncompleteRead):
        downloading = download.begin_reply()
        store.stop()
        downloading.read()
    assert app.get("k") == app.put("k") == "InternalError"
    store.start()
    assert app.get("k") == data
    store.stop()


def test_a_fault_in_the_backend_is_not_blamed_on_the_client_and_gives_nothing_away(site, store, proxy):
    app, closed = site.tenant(store, proxy, backend="faulty"), free_port()
    assert b"The S3Backend faulty is not known" in app.request("GET", app.path("k")).body
    for change in ({"secret_access_key": "mistyped"}, {"url": f"http://127.0.0.1:{closed}"}):
        site.describe("faulty", replace(store.endpoint, **change))
        site.settle(app)
        reply = app.request("GET", app.path("k"))
        assert (reply.status, reply.outcome) == (502, "InternalError")
        assert store.access_key_id.encode() not in reply.body
        assert f":{closed}".encode() not in reply.body
