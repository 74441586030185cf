"""Placement, scaling, suspension and the Jobs around db-sync."""

import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from sutler.barbican import labels, watched
from sutler.barbican.server import jobs, logins, pods
from sutler.workloads.pods import Pod
from tests.barbican.rig import objects, operators
from tests.support import eventually
from tests.support.commands import sutler

ON_NODES = {"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": []}}
APART = {"podAntiAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": []}}
PLACED = {"nodeSelector": {"pool": "keys"}, "tolerations": [{"key": "keys"}], "priorityClassName": "high"}
NOWHERE = {"nodeSelector": {}, "tolerations": [], "priorityClassName": "", "affinity": {}}
DYNAMIC = {"host": None, "clusterRef": {"name": "mariadb"}, "credentialsMode": "Dynamic"}


def placement(template):
    return {field: value for field, value in template["spec"].items() if field in NOWHERE}


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        (None, PLACED | {"affinity": ON_NODES}),
        (NOWHERE, {}),
        (
            {"nodeSelector": {"a": "b"}, "affinity": APART},
            PLACED | {"nodeSelector": {"a": "b"}, "affinity": APART},
        ),
    ],
)
def test_jobs_follow_the_api_pods_unless_they_say_otherwise(own, expected):
    barbican = objects.model(deployment=PLACED | {"affinity": ON_NODES | APART}, jobs=own)
    login = logins.database(barbican, "a", "b", "c")
    assert placement(pods.api(barbican, "config", [login], None)) == PLACED | {"affinity": ON_NODES | APART}
    for render in (pods.db_sync, pods.db_index, pods.db_clean):
        assert placement(render(barbican, "config", login, pods.Platform())) == expected


def test_a_digest_beside_a_tag_is_what_runs():
    digest = "sha256:" + "a" * 64
    barbican = objects.model(image={"digest": digest, "pullPolicy": "Never"})
    [container] = pods.api(barbican, "config", [], None)["spec"]["containers"]
    assert (container["image"], container["imagePullPolicy"]) == (f"localhost/barbican@{digest}", "Never")


@pytest.mark.parametrize(("extra", "count"), [({}, 1), ({"Database": {"connection_parameters": "a=b"}}, 0)])
def test_the_database_timeouts_yield_to_extra_config(extra, count):
    template = pods.api(objects.model(extraConfig=extra), "config", [], None)
    assert str(template).count("read_timeout=10&write_timeout=10") == count


@pytest.mark.parametrize(
    ("pod", "waits"),
    [
        (Pod("a", owner_uid="job", phase="Pending"), True),
        (Pod("a", owner_uid="an-earlier-job"), True),
        (Pod("a", owner_uid="job", phase="Failed"), False),
    ],
)
def test_a_job_has_two_minutes_to_start_a_pod(pod, waits):
    job = {"metadata": {"uid": "job", "creationTimestamp": "2026-01-01T00:00:00Z"}}
    assert jobs.start_deadline(job, [pod]) == (datetime(2026, 1, 1, 0, 2, tzinfo=UTC) if waits else None)


def test_an_image_that_knows_the_batch_flags_gets_them(tmp_path):
    """The program stands in for a patched barbican-manage. test_pods.py has one without the flags."""
    stand_in = tmp_path / "barbican-manage"
    stand_in.write_text(
        '#!/bin/sh\n[ "$6" = --help ] && echo --batch-size N --batch-pause-ms N || echo "$@"\n'
    )
    stand_in.chmod(0o755)
    clean = objects.model(dbClean={"batchSize": 5, "batchPauseMilliseconds": 0}).spec.cleaning
    argv = [sys.executable, *pods.clean_command(clean)[1:]]
    output = subprocess.check_output(argv, env={"PATH": str(tmp_path)}, text=True)
    assert (
        output == "db clean --min-days 90 --soft-delete-expired-secrets --batch-size=5 --batch-pause-ms=0\n"
    )


def test_a_suspended_barbican_is_left_alone_until_it_resumes_and_can_be_deleted(site, kube):
    site.install(extraConfig={"quotas": {"quota_secret": "1"}})
    site.wait("ExtraConfigHealthy", "False", reason="UnknownOptions", message="quota_secrets?")
    before = site.status
    site.edit(suspend=True, deployment={"replicas": 2}, podDisruptionBudget={"maxUnavailable": "50%"})
    site.reconcile()
    kube.delete("Service", "keys")
    site.reconcile()
    *frozen, suspended = site.status["conditions"]
    assert (frozen, site.status["observedGeneration"]) == (before["conditions"], before["observedGeneration"])
    assert (suspended["type"], suspended["reason"]) == ("Suspended", "ReconciliationSuspended")
    assert (site.replicas, kube.find("Service", "keys")) == (3, None)
    assert "Suspended" in sutler("status", "-n", kube.namespace, env=kube.environment()).stdout

    site.edit(suspend=None)
    eventually(lambda: site.replicas == 2 and kube.get("Service", "keys"))
    assert kube.get("PodDisruptionBudget", "keys")["spec"]["maxUnavailable"] == "50%"
    eventually(lambda: {"ReconciliationSuspended", "ReconciliationResumed"} <= site.reasons())
    eventually(lambda: "Suspended" not in [each["type"] for each in site.status["conditions"]])

    site.edit(suspend=True)
    kube.delete("Barbican", "keys")


