"""Two `sutler run` processes with the default Lease, of which the leader is killed or frozen mid-work."""

import asyncio
import base64
import json
import threading
from collections import defaultdict
from contextlib import ExitStack, suppress

import pytest

from sutler.sandbox import identity
from sutler.sandbox.operator import Operator
from sutler.sandbox.s3 import Minio
from tests.s3.claim import rig as s3
from tests.support import eventually, eventually_async
from tests.support.api_proxy import ApiProxy
from tests.support.background import Background
from tests.support.realm import Realm, account, user

TEAMS = [f"team-{number}" for number in range(4)]
KEY_FIELDS = {"seed", "user.creds", "AWS_SECRET_ACCESS_KEY", "secret_access_key"}


class Replicas:
    """A leader and a standby. Every key that either of them ever stores is in `stored`."""

    def __init__(self, plane, processes, flags, stack):
        self.stored = defaultdict(set)
        self.on_stored = lambda name: None
        """Called between the API server's storing a key of the leader's, and the leader's hearing so."""
        self.leader, self.standby = (
            Operator(plane, processes, ["--leader-elect", *flags], name=f"operator-{name}") for name in "ab"
        )
        for replica in (self.leader, self.standby):
            stack.callback(replica.kill)
        api = stack.enter_context(ApiProxy(plane.kubeconfig))
        api.answered = self._answered
        kubeconfig = api.write_kubeconfig(processes.directory / "kubeconfig")
        for replica in (self.leader, self.standby):
            replica.arguments.append(f"--kubeconfig={kubeconfig}")
            replica.start()
            eventually(lambda: leads(self.leader))
        assert not leads(self.standby)

    def _answered(self, call, status, body):
        if call.is_write and "/secrets" in call.path and status < 300:
            secret = json.loads(body)
            for field in KEY_FIELDS & secret.get("data", {}).keys():
                # The last line of a creds file that is no banner is its seed.
                lines = base64.b64decode(secret["data"][field]).decode().splitlines()
                self.stored[secret["metadata"]["name"]].add([each for each in lines if "---" not in each][-1])
                self.on_stored(secret["metadata"]["name"])


def leads(replica):
    return "sutler_leader 1.0" in replica.metrics()


@pytest.fixture(scope="module")
def minio(module_processes):
    store = Minio(module_processes.directory)
    store.start()
    return store


@pytest.fixture
def site(new_namespace, kube):
    site = s3.Site(kube, new_namespace())
    yield site
    site.close()


@pytest.fixture
def replicas(plane, processes, site):
    flags = ["--controllers=nats-auth,nats-connection,s3", f"--watch-namespaces={site.home.namespace}"]
    with ExitStack() as stack:
        yield Replicas(plane, processes, [*site.flags[1:], *flags], stack)


def interrupt_work(replicas, kube, backend, interrupt, at):
    """Applies the teams, and interrupts the leader as it stores its first key in a Secret named like `at`."""
    interrupted = threading.Event()

    def on_stored(name):
        if at in name and not interrupted.is_set():
            interrupt()
            interrupted.set()

    replicas.on_stored = on_stored
    for team in TEAMS:
        kube.apply(account(team), user(team, team))
        s3.ask(kube, backend, team)
    eventually(interrupted.is_set)


async def assert_each_was_minted_once(replicas, realm, site):
    kube = realm.kube
    for team in TEAMS:
        kube.wait("NatsAccount", team, reason="Distributed", timeout=90)
        kube.wait("NatsUser", team)
        assert await realm.accepts(realm.creds(team))
        key = s3.delivered(kube, team)
        assert list(site.keys(kube, team)) == [key["AWS_ACCESS_KEY_ID"]]
    assert leads(replicas.standby)
    assert {name: len(keys) for name, keys in replicas.stored.items() if len(keys) != 1} == {}
    for pattern, each_team in (("vc-", 1), ("-s3", 1), ("-account-", 2)):
        made = [name for name in replicas.stored if pattern in name and name.startswith(("team", "vc-"))]
        assert len(made) == each_team * len(TEAMS), made
    assert {f"{team}-creds" for team in TEAMS} <= replicas.stored.keys()
    on_the_server = {path.stem for path in (realm.servers[0].data / "jwt").glob("*.jwt")}
    accounts = (*kube.list("NatsAccount"), *kube.list("NatsSystemAccount"))
    assert on_the_server == {each["status"]["publicKey"] for each in accounts}


async def test_a_killed_leader_is_replaced(replicas, site, kube, nats_servers, minio):
    realm = Realm(kube, nats_servers)
    interrupt_work(replicas, kube, site.backend(minio), replicas.leader.kill, at="vc-")
    await assert_each_was_minted_once(replicas, realm, site)


class LateLine(Background):
    """A TCP relay that, once armed, holds back a connection from its next JWT push on."""

    def __init__(self, server_port):
        self.armed = self.holding = False
        self._server_port, self._released = server_port, asyncio.Event()

    def release(self):
        self._loop.call_soon_threadsafe(self._released.set)

    async def _start(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"nats://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    async def _stop(self):
        self._server.close()
        for task in (tasks := asyncio.all_tasks() - {asyncio.current_task()}):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _serve(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)

        async def send():
            while chunk := await from_client.read(2**16):
                if self.armed and b"$SYS.REQ.CLAIMS.UPDATE" in chunk:
                    self.armed, self.holding = False, True
                    await self._released.wait()
                to_server.write(chunk)

        async def receive():
            while chunk := await from_server.read(2**16):
                to_client.write(chunk)

        with suppress(OSError, asyncio.CancelledError):
            await asyncio.gather(send(), receive())
        to_client.close()
        to_server.close()


async def test_a_frozen_leader_is_replaced_and_its_late_push_undone(
    replicas, site, kube, nats_servers, minio
):
    realm = Realm(kube, nats_servers)
    with LateLine(realm.servers[0].port) as line:
        kube.apply(identity.connection("main-auth", [line.url], "main-auth-creds"))
        kube.wait("NatsConnection", "main-auth")
        realm.account("shop")
        leaked = realm.user("leaked", "shop")
        backend = site.backend(minio)

        line.armed = True
        kube.patch("NatsAccount", "shop", {"spec": {"limits": {"connections": 50}}})
        eventually(lambda: line.holding)
        interrupt_work(replicas, kube, backend, replicas.leader.pause, at="team-0-account")

        kube.delete("NatsUser", "leaked", timeout=90)
        assert await realm.refuses(leaked)
        for team in TEAMS:
            kube.wait("NatsUser", team)

        # The successor is held for a moment, so that the harm can be seen before it is repaired.
        replicas.standby.pause()
        line.release()
        await eventually_async(lambda: realm.accepts(leaked), timeout=8)
        replicas.standby.resume()
        replicas.leader.resume()
        await eventually_async(lambda: realm.refuses(leaked), timeout=60)

        eventually(lambda: not replicas.leader.process.running)
        assert "lost the Lease" in replicas.leader.log()
        await assert_each_was_minted_once(replicas, realm, site)
