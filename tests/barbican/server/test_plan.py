"""Upgrades, manifests, moves and previews of a Barbican: state in, state out."""

from dataclasses import replace

import pytest

from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.protocol import ini, vault
from sutler.barbican.protocol.releases import Release
from sutler.barbican.server import config, jobs, logins, manifests, mariadb, plan, pods, upgrades
from sutler.barbican.server.controller import BarbicanController
from sutler.barbican.server.plan import PodAction, Snapshot
from sutler.barbican.server.record import Record, StoreLocation
from sutler.barbican.server.upgrades import Installed
from sutler.barbican.stores.projection import Projection
from sutler.runtime.controller import Related
from sutler.runtime.outcome import Stalled, Waiting
from sutler.workloads.pods import Pod
from tests.barbican.rig import objects
from tests.barbican.rig.objects import model, release

INSTALLED = Installed("2025.2", "localhost/barbican:old")


@pytest.mark.parametrize(
    ("installed", "wanted", "tag", "verdict"),
    [
        (None, "2027.1", "any", "2027.1"),
        (INSTALLED, "2025.2", "2025.2-p1", "2025.2"),
        (INSTALLED, "2026.1", "2026.1", "2026.1"),
        (Installed("2026.1", ""), "2026.2", "new", "2026.2"),
        (INSTALLED, "2025.1", "2025.1", "DowngradeNotSupported"),
        (INSTALLED, "2026.2", "2026.2", "UpgradePathInvalid"),
        (INSTALLED, "2026.1", "old", "ImageReleaseMismatch"),
        (INSTALLED, "2025.2", "2026.1", "ImageReleaseMismatch"),
        (None, "2009.1", "any", "VersionParseError"),
        (Installed("zed", ""), "2025.2", "any", "VersionParseError"),
    ],
)
def test_releases_go_forward_one_at_a_time(installed, wanted, tag, verdict):
    result = upgrades.check_release(model(openStackRelease=wanted, image={"tag": tag}).spec, installed)
    assert (str(result) if isinstance(result, Release) else result.reason) == verdict


def test_the_latest_record_of_a_release_counts():
    newer = Installed("2026.1", "new")
    assert upgrades.installed(model(annotations=INSTALLED.annotations), newer) == newer
    assert upgrades.installed(model(annotations=newer.annotations), INSTALLED) == newer


@pytest.mark.parametrize(
    ("clean", "flags"),
    [
        ({}, "--min-days 90 --soft-delete-expired-secrets"),
        (
            {"retentionDays": 7, "softDeleteExpiredSecrets": False, "cleanUnassociatedProjects": True},
            "--min-days 7 --clean-unassociated-projects",
        ),
    ],
)
def test_the_clean_up_command(clean, flags):
    command = pods.clean_command(model(dbClean=clean).spec.cleaning)
    assert " ".join(command) == f"barbican-manage db clean {flags}"


def test_the_deployment_s_fields_reach_the_pods():
    barbican = model(
        image={"tag": None, "digest": "sha256:" + "0" * 64},
        apiServer={"uwsgi": {"processes": 3, "threads": 4, "harakiri": 9, "httpKeepAliveTimeout": 7}},
        deployment={
            "resources": {"requests": {"cpu": "1"}},
            "terminationGracePeriodSeconds": 40,
            "preStopSleepSeconds": 8,
            "strategy": {"type": "Recreate"},
            "topologySpreadConstraints": [],
            "priorityClassName": "high",
        },
    )
    spec = manifests.deployment(barbican, "config", [], None)["spec"]
    pod = spec["template"]["spec"]
    [container] = pod["containers"]
    assert spec["strategy"] == {"type": "Recreate"}
    assert (pod["terminationGracePeriodSeconds"], pod["priorityClassName"]) == (40, "high")
    assert "topologySpreadConstraints" not in pod
    assert container["image"] == "localhost/barbican@sha256:" + "0" * 64
    assert container["resources"] == {"requests": {"cpu": "1"}}
    assert container["lifecycle"] == {"preStop": {"sleep": {"seconds": 8}}}
    for flags in ("--processes 3 --threads 4 --harakiri 9", "--http-keepalive=7", "--die-on-term"):
        assert flags in " ".join(container["command"])


