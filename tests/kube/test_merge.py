from copy import deepcopy

import pytest

from sutler.kube.merge import MergeError, merge_pod_spec

BASE = {
    "securityContext": {"runAsUser": 1000, "fsGroup": 1000},
    "containers": [
        {
            "name": "app",
            "args": ["--one"],
            "env": [{"name": "A", "value": "1"}],
            "readinessProbe": {"httpGet": {"path": "/", "port": "web"}, "periodSeconds": 5},
        },
        {"name": "sidecar"},
    ],
    "volumes": [{"name": "data", "emptyDir": {}}],
}


def app_after(**fields):
    return merge_pod_spec(BASE, {"containers": [{"name": "app", **fields}]})["containers"][0]


def test_objects_merge_and_nulls_are_ignored():
    before = deepcopy(BASE)
    merged = merge_pod_spec(BASE, {"securityContext": {"runAsUser": 7, "fsGroup": None}, "volumes": None})
    assert merged == {**BASE, "securityContext": {"runAsUser": 7, "fsGroup": 1000}}
    assert before == BASE


def test_keyed_lists_merge_and_others_are_replaced():
    app = app_after(args=["--two"], env=[{"name": "B", "value": "2"}])
    assert app["args"] == ["--two"]
    assert [variable["name"] for variable in app["env"]] == ["A", "B"]


@pytest.mark.parametrize(
    ("written", "order"),
    [
        ({"HEAP": "1GiB", "A": "$(HEAP)"}, "HEAP A"),
        ({"HEAP": "1GiB", "A": "$(HEAP)", "B": "$(A)"}, "HEAP A B"),
        ({"HEAP": "1GiB", "A": "$$$(HEAP)"}, "HEAP A"),
        ({"HEAP": "1GiB", "A": "$$(HEAP)"}, "A HEAP"),
        ({"HEAP": "1GiB", "A": "2"}, "A HEAP"),
        ({"A": "$(HEAP)", "HEAP": "1GiB"}, "A HEAP"),
    ],
)
def test_a_variable_moves_only_to_follow_one_that_it_refers_to(written, order):
    app = app_after(env=[{"name": name, "value": value} for name, value in written.items()])
    assert [variable["name"] for variable in app["env"]] == order.split()


def test_the_users_choice_displaces_the_rendered_one():
    assert app_after(readinessProbe={"tcpSocket": {"port": 1}})["readinessProbe"] == {
        "tcpSocket": {"port": 1},
        "periodSeconds": 5,
    }
    variable = {"name": "A", "valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}}
    assert app_after(env=[variable])["env"] == [variable]
    volumes = [{"name": "data", "hostPath": {"path": "/mnt"}}]
    assert merge_pod_spec(BASE, {"volumes": volumes})["volumes"] == volumes


def test_a_handler_without_a_port_keeps_the_rendered_one():
    probe = app_after(readinessProbe={"httpGet": {"path": "/ready"}})["readinessProbe"]
    assert probe["httpGet"] == {"path": "/ready", "port": "web"}


def test_two_items_of_the_users_may_share_a_key():
    ports = [{"containerPort": 53, "protocol": protocol} for protocol in ("TCP", "UDP")]
    assert app_after(ports=ports)["ports"] == ports


def test_directives():
    patch = {
        "containers": [{"name": "sidecar", "$patch": "delete"}, {"name": "absent", "$patch": "delete"}],
        "securityContext": {"$patch": "replace", "runAsGroup": 5},
        "volumes": [{"$patch": "replace"}, {"name": "other", "emptyDir": {}}],
    }
    assert merge_pod_spec(BASE, patch) == {
        "containers": BASE["containers"][:1],
        "securityContext": {"runAsGroup": 5},
        "volumes": [{"name": "other", "emptyDir": {}}],
    }


@pytest.mark.parametrize(
    ("patch", "message"),
    [
        ({"containers": {"name": "app"}}, "spec.containers must be a list"),
        ({"containers": [{"image": "x"}]}, "spec.containers[0] must be an object with a name"),
        ({"containers": [{"name": "app", "env": ["A=1"]}]}, "spec.containers[0].env[0] must be an object"),
        ({"containers": [{"name": "app", "args": "--two"}]}, "spec.containers[0].args must be a list"),
        ({"securityContext": "none"}, "spec.securityContext must be an object"),
        ({"securityContext": {"$patch": "erase"}}, "must be merge, replace or delete"),
    ],
)
def test_a_misshapen_patch_names_its_path(patch, message):
    with pytest.raises(MergeError) as refusal:
        merge_pod_spec(BASE, patch)
    assert message in str(refusal.value)


def test_nesting_is_limited():
    patch = {}
    for _ in range(2000):
        patch = {"a": patch}
    with pytest.raises(MergeError, match="levels deep"):
        merge_pod_spec(BASE, patch)
