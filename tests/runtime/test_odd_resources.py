"""What the CRDs admit and no model accepts must not stop the operator."""

import json

import pytest

from tests.qdrant.objects import CLUSTER, cluster
from tests.support import eventually


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers=qdrant,s3"]


def test_a_resource_nested_too_deep_stalls_alone(operator, kube, tmp_path):
    manifest = tmp_path / "deep.json"
    deep = '{"a":' * 2000 + "1" + "}" * 2000
    manifest.write_text(json.dumps(cluster("deep", config="DEEP")).replace('"DEEP"', deep))
    kube.kubectl("create", "-f", manifest)
    try:
        kube.kubectl("wait", "--for=condition=Stalled", "--timeout=60s", f"{CLUSTER}/deep")
        operator.restart()
        kube.apply(cluster(apiKey={"autoGenerate": True}))
        eventually(lambda: kube.find("StatefulSet", "qdrant-db"))
    finally:
        kube.kubectl("delete", f"{CLUSTER}/deep")


def test_a_resource_without_a_spec_can_be_suspended(operator, kube):
    claim = {"apiVersion": "broker.stowage.io/v1alpha1", "kind": "BucketClaim", "metadata": {"name": "bare"}}
    kube.apply(claim)
    kube.wait("BucketClaim", "bare", status=False, reason="InvalidSpec")
    kube.patch("BucketClaim", "bare", {"metadata": {"annotations": {"sutler.dev/suspend": "true"}}})
    kube.apply(claim | {"metadata": {"name": "next"}})
    kube.wait("BucketClaim", "next", status=False, reason="InvalidSpec")
    assert "Traceback" not in operator.log()
