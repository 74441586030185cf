"""Clusters on real pods.

A story spends its time waiting for servers, so several run at once, the longest first. They share
the operator, and so each also meets the kills that another asks for.
"""

import json
import re
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

import pytest

from sutler.sandbox import identity
from sutler.sandbox.client import ApiError
from tests.nats.cluster import cert_manager, upstream
from tests.nats.cluster.clients import Client, one_down_at_most, publishing
from tests.nats.cluster.rig import AUTH, KIND, LEAN, PATIENCE, Authority, Cluster, P, example, follow, volume
from tests.support import eventually, realm
from tests.support.node import admit, can_grow_volumes

pytestmark = [
    pytest.mark.node,
    pytest.mark.timeout(1200),
    pytest.mark.filterwarnings("ignore:parameter .timeout. of type"),
]

RESTRICTED = {"pod-security.kubernetes.io/enforce": "restricted"}
BAN = 300
"""For so many seconds a meta group refuses the name of a server that it has removed."""
CLAIM = "PersistentVolumeClaim"
MQTT_CONNECT, MQTT_ACCEPTED = b"\x10\x0d\x00\x04MQTT\x04\x02\x00\x3c\x00\x01a", b"\x20\x02\x00\x00"
LONG_AGO = "2020-01-01T00:00:00Z"
AT_ONCE = 6
STORIES = []


def story(function):
    STORIES.append(function)
    return function


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers=nats"]


@pytest.fixture(scope="module")
def issuing(plane):
    plane.kube.apply(cert_manager.CRD)
    plane.kube.wait("CustomResourceDefinition", cert_manager.CRD["metadata"]["name"], "Established")
    yield
    plane.kube.delete("CustomResourceDefinition", cert_manager.CRD["metadata"]["name"])


@pytest.fixture(scope="module")
def endings(request, node, issuing, operator, module_new_namespace):
    alone = threading.Lock()

    @contextmanager
    def outage(begin=lambda: None, midway=lambda: True):
        """The operator is dead for the block. It has run undisturbed from `begin` until `midway` held."""
        with alone:
            begin()
            eventually(midway, PATIENCE)
            operator.kill()
            try:
                yield
            finally:
                operator.start()

    def tell(plot, kube):
        admit(kube, node.ip, f"{P}/cluster")
        try:
            plot(kube, outage)
        except Exception as error:
            error.add_note(server_logs(kube))
            raise

    chosen = [item.callspec.params["plot"] for item in request.session.items if item.path == request.path]
    with ThreadPoolExecutor(AT_ONCE) as pool:
        yield {plot: pool.submit(tell, plot, module_new_namespace(RESTRICTED)) for plot in chosen}


@pytest.fixture(autouse=True)
def _operator_as_configured():
    """In place of the suite's own, which would start the operator while a story does."""


def server_logs(kube):
    lines = []
    for name in (pod["metadata"]["name"] for pod in kube.list("Pod")):
        with suppress(ApiError):
            lines += [f"--- {name}", *kube.logs(name, "nats").splitlines()[-8:]]
    return "\n".join(lines)


def with_accounts(kube, **changes):
    """Applies the example, backwards since order does not matter. Returns once the stream is there."""
    kube.apply(example(kube, "with-accounts", **changes)[::-1])
    kube.wait("NatsStream", "orders", timeout=PATIENCE)
    cluster = Cluster(kube)
    cluster.at_rest()
    return cluster


def shop(cluster, **options):
    return Client(cluster.url, cluster.kube.secret("shop-creds")["user.creds"], **options)


def only_copy_on(client, server, **config):
    """Makes streams of one replica until one lands on this server, and returns its name."""
    for name in (f"LONE{n}" for n in range(50)):
        # The server with the most room gets it, so each miss reserves some, and has time to report that.
        client.add_stream(name, max_bytes=2**20, **config)
        if client.holders(name) == {server}:
            return name
        time.sleep(0.5)
    raise AssertionError(f"no stream was placed on {server}")


def changed(before, after):
    return {name for name, _ in before.items() ^ after.items()}


