"""Runs the commands of a page under docs/, so that the page cannot drift from what is tested."""

import os
import re
import sys
from contextlib import contextmanager
from pathlib import Path

from sutler.sandbox import programs
from sutler.sandbox.controlplane import ControlPlane
from tests.support import ROOT


def commands(page, heading):
    """The `sh` blocks between this heading and the next."""
    text = (ROOT / "docs" / page).read_text()
    section = re.search(rf"^#+ {heading}\n(.*?)(?=^##+ |\Z)", text, re.MULTILINE | re.DOTALL)[1]
    return re.findall(r"^```sh\n(.*?)^```", section, re.MULTILINE | re.DOTALL)


@contextmanager
def empty_cluster(directory):
    directory.mkdir()
    plane = ControlPlane(directory)
    try:
        plane.start()
        yield plane
    finally:
        plane.stop()


class Shell:
    """A user's shell, in a folder with the chart and the examples."""

    def __init__(self, kube, folder):
        self.kube, self.folder = kube, folder
        for name in ("charts", "examples"):
            if not (folder / name).exists():
                (folder / name).symlink_to(ROOT / name)

    def run(self, script, **variables):
        tools = (Path(sys.executable), programs.path("kubectl"), programs.path("helm"))
        search = os.pathsep.join([*(str(tool.parent) for tool in tools), os.environ["PATH"]])
        env = os.environ | self.kube.environment() | {"PATH": search} | variables
        return programs.run("bash", "-euo", "pipefail", "-c", script, env=env, cwd=self.folder)
