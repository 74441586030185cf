"""Imports from a live account, and from NACK's resources, applied to the objects that they describe."""

import shlex

import pytest
import yaml

from sutler.nats.importing.draft import resource_names
from sutler.nats.jetstream.marker import user_metadata
from sutler.nats.protocol import presets
from sutler.sandbox.nats import Tls
from sutler.sandbox.processes import free_port
from tests.nats.importing.running import Imported, refusal
from tests.nats.jetstream.rig import CONSUMER, KEY_VALUE, OBJECT_STORE, STREAM, Account, accounts, conditions
from tests.nats.placement.world import Tenant
from tests.nats.signing import Trust
from tests.support import EXAMPLES
from tests.support.commands import sutler

SECOND = 10**9
NACK_EXAMPLE = EXAMPLES / "import" / "nack.yaml"


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers", "nats-connection,nats-jetstream"]


@pytest.fixture(scope="module")
def servers(module_nats_servers):
    return module_nats_servers(config=accounts(4))


@pytest.fixture
def account(kube, servers, operator):
    return Account(kube, servers)


def everything(account):
    """The settings, contents and positions of all that the account has, the marker apart."""

    def settings(info):
        config = info["config"]
        return info["created"], config | {"metadata": user_metadata(config.get("metadata"))}

    found = {}
    for stream in account.api("STREAM.LIST")["streams"]:
        name = stream["config"]["name"]
        found[name] = settings(stream), stream["state"]["messages"], stream["state"]["last_seq"]
        for consumer in account.api(f"CONSUMER.LIST.{name}")["consumers"]:
            position = consumer["delivered"]["stream_seq"], consumer["ack_floor"]["stream_seq"]
            found[name, consumer["name"]] = settings(consumer), position
    return found


def adopts_unchanged(kube, account, imported):
    before = everything(account)
    imported.apply(kube)
    resources = [each for each in imported.ready(kube) if each["kind"] != "NatsConnection"]
    for each in resources:
        assert conditions(each)["Adopted"] == ("True", "FoundUnowned")
        assert conditions(each)["Synced"] == ("True", "MatchesSpec")
    assert everything(account) == before

    imported.apply(kube)  # as a GitOps tool would, over whatever adoption wrote into the specs
    imported.ready(kube)
    assert everything(account) == before
    kube.kubectl("delete", "-f", "-", stdin=imported.text)
    assert everything(account) == before
    return resources


def test_a_live_account_is_adopted_with_its_settings_data_and_positions(kube, account):
    for line in [
        "stream add ORDERS --subjects 'orders.>' --max-age 36h --max-bytes 1GiB --compression s2 --defaults",
        "stream add orders --subjects 'lower.>' --retention work --metadata team=ünï --defaults",
        "stream add Orders_Copy --mirror ORDERS --defaults",
        "stream add KV_impostor --subjects impostor --defaults",
        "stream add FROZEN --subjects frozen --defaults",
        "publish --jetstream frozen once",
        "stream seal FROZEN --force",
        "publish --jetstream orders.new --count 5 one",
        "consumer add ORDERS Billing --pull --filter orders.new --backoff linear --max-deliver 20 --defaults",
        "consumer add ORDERS pushed --target deliver.here --heartbeat 5s --deliver 1h --defaults",
        "consumer next ORDERS Billing --count 2",
        "consumer pause ORDERS Billing 1h --force",
        "kv add Carts --history 5 --ttl 48h --marker-ttl 1m",
        "kv put Carts ada books",
        "kv add all-carts --source Carts",
        "object add files",
    ]:
        account.cli(*shlex.split(line))
    account.cli("object", "put", "files", "--name", "invoice", "--force", stdin="paid")
    account.put_consumer("KV_Carts", "auditor")
    account.update("OBJ_files", max_consumers=7)
    passing = {"stream_name": "ORDERS", "config": {"name": "passing", "inactive_threshold": 600 * SECOND}}
    account.api("CONSUMER.CREATE.ORDERS.passing", passing)
    account.synced(STREAM, "managed")

    imported = Imported("jetstream", "--server", account.urls()[0], "--connection", "nats")
    twins = resource_names([("ORDERS",), ("orders",)])
    assert imported.names(STREAM) == {*twins.values(), "orders-copy", "kv-impostor", "frozen"}
    assert (imported.names(KEY_VALUE), imported.names(OBJECT_STORE)) == ({"carts", "all-carts"}, {"files"})
    assert imported.names(CONSUMER) == {"orders-billing", "orders-pushed", "kv-carts-auditor"}
    orders = imported.spec(STREAM, twins["ORDERS",])
    assert (orders["maxAge"], orders["maxBytes"], orders["compression"]) == ("36h0m0s", "1Gi", "S2")
    assert imported.spec(CONSUMER, "orders-billing")["streamRef"] == {"name": twins["ORDERS",]}
    assert imported.notes.count(" - ") == 3
    assert "object store files: - the manifest cannot express max_consumers;" in imported.notes
    assert "consumer passing of stream ORDERS: - left out" in imported.notes
    assert f"it belongs to NatsStream/{kube.namespace}/managed" in imported.notes

    resources = adopts_unchanged(kube, account, imported)
    assert {each["metadata"]["generation"] for each in resources} == {1}
    assert account.cli("kv", "get", "Carts", "ada", "--raw") == "books"

    again = Imported("jetstream", "-s", account.urls()[0], "--connection", "nats", "--include-owned")
    assert [each for each in again.manifests if each["metadata"]["name"] != "managed"] == imported.manifests