def assert_runs_the_example(cluster):
    kube = cluster.kube
    for each in example(kube, "with-accounts"):
        kube.wait(each["kind"], each["metadata"]["name"], timeout=PATIENCE)
    status = cluster.at_rest()
    names = ["nats-0", "nats-1", "nats-2"]
    running = {"ready": True, "version": "2.15.3", "configRevision": status["config"]["revision"]}
    assert status["servers"] == [{"name": name} | running for name in names]
    assert (status["version"], status["replicas"], status["readyReplicas"]) == ("2.15.3", 3, 3)
    assert status["jetstream"]["metaLeader"] in names
    limits = cluster.varz()["jetstream"]["config"]
    assert (limits["max_memory"], limits["max_storage"]) == (768 * 2**20, 18304 * 2**20)
    assert eventually(lambda: 'stream_name="ORDERS"' in cluster.page("metrics", port=7777))
    with shop(cluster) as client:
        assert client.holders("ORDERS") == set(names)


def replace(cluster, outage):
    """Replaces nats-1, and kills the operator twice on the way."""
    kube, claims = cluster.kube, cluster.uids(CLAIM)
    with outage(
        lambda: cluster.annotate(f"{P}/replace-server", "nats-1"),
        lambda: cluster.phases()["nats-1"] != "Requested",
    ):
        assert "nats-1" in cluster.phases()
    eventually(lambda: cluster.phases()["nats-1"] == "Rejoining", PATIENCE)
    with outage():
        assert cluster.phases() == {"nats-1": "Rejoining"}
    cluster.wait("Settled", False, "MembersOffline", "refused for five minutes")
    assert kube.get("PodDisruptionBudget", "nats")["spec"]["maxUnavailable"] == 0
    eventually(lambda: not cluster.phases(), BAN + PATIENCE)
    cluster.at_rest()
    assert changed(claims, cluster.uids(CLAIM)) == {"data-nats-1-0"}
    assert kube.get("PodDisruptionBudget", "nats")["spec"]["maxUnavailable"] == 1


@story
def a_replacement_moves_an_only_copy_with_the_help_of_a_spare(kube, outage):
    cluster = with_accounts(kube, **LEAN)
    with shop(cluster) as client, one_down_at_most(cluster) as witness, publishing(client):
        lone = only_copy_on(client, "nats-1")
        replace(cluster, outage)
        assert client.messages(lone) == [b"kept"]
        assert client.holders("ORDERS") == {"nats-0", "nats-1", "nats-2"}
    assert set().union(*witness.results) == {"nats-1-0", "nats-3-0"}


@story
def a_replacement_loses_no_message(kube, outage):
    follow(kube, "with-accounts.yaml")
    follow(kube, "natsstream/orders")
    cluster = Cluster(kube)
    assert_runs_the_example(cluster)
    with shop(cluster) as client, one_down_at_most(cluster) as witness, publishing(client):
        replace(cluster, outage)
        assert client.holders("ORDERS") == {"nats-0", "nats-1", "nats-2"}
    assert set().union(*witness.results) == {"nats-1-0"}


@story
def an_upgrade_and_a_scaling_lose_no_message(kube, outage):
    cluster = with_accounts(kube, version="2.14.10", **LEAN)
    claims = cluster.uids(CLAIM)
    with shop(cluster) as client, one_down_at_most(cluster) as witness, publishing(client) as traffic:
        with outage(lambda: follow(kube, '"version"'), lambda: cluster.status["rollout"]["updated"]):
            assert {each.get("version") for each in cluster.status["servers"]} >= {"2.14.10", "2.15.3"}
        status = cluster.at_rest()
        follow(kube, "status.version")
        assert status["config"]["restartReason"] == "version 2.14.10 -> 2.15.3 is restart-only"
        traffic.wait_for(True)

        pods = cluster.uids()
        with outage(lambda: follow(kube, '"replicas"'), lambda: kube.find("StatefulSet", "nats-3")):
            assert cluster.status["readyReplicas"] < 5
        cluster.at_rest()
        follow(kube, "status.readyReplicas")
        traffic.wait_for(True)

        client.add_stream("WIDE", num_replicas=5, max_bytes=2**20)
        cluster.edit(replicas=3)
        cluster.held("ScaleDownBlocked", "too few for stream WIDE")
        cluster.edit(replicas=5)
        client.delete_stream("WIDE")
        lone = only_copy_on(client, "nats-4")
        with outage(lambda: cluster.edit(replicas=3), cluster.phases):
            assert "nats-3" in cluster.objects("StatefulSet")
        cluster.at_rest()
        assert client.messages(lone) == [b"kept"]
        assert client.holders("ORDERS") == {"nats-0", "nats-1", "nats-2"}
    assert set().union(*witness.results) == {f"nats-{n}-0" for n in range(5)}
    assert (cluster.uids(), cluster.uids(CLAIM)) == (pods, claims)
    assert json.loads(cluster.page("jsz"))["meta_cluster"]["cluster_size"] == 3


