import codecs
import json

import pytest
import yaml

from tests.nats.jetstream.rig import CONSUMER, STREAM, Account, accounts, manifest


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers", "nats-connection,nats-jetstream"]


@pytest.fixture(scope="module")
def account(module_kube, module_nats_servers, operator):
    account = Account(module_kube, module_nats_servers(config=accounts(1)))
    account.kube.kubectl("apply", "-f", "-", stdin=yaml.dump(orders()))
    account.kube.wait(STREAM, "orders")
    return account


def orders(**changes):
    return manifest(STREAM, "orders", **{"subjects": ["orders.>"], "maxAge": "48h"} | changes)


def planned(ask, account, *manifests, exits=0):
    text = yaml.dump_all(manifests)
    return json.loads(ask(account.kube, "plan", "-f", "-", "-o", "json", stdin=text, exits=exits))


def test_it_tells_each_manifests_fate_and_changes_nothing(ask, account):
    before = account.kube.get(STREAM, "orders")["spec"]
    settings = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}}
    billing = manifest(CONSUMER, "billing", streamRef={"name": "orders"})
    plan = planned(ask, account, orders(description="sales"), billing, settings)

    assert [(step["action"], step["changed"]) for step in plan["items"]] == [
        ("update", ["spec.description"]),
        ("create", []),
        ("skipped", []),
    ]
    assert not plan["losesData"]
    assert account.kube.get(STREAM, "orders")["spec"] == before
    assert account.kube.find(CONSUMER, "billing") is None


def test_what_is_applied_already_is_unchanged_and_a_dropped_field_is_seen(ask, account):
    assert planned(ask, account, orders())["items"][0]["action"] == "unchanged"
    assert planned(ask, account, orders(maxAge=None))["items"][0]["changed"] == ["spec.maxAge"]


def test_data_loss_has_its_own_exit_code(ask, account):
    shown = ask(account.kube, "plan", "-f", "-", stdin=yaml.dump(orders(maxAge="1h")), exits=3)
    assert "DATA LOSS: " in shown
    assert shown.endswith("1 update. Data would be lost.\n")


@pytest.mark.parametrize(
    ("wrong", "advice"),
    [
        (orders(maxAge="1w"), "1h30m or 7d"),
        (orders(maxAeg="1h"), "maxAeg"),
        (orders(replicas="3"), "must be of type integer"),
        (orders() | {"kind": "NatsStraem"}, "did you mean NatsStream?"),
        (orders() | {"apiVersion": "v1"}, "write apiVersion: jetstream.nats.mikluko.io/v1beta1"),
    ],
)
def test_what_would_be_refused_is_named_with_its_line(ask, account, wrong, advice):
    [step] = planned(ask, account, wrong, exits=1)["items"]
    assert (step["action"], step["origin"]) == ("refused", "<stdin>:1")
    assert advice in step["message"] and "<nil>" not in step["message"]


def test_ending_a_suspension_shows_what_it_held_back(ask, account):
    def audit(suspend, **spec):
        metadata = {"name": "audit", "annotations": {"sutler.dev/suspend": suspend}}
        return manifest(STREAM, "audit", **spec) | {"metadata": metadata}

    account.kube.apply(audit("false", maxAge="48h"))
    account.kube.wait(STREAM, "audit")
    account.kube.apply(audit("true", maxAge="48h"))
    account.kube.wait(STREAM, "audit", "Suspended")
    account.kube.apply(audit("true", maxAge="1h"))
    assert planned(ask, account, audit("false", maxAge="1h"), exits=3)["losesData"]
    assert not planned(ask, account, audit("false", maxAge="48h"))["losesData"]


def test_a_namespace_may_come_with_the_same_files(ask, account):
    namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "not-yet"}}
    stream = orders() | {"metadata": {"name": "orders", "namespace": "not-yet"}}
    step = planned(ask, account, namespace, stream)["items"][1]
    assert (step["action"], step["namespace"]) == ("create", "not-yet")


def test_a_folder_of_files_as_people_save_them(ask, account, tmp_path):
    text = yaml.dump(orders(description="sales"))
    (tmp_path / "a.yaml").write_bytes(
        codecs.BOM_UTF8 + f"---\n---\n{text}---\n".replace("\n", "\r\n").encode()
    )
    (tmp_path / "b.json").write_text(
        json.dumps({"apiVersion": "v1", "kind": "List", "items": [orders(description="sales")]})
    )
    (tmp_path / "notes.txt").write_text("not a manifest")
    steps = json.loads(ask(account.kube, "plan", "-f", tmp_path, "-o", "json"))["items"]
    assert [step["changed"] for step in steps] == [["spec.description"]] * 2


def test_bad_yaml_is_reported_with_file_and_line(ask, account, tmp_path):
    (path := tmp_path / "bad.yaml").write_text("kind: NatsStream\nspec:\n\tname: x\n")
    assert ask(account.kube, "plan", "-f", path, exits=1).startswith(f"sutler: {path}:3: invalid YAML")
