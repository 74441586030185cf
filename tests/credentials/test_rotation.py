"""The shared lifecycle on a real API server, under a false clock. With no pods, tests set rollout status."""

import secrets
from datetime import UTC, datetime

import pytest

from sutler.credentials import restart
from sutler.credentials.consumers import Deployment
from sutler.credentials.ledger import MAX_ROLLOUT_HOLD
from sutler.credentials.metrics import export_lifetimes
from sutler.credentials.observe import ROTATION_RBAC, observe_rotation
from sutler.credentials.rotation import plan_rotation
from sutler.credentials.secret_writer import SecretWriter
from sutler.runtime.controller import Controller
from sutler.runtime.outcome import Ready, Waiting
from tests.support import consistently, eventually
from tests.support.in_process import FalseClock
from tests.support.toy import Widget, widget

USES = {
    "env": {"env": [{"name": "KEY", "valueFrom": {"secretKeyRef": {"name": "out", "key": "id"}}}]},
    "envFrom": {"envFrom": [{"secretRef": {"name": "out"}}, {"secretRef": {"name": "theirs"}}]},
    "volume": {"volumes": [{"name": "v", "secret": {"secretName": "out"}}]},
    "projected": {"volumes": [{"name": "v", "projected": {"sources": [{"secret": {"name": "out"}}]}}]},
}


@pytest.fixture
def revoked():
    return []


@pytest.fixture
def start(operate, revoked):
    class Keys(Controller):
        kind = Widget
        rbac = ROTATION_RBAC

        def __init__(self, env):
            super().__init__(env)
            export_lifetimes(env, Widget)

        async def reconcile(self, ctx):
            secret = await ctx.own_secret("out")
            current = secret and secret.data["id"].decode()
            snapshot = observe_rotation(ctx, secret)
            plan, writer = plan_rotation(snapshot, ctx.now, current), SecretWriter(ctx, snapshot)
            if plan.revokes_all:
                await writer.save_ledger(plan)
            expired = [old.id for old in plan.expired]
            revoked.extend(expired)
            plan = plan.revoked(expired)
            await writer.save_ledger(plan)
            if secret is None or plan.cause:
                if ctx.obj.spec.mode == "Fail":
                    raise Waiting("CannotMint", "the signing key is gone")
                plan = plan.issued(previous=current)
                current = secrets.token_hex(4)
            await writer.write(plan, "out", {"id": current})
            writer.report(plan, scope="everything")
            return Ready("Issued")

    clock = FalseClock()
    return lambda: operate(Keys, *restart.CONTROLLERS, clock=clock)


def rotate(kube, request):
    before = kube.secret("out")["id"]
    kube.patch("Widget", "w", {"metadata": {"annotations": {"sutler.dev/rotate": request}}})
    eventually(lambda: kube.get("Widget", "w")["status"]["credential"]["rotatedFor"] == request)
    assert kube.secret("out")["id"] != before
    return before


def advance(operator, seconds):
    eventually(lambda: seconds in operator.clock.pending)
    operator.advance(seconds)


def workload(kind="Deployment", use="env", annotated="true"):
    container = {"name": "app", "image": "app:1"} | {k: v for k, v in USES[use].items() if k != "volumes"}
    pod = {"containers": [container], "volumes": USES[use].get("volumes", [])}
    labels = {"app": "app"}
    return {
        "apiVersion": "apps/v1",
        "kind": kind,
        "metadata": {"name": "app", "annotations": {"sutler.dev/restart-on-rotation": annotated}},
        "spec": {
            "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": pod},
        },
    }


def noted(kube, kind="Deployment"):
    return eventually(lambda: "sutler.dev/credentials" in kube.get(kind, "app")["metadata"]["annotations"])


def restarts(kube, kind="Deployment"):
    return sum(event["reason"] == "Restarted" for event in kube.events(kind, "app"))