@story
def a_bad_change_stops_at_the_first_server(kube, _):
    cluster = Cluster(kube).apply(jetstream=volume(), **LEAN)
    cluster.at_rest()
    crashing = {"spec": {"containers": [{"name": "nats", "args": ["--no-such-flag"]}]}}
    with Client(cluster.url) as client, one_down_at_most(cluster):
        client.retry(lambda: client.js.add_stream(name="ORDERS", subjects=["orders.>"], num_replicas=3))
        with publishing(client) as traffic:
            for field, value, trouble in (
                ("image", {"repository": "localhost/absent"}, "Image"),
                ("podTemplate", crashing, "CrashLoopBackOff"),
            ):
                pods = cluster.uids()
                cluster.edit(**{field: value})
                status = cluster.wait("Progressing", True, "RollingRestart", trouble)
                first = status["rollout"]["current"]
                assert (status["rollout"]["gate"]["waitingFor"], len(status["rollout"]["pending"])) == (
                    "Settled",
                    2,
                )
                cluster.wait("Ready", reason="QuorumAvailable")
                long_ago = {"status": {"rollout": {"gate": {"since": LONG_AGO}}}}
                kube.patch(KIND, "nats", long_ago, subresource="status")
                cluster.held("GateBlocked", first)
                traffic.wait_for(True)
                cluster.edit(**{field: None})
                cluster.at_rest()
                assert changed(pods, cluster.uids()) == {f"{first}-0"}

            pods = cluster.uids()
            cluster.edit(jetstream={"syncInterval": "10s"}, rollout={"paused": True})
            cluster.wait("Progressing", True, "RolloutPaused")
            assert cluster.uids() == pods
            assert cluster.varz(0)["jetstream"]["config"]["sync_always"]
            cluster.annotate(f"{P}/force-step", "nats-0")
            eventually(lambda: not cluster.varz(0)["jetstream"]["config"].get("sync_always"), PATIENCE)
            eventually(lambda: cluster.status["rollout"]["updated"] == ["nats-0"], PATIENCE)
            assert changed(pods, cluster.uids()) == {"nats-0-0"}
            assert kube.get(KIND, "nats")["metadata"]["annotations"][f"{P}/force-step"] == "nats-0"

    kube.delete(KIND, "nats", wait=False)
    cluster.wait("Deleting", True, "JetStreamDataRemains", "stream ORDERS")
    cluster.annotate(f"{P}/force-delete")
    kube.wait_gone(KIND, "nats")
    kube.wait_gone("StatefulSet", "nats-0")
    assert len(cluster.objects(CLAIM)) == 3


