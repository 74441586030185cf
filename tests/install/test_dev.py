"""The exit code of `./dev test`, which is CI's verdict. Stand-ins take the place of the tools."""

import shutil
import subprocess

import pytest

from tests.support import ROOT

STEPS = ["ruff check .", "ruff format --check .", "mypy ", "lint-imports --no-logo", "pytest -n 4"]
SLOW_TESTS = "pytest -n 2 --tier=slow"


def run_dev(folder, *arguments, failing=None):
    """Returns the exit code, and the commands that ran."""
    programs = folder / ".venv/bin"
    programs.mkdir(parents=True)
    for name in ("uv", "ruff", "mypy", "lint-imports", "pytest"):
        script = f'#!/bin/sh\necho "{name} $*" >>ran\n[ "{name} $*" != "{failing}" ]\n'
        (programs / name).write_text(script)
        (programs / name).chmod(0o755)
    for name in ("dev", "pyproject.toml", "requirements/dev.txt"):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    code = subprocess.run([folder / "dev", *arguments], capture_output=True).returncode
    return code, (folder / "ran").read_text().splitlines()


def test_it_succeeds_once_every_step_has(tmp_path):
    code, ran = run_dev(tmp_path, "test", "--all")
    assert code == 0
    assert set(ran) >= {*STEPS, SLOW_TESTS}


@pytest.mark.parametrize("step", [*STEPS, SLOW_TESTS])
def test_it_fails_if_any_step_does(tmp_path, step):
    code, ran = run_dev(tmp_path, "test", "--all", failing=step)
    assert step in ran
    assert code == 1
