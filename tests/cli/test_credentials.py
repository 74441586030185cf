"""`credentials`, `rotate` and `check`, on a NATS user and a Qdrant key."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import pytest

from sutler.inspection.rotate import progress
from sutler.nats.api.user import NatsUser
from tests.qdrant.objects import FIRST, KEY, access_key, cluster
from tests.support.realm import Realm, user


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers=nats-connection,nats-auth,qdrant,-qdrantcluster"]


@pytest.fixture(scope="module")
def realm(operator, module_kube, module_nats_servers):
    realm = Realm(module_kube, module_nats_servers)
    realm.account("shop")
    module_kube.put_secret("admin", {"key": FIRST})
    lasting = {"sutler.dev/revocable": "false"}
    module_kube.apply(cluster(), access_key("search", lasting, ttl="24h"), access_key("forever", lasting))
    for name in "search", "forever":
        module_kube.wait(KEY, name)
    return realm


def deployment(name, secret):
    labels = {"app": name}
    container = {"name": "app", "image": "app", "envFrom": [{"secretRef": {"name": secret}}]}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [container]}}
    spec = {"selector": {"matchLabels": labels}, "template": template}
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name}, "spec": spec}


def stages(output):
    return [step["stage"] for step in json.loads(output)["steps"]]


def test_credentials_lists_every_service_and_prints_no_secret(ask, realm):
    kube = realm.kube
    creds = realm.user("listed", "shop", {"sutler.dev/rotate-every": "720h"})
    kube.apply(deployment("web", "listed-creds"))
    text, data = ask(kube, "credentials"), ask(kube, "credentials", "-o", "json")
    items = {each["name"]: each for each in json.loads(data)["items"]}
    assert (items["listed"]["service"], items["listed"]["usedBy"]) == ("nats", ["deployment/web"])
    assert "nextRotation" in items["listed"]
    assert (items["search"]["service"], items["search"]["secret"]) == ("qdrant", "search")
    assert "expiresAt" in items["search"] and "expiresAt" not in items["forever"]
    assert "natsuser/listed" in text and "used by deployment/web" in text
    assert (items["listed"]["revocable"], items["forever"]["revocable"]) == (True, False)
    assert text.count("cannot be revoked") == 2
    for value in (*[line for line in creds.splitlines() if len(line) == 58], kube.secret("search")["token"]):
        assert value not in text + data


def test_credentials_with_long_names_fit_80_columns(ask, realm):
    realm.user("checkout-of-the-shop-in-the-north-of-europe", "shop")
    assert ask(realm.kube, "credentials").split()[:4] == ["RESOURCE", "AGE", "EXPIRES", "ROTATES"]


def test_rotate_returns_once_the_server_refuses_the_old_creds(ask, realm):
    old = realm.user("till", "shop", {"sutler.dev/overlap": "1h"})
    assert stages(ask(realm.kube, "rotate", "natsuser/till", "--no-wait", "-o", "json")) == [
        "Requested",
        "Issued",
    ]
    middle = realm.creds("till")
    assert asyncio.run(realm.accepts(old))

    assert "the old credential is revoked" in ask(realm.kube, "rotate", "natsuser", "till", "--revoke-now")
    assert asyncio.run(realm.refuses(old)) and asyncio.run(realm.refuses(middle))
    assert asyncio.run(realm.accepts(realm.creds("till")))


def test_rotate_gives_up_waiting_and_says_that_it_goes_on(ask, realm):
    realm.user("slow", "shop", {"sutler.dev/overlap": "1h"})
    assert "the rotation goes on" in ask(realm.kube, "rotate", "natsuser/slow", "--timeout=1s", exits=1)


def test_rotate_says_when_the_operator_is_silent(realm):
    realm.user("unheard", "shop")
    manifest = realm.kube.get("NatsUser", "unheard")
    manifest["metadata"]["annotations"]["sutler.dev/rotate"] = "1"
    unheard, asked = NatsUser.model_validate(manifest), datetime.now(UTC)
    assert progress(unheard, unheard, "1", asked, asked) == []
    [step] = progress(unheard, unheard, "1", asked, asked + timedelta(minutes=1))
    assert step.stage == "Blocked" and "check that it runs" in step.message


def test_rotate_says_that_the_old_credential_is_dead_while_no_new_one_can_be_issued():
    now = datetime.now(UTC)
    stalled = {"type": "Ready", "status": "False", "reason": "SeedLost", "message": "restore the seed"}
    status = {
        "conditions": [stalled | {"lastTransitionTime": now, "observedGeneration": 0}],
        "credential": {"secret": "leaked-creds", "issuedAt": now, "endedAt": now},
    }
    leaked = NatsUser.model_validate(user("leaked", "shop", {"sutler.dev/rotate": "1"}) | {"status": status})
    [step] = progress(leaked, leaked, "1", now, now)
    assert step.message == "the old credential is revoked, but no new one can be issued: restore the seed"


def test_rotate_says_what_qdrant_cannot_do(ask, realm):
    assert stages(ask(realm.kube, "rotate", "qak/search", "-o", "json"))[-1] == "Irrevocable"
    assert "ttl" in ask(realm.kube, "rotate", "qak/forever", exits=1)
    assert "sutler.dev/rotate" not in realm.kube.get(KEY, "forever")["metadata"].get("annotations", {})


def test_a_kind_without_a_credential_is_told_which_have_one(ask, realm):
    assert "NatsUser" in ask(realm.kube, "rotate", "natsaccount/shop", exits=1)


def test_check_logs_in(ask, realm):
    realm.user("checked", "shop")
    assert ask(realm.kube, "check", "natsuser/checked").startswith("Works")
