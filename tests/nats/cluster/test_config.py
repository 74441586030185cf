"""Rendered configs, given to real servers outside any pod."""

import json
from datetime import UTC, datetime

import aiohttp
import pytest

from sutler.credentials import certificates
from sutler.kube.resource import Key
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.api.trust import Roots
from sutler.nats.cluster import names
from sutler.nats.cluster.references import trust
from sutler.nats.cluster.render import config
from sutler.nats.cluster.render.inputs import Inputs, Leaves, Remote
from sutler.nats.cluster.render.target import render
from sutler.nats.cluster.rollout.changes import restart_only
from sutler.nats.protocol import creds, presets
from sutler.nats.protocol.client import CLUSTER_INBOX, Endpoint, connect
from sutler.nats.protocol.monitoring import Monitor
from sutler.nats.protocol.pages import Pages
from sutler.sandbox import programs
from sutler.sandbox.nats import Tls
from sutler.sandbox.processes import free_port, http_get
from tests.nats.cluster.rig import AUTH, Authority, manifest, volume
from tests.nats.signing import Trust
from tests.support import eventually, eventually_async

TLS = {"tls": {"secretRef": {"name": "tls"}}}
AWKWARD = 'a"},\n"debug":true,\t$HOME \\u0041 é # //'


@pytest.fixture
def chain():
    return Trust()


@pytest.fixture
def write(chain, tmp_path):
    """Renders a spec into a file, with the pod's paths and ports moved to this test's own."""
    mode, authority = chain.mode, Authority()
    leaf = certificates.issue(authority.pair, ["localhost"], datetime.now(UTC))
    roots = Roots(mode.jwt, mode.preload[mode.system_account])
    ports = {name: free_port() for name in names.PORTS}

    def written(remotes=(), **spec):
        cluster = NatsCluster.model_validate(manifest(auth=AUTH, **spec))
        servers = [names.server(cluster, n) for n in range(cluster.spec.replicas)]
        inputs = Inputs(trust.checked_operator(roots), leaves=Leaves(remotes))
        rendered = render(cluster, servers, inputs).config("nats-0")
        text = (
            config.text(rendered)
            .replace(names.PID_DIR, str(tmp_path))
            .replace(names.CONFIG_DIR, str(tmp_path))
        )
        text = text.replace(f'"{names.DATA_DIR}/', f'"{tmp_path}/')
        for listener in cluster.spec.certificates:
            text = text.replace(names.tls_dir(listener), str(tmp_path))
        for name, port in ports.items():
            text = text.replace(f"0.0.0.0:{names.PORTS[name]}", f"127.0.0.1:{port}")
        files = {"tls.crt": leaf.certificate.decode(), "tls.key": leaf.key.decode(), "ca.crt": authority.pem}
        files |= {name: content for remote in remotes for name, content in remote.files.items()}
        for name, content in (files | {"nats.conf": text}).items():
            (tmp_path / name).write_text(content)
        return rendered

    written.ports, written.path, written.ca = ports, tmp_path / "nats.conf", authority.pem
    return written


def hub(chain, write):
    account = chain.keys["a"].public_key
    url = f"tls://127.0.0.1:{write.ports['metrics']}"  # nothing listens there
    return Remote(
        Key("ns", "hub"), (url,), account, tls=True, creds=chain.creds("a"), ca=write.ca, handshake_first=True
    )


@pytest.mark.servers
@pytest.mark.parametrize("version", programs.NATS_VERSIONS)
def test_a_config_with_every_field_is_valid(chain, write, version):
    remotes = [{"name": "west", "url": "tls://west.example:7222"}]
    write(
        (hub(chain, write),),
        **TLS,
        jetstream=volume() | {"domain": "edge", "syncInterval": "1d"},
        resources={"limits": {"memory": "1Gi"}},
        serverTags={"zone": AWKWARD},
        maxPayload="64Mi",
        gateway=TLS | {"discovery": "Explicit", "remotes": remotes, "advertise": "east.example:7222"},
        leafnodes=TLS | {"advertise": "hub.example:7422"},
        websocket=TLS | {"allowedOrigins": ["https://app.example"]},
        mqtt=TLS,
    )
    programs.run(programs.nats_server(version), "-t", "--config", write.path)


@pytest.mark.parametrize("version", ["2.14.10", "2.15.3"])
async def test_what_is_judged_reloadable_reloads(chain, write, processes, version):
    before = write(replicas=1, jetstream={"limits": {"maxFileStore": "1Mi"}})
    processes.start("nats", [programs.nats_server(version), "--config", write.path])
    login = creds.parse(chain.creds("system", presets.USERS["cluster-controller"]))
    async with aiohttp.ClientSession() as http:
        pages = Pages(http, "127.0.0.1", write.ports["monitor"])
        varz = await eventually_async(pages.varz)

        async def healthy():
            return await pages.complaint() == ""

        await eventually_async(healthy)
        changes = {"serverTags": {"zone": AWKWARD}, "maxPayload": "2Mi"}
        after = write(
            (hub(chain, write),), replicas=1, jetstream={"limits": {"maxFileStore": "2Mi"}}, **changes
        )
        assert not restart_only(before, after)
        async with connect(
            Endpoint((f"nats://127.0.0.1:{write.ports['client']}",), login), CLUSTER_INBOX
        ) as client:
            await Monitor(client).reload(varz.server_id)
        assert (await pages.varz()).metadata == after["server_metadata"] != varz.metadata
        assert (await pages.jsz()).config.max_storage == 2 * 2**20
        async with http.get(f"http://127.0.0.1:{write.ports['monitor']}/varz") as reply:
            served = json.loads(await reply.read())
    assert (served["tags"], served["max_payload"]) == ([f"zone:{AWKWARD.lower()}"], 2 * 2**20)


def test_a_leaf_joins_a_hub_that_wants_the_handshake_first(chain, write, processes, nats_servers):
    port = free_port()
    hub = nats_servers(start=False, jetstream=False, tls=Tls())
    listener = hub[0].config["tls"] | {"handshake_first": True}
    hub[0].config["leafnodes"] = {"listen": f"127.0.0.1:{port}", "tls": listener}
    hub.start()
    account, ca = chain.mode.system_account, hub.ca.certificate_path.read_text()
    remote = Remote(
        Key("ns", "hub"), (f"tls://localhost:{port}",), account, tls=True, ca=ca, handshake_first=True
    )
    write((remote,), replicas=1, jetstream=volume() | {"domain": "edge"})
    processes.start("nats", [programs.nats_server(), "--config", write.path])
    eventually(lambda: hub[0].monitor("leafz")["leafnodes"] == 1)
    served = json.loads(http_get("127.0.0.1", write.ports["monitor"], "/varz")[1])
    assert served["jetstream"]["config"]["sync_always"]
