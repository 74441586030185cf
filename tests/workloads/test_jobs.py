from unittest.mock import create_autospec

import pytest

from sutler.kube.builtin import PODS
from sutler.kube.client import KubeClient
from sutler.workloads.jobs import delete_unless_running, job_result


def job(**conditions):
    metadata = {"name": "a", "namespace": "n", "uid": "job", "creationTimestamp": "2030-01-01T00:00:00Z"}
    listed = [
        {"type": name, "status": status, "lastTransitionTime": "2030-01-01T00:01:00Z"}
        for name, status in conditions.items()
    ]
    return {"metadata": metadata, "status": {"conditions": listed}}


@pytest.mark.parametrize("conditions", [{}, {"Failed": "False"}, {"FailureTarget": "True"}])
def test_an_active_job_has_no_result(conditions):
    assert job_result(job(**conditions)) is None


@pytest.mark.parametrize(("condition", "succeeded"), [("Complete", True), ("Failed", False)])
def test_a_finished_job_has_one(condition, succeeded):
    result = job_result(job(**{condition: "True"}))
    assert (result.succeeded, result.seconds) == (succeeded, 60)


@pytest.mark.parametrize(
    ("conditions", "owner", "phase", "propagation"),
    [
        ({}, "job", "Running", None),
        ({}, "job", "Succeeded", None),
        ({}, "job", "Pending", "Foreground"),
        ({}, "another", "Running", "Foreground"),
        ({"Complete": "True"}, "job", "Succeeded", "Background"),
    ],
)
async def test_when_a_job_is_deleted(conditions, owner, phase, propagation):
    stand_in = create_autospec(KubeClient, instance=True)
    metadata = {"name": "a-1", "uid": "pod", "ownerReferences": [{"uid": owner}]}
    stand_in.list.return_value = [{"metadata": metadata, "status": {"phase": phase}}]
    assert await delete_unless_running(stand_in, job(**conditions), PODS) is bool(propagation)
    deletions = [call.kwargs for call in stand_in.delete.await_args_list]
    assert deletions == ([{"uid": "job", "propagation": propagation}] if propagation else [])
