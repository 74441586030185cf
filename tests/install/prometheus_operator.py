"""The Prometheus Operator's own CRDs, from its Go module."""

import json
import shutil
from pathlib import Path

from sutler.sandbox import programs
from sutler.sandbox.client import documents

MODULE, VERSION = "github.com/prometheus-operator/prometheus-operator", "0.92.1"
PLURALS = ("servicemonitors", "prometheusrules")


def crds():
    def fetch(folder):
        module = json.loads(
            programs.run(programs.go(), "mod", "download", "-json", f"{MODULE}@v{VERSION}", cwd=folder)
        )
        for plural in PLURALS:
            source = Path(
                module["Dir"], f"example/prometheus-operator-crd/monitoring.coreos.com_{plural}.yaml"
            )
            shutil.copyfile(source, folder / f"{plural}.yaml")

    folder = programs.cached(f"prometheus-operator-crds-{VERSION}", fetch)
    return list(documents(*(folder / f"{plural}.yaml" for plural in PLURALS)))