def test_creds_that_may_only_read_are_enough(kube, nats_servers, tmp_path):
    trust = Trust()
    servers = nats_servers(operator=trust.mode)
    Tenant(kube, servers, trust, "a").create("OURS")
    Tenant(kube, servers, trust, "b").create("THEIRS")
    (creds := tmp_path / "user.creds").write_text(trust.creds("a", presets.USERS["readonly"]))
    login = {"NATS_URL": servers.url, "NATS_CREDS": str(creds)}
    [manifest] = Imported("jetstream", "--connection", "a", "-n", "shop", env=login).manifests
    assert manifest["metadata"] == {"name": "ours", "namespace": "shop"}

    command = ["jetstream", "--connection", "a", "--server", servers.url]
    assert "authorization violation" in refusal(*command).lower()
    creds.write_text(trust.creds("a", presets.USERS["jetstream-controller"]))
    assert "$JS.API.STREAM.LIST" in refusal(*command, "--creds", creds)
    creds.write_text("hello")
    assert "user.creds: it is not a creds file" in refusal(*command, "--creds", creds)


def test_the_server_is_checked_against_the_given_ca(nats_servers):
    servers = nats_servers(tls=Tls())
    command = ["jetstream", "--connection", "a", "--server"]
    assert "no manifest" in Imported(*command, servers.url, "--tlsca", servers.ca.certificate_path).notes
    assert "certificate" in refusal(*command, servers.url)
    assert "cannot connect" in refusal(*command, f"127.0.0.1:{free_port()}")


def test_what_nack_made_is_adopted(kube, account):
    """NACK itself does not run here. The objects are made as its resources describe them."""
    account.create("ORDERS", subjects=["orders.*"], storage="memory", max_age=3600 * SECOND, max_bytes=2**20)
    account.put_consumer("ORDERS", "billing", backoff=[SECOND, 60 * SECOND], max_deliver=5)
    account.put_consumer("ORDERS", "feed", ack_policy="none", deliver_subject="feed", deliver_policy="new")
    account.publish("orders.new", 3)
    account.cli("consumer", "next", "ORDERS", "billing")
    account.cli("kv", "add", "carts", "--history", "3", "--ttl", "24h")
    account.cli("object", "add", "files", "--compress")

    imported = Imported("nack", "-f", NACK_EXAMPLE)
    assert imported.spec(CONSUMER, "billing")["streamRef"] == {"name": "orders"}
    assert "deleting one of its resources deletes the data too (4 of these" in imported.notes
    assert len(adopts_unchanged(kube, account, imported)) == 5


def test_the_server_wins_where_nack_has_not_applied_its_resource(kube, account, tmp_path):
    account.create("ORDERS", subjects=["orders.*"])
    account.publish("orders.new", 3)
    stream = next(yaml.safe_load_all(NACK_EXAMPLE.read_text()))
    stream["spec"] |= {"maxMsgs": 1, "storage": "file"}
    (path := tmp_path / "stream.yaml").write_text(yaml.safe_dump(stream))
    before, imported = everything(account), Imported("nack", "-f", path)
    imported.apply(kube)
    [adopted] = imported.ready(kube)
    assert adopted["spec"]["maxMsgs"] == -1
    assert everything(account) == before

    path.write_text(imported.text)
    planned = sutler("plan", "-n", kube.namespace, "-f", path, env=kube.environment(), check=False)
    assert planned.returncode == 0, planned.stdout
    assert "does not apply maxBytes, maxMsgs, maxAge" in planned.stdout
    imported.apply(kube)
    kube.wait(STREAM, adopted["metadata"]["name"], "Synced", False, reason="FieldsHeld")
    assert everything(account) == before
