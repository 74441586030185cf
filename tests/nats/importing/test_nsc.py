"""Imports from stores that the real nsc has made, applied to servers that already run on them."""

import asyncio
import json
import os
import shlex
import shutil

import pytest

from sutler.nats.protocol import jwt
from sutler.sandbox import programs
from sutler.sandbox.nats import OperatorMode
from tests.nats.importing.running import Imported, refusal
from tests.nats.jetstream.rig import subscribed
from tests.support import eventually
from tests.support.realm import login, takes

pytestmark = pytest.mark.servers

UNUSED_URL = "nats://127.0.0.1:1"
"""For imports that are not applied."""

ESTABLISHED = """
add operator --name Acme_Corp --sys --generate-signing-key
add account Shop
edit account Shop --sk generate --conns 50 --payload 64KiB --js-disk-storage 1GiB --description 'The shop'
add export -a Shop --subject 'orders.>' --private
add export -a Shop --name price --subject 'price.*' --service
add user -a Shop app --allow-pub 'orders.>,$JS.API.>' --allow-sub '_INBOX.>,price.*' --allow-pub-response
add user -a Shop admin --tag on-call
add user -a Shop limited --allow-pub orders.new --deny-sub 'secret.>' -K {shop_signer}
add user -a Shop temp --expiry 30d
add user -a Shop fired
generate creds -a Shop -n fired -o {home}/fired.creds
revocations add-user -a Shop -n fired
add account Billing
generate activation -a Shop --subject 'orders.>' --target-account Billing -o {home}/activation.jwt
add import -a Billing --token {home}/activation.jwt --local-subject 'shop.orders.>'
add import -a Billing --src-account Shop --remote-subject 'price.*' --service
add user -a Billing clerk
add account Scoped
edit signing-key -a Scoped --sk generate --role reader --allow-sub 'news.>'
add export -a Scoped --subject 'news.>'
add user -a Scoped viewer -K reader
add account Dependent
add import -a Dependent --src-account Scoped --remote-subject 'news.>'
add account Tiered
edit account Tiered --js-tier 1 --js-disk-storage 1GiB
edit account Tiered --js-tier 3 --js-disk-storage 2GiB
add mapping -a Tiered --from a --to b
"""
BEGINNER = """
add operator --name first --sys
add account only
add user -a only me
"""


class Nsc:
    def __init__(self, home, script):
        self.home = home
        self.env = {"HOME": str(home), "NKEYS_PATH": "", "XDG_DATA_HOME": str(home / "data")}
        self.stores, self.keys = home / "data/nats/nsc/stores", home / "data/nats/nsc/keys"
        for line in script.strip().splitlines():
            signer = self.account("Shop").nats["signing_keys"][0] if "{shop_signer}" in line else ""
            self.run(line.format(home=home, shop_signer=signer))

    def run(self, line):
        env = self.env | {"PATH": os.defpath}
        programs.run(programs.path("nsc"), *shlex.split(line), env=env, cwd=self.home)

    def account(self, name):
        [path] = self.stores.glob(f"*/accounts/{name}/{name}.jwt")
        return jwt.decode(path.read_text())

    def creds(self, account, user):
        [path] = self.keys.glob(f"creds/*/{account}/{user}.creds")
        return path.read_text()

    def trust(self):
        [operator] = self.stores.glob("*/*.jwt")
        tokens = [jwt.decode(path.read_text()) for path in self.stores.glob("*/accounts/*/*.jwt")]
        preload = {token.subject: token.text for token in tokens}
        return OperatorMode(jwt.decode(operator.read_text()).text, self.account("SYS").subject, preload)

    def imported(self, *arguments, server=UNUSED_URL):
        return Imported("nsc", "--server", server, *arguments, env=self.env)


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers", "nats-auth,nats-connection"]


@pytest.fixture(scope="module")
def established(tmp_path_factory):
    return Nsc(tmp_path_factory.mktemp("nsc"), ESTABLISHED)


def accepted(servers, creds):
    return asyncio.run(takes(servers.url, creds))