@story
def messages_cross_leaf_connections(kube, _):
    authority, address = Authority(), f"nats-leafnodes.{kube.namespace}.svc:7422"
    authority.issue(kube, "leaves", address.partition(":")[0])
    hub = Cluster(kube)
    kube.apply(example(kube, "with-accounts", replicas=1, **LEAN)[:-1])
    follow(kube, '"leafnodes"')
    follow(kube, "leaf.yaml")
    edge = Cluster(kube, "edge")
    account = kube.wait("NatsAccount", "shop", reason="Distributed", timeout=PATIENCE)["status"]["publicKey"]
    edge.at_rest()
    follow(kube, "LeafnodesConnected")
    [remote] = edge.wait("LeafnodesConnected", reason="AllRemotesConnected")["leafRemotes"]
    kube.wait("NatsConnection", "hub", reason="LeafnodeListener")
    assert (remote["connectionName"], remote["connected"], remote["account"]) == ("hub", 1, account)
    with Client(edge.url) as here, shop(hub) as there:
        assert here.reaches(there)

    hub.edit(leafnodes={"tls": {"secretRef": {"name": "leaves"}}})
    system = {"kind": "NatsSystemAccount", "name": "main-system"}
    kube.apply(realm.user("uplink", system, preset="leafnode"))
    for name, user in (("hub", "edge"), ("hub-system", "uplink")):
        connection = identity.connection(name, [f"tls://{address}"], f"{user}-creds")
        connection["spec"]["tls"] = {"ca": {"secretKeyRef": {"name": "leaves", "key": "ca.crt"}}}
        kube.apply(connection)
    kube.apply(
        identity.manifest("NatsAccountTrust", "by-key", publicKey=account),
        identity.manifest("NatsAccountTrust", "whole", accountRef={"name": "shop"}),
    )

    def under_the_operator(name, trust, **spec):
        remotes = [
            {"connectionRef": {"name": "hub-system"}, "localSystemAccount": True},
            {"connectionRef": {"name": "hub"}, "localAccountTrustRef": {"name": trust}},
        ]
        return Cluster(kube, name).apply(replicas=1, auth=AUTH, leafRemotes=remotes, **spec, **LEAN)

    cache = under_the_operator("cache", "by-key")
    full = under_the_operator("full", "whole", jetstream=volume() | {"domain": "edge"})
    hub.at_rest()
    for leaf in (edge, cache, full):
        leaf.at_rest()
        leaf.wait("LeafnodesConnected", reason="AllRemotesConnected")
        with Client(edge.url) if leaf is edge else shop(leaf) as here, shop(hub) as there:
            assert here.reaches(there)
    assert [each.config()["resolver"]["type"] for each in (cache, full)] == ["cache", "full"]

    before, pods = full.status["config"]["revision"], full.uids()
    full.edit(leafRemotes=full.spec["leafRemotes"][1:])
    full.reloaded(before)
    eventually(lambda: [each["account"] for each in json.loads(full.page("leafz"))["leafs"]] == [account])
    assert full.uids() == pods

    full.edit(auth={"systemCredentials": {"secretKeyRef": {"name": "absent"}}}, maxPayload="2Mi")
    full.wait("Progressing", True, "ReloadPending", "needs a Secret absent")
    long_ago = {f"{P}/reload-since": LONG_AGO}
    kube.patch("ConfigMap", "full-0-config", {"metadata": {"annotations": long_ago}})
    assert full.at_rest()["config"]["restartReason"].startswith("reload failed")
    assert full.varz()["max_payload"] == 2 * 2**20

    cache.edit(serverTags={"zone": "a"})
    cache.at_rest()
    kube.apply(realm.account("late"), realm.user("late", "late"))
    kube.wait("NatsAccount", "late", reason="Distributed", timeout=PATIENCE)
    creds = kube.secret("late-creds")["user.creds"]
    with Client(cache.url, creds) as late:
        assert late.reaches(late)
        kube.delete("NatsUser", "late")
        eventually(lambda: not late.nats.is_connected)
        assert not late.run(realm.takes(cache.url, creds))


