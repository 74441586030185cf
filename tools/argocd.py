"""Argo CD's health check for every kind that has a status, as a patch for its ConfigMap."""

from pathlib import Path
from textwrap import indent

from sutler import catalog
from tools.chart import CHART, HEADER

_HEAD = """\
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
"""


def files() -> dict[str, str]:
    script = indent(Path(__file__).with_name("health.lua").read_text(), "    ")
    checks = (
        f"  resource.customizations.health.{kind.resource.group}_{kind.resource.kind}: |\n{script}"
        for kind in catalog.kinds()
        if kind.has_status()
    )
    return {f"{CHART}/files/argocd-health.yaml": HEADER + _HEAD + "".join(checks)}