def ask(servers, creds, subject, body=b""):
    async def request():
        async with login(servers.url, creds) as client:
            return json.loads((await client.request(subject, body, 10)).data)

    return asyncio.run(request())


async def crosses_accounts(url, exporter, importer):
    async with login(url, exporter) as shop, login(url, importer) as billing:

        async def quote(request):
            await request.respond(b"3.50")

        await shop.subscribe("price.*", cb=quote)
        orders = await billing.subscribe("shop.orders.>")
        await asyncio.gather(subscribed(shop), subscribed(billing))
        await shop.publish("orders.seen", b"one")
        return (await orders.next_msg(10)).data, (await billing.request("price.tea", b"", 10)).data


def test_running_servers_are_taken_over_with_their_data_and_creds(
    kube, established, nats_servers, operator, tmp_path
):
    nsc = established
    servers = nats_servers(operator=nsc.trust())
    admin, clerk, fired = nsc.creds("Shop", "admin"), nsc.creds("Billing", "clerk"), nsc.home / "fired.creds"
    working = [path.read_text() for path in nsc.keys.glob("creds/*/*/*.creds") if path.stem != "fired"]
    assert len(working) == 7 and all(accepted(servers, creds) for creds in working)
    ask(servers, admin, "$JS.API.STREAM.CREATE.S", b'{"name": "S", "subjects": ["orders.new"]}')
    assert ask(servers, admin, "orders.new")["seq"] == 1
    limits = ask(servers, admin, "$JS.API.INFO")["limits"]

    seeds = tmp_path / "seeds.yaml"
    imported = nsc.imported("--seeds", seeds, server=servers.url)
    assert imported.names("NatsAccount") == {"shop", "billing"}
    users = {"sys-sys", "acme-corp-sutler", "shop-admin", "shop-limited", "billing-clerk"}
    assert imported.names("NatsUser") == users
    kube.kubectl("apply", "-f", seeds)
    imported.apply(kube)
    imported.ready(kube)
    for kind, name in ("NatsSystemAccount", "SYS"), ("NatsAccount", "Shop"), ("NatsAccount", "Billing"):
        status = kube.wait(kind, name.lower(), reason="Distributed")["status"]
        assert status["publicKey"] == nsc.account(name).subject and status["jwt"] != nsc.account(name).text
    assert kube.get("NatsOperator", "acme-corp")["status"]["jwt"] == nsc.trust().jwt

    assert all(accepted(servers, creds) for creds in working)
    assert not accepted(servers, fired.read_text())
    assert ask(servers, admin, "orders.new")["seq"] == 2
    assert ask(servers, admin, "$JS.API.INFO")["limits"]["max_storage"] == limits["max_storage"] == 2**30
    assert asyncio.run(crosses_accounts(servers.url, admin, clerk)) == (b"one", b"3.50")
    signed = jwt.decode(kube.get("NatsAccount", "shop")["status"]["jwt"])
    assert (signed.nats["limits"]["conn"], signed.nats["limits"]["payload"]) == (50, 65536)
    assert signed.expires_at is None
    rights = jwt.decode(kube.get("NatsUser", "shop-limited")["status"]["jwt"]).nats
    assert (rights["pub"], rights["sub"]) == ({"allow": ["orders.new"]}, {"deny": ["secret.>"]})

    kube.delete("NatsUser", "shop-limited")
    assert not accepted(servers, nsc.creds("Shop", "limited")) and accepted(servers, admin)


def test_an_operator_without_a_signing_key_gets_one_and_creds_work_throughout(
    kube, nats_servers, operator, tmp_path
):
    nsc = Nsc(tmp_path, BEGINNER)
    servers, creds = nats_servers(operator=nsc.trust()), nsc.creds("only", "me")
    imported = nsc.imported("--seeds", "-", server=servers.url)
    assert "restarted with the NatsOperator's status.jwt" in imported.notes
    imported.apply(kube)
    kube.wait("NatsAccount", "only", "Distributed", False, reason="UntrustedSigner")
    assert accepted(servers, creds)

    servers[0].stop()
    servers[0].config["operator"] = kube.wait("NatsOperator", "first")["status"]["jwt"]
    servers.start()
    kube.wait("NatsAccount", "only", reason="Distributed")
    assert eventually(lambda: accepted(servers, creds))