@story
def auth_is_added_by_restarting_all_servers(kube, _):
    cluster = Cluster(kube).apply(jetstream=volume(), replicas=2, **LEAN)
    cluster.at_rest()
    with Client(cluster.url) as client:
        client.add_stream("DATA")
        kube.apply(example(kube, "with-accounts")[1:-1])
        cluster.edit(auth=AUTH)
        cluster.held("AuthChangeBlocked", "would strand stream DATA")
        client.delete_stream("DATA")
    cluster.held("AuthChangeBlocked", "restart-all")
    cluster.annotate(f"{P}/restart-all")
    cluster.at_rest()
    kube.wait("NatsAccount", "shop", reason="Distributed", timeout=PATIENCE)

    cluster.edit(replicas=1)
    assert cluster.at_rest()["readyReplicas"] == 1
    claims = cluster.uids(CLAIM)
    cluster.edit(jetstream=volume("20Gi", storageClassName="standard"))
    cluster.at_rest()
    assert changed(claims, cluster.uids(CLAIM)) == {"data-nats-0-0"}
    with shop(cluster) as client:
        client.add_stream("DATA")
        cluster.annotate(f"{P}/replace-server", "nats-0")
        cluster.held("ReplacementBlocked", "the only server holds stream DATA")
        cluster.annotate(f"{P}/replace-server", "")
        cluster.at_rest()
        kube.delete(KIND, "nats", wait=False)
        cluster.wait("Deleting", True, "JetStreamDataRemains")
        client.delete_stream("DATA")
    kube.wait_gone(KIND, "nats")


@story
def a_member_rolls_and_shrinks_under_a_distant_meta_leader(kube, _):
    accounts = example(kube, "with-accounts")[1:-1]
    east, west = Cluster(kube, "east"), Cluster(kube, "west")
    for connection in (each for each in accounts if each["kind"] == "NatsConnection"):
        connection["spec"]["servers"] = [east.url]
    kube.apply(accounts, example(kube, "supercluster", auth=AUTH, **LEAN))
    eventually(lambda: len(kube.list("Certificate")) == 2)
    cert_manager.issue_all(kube, Authority())
    west.at_rest()
    distant = west if east.at_rest()["jetstream"]["metaLeader"].startswith("east") else east
    kube.wait("NatsAccount", "shop", reason="Distributed", timeout=PATIENCE)
    with shop(west if distant is east else east) as client, one_down_at_most(distant):
        near = {"cluster": distant.name}
        client.add_stream("FAR", num_replicas=2, placement=near)
        lone = only_copy_on(client, f"{distant.name}-2", placement=near)
        distant.edit(replicas=2, jetstream={"syncInterval": "1m"})
        distant.at_rest()
        assert client.holders("FAR") == {f"{distant.name}-0", f"{distant.name}-1"}
        assert client.messages("FAR") == client.messages(lone) == [b"kept"]
    assert json.loads(distant.page("jsz"))["meta_cluster"]["cluster_size"] == 5


@story
def messages_cross_explicit_gateways(kube, _):
    kube.apply(example(kube, "supercluster", replicas=2, **LEAN))
    east, west = Cluster(kube, "east"), Cluster(kube, "west")
    east.wait("Progressing", True, "GatewayCertificateNotReady")
    eventually(lambda: len(kube.list("Certificate")) == 2)
    cert_manager.issue_all(kube, Authority())
    for cluster, other in ((east, west), (west, east)):
        cluster.at_rest()
        status = cluster.wait("GatewaysConnected", reason="AllMembersReachable")
        assert [(each["name"], each["outbound"]) for each in status["gateways"]] == [(other.name, 2)]
    with Client(east.url) as here, Client(west.url) as there:
        assert here.reaches(there)
        here.add_stream("FAR", num_replicas=2, placement={"cluster": "west"})
        assert here.holders("FAR") == {"west-0", "west-1"}
        # The meta leader is in one of the two, so the other's gate rests on a distant one.
        distant = west if east.status["jetstream"]["metaLeader"].startswith("east") else east
        distant.edit(serverTags={"zone": "b"})
        distant.at_rest()
        assert there.messages("FAR") == [b"kept"]
    east.edit(gateway=None)
    east.held("SharedMetaGroup")


