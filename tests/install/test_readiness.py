"""When Helm and Argo CD take a resource for ready. test_flux.py has the same for Flux."""

import json
from datetime import UTC, datetime

import pytest

from sutler import catalog
from sutler.kube.model import Status
from sutler.runtime.conditions import set_condition, set_outcome
from sutler.runtime.outcome import Failed, Ready, Stalled, Waiting
from sutler.sandbox.client import documents
from sutler.sandbox.errors import SandboxError
from sutler.sandbox.operator import Operator, crds
from tests.install.argocd import HEALTH_CHECKS, health
from tests.install.manual import Shell, commands
from tests.support import EXAMPLES

*_, STREAM = documents(EXAMPLES / "quickstart.yaml")
UNSEEN = ("Progressing", "Sutler has not seen this spec yet")


def judged(outcome, generation, suspended=False):
    """A stream of generation 2, with the status that a pass over `generation` leaves."""
    status, now = Status(), datetime.now(UTC)
    if suspended:
        set_condition(status, "Suspended", True, "Suspended", "edits wait", generation, now)
    set_outcome(status, outcome, generation, now)
    return STREAM | {"metadata": {"name": "orders", "generation": 2}, "status": status.to_json()}


@pytest.mark.slow  # it builds the interpreter
@pytest.mark.parametrize(
    ("obj", "expected"),
    [
        (STREAM, UNSEEN),
        (judged(Ready("Synced", "it works"), 2), ("Healthy", "it works")),
        (judged(Ready("Synced"), 1), UNSEEN),
        (judged(Waiting("NoServer", "start one"), 2), ("Progressing", "NoServer: start one")),
        (judged(Failed("Down", "no answer"), 2), ("Progressing", "Down: no answer")),
        (judged(Stalled("Bad", 'write "é"'), 2), ("Degraded", 'Bad: write "é"')),
        (judged(Stalled("Bad", "since corrected"), 1), UNSEEN),
        (judged(Ready("Synced"), 1, suspended=True), ("Suspended", "edits wait")),
        (judged(Stalled("Bad", "still"), 1, suspended=True), ("Degraded", "Bad: still")),
    ],
)
def test_argo_cds_health(obj, expected):
    assert health(obj) == expected


def test_every_kind_with_a_status_starts_unseen_and_has_a_health_check():
    [checks] = documents(HEALTH_CHECKS)
    starting_unseen = {
        f"resource.customizations.health.{crd['spec']['group']}_{crd['spec']['names']['kind']}"
        for crd in crds()
        if crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]
        .get("status", {})
        .get("default")
    }
    assert checks["data"].keys() == starting_unseen
    assert len(starting_unseen) == sum("status" in kind.model_fields for kind in catalog.kinds())


def test_the_guide_adds_the_checks_to_argo_cds_settings(plane, processes):
    argo = plane.kube.ensure_namespace("argocd")
    settings = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "argocd-cm"}}
    argo.apply(settings | {"data": {"url": "kept"}})
    Shell(plane.kube, processes.directory).run(*commands("gitops.md", "Argo CD"))
    [checks] = documents(HEALTH_CHECKS)
    assert argo.get("ConfigMap", "argocd-cm")["data"] == checks["data"] | {"url": "kept"}


@pytest.mark.slow
def test_helm_waits_for_a_resource_that_sutler_has_not_seen_or_cannot_serve(plane, kube, processes):
    chart = processes.directory / "shop"
    (chart / "templates").mkdir(parents=True)
    (chart / "Chart.yaml").write_text("{apiVersion: v2, name: shop, version: 1.0.0}")
    (chart / "templates/stream.yaml").write_text(json.dumps(STREAM))

    def install():
        with pytest.raises(SandboxError, match=r"NatsStream/\S*orders not ready"):
            kube.helm("upgrade", "--install", "shop", chart, "--wait", "--timeout=2s")
        return kube.get("NatsStream", "orders")

    unseen = install()
    assert unseen["status"] == {"observedGeneration": -1}
    assert health(unseen) == UNSEEN

    Operator(
        plane, processes, ["--controllers=nats-jetstream", f"--watch-namespaces={kube.namespace}"]
    ).start()
    kube.wait("NatsStream", "orders", status=False, reason="ConnectionNotFound")
    status, message = health(install())
    assert (status, message.partition(":")[0]) == ("Progressing", "ConnectionNotFound")