def test_whatever_is_not_carried_over_is_listed(established):
    notes = established.imported().notes
    for expected in [
        "account Scoped: - left out with its users, and stays on the servers as it is: creds signed",
        f"the import news.> is from {established.account('Scoped').subject}, which gets no NatsAccount",
        "Sutler cannot sign mappings",
        "Sutler cannot sign tiered_limits among its limits",
        "not carried over: description",
        "not carried over: tags",
        "memoryStorage is 1 byte in place of none",
        "its revocations (1) are read back from the servers",
        "user app of account Shop: - left out: Sutler cannot sign resp",
        "user temp of account Shop: - left out: Sutler cannot sign its start or expiry date",
        "user fired of account Shop: - left out: it is revoked",
        "its exports are not carried over: $SYS.",
    ]:
        assert expected in notes


def test_accepted_losses_keep_jetstream_on_and_never_unscope_a_key(established, kube):
    imported = established.imported("--accept-losses")
    assert imported.names("NatsAccount") == {"shop", "billing", "scoped", "dependent", "tiered"}
    assert imported.spec("NatsAccount", "tiered")["limits"]["jetstream"]["diskStorage"] == "3Gi"
    assert established.account("Scoped").nats["signing_keys"][0]["key"] not in imported.text
    assert "scoped-viewer" not in imported.names("NatsUser") and "LOST: creds signed by" in imported.notes
    kube.apply(*imported.manifests, dry_run=True)


def test_seeds_go_only_where_they_are_asked_for_and_only_those_needed(established, tmp_path):
    nsc, path = established, tmp_path / "seeds.yaml"
    seeds = {file.stem: file.read_text().strip() for file in nsc.keys.rglob("*.nk")}

    def keys_in(text):
        return {key for key, seed in seeds.items() if seed in text}

    plain, saved = nsc.imported(), nsc.imported("--seeds", path)
    assert not keys_in(plain.text + plain.notes + saved.text + saved.notes) and plain.text == saved.text
    assert "--seeds FILE" in plain.notes
    owners = jwt.decode(nsc.trust().jwt), nsc.account("SYS"), nsc.account("Shop")
    needed = {owner.nats["signing_keys"][0] for owner in owners} | {nsc.account("Billing").subject}
    assert keys_in(path.read_text()) == needed == keys_in(nsc.imported("--seeds", "-").text)
    assert path.stat().st_mode & 0o777 == 0o600
    assert "exists" in refusal("nsc", nsc.stores, "--keys", nsc.keys, "-s", UNUSED_URL, "--seeds", path)


def test_a_store_that_cannot_be_imported_is_refused_with_the_cure(established, tmp_path):
    store, keys = tmp_path / "copy", tmp_path / "keys"
    shutil.copytree(established.stores / "Acme_Corp", store)
    shutil.copytree(established.keys, keys)
    command = ["nsc", store, "--keys", keys, "--server", UNUSED_URL]
    for file in [*store.rglob("*.jwt"), *keys.rglob("*.nk")]:
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert Imported(*command).text == established.imported().text

    assert "pass --server" in refusal(*command[:4])
    assert "holds no operator" in refusal("nsc", tmp_path / "absent", *command[2:])
    next(keys.rglob(f"{established.account('SYS').nats['signing_keys'][0]}.nk")).unlink()
    assert "nsc edit account SYS --sk generate" in refusal(*command)
    shutil.rmtree(keys / "keys/O")
    assert "nsc edit operator --sk generate" in refusal(*command)
    (store / "accounts/Shop/Shop.jwt").write_text(established.account("Shop").text[:-9])
    assert "Shop.jwt: the JWT" in refusal(*command)