@story
def version_2_14_keeps_a_server_that_has_an_only_copy(kube, _):
    cluster = with_accounts(kube, version="2.14.10", replicas=4, **LEAN)
    with shop(cluster) as client, one_down_at_most(cluster), publishing(client):
        lone = only_copy_on(client, "nats-3")
        cluster.edit(replicas=3)
        cluster.held("ScaleDownBlocked", f"nats-3 has the only copy of stream {lone}")
        client.retry(lambda: client.js.update_stream(name=lone, subjects=[lone], num_replicas=3))
        eventually(lambda: len(cluster.objects(CLAIM)) == 3, PATIENCE)
        cluster.at_rest()
        assert client.messages(lone) == [b"kept"]
        assert client.holders(lone) == client.holders("ORDERS") == {"nats-0", "nats-1", "nats-2"}


@story
def a_lost_server_is_given_up_only_on_request(kube, _):
    cluster = with_accounts(kube, replicas=4, **LEAN)
    with shop(cluster) as client, one_down_at_most(cluster), publishing(client):
        nowhere = {"spec": {"template": {"spec": {"nodeSelector": {"node": "lost"}}}}}
        kube.patch("StatefulSet", "nats-3", nowhere)
        cluster.wait("Settled", False, "ServersSilent")
        cluster.edit(replicas=3)
        cluster.wait("Progressing", True, "ScaleDownPending", 'force-step: "nats-3"')
        assert len(cluster.objects(CLAIM)) == 4
        cluster.annotate(f"{P}/force-step", "nats-3")
        cluster.at_rest()
        assert client.holders("ORDERS") == {"nats-0", "nats-1", "nats-2"}
    assert len(cluster.objects(CLAIM)) == 3


@story
def settings_and_certificates_reload(kube, _):
    authority, cluster, tls = Authority(), Cluster(kube), {"secretRef": {"name": "served"}}
    authority.issue(kube, "served", cluster.host)
    objects = example(kube, "with-accounts", tls=tls, **LEAN)
    for each in objects:
        if each["kind"] == "NatsConnection":
            each["spec"]["tls"] = {"ca": {"secretKeyRef": {"name": "served", "key": "ca.crt"}}}
    kube.apply(objects)
    kube.wait("NatsStream", "orders", timeout=PATIENCE)
    status, pods = cluster.at_rest(), cluster.uids()
    assert status["endpoints"]["client"] == f"tls://{cluster.host}:4222"
    with shop(cluster, authority=authority) as client, publishing(client):
        cluster.edit(
            serverTags={"zone": "a"}, maxPayload="2Mi", jetstream={"limits": {"maxFileStore": "19Gi"}}
        )
        revision = cluster.reloaded(status["config"]["revision"])
        for pod in cluster.objects("Pod").values():  # the touch that spares it the kubelet's next sync
            assert "sutler.dev/refreshed" in pod["metadata"]["annotations"]
        for varz in map(cluster.varz, range(3)):
            assert (varz["tags"], varz["max_payload"]) == (["zone:a"], 2 * 2**20)
        client.add_stream("PLACED", placement={"tags": ["zone:a"]})

        if can_grow_volumes(kube):
            claims = cluster.uids(CLAIM)
            cluster.edit(jetstream=volume("30Gi") | {"limits": None})
            eventually(
                lambda: cluster.varz()["jetstream"]["config"]["max_storage"] == 27520 * 2**20, PATIENCE
            )
            revision = cluster.reloaded(revision)
            assert cluster.uids(CLAIM) == claims

        renewed = authority.issue(kube, "served", cluster.host, lifetime=timedelta(days=7))
        revision = cluster.reloaded(revision)
        assert datetime.fromisoformat(cluster.varz(2)["tls_cert_not_after"]) == renewed.not_after

        first = cluster.varz(2)["cluster"]["tls_cert_not_after"]
        kube.delete("Secret", "nats-routes-tls")
        cluster.reloaded(revision)
        assert cluster.varz(2)["cluster"]["tls_cert_not_after"] > first

        kube.put_secret("served", {"tls.crt": "junk", "tls.key": "junk", "ca.crt": authority.pem})
        cluster.held("ClientCertificateNotReady")
        cluster.wait("Ready", reason="AllServersReady")
        assert client.nats.stats["reconnects"] == 0
    assert cluster.uids() == pods

    # A reload gives the server a new resolver, which must go on taking accounts.
    kube.apply(realm.account("late"), realm.user("late", "late"))
    kube.wait("NatsAccount", "late", reason="Distributed", timeout=PATIENCE)
    with Client(cluster.url, kube.secret("late-creds")["user.creds"], authority) as late:
        assert late.reaches(late)