def test_a_request_rotates_once_and_the_old_one_is_revoked_after_the_overlap(start, kube, revoked):
    operator = start()
    kube.apply(widget(annotations={"sutler.dev/overlap": "1m"}))
    old = rotate(kube, "first")
    new = kube.secret("out")
    eventually(lambda: len(kube.events("Widget", "w")) == 2)
    operator.stop()
    kube.patch("Widget", "w", {"status": None}, subresource="status")
    operator = start()
    assert [each["id"] for each in kube.wait("Widget", "w")["status"]["credential"]["previous"]] == [old]
    assert revoked == []
    advance(operator, 60)
    eventually(lambda: not kube.get("Widget", "w")["status"]["credential"]["previous"])
    assert (revoked, kube.secret("out")) == ([old], new)
    eventually(
        lambda: sorted(e["reason"] for e in kube.events("Widget", "w")) == ["Issued", "Revoked", "Rotated"]
    )
    assert (
        'sutler_credential_timestamp_seconds{credential="out",event="issued"' in operator.get("/metrics")[1]
    )


def test_a_schedule_wakes_the_controller(start, kube, revoked):
    operator = start()
    kube.apply(widget(annotations={"sutler.dev/rotate-every": "720h", "sutler.dev/overlap": "0"}))
    first = kube.secret("out")["id"]
    advance(operator, 720 * 3600)
    eventually(lambda: operator.advance(1) or revoked == [first])


def annotate(kube, values, **spec):
    annotations = {f"sutler.dev/{name}": value for name, value in values.items()}
    kube.patch("Widget", "w", {"metadata": {"annotations": annotations}, "spec": spec})


def status(kube):
    return kube.get("Widget", "w")["status"]


def settle(kube, value):
    annotate(kube, {"reconcile": value})
    eventually(lambda: status(kube).get("lastHandledReconcile") == value)


def test_a_bad_schedule_shows_in_a_condition_until_it_is_corrected(start, kube):
    def shown():
        return [each for each in status(kube)["conditions"] if each["type"] == "RotationPolicyValid"]

    start()
    kube.apply(widget(annotations={"sutler.dev/rotate-every": "monthly"}))
    rotate(kube, "first")
    (condition,) = shown()
    assert condition["status"] == "False"
    assert "sutler.dev/rotate-every" in condition["message"]
    eventually(lambda: any(event["reason"] == "InvalidAnnotation" for event in kube.events("Widget", "w")))
    annotate(kube, {"rotate-every": "720h"})
    eventually(lambda: not shown())


def test_a_value_that_git_puts_back_does_not_rotate_again(start, kube):
    start()
    kube.apply(widget(annotations={"sutler.dev/rotate": "git"}))
    rotate(kube, "command")
    for step in ("reverted", "and the Secret deleted"):
        current = kube.secret("out")
        annotate(kube, {"rotate": "git"})
        settle(kube, step)
        assert (kube.secret("out"), status(kube)["credential"]["rotatedFor"]) == (current, "command")
        kube.delete("Secret", "out")


def test_revoke_now_does_not_wait_for_a_new_credential(start, kube, revoked):
    start()
    kube.apply(widget())
    ids = [rotate(kube, "first"), kube.secret("out")["id"]]
    annotate(kube, {"rotate": "leak", "revoke-now": "leak"}, mode="Fail")
    eventually(lambda: status(kube)["credential"].get("endedAt"))
    settle(kube, "again")
    assert (revoked, status(kube)["credential"]["previous"]) == (ids, [])

    # The request is taken back, as git would. What it ended must be replaced all the same.
    annotate(kube, {"rotate": "first", "revoke-now": None}, mode="Work")
    eventually(lambda: "endedAt" not in status(kube)["credential"])
    assert kube.secret("out")["id"] not in ids
    assert revoked == ids


def test_revoke_now_does_not_wait_for_an_immutable_secret(start, kube, revoked):
    start()
    kube.apply(widget())
    leaked = kube.secret("out")["id"]
    kube.patch("Secret", "out", {"immutable": True})
    annotate(kube, {"rotate": "leak", "revoke-now": "leak"})
    eventually(lambda: revoked == [leaked])


@pytest.mark.parametrize("mode", ["Work", "Fail"])
def test_deleting_the_secret_ends_every_overlap(start, kube, revoked, mode):
    start()
    kube.apply(widget())
    old = rotate(kube, "first")
    annotate(kube, {}, mode=mode)
    kube.delete("Secret", "out")
    eventually(lambda: revoked == [old])


