"""The files that must agree with the source, or with each other."""

import re
import tomllib

import pytest
import yaml

from sutler.sandbox import programs
from tests.support import ROOT
from tools import generate


@pytest.mark.servers  # Helm has to be fetched
def test_generated_files_are_current():
    assert generate.update(write=False) == [], "run ./dev generate"


def test_the_reference_has_reasons_however_they_are_passed():
    pages = {path.stem: path.read_text() for path in (ROOT / "docs/reference").iterdir()}
    stream = pages["nats-jetstream"].partition("## NatsStream")[2].partition("\n## ")[0]
    # A literal, a constant, a subclass's own, a cause, and one of another package
    for reason in ("SyncFailed", "TakenOver", "Terminal", "Rejected", "SecretNotFound"):
        assert f"`{reason}`" in stream
    assert "`Balancing`" not in stream
    assert "`NotAllReady`" in pages["barbican"]


def test_the_chart_has_the_version_of_the_package():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    chart = yaml.safe_load((ROOT / "charts/sutler/Chart.yaml").read_text())
    assert chart["version"] == chart["appVersion"] == version


def test_the_image_is_built_from_files_that_docker_is_given():
    given = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    copies = re.findall(r"^COPY ([^-].*) \S+$", (ROOT / "Dockerfile").read_text(), re.MULTILINE)
    assert sorted(" ".join(copies).split()) == sorted(given)
    assert all((ROOT / name).exists() for name in given)


@pytest.mark.servers  # actionlint has to be fetched
def test_the_workflows_pass_actionlint():
    workflows = sorted((ROOT / ".github/workflows").iterdir())
    assert programs.run(programs.path("actionlint"), *workflows, cwd=ROOT) == ""
