import json
import re

import pytest
import yaml

from tests.nats.jetstream.rig import CONSUMER, STREAM, Account, accounts, connection, manifest


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers", "nats-connection,nats-jetstream"]


@pytest.fixture(scope="module")
def servers(module_nats_servers):
    return module_nats_servers(config=accounts())


@pytest.fixture(scope="module")
def shop(module_kube, servers, operator):
    """A healthy stream, and a consumer whose stream's connection lacks its Secret."""
    kube = module_kube
    Account(kube, servers).synced(STREAM, "healthy")
    kube.apply(
        connection(servers.url, name="locked", credentials={"secretKeyRef": {"name": "absent"}}),
        manifest(STREAM, "orders", connectionRef={"name": "locked"}),
        manifest(CONSUMER, "billing", streamRef={"name": "orders"}),
    )
    for kind, name in (("NatsConnection", "locked"), (STREAM, "orders"), (CONSUMER, "billing")):
        kube.wait(kind, name, status=False)
    return kube


def test_status_puts_problems_first(ask, shop):
    lines = ask(shop, "status").splitlines()
    states = [line.split()[1] for line in lines if line.startswith("nats")]
    assert states == ["NotReady"] * 3 + ["Ready"] * 2
    assert lines[-2:] == [
        "3 NotReady, 2 Ready.",
        f"For the root cause: sutler why -n {shop.namespace} natsconnection/locked",
    ]


def test_status_for_programs(ask, shop):
    items = json.loads(ask(shop, "status", "-o", "json"))["items"]
    assert yaml.safe_load(ask(shop, "status", "-o", "yaml"))["items"] == items
    assert items[-1] == {
        "kind": "NatsStream",
        "namespace": shop.namespace,
        "name": "healthy",
        "state": "Ready",
        "reason": "Synced",
        "message": items[-1]["message"],
    }


def test_status_across_namespaces(ask, shop, kube):
    assert ask(kube, "status") == f"No resources found in namespace {kube.namespace}; try -A.\n"
    assert f"{shop.namespace} natsstream/healthy Ready" in " ".join(ask(kube, "status", "-A").split())


def test_why_goes_down_to_the_root_cause(ask, shop):
    tree, cause = ask(shop, "why", "natsconsumer/billing").split("\nRoot cause:\n")
    assert [line.split("  Not")[0] for line in tree.splitlines()] == [
        "natsconsumer/billing",
        "└─ natsstream/orders",
        "   └─ natsconnection/locked",
        "      └─ secret/absent  Missing",
    ]
    assert " ".join(cause.split()) == (
        "secret/absent: does not exist; create it, or correct the name in natsconnection/locked"
    )
    assert ask(shop, "why", "NatsStream", "healthy").endswith("Nothing is wrong.\n")


def test_long_names_fit_80_columns(ask, kube, operator):
    name = "orders-of-the-shop-in-the-north-of-europe"
    kube.apply(manifest(STREAM, name))
    kube.wait(STREAM, name, status=False)
    assert "    ConnectionNotFound: " in ask(kube, "status")
    assert "NotReady (ConnectionNotFound)" in ask(kube, "why", STREAM, name)


def test_an_ascii_terminal_gets_an_ascii_tree(run_sutler, plane, shop):
    arguments = "-n", shop.namespace, "why", "natsconsumer/billing"
    shown = run_sutler(*arguments, kubeconfig=plane.kubeconfig, env={"PYTHONIOENCODING": "ascii"})
    assert "\n`- natsstream/orders" in shown.stdout


def test_kubectls_habits(ask, shop, run_sutler):
    assert json.loads(ask(shop, "-o", "json", "status"))["items"]
    assert "--revoke-now" in run_sutler("rotate", "-h").stdout
    assert re.fullmatch(r"sutler \d\S+\n", run_sutler("--version").stdout)


def test_why_tells_what_blocks_a_deletion_and_its_command_works(ask, kube, servers, operator):
    account = Account(kube, servers)
    account.synced(STREAM, "kept", deletionPolicy="Delete")
    kube.apply(connection(*account.urls("-restricted")))
    kube.wait("NatsConnection", "nats")
    kube.delete(STREAM, "kept", wait=False)
    kube.wait(STREAM, "kept", status=False)

    causes = [
        cause["message"] for cause in json.loads(ask(kube, "why", "natsstream/kept", "-ojson"))["causes"]
    ]
    assert "$JS.API.STREAM.DELETE.kept" in causes[0]
    kube.kubectl(*causes[1].partition("run: kubectl ")[2].split())
    kube.wait_gone(STREAM, "kept")
    assert account.info("kept")


@pytest.mark.parametrize(
    ("target", "advice"),
    [
        ("natsstraem/x", "no kind 'natsstraem'; did you mean NatsStream?"),
        ("stream/x", "did you mean NatsStream?"),
        ("natsstream", "expected KIND/NAME"),
        ("natsstream/none", "not found; `sutler status -A` lists what there is"),
        ("natsstream/a?b c", "not found"),
    ],
)
def test_a_wrong_target_gets_one_line_of_advice(ask, shop, target, advice):
    [line] = ask(shop, "why", target, exits=1).splitlines()
    assert advice in line


def test_it_uses_the_callers_rights(run_sutler, plane, shop):
    kubeconfig = plane.service_account_kubeconfig(shop.namespace, "viewer")
    refused = run_sutler("-n", shop.namespace, "why", "natsstream/orders", kubeconfig=kubeconfig)
    assert refused.returncode == 1
    assert 'cannot get resource "natsstreams"' in refused.stderr

    shop.kubectl("create", "role", "viewer", "--verb=get,list", "--resource=natsstreams")
    shop.kubectl(
        "create", "rolebinding", "viewer", "--role=viewer", f"--serviceaccount={shop.namespace}:viewer"
    )
    partial = run_sutler("status", "-n", shop.namespace, kubeconfig=kubeconfig)
    assert "natsstream/orders" in partial.stdout
    assert "natsconsumers" in partial.stderr.partition("you may not list them")[2]
    why = run_sutler("why", "natsstream/orders", "-n", shop.namespace, kubeconfig=kubeconfig)
    assert "you may not get natsconnections" in why.stdout


def test_the_shell_completes_kinds(run_sutler):
    words = {"_SUTLER_COMPLETE": "complete_bash", "COMP_WORDS": "sutler why natsstr", "COMP_CWORD": "2"}
    assert run_sutler(env=words).stdout.split() == ["natsstream/", "natsstreams/"]