@pytest.mark.parametrize(
    ("kind", "use"),
    [("Deployment", "env"), ("Deployment", "projected"), ("StatefulSet", "envFrom"), ("DaemonSet", "volume")],
)
def test_a_workload_rolls_once_for_a_rotation_and_for_nothing_else(start, kube, kind, use):
    operator = start()
    kube.put_secret("theirs", {"a": "1"})
    template = kube.apply(widget(), workload(kind, use))["spec"]["template"]
    noted(kube, kind)
    kube.put_secret("theirs", {"a": "2"})
    kube.patch("Secret", "out", {"metadata": {"labels": {"only": "metadata"}}})
    operator.stop()
    start()
    consistently(lambda: kube.get(kind, "app")["spec"]["template"] == template, seconds=0.5)
    rotate(kube, "first")
    eventually(lambda: restarts(kube, kind))
    assert kube.get(kind, "app")["spec"]["template"] != template
    consistently(lambda: restarts(kube, kind) == 1, seconds=0.5)


def test_suspension_means_nothing_on_a_workload(start, kube):
    start()
    suspended = workload()
    suspended["metadata"]["annotations"]["sutler.dev/suspend"] = "true"
    template = kube.apply(widget(), suspended)["spec"]["template"]
    noted(kube)
    rotate(kube, "first")
    eventually(lambda: kube.get("Deployment", "app")["spec"]["template"] != template)


def test_a_workload_that_did_not_ask_is_left_alone(start, kube):
    start()
    applied = kube.apply(widget(), workload(annotated="false"))
    rotate(kube, "first")
    consistently(lambda: kube.get("Deployment", "app") == applied, seconds=0.5)


def test_the_overlap_waits_for_the_rollout(start, kube, revoked):
    operator = start()
    kube.apply(widget(), workload())
    noted(kube)
    old = rotate(kube, "first")
    eventually(lambda: restarts(kube))
    advance(operator, 300)
    eventually(lambda: MAX_ROLLOUT_HOLD.total_seconds() in operator.clock.pending)
    assert revoked == []
    counts = dict.fromkeys(("replicas", "updatedReplicas", "readyReplicas", "availableReplicas"), 1)
    status = {"observedGeneration": kube.get("Deployment", "app")["metadata"]["generation"]} | counts
    kube.patch("Deployment", "app", {"status": status}, subresource="status")
    eventually(lambda: revoked == [old])


def test_the_overlap_waits_for_old_pods_to_drain(start, kube, revoked):
    operator = start()
    kube.apply(widget(), workload())
    noted(kube)
    old = rotate(kube, "first")
    eventually(lambda: restarts(kube))
    advance(operator, 300)
    eventually(lambda: MAX_ROLLOUT_HOLD.total_seconds() in operator.clock.pending)
    done = {"type": "Progressing", "status": "True", "lastUpdateTime": operator.clock.now().isoformat()}
    status = dict.fromkeys(("replicas", "updatedReplicas", "readyReplicas", "availableReplicas"), 1)
    status["observedGeneration"] = kube.get("Deployment", "app")["metadata"]["generation"]
    kube.patch("Deployment", "app", {"status": status | {"conditions": [done]}}, subresource="status")
    eventually(lambda: 31 in operator.clock.pending)
    assert revoked == []
    operator.advance(31)
    eventually(lambda: revoked == [old])


@pytest.mark.parametrize("terminating", [{}, {"terminatingReplicas": 0}], ids=["uncounted", "counted"])
def test_old_pods_may_drain_for_their_grace_period_unless_they_are_counted(terminating):
    counts = dict.fromkeys(("replicas", "updatedReplicas", "availableReplicas"), 1)
    done = {"type": "Progressing", "lastUpdateTime": "2030-01-01T00:00:00Z"}
    spec = {"template": {"spec": {"terminationGracePeriodSeconds": 45}}}
    status = counts | terminating | {"conditions": [done]}
    deployment = Deployment.model_validate({"metadata": {"name": "app"}, "spec": spec, "status": status})
    assert deployment.drained_at == (None if terminating else datetime(2030, 1, 1, 0, 0, 46, tzinfo=UTC))
