import pytest

from sutler.runtime.ownership import _KEPT_WHEN_EMPTY, covers
from tests.runtime.widgets import counting
from tests.support import eventually
from tests.support.toy import widget


def test_owned_objects_are_mended_and_collected(operate, kube):
    operate(counting())
    kube.apply(widget(text="a", secret="out", tags=["x", "y"]))
    kube.wait("Widget", "w")
    kube.patch("Secret", "out", {"stringData": {"text": "edited"}, "metadata": {"labels": {"theirs": "1"}}})
    kube.patch("ConfigMap", "out", {"data": {"x": "edited"}})
    eventually(lambda: kube.secret("out") == {"text": "a"})
    eventually(lambda: kube.get("ConfigMap", "out")["data"]["x"] == "tagged")
    assert kube.get("Secret", "out")["metadata"]["labels"] == {"theirs": "1"}
    kube.apply(widget(text="a", secret="out", tags=["x"]))
    eventually(lambda: kube.get("ConfigMap", "out")["data"] == {"x": "tagged"})
    kube.delete("Widget", "w")
    kube.wait_gone("Secret", "out")
    kube.wait_gone("ConfigMap", "out")


@pytest.mark.parametrize(
    ("kind", "reason"), [("Secret", "SecretConflict"), ("ConfigMap", "ResourceConflict")]
)
def test_a_foreign_object_is_left_alone(operate, kube, kind, reason):
    theirs = kube.apply({"apiVersion": "v1", "kind": kind, "metadata": {"name": "out"}})
    operate(counting())
    kube.apply(widget(text="a", secret="out"))
    kube.wait("Widget", "w", status="False", reason=reason, message=f"{kube.namespace}/out")
    assert kube.get(kind, "out") == theirs
    kube.delete(kind, "out")
    kube.wait("Widget", "w")


def test_a_stale_cache_does_not_overwrite_a_secret(operate, kube, proxy):
    operate(counting())
    kube.apply(widget("first"))
    kube.wait("Widget", "first")
    proxy.mute_watches("secrets")
    kube.put_secret("out", {"text": "theirs"})
    kube.apply(widget(text="a", secret="out"))
    eventually(lambda: sum(call.path.endswith("/secrets") for call in proxy.writes) >= 2)
    proxy.cut_watches()
    kube.wait("Widget", "w", status="False", reason="SecretConflict")
    assert kube.secret("out") == {"text": "theirs"}


def test_what_was_collected_with_its_owner_is_not_made_again(operate, kube, proxy):
    controller = counting()
    controller.finalizer = None
    operate(controller)
    kube.apply(widget(text="a", secret="out", tags=["x"]))
    kube.wait("Widget", "w")
    proxy.mute_watches("widgets")
    written = len(proxy.writes)
    kube.delete("Widget", "w")
    eventually(lambda: sum(call.path.endswith("/w") and not call.is_write for call in proxy.calls) >= 2)
    assert proxy.writes[written:] == []


def test_a_restored_resource_reclaims_its_own_but_a_new_one_does_not(operate, kube):
    operate(counting())
    kube.apply(widget(text="a", secret="out"))
    annotations = kube.wait("Widget", "w")["metadata"]["annotations"]
    kube.kubectl("delete", "widget", "w", "--cascade=orphan")
    kube.apply(widget(text="b", secret="out"), widget("copy", annotations, text="b", secret="out"))
    for name in ("w", "copy"):
        kube.wait("Widget", name, status="False", reason="SecretConflict")
    kube.delete("Widget", "w")
    restored = kube.apply(widget("w", annotations, text="b", secret="out"))
    kube.wait("Widget", "w")
    assert kube.get("Secret", "out")["metadata"]["ownerReferences"][0]["uid"] == restored["metadata"]["uid"]


def test_an_immutable_secret_is_replaced_and_stays_immutable(operate, kube):
    operate(counting())
    kube.apply(widget(text="a", secret="out"))
    kube.wait("Widget", "w")
    kube.patch("Secret", "out", {"immutable": True, "metadata": {"labels": {"theirs": "1"}}})
    kube.apply(widget(text="b", secret="out"))
    kube.wait("Widget", "w")
    replaced = kube.get("Secret", "out")
    assert kube.secret("out") == {"text": "b"}
    assert (replaced["immutable"], replaced["metadata"]["labels"]) == (True, {"theirs": "1"})


def test_the_empty_values_that_must_be_there_are_those_that_the_api_server_keeps(kube):
    """Otherwise an object would be applied again in every pass."""
    security = {"runAsUser": 0, "runAsGroup": 0, "runAsNonRoot": False}
    pod = {
        "restartPolicy": "Never",
        "automountServiceAccountToken": False,
        "enableServiceLinks": False,
        "hostUsers": False,
        "hostNetwork": False,
        "securityContext": security | {"fsGroup": 0},
        "tolerations": [{"key": "a", "effect": "NoExecute", "operator": "Exists", "tolerationSeconds": 0}],
        "containers": [{"name": "a", "image": "a", "securityContext": {"allowPrivilegeEscalation": False}}],
    }
    peers = [{"podSelector": {}}, {"namespaceSelector": {}}]
    specs = [
        ("batch/v1", "Job", {"suspend": True, "ttlSecondsAfterFinished": 0, "template": {"spec": pod}}),
        ("networking.k8s.io/v1", "NetworkPolicy", {"podSelector": {}, "ingress": [{"from": peers}]}),
        ("policy/v1", "PodDisruptionBudget", {"maxUnavailable": 0}),
        ("policy/v1", "PodDisruptionBudget", {"minAvailable": 0}),
    ]
    assert all(repr(name) in repr(specs) for name in _KEPT_WHEN_EMPTY)
    for number, (version, kind, spec) in enumerate(specs):
        wanted = {"apiVersion": version, "kind": kind, "metadata": {"name": f"n{number}"}, "spec": spec}
        assert covers(kube.apply(wanted), wanted)


@pytest.mark.parametrize(
    ("live", "wanted", "expected"),
    [
        ({"a": 1, "default": 2}, {"a": 1}, True),
        ({}, {"a": [], "b": {}, "c": False, "d": None}, True),
        ({"a": [{"x": 1, "default": 2}]}, {"a": [{"x": 1}]}, True),
        ({"a": [1, 2]}, {"a": [1]}, False),
        ({"a": True}, {"a": False}, False),
        ({}, {"a": {"b": 1}}, False),
        ({}, {"automountServiceAccountToken": False}, False),
        ({}, {"securityContext": {"allowPrivilegeEscalation": False}}, False),
        ({"from": [{}]}, {"from": [{"podSelector": {}}]}, False),
        ({"limits": {"cpu": "500m", "memory": "1Gi"}}, {"limits": {"cpu": "0.5", "memory": "1024Mi"}}, True),
        ({"limits": {"cpu": "500m"}}, {"limits": {"cpu": 1}}, False),
        ({}, {"limits": {"cpu": 1}}, False),
        ({"data": {"cpu": "500m"}}, {"data": {"cpu": "0.5"}}, False),
    ],
)
def test_covers(live, wanted, expected):
    assert covers(live, wanted) is expected
