import json
from contextlib import contextmanager

import yaml

from sutler.sandbox import programs
from sutler.sandbox.client import documents
from tests.support import ROOT

CHART = ROOT / "charts/sutler"


def render(namespace="sutler-system", **values):
    """Leaves out the CRDs, which take most of the time. `crds={}` gives the chart's default."""
    values = {"crds": {"install": False}} | values
    arguments = ("template", "sutler", CHART, "--namespace", namespace, "--values=-")
    return by_key(documents(programs.run(programs.path("helm"), *arguments, stdin=yaml.safe_dump(values))))


def by_key(objects):
    found = {}
    for obj in objects:
        key = (obj["kind"], obj["metadata"].get("namespace", ""), obj["metadata"]["name"])
        assert found.setdefault(key, obj) is obj, f"{key} comes twice"
    return found


@contextmanager
def applied(kube, objects):
    """Leaves out the webhook, which nothing answers here, and what the control plane has already."""
    skipped = ("CustomResourceDefinition", "ValidatingWebhookConfiguration")
    chosen = [obj for (kind, _, _), obj in objects.items() if kind not in skipped]
    kube.apply(chosen)
    try:
        yield
    finally:
        for obj in chosen:
            if obj["kind"].startswith(("ClusterRole", "ValidatingAdmissionPolicy")):
                kube.delete(obj["kind"], obj["metadata"]["name"], wait=False)


def container(objects, namespace, deployment):
    return objects["Deployment", namespace, deployment]["spec"]["template"]["spec"]["containers"][0]


def queries():
    """The PromQL of every alert and panel."""
    (group,) = yaml.safe_load((CHART / "files/alerts.yaml").read_text())["groups"]
    panels = json.loads((CHART / "files/dashboard.json").read_text())["panels"]
    return [
        each["expr"] for each in (*group["rules"], *(each for panel in panels for each in panel["targets"]))
    ]
