"""NatsConnection against real servers: creds, TLS, and Secrets that change."""

import codecs

import pytest

from sutler.nats.protocol import presets
from sutler.nats.protocol.permissions import Access, UserPermissions
from sutler.sandbox.nats import Tls
from sutler.sandbox.pki import Authority
from sutler.sandbox.processes import free_port
from tests.nats.jetstream.rig import STREAM, connection, manifest
from tests.nats.signing import Trust
from tests.support import eventually

CONNECTION = "NatsConnection"
CREDENTIALS = {"secretKeyRef": {"name": "creds"}}
TLS = {"ca": {"secretKeyRef": {"name": "ca"}}}


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers", "nats-connection,natsstream"]


@pytest.fixture(scope="module")
def trust():
    return Trust()


@pytest.fixture(scope="module")
def servers(module_nats_servers, trust, operator):
    return module_nats_servers(operator=trust.mode, tls=Tls())


@pytest.fixture
def connected(kube, servers, trust):
    kube.put_secret("ca", {"ca.crt": servers.ca.certificate})
    kube.put_secret("creds", {"user.creds": trust.creds("a")})
    kube.apply(connection(servers.url, credentials=CREDENTIALS, tls=TLS))
    kube.wait(CONNECTION, "nats", reason="Connected")
    return kube


def clients(servers):
    return {client["authorized_user"] for client in servers[0].monitor("connz?auth=true")["connections"]}


def holders(servers, stream):
    details = servers[0].monitor("jsz?streams=true")["account_details"]
    return {each["id"] for each in details if stream in [s["name"] for s in each.get("stream_detail", ())]}


def test_each_fault_is_named_and_heals(kube, servers, trust, tmp_path):
    def fails(reason, message):
        kube.wait(CONNECTION, "nats", status=False, reason=reason, message=message)

    kube.apply(connection(servers.url, credentials=CREDENTIALS, tls=TLS))
    fails("SecretNotFound", "creds")
    kube.put_secret("creds", {"other": "x"})
    fails("InvalidSecret", "key user.creds of Secret creds is missing")
    kube.put_secret("ca", {"ca.crt": "no certificate"})
    kube.put_secret("creds", {"user.creds": trust.creds("a")[:300]})
    fails("InvalidSecret", "not a creds file")
    kube.put_secret("creds", {"user.creds": Trust().creds("a")})
    fails("InvalidSecret", "key ca.crt of Secret ca is not a bundle")
    kube.put_secret("ca", {"ca.crt": Authority.create(tmp_path).certificate})
    fails("ConnectFailed", "TLS certificate not trusted")
    kube.put_secret("ca", {"ca.crt": servers.ca.certificate})
    fails("ConnectFailed", "Authorization Violation")
    kube.put_secret("creds", {"user.creds": trust.creds("a")})
    kube.wait(CONNECTION, "nats", reason="Connected")


def test_files_saved_on_windows_work(kube, servers, trust):
    def saved(text):
        return codecs.BOM_UTF8 + f"{text}\n\n".replace("\n", "\r\n").encode()

    kube.put_secret("ca", {"ca.crt": saved(f"# Zertifikat für NATS\n{servers.ca.certificate}")})
    kube.put_secret("creds", {"user.creds": saved(trust.creds("a"))})
    kube.apply(connection(servers.url, credentials=CREDENTIALS, tls=TLS))
    kube.wait(CONNECTION, "nats", reason="Connected")


def test_new_creds_replace_the_old_and_lost_ones_end_the_connection(connected, servers, trust, operator):
    kube = connected
    old = eventually(lambda: len(found := clients(servers)) == 1 and found)
    creds = trust.creds("b")
    kube.put_secret("creds", {"user.creds": creds})
    eventually(lambda: len(found := clients(servers)) == 1 and found != old)
    kube.apply(manifest(STREAM, "rotated"))
    kube.wait(STREAM, "rotated")
    assert holders(servers, "rotated") == {trust.keys["b"].public_key}

    kube.delete("Secret", "creds")
    kube.wait(STREAM, "rotated", status=False, reason="ConnectionFailed", message="does not exist")
    eventually(lambda: not clients(servers))
    seed = next(line for line in creds.splitlines() if line.startswith("SU"))
    assert seed not in operator.log()


def test_deleting_it_closes_the_socket(connected, servers):
    assert clients(servers)
    connected.delete(CONNECTION, "nats")
    eventually(lambda: not clients(servers))


def test_a_user_confined_to_one_inbox_works(connected, trust):
    for inbox in ("jetstream-controller", "team"):
        rights = UserPermissions(subscribe=Access((f"_INBOX.{inbox}.>",)))
        connected.put_secret("creds", {"user.creds": trust.creds("a", rights)})
        connected.apply(manifest(STREAM, inbox))
        connected.wait(STREAM, inbox)


def test_missing_rights_are_named(connected, trust):
    connected.put_secret("creds", {"user.creds": trust.creds("a", presets.USERS["readonly"])})
    connected.put_secret("system", {"user.creds": trust.creds("system")})
    spec = connected.get(CONNECTION, "nats")["spec"]
    connected.apply(
        connection(*spec["servers"], name="system", credentials={"secretKeyRef": {"name": "system"}}, tls=TLS)
    )
    connected.apply(manifest(STREAM, "system", connectionRef={"name": "system"}))
    connected.wait(STREAM, "system", status=False, reason="SyncFailed", message="JetStream")
    connected.apply(manifest(STREAM, "denied"))
    connected.wait(STREAM, "denied", status=False, message="may not publish to $JS.API.STREAM.CREATE.denied")


def test_an_outage_is_reported_without_the_password_and_heals(kube, nats_servers, operator):
    servers = nats_servers(config={"authorization": {"user": "u", "password": "hunter2"}})
    kube.apply(connection(servers.url.replace("://", "://u:hunter2@")))
    kube.wait(CONNECTION, "nats")
    servers.stop()
    down = kube.wait(CONNECTION, "nats", status=False, reason="Disconnected", message="connection refused")
    assert "hunter2" not in str(down["status"]) + operator.log()
    servers.start()
    kube.wait(CONNECTION, "nats")

    kube.patch(CONNECTION, "nats", {"spec": {"tls": {}}})
    kube.wait(CONNECTION, "nats", status=False, reason="ConnectFailed", message="secure connection")


def test_a_leaf_port_is_ready_if_it_accepts_the_login(kube, nats_servers, trust, operator):
    address = f"127.0.0.1:{free_port()}"
    nats_servers(operator=trust.mode, config={"leafnodes": {"listen": address}})
    kube.put_secret("creds", {"user.creds": Trust().creds("a")})
    kube.apply(connection(f"nats://{address}", credentials=CREDENTIALS))
    kube.wait(CONNECTION, "nats", status=False, reason="ConnectFailed", message="Authorization Violation")
    kube.put_secret("creds", {"user.creds": trust.creds("a", presets.USERS["leafnode"])})
    kube.wait(CONNECTION, "nats", reason="LeafnodeListener")


def test_a_server_that_wants_the_handshake_first(kube, nats_servers, operator):
    servers = nats_servers(tls=Tls(), config={"tls": {"handshake_first": True}})
    kube.put_secret("ca", {"ca.crt": servers.ca.certificate})
    kube.apply(connection(servers.url, tls=TLS | {"handshakeFirst": True}))
    kube.wait(CONNECTION, "nats", reason="Connected")