@story
def a_lone_server_grows_once_it_is_empty(kube, _):
    kube.apply(example(kube, "minimal", websocket={}, mqtt={}, **LEAN))
    cluster = Cluster(kube)
    cluster.at_rest()
    with Client(cluster.url) as client:
        client.add_stream("DATA")
        with Client(f"ws://{cluster.host}:8080") as browser:
            assert browser.reaches(client)
        cluster.edit(replicas=3)
        cluster.held("ScaleUpBlocked", "would drop stream DATA")
        assert (list(cluster.objects("StatefulSet")), client.messages("DATA")) == (["nats-0"], [b"kept"])
        client.delete_stream("DATA")
        assert cluster.at_rest()["readyReplicas"] == 3
        client.add_stream("WIDE", num_replicas=3)
        with socket.create_connection((cluster.host, 1883), 60) as device:
            device.sendall(MQTT_CONNECT)
            assert device.recv(4) == MQTT_ACCEPTED


@story
def gossip_introduces_a_member_that_explicit_refuses(kube, _):
    hosts = {name: f"{name}-gateway.{kube.namespace}.svc" for name in ("a", "b", "c")}
    Authority().issue(kube, "gateways", *hosts.values())

    def member(name, discovery):
        gateway = {
            "discovery": discovery,
            "remotes": [{"name": "a", "url": f"tls://{hosts['a']}:7222"}],
            "advertise": f"{hosts[name]}:7222",
            "service": {},
            "tls": {"secretRef": {"name": "gateways"}},
        }
        return Cluster(kube, name).apply(replicas=1, gateway=gateway, **LEAN)

    seed, b = member("a", "Explicit"), member("b", "Gossip")
    eventually(lambda: "rejected" in kube.logs("b-0-0", "nats").lower(), PATIENCE)
    assert seed.at_rest().get("gateways", []) == []
    member("a", "Gossip").at_rest()
    c = member("c", "Gossip")
    c.at_rest()
    with Client(b.url) as here, Client(c.url) as there:
        assert here.reaches(there)
    eventually(lambda: [each["name"] for each in c.status["gateways"] if each["connected"]] == ["a", "b"], 90)

    alone = Cluster(kube, "d").apply(replicas=1, jetstream={}, **LEAN)
    alone.at_rest()
    alone.edit(gateway=b.spec["gateway"])
    alone.held("OwnMetaGroup")


@story
def a_restart_that_would_empty_a_stream_waits_for_the_owner(kube, _):
    as_on_openshift = {
        "securityContext": {
            "runAsUser": 1000680000,
            "fsGroup": 1000680000,
            "runAsGroup": 0,
        }
    }
    cluster = Cluster(kube).apply(replicas=1, jetstream={}, podTemplate={"spec": as_on_openshift}, **LEAN)
    cluster.at_rest()
    with Client(cluster.url) as client:
        client.add_stream("FILES")
        client.add_stream("CACHE", storage="memory")
        pods = cluster.uids()
        cluster.edit(version="2.15.0")
        cluster.held("RestartWouldLoseData", "stream CACHE")
        assert (cluster.uids(), client.messages("CACHE")) == (pods, [b"kept"])
        token = re.search(r"accept-data-loss: (\w+)", kube.condition(KIND, "nats", "Blocked")["message"])[1]
        cluster.annotate("sutler.dev/accept-data-loss", token)
        eventually(lambda: cluster.status["version"] == "2.15.0", PATIENCE)
        assert client.messages("FILES") == [b"kept"]
    assert not [each for each in kube.events("Pod", "nats-0-0") if each["reason"] == "FailedPreStopHook"]