@pytest.mark.parametrize(("replicas", "budget"), [(1, "maxUnavailable"), (2, "minAvailable")])
def test_the_disruption_budget_lets_a_node_drain(replicas, budget):
    spec = manifests.disruption_budget(model(deployment={"replicas": replicas}))["spec"]
    assert spec.pop("selector")["matchExpressions"] == [
        {"key": "batch.kubernetes.io/job-name", "operator": "DoesNotExist"}
    ]
    assert spec == {budget: 1}


@pytest.mark.parametrize(("family", "address"), [("IPv4", ":9311"), ("IPv6", "[::]:9311")])
def test_the_pods_listen_on_the_service_s_address_family(family, address):
    assert address in pods.api_command(model().spec, pods.is_ipv6({"spec": {"ipFamilies": [family]}}))


def test_the_sql_user_has_a_connection_for_every_worker_at_full_scale():
    barbican = model(autoscaling={"maxReplicas": 5}, apiServer={"uwsgi": {"threads": 3}})
    _, user, _ = mariadb.manifests(barbican, "db").values()
    assert user["spec"]["maxUserConnections"] == (5 + 1) * 2 * 3 + 2


def test_a_password_s_digest_cannot_be_guessed_from_the_pod():
    assert logins.keystone(model(), "secret", "a").digest != logins.keystone(model(), "secret", "b").digest


def test_a_job_s_cause_is_its_newest_error_without_the_password():
    log = "INFO start\nERROR: cannot use mysql://me:hidden@db/x.\n(Background on this error at: ...)\n"
    tried = [Pod("a", created="1", error="older"), Pod("b", created="2", error=log)]
    assert jobs.cause([*tried, Pod("c", created="3")]) == "ERROR: cannot use mysql://me:***@db/x"


@pytest.mark.parametrize(
    ("edit", "effects"),
    [
        ({"deployment": {"replicas": 5}}, []),
        ({"region": "north"}, [("pods are replaced", False)]),
        (release("2026.1"), [("from 2025.2 to 2026.1", False), ("pods are replaced", False)]),
        (release("2025.1"), [("nothing is rolled out", False)]),
        ({"database": {"database": "other"}}, [("pods are replaced", False), ("another database", True)]),
        ({"dbClean": {"retentionDays": 1}}, [("purges rows", True)]),
    ],
)
def test_a_barbican_s_preview(edit, effects):
    found = list(
        BarbicanController.preview(model(annotations=INSTALLED.annotations), model(**edit), Related())
    )
    for effect, (text, loses_data) in zip(found, effects, strict=True):
        assert text in effect.text
        assert effect.loses_data == loses_data


