"""A restore brings back no status, and must not let go the edits that a suspension holds."""

import pytest

from sutler.inspection.restore import restore
from sutler.kube.client import KubeClient
from sutler.kube.manifests import Document
from sutler.runtime.suspension import HELD_SPEC_PREFIX
from tests.runtime.widgets import counting
from tests.support import eventually
from tests.support.toy import widget

SUSPENDED = {"sutler.dev/suspend": "true"}


def copies(kube):
    return [each for each in kube.list("Secret") if each["metadata"]["name"].startswith(HELD_SPEC_PREFIX)]


def said(kube):
    return eventually(lambda: kube.get("Widget", "w")["status"].get("said"))


@pytest.fixture
def backup(operate, kube):
    """The annotations of a widget that held back the text `new`. Only its Secrets are left."""
    operator = operate(counting())
    kube.apply(widget(text="old", annotations=SUSPENDED))
    kube.wait("Widget", "w", "Suspended")
    annotations = kube.apply(widget(text="new", annotations=SUSPENDED))["metadata"]["annotations"]
    operator.stop()
    kube.patch("Widget", "w", {"metadata": {"finalizers": None}})
    kube.delete("Widget", "w")
    return annotations


@pytest.mark.parametrize("running", [False, True], ids=["stopped", "running"])
def test_a_restored_resource_keeps_its_edits_held(operate, kube, backup, running):
    if running:
        operate(counting())
    kube.apply(widget(text="new", annotations=backup))
    if not running:
        operate(counting())
    assert said(kube) == "old"
    kube.patch("Widget", "w", {"metadata": {"annotations": dict.fromkeys(SUSPENDED)}})
    assert kube.wait("Widget", "w")["status"]["said"] == "new"
    eventually(lambda: not copies(kube))


def test_a_new_resource_of_the_same_name_does_not_get_the_held_spec(operate, kube, backup):
    operate(counting())
    kube.apply(widget(text="new", annotations=SUSPENDED))
    assert said(kube) == "new"
    assert len(copies(kube)) == 1
    kube.delete("Widget", "w")
    eventually(lambda: not copies(kube))


@pytest.mark.parametrize(
    ("in_git", "text", "in_force", "suspended"),
    [
        (SUSPENDED, "new", "old", True),
        ({}, "new", "old", True),
        ({}, "old", "old", False),
        ({"sutler.dev/suspend": "false"}, "new", "new", False),
    ],
    ids=["suspended in git", "suspended by hand", "no edit is held", "resumed in git"],
)
async def test_a_rebuild_from_git_keeps_edits_held(
    operate, kube, proxy, backup, in_git, text, in_force, suspended
):
    (copy,) = copies(kube)
    kube.delete("Secret", copy["metadata"]["name"])
    async with KubeClient(proxy.access) as client:
        await restore(client, [Document(copy | {"apiVersion": "v1", "kind": "Secret"}, "copy.json:1")])
    operate(counting())
    kube.apply(widget(text=text, annotations=in_git))
    assert said(kube) == in_force
    annotations = kube.get("Widget", "w")["metadata"]["annotations"]
    assert (SUSPENDED.items() <= annotations.items()) == suspended