@story
def a_renewal_reaches_a_server_that_cannot_restart(kube, _):
    authority, cluster = Authority(), Cluster(kube)
    authority.issue(kube, "served", cluster.host)
    cluster.apply(replicas=1, jetstream={}, tls={"secretRef": {"name": "served"}}, **LEAN).at_rest()

    def renew(days):
        renewed = authority.issue(kube, "served", cluster.host, lifetime=timedelta(days=days))
        eventually(
            lambda: datetime.fromisoformat(cluster.varz()["tls_cert_not_after"]) == renewed.not_after,
            PATIENCE,
        )

    with Client(cluster.url, authority=authority) as client:
        client.add_stream("CACHE", storage="memory")
        pods = cluster.uids()
        renew(7)
        assert cluster.at_rest()["config"]["appliedBy"] == "Reload"
        cluster.edit(version="2.15.0")
        cluster.held("RestartWouldLoseData")
        renew(8)
        assert (cluster.uids(), client.messages("CACHE")) == (pods, [b"kept"])


@story
def a_cluster_whose_claims_never_bound_is_corrected(kube, _):
    cluster = Cluster(kube).apply(jetstream=volume(storageClassName="absent"), **LEAN)
    eventually(lambda: len(cluster.objects(CLAIM)) == 3, PATIENCE)
    cluster.edit(jetstream={"volumeClaimTemplate": None, "ephemeral": True})
    assert cluster.at_rest()["readyReplicas"] == 3
    assert not cluster.objects(CLAIM)


@story
def a_cluster_that_is_applied_again_finds_its_streams(kube, _):
    cluster = Cluster(kube).apply(replicas=1, jetstream={}, **LEAN)
    limits = cluster.at_rest()["jetstream"]["limits"]
    with Client(cluster.url) as client:
        client.add_stream("FILES")
    cluster.annotate(f"{P}/force-delete")
    kube.delete(KIND, "nats")
    kube.wait_gone("Pod", "nats-0-0", timeout=PATIENCE)
    assert cluster.apply(replicas=1, jetstream={}, **LEAN).at_rest()["jetstream"]["limits"] == limits
    with Client(cluster.url) as client:
        assert client.messages("FILES") == [b"kept"]


@story
def a_server_without_a_volume_is_restarted_only_while_it_has_nothing(kube, _):
    crashing = {"spec": {"containers": [{"name": "nats", "args": ["--no-such-flag"]}]}}
    cluster = Cluster(kube).apply(replicas=1, jetstream={"ephemeral": True}, podTemplate=crashing, **LEAN)
    eventually(lambda: "CrashLoopBackOff" in str(kube.get("Pod", "nats-0-0")["status"]), PATIENCE)
    cluster.edit(podTemplate=None)
    cluster.at_rest()
    with Client(cluster.url) as client:
        client.add_stream("FILES")
        cluster.edit(version="2.15.0")
        cluster.held("RestartWouldLoseData", "stream FILES")
        assert (cluster.objects(CLAIM), client.messages("FILES")) == ({}, [b"kept"])


@story
def a_take_over_deletes_no_volume(kube, outage):
    upstream.deploy(kube)
    cluster = Cluster(kube)
    for server in upstream.SERVERS:
        kube.wait("Pod", f"{server}-0", timeout=PATIENCE)
    claims, pods = cluster.uids(CLAIM), cluster.uids()
    with Client(cluster.url) as client:
        client.retry(lambda: client.js.add_stream(name="ORDERS", subjects=["orders.>"], num_replicas=3))
        client.add_stream("LONE")
        client.add_stream("CACHE", storage="memory", num_replicas=3)
        with publishing(client):
            with outage():
                cluster.apply(version="2.15.0", jetstream=volume("1024Mi"), **LEAN)
                upstream.hand_to(kube, "nats")
            with one_down_at_most(cluster):
                cluster.at_rest()
        assert client.messages("LONE") == [b"kept"]
        assert client.messages("CACHE") == [b"kept"]
        assert cluster.varz()["jetstream"]["config"]["sync_always"]
    assert (cluster.uids(CLAIM), changed(pods, cluster.uids())) == (claims, set(pods))


@pytest.mark.parametrize("plot", STORIES)
def test_story(plot, endings):
    endings[plot].result()
