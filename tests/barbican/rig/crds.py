"""The real CRDs of Gateway API and External Secrets, from their makers' Go modules."""

import json
import shutil
from pathlib import Path

import yaml

from sutler.sandbox import programs
from tests.support import eventually

_SOURCES = {
    "gateway.networking.k8s.io": ("sigs.k8s.io/gateway-api@v1.6.3", "config/crd/standard"),
    "external-secrets.io": ("github.com/external-secrets/external-secrets@v0.16.2", "config/crds/bases"),
}


def install(kube, resource):
    module, folder = _SOURCES[resource.group]

    def fetch(target):
        go = programs.go()
        source = Path(json.loads(programs.run(go, "mod", "download", "-json", module, cwd=target))["Dir"])
        for path in (source / folder).glob("*.yaml"):
            shutil.copyfile(path, target / path.name)

    fetched = programs.cached(f"crds-{module.rpartition('/')[2].replace('@v', '-')}", fetch)
    text = (fetched / f"{resource.group}_{resource.plural}.yaml").read_text()
    kube.create(yaml.load(text, yaml.CSafeLoader))
    eventually(lambda: kube.list(resource.kind) is not None)