@pytest.mark.parametrize(("parent", "admitted"), [({}, "openstack"), ({"namespace": "edge"}, "edge")])
def test_the_network_policy_admits_the_gateway_s_namespace(parent, admitted):
    barbican = model(
        gateway={"hostname": "keys.example.com", "parentRef": {"name": "edge", **parent}},
        networkPolicy={"ingress": [{"namespaceSelector": {"matchLabels": {"team": "a"}}}]},
    )
    [rule] = manifests.network_policy(barbican, [], "sutler-system")["spec"]["ingress"]
    assert {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": admitted}}} in rule["from"]
    assert len(rule["from"]) == 3


@pytest.mark.parametrize(
    ("old_id", "new", "change"),
    [
        ("a", {"mount_id": "a"}, None),
        ("a", {"mount_id": "a", "mount": "renamed"}, None),
        ("a", {"mount_id": "a", "url": "https://a-snapshot-or-a-new-name"}, "moved"),
        ("a", {"mount_id": "b"}, "replaced"),
        ("a", {"mount_id": "b", "url": "https://other"}, "moved"),
        ("a", {}, None),
        (None, {"mount_id": "a"}, None),
        (None, {"namespace": "team"}, "moved"),
    ],
)
def test_what_counts_as_another_store(old_id, new, change):
    here = {"url": "https://bao", "mount": "kv"}
    assert plan.store_change(StoreLocation(**here, mount_id=old_id), StoreLocation(**here | new)) == change


def test_extra_config_can_move_the_store():
    store = Projection("vault", vault.Server("https://bao"), "kv", vault.AppRole("r", "s"), {}, None, "id")
    elsewhere = model(extraConfig={"vault_plugin": {"kv_mountpoint": "other"}})
    assert plan.store_change(StoreLocation.of(model(), store), StoreLocation.of(elsewhere, store)) == "moved"


MANAGED = Projection(
    "vault", vault.Server("https://bao"), "kv", vault.AppRole("r", "s"), {}, None, "id", "uid"
)
ELSEWHERE = replace(MANAGED, server=vault.Server("https://other"), mount_id="other", minted_by=None)
ABSENT, HOLD = Waiting("NoDefaultSecretStore", ""), Stalled("StoreMoveHeld", "")
NEXT = replace(MANAGED, minted_by="next")
ITS_RESOURCE, NEXT_RESOURCE = (
    BarbicanSecretStore.model_validate(objects.merged(objects.store(), {"metadata": {"uid": uid}}))
    for uid in ("uid", "next")
)
OTHER_DATABASE = model(database={"database": "other"})


def running(on=MANAGED, **changes):
    record = Record(database="db.test:3306/barbican", store=StoreLocation.of(model(), on))
    usual = Snapshot(
        model(), record, ABSENT, on, (ITS_RESOURCE,), deployment={"spec": {}}, pods_stopped=False
    )
    return replace(usual, **changes)


@pytest.mark.parametrize(
    ("snapshot", "migrated", "action"),
    [
        (running(), True, PodAction.ROLL),
        (running(), False, PodAction.KEEP),
        (running(store=ELSEWHERE), False, PodAction.KEEP),
        (running(store=ELSEWHERE), True, PodAction.STOP_FOR_MOVE),
        (running(barbican=OTHER_DATABASE), True, PodAction.STOP_FOR_MOVE),
        (running(store=ELSEWHERE, pods_stopped=True), True, PodAction.ROLL),
        (running(store=ELSEWHERE, pods_stopped=True, store_hold=HOLD), True, PodAction.KEEP),
        (running(store=ABSENT), False, PodAction.KEEP),
        (running(store=ABSENT, attached=()), False, PodAction.STOP_FOR_DELETED_STORE),
        (running(store=ELSEWHERE, attached=()), False, PodAction.STOP_FOR_DELETED_STORE),
        (running(store=NEXT, attached=(NEXT_RESOURCE,), barbican=OTHER_DATABASE), False, PodAction.KEEP),
        (running(on=ELSEWHERE, store=ABSENT, attached=()), False, PodAction.KEEP),
        (running(store=replace(MANAGED, minted_by=None), attached=()), False, PodAction.KEEP),
    ],
)
def test_what_happens_to_the_pods(snapshot, migrated, action):
    assert plan.plan_pods(snapshot, plan.plan_barbican(snapshot), migrated=migrated) is action


def test_the_store_is_read_back_from_the_pods_config_and_volumes():
    store = replace(MANAGED, server=vault.Server("https://bao/$a=b", "pem", "team"))
    text = config.render(model(extraConfig={"z": {"namespace": "no"}}), Release(2025, 2), store, {})
    options = ini.read_section(text[config.MAIN_FILE], "vault_plugin")
    assert (options["vault_url"], options["namespace"]) == ("https://bao/$a=b", "team")
    for name in ("ca", None):
        assert pods.store_ca_of(pods.api(model(), "config", [], name), config.STORE_CA_DIR) == name
