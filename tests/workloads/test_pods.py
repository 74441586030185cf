import pytest

from sutler.workloads.pods import hardened_container, hardened_pod, summarize_pod

READY = {"conditions": [{"type": "Ready", "status": "True"}], "phase": "Running", "podIP": "192.0.2.1"}
UNSCHEDULED = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": "no room"}


def summary(status, **metadata):
    return summarize_pod({"metadata": {"name": "a", "uid": "1"} | metadata, "status": status})


def in_state(**state):
    return {"containerStatuses": [{"state": {"running": {}}}, {"state": state}]}


def test_a_caller_adds_to_the_hardening_and_cannot_undo_it():
    container = hardened_container(runAsUser=7, allowPrivilegeEscalation=True)["securityContext"]
    assert (container["runAsUser"], container["allowPrivilegeEscalation"]) == (7, False)
    pod = hardened_pod(fsGroup=7, seccompProfile={"type": "Unconfined"})["securityContext"]
    assert pod == {"fsGroup": 7, "seccompProfile": {"type": "RuntimeDefault"}}


def test_a_new_pod_is_neither_running_nor_ready():
    pod = summary({})
    assert (pod.running, pod.ready, pod.has_been_ready, pod.ip) == (False, False, False, "")


def test_a_terminating_pod_is_not_ready():
    assert summary(READY).ready
    pod = summary(READY, deletionTimestamp="2030-01-01T00:00:00Z")
    assert (pod.running, pod.ready, pod.terminating) == (True, False, True)


def test_one_restarted_container_is_enough():
    assert not summary({"containerStatuses": [{"restartCount": 0}]}).restarted
    assert summary({"containerStatuses": [{"restartCount": 0}, {"restartCount": 1}]}).restarted


@pytest.mark.parametrize(
    ("status", "reason", "error"),
    [
        (READY, "", ""),
        ({"conditions": [UNSCHEDULED]}, "Unschedulable", "no room"),
        (in_state(waiting={"reason": "ContainerCreating"}), "ContainerCreating", ""),
        (
            in_state(waiting={"reason": "ErrImagePull", "message": "gone"}),
            "ErrImagePull",
            "ErrImagePull: gone",
        ),
        (in_state(terminated={"exitCode": 0, "reason": "Completed"}), "", ""),
        (in_state(terminated={"exitCode": 137, "reason": "OOMKilled"}), "", "OOMKilled, exit code 137"),
        (in_state(terminated={"exitCode": 1, "message": "the log"}), "", "the log"),
    ],
)
def test_why_a_pod_does_not_run(status, reason, error):
    pod = summary(status)
    assert (pod.waiting_reason, pod.error) == (reason, error)