def test_a_failed_index_job_is_reported_holds_nothing_and_a_success_lasts(site, kube):
    site.install()
    first = kube.get("Job", "keys-db-index")
    site.end_job(first, succeeded=False)
    site.wait("DBIndexReady", "False", reason="DBIndexFailed")
    site.wait()
    site.reconcile()
    second = eventually(lambda: (job := kube.get("Job", "keys-db-index")) and not job["status"] and job)
    site.end_job(second, succeeded=True)
    site.wait("DBIndexReady")

    site.edit(region="two")
    site.settle()
    assert kube.get("Job", "keys-db-index")["metadata"]["uid"] == second["metadata"]["uid"]

    site.end_job(site.run_clean_up("failed"), succeeded=False, at=datetime.now(UTC) - timedelta(minutes=1))
    site.end_job(site.run_clean_up("passed"), succeeded=True)
    kube.wait_gone("Job", "failed")


def test_a_dynamic_login_does_not_wait_for_a_migration_that_tests_more_than_it(site, kube):
    operators.declare(kube, watched.MARIADBS, "mariadb")
    kube.apply(objects.barbican(database=DYNAMIC), site.brownfield_store())
    eventually(lambda: kube.get("Database", "keys"))
    operators.declare(kube, watched.SQL_DATABASES, "keys")
    site.settle()
    assert (kube.list("User"), kube.list("Grant")) == ([], [])
    first = site.digest(labels.DATABASE_HASH)

    kube.put_secret("db", {"username": "second", "password": "second-password"})
    site.pending_sync()
    assert site.digest(labels.DATABASE_HASH) == first, "the Job tries it first"
    site.edit(image={"tag": "broken"})
    eventually(lambda: site.digest(labels.DATABASE_HASH) != first)
    assert "//second:second-password@mariadb." in kube.secret("keys-db-connection")["connection"]
    assert site.template["spec"]["containers"][0]["image"].endswith(":2025.2")

    operators.declare(kube, watched.MARIADBS, "mariadb", status="False")
    site.edit(image={"tag": "2025.2"})
    site.wait("DatabaseReady", "False", reason="ClusterNotReady")
    kube.put_secret("db", {"username": "third", "password": "third-password"})
    eventually(lambda: "//third:" in kube.secret("keys-db-connection")["connection"])


def test_a_refused_deployment_stops_no_renewal_and_suspension_keeps_no_request_to_drop(site, kube):
    operators.declare(kube, watched.MARIADBS, "mariadb")
    drop = {"sutler.dev/delete-database": "true"}
    kube.apply(objects.barbican(database=DYNAMIC, annotations=drop), site.brownfield_store())
    eventually(lambda: kube.get("Database", "keys"))
    operators.declare(kube, watched.SQL_DATABASES, "keys")
    site.settle()
    first = site.digest(labels.KEYSTONE_HASH)
    bad = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [{"topologyKey": "a b"}]}}
    site.edit(deployment={"affinity": bad})
    site.wait("DeploymentReady", "False", message="topologyKey")
    kube.put_secret("keystone", {"password": "a-newer-password"})
    eventually(lambda: site.digest(labels.KEYSTONE_HASH) != first)

    site.edit(suspend=True)
    site.wait("Suspended")
    assert kube.get("Database", "keys")["spec"]["cleanupPolicy"] == "Delete"
    site.annotate("Barbican", "keys", delete_database=None)
    eventually(lambda: kube.get("Database", "keys")["spec"]["cleanupPolicy"] == "Skip")


@pytest.mark.slow  # a new CRD is noticed within ten seconds
def test_a_vertical_autoscaler_that_is_installed_later_is_used(site, kube, plane):
    """The CRD is a stand-in that accepts any spec."""
    resource = watched.VERTICAL_AUTOSCALERS
    site.install()
    site.edit(deployment={"verticalAutoscaling": {"updateMode": "Off"}})
    site.wait("VPAReady", "False", reason="VPANotInstalled")
    operators.install_crd(plane.kube, resource)
    try:
        site.wait("VPAReady", reason="VPAReady")
        assert kube.get(resource.kind, "keys")["spec"]["updatePolicy"] == {"updateMode": "Off"}
        behavior = {"scaleDown": {"policies": [{"type": "Pods", "value": 1, "periodSeconds": 60}]}}
        scaling = {"maxReplicas": 5, "targetCPUUtilization": 150, "behavior": behavior}
        site.edit(deployment={"verticalAutoscaling": None}, autoscaling=scaling)
        kube.wait_gone(resource.kind, "keys")
        applied = kube.get("HorizontalPodAutoscaler", "keys")["spec"]["behavior"]
        assert applied["scaleDown"]["policies"] == behavior["scaleDown"]["policies"]
    finally:
        plane.kube.delete("CustomResourceDefinition", str(resource))
