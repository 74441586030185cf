"""`sutler sandbox` when things go wrong. tests/install/test_package.py runs two that work."""

import os
import signal
import subprocess
import sys

import pytest

from sutler.sandbox import folder, programs
from sutler.sandbox.errors import SandboxError
from sutler.sandbox.operator import sutler_command
from sutler.sandbox.processes import Processes
from tests.support import eventually
from tests.support.commands import processes_in, sutler


@pytest.fixture
def directory():
    programs.fetch_essential()
    with folder.temporary() as root:
        yield root / "with a space"


@pytest.mark.servers
def test_a_failed_up_says_why_and_leaves_only_its_logs(directory, tmp_path):
    (cache := tmp_path / "programs").mkdir()
    broken = programs.PROGRAMS["kube-apiserver"].key
    for program in (programs.cache_directory() / "programs").iterdir():
        if program.name != broken:
            (cache / program.name).symlink_to(program)
    (cache / broken / "bin").mkdir(parents=True)
    (cache / broken / ".complete").touch()
    (server := cache / broken / "bin/kube-apiserver").write_text("#!/bin/sh\necho out of order; exit 1")
    server.chmod(0o755)

    result = sutler(
        "sandbox", "up", "--bare", "--dir", directory, env={"SUTLER_CACHE": str(tmp_path)}, check=False
    )
    assert result.returncode == 1
    assert "sutler: kube-apiserver ended" in result.stderr
    assert "out of order" in result.stderr
    assert (directory / "logs/etcd.log").exists()
    assert processes_in(directory) == []
    assert "no sandbox is running" in sutler("sandbox", "env", "--dir", directory, check=False).stderr


@pytest.mark.servers
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL], ids=lambda number: number.name)
def test_no_process_outlives_an_interrupted_up(directory, ending):
    with subprocess.Popen(sutler_command("sandbox", "up", "--bare", "--dir", str(directory))) as up:
        eventually(
            lambda: (directory / "logs").exists() and Processes(directory / "logs")["kube-apiserver"].running
        )
        with pytest.raises(SandboxError, match="already starting"), folder.claimed(directory):
            pass
        up.send_signal(ending)
    if ending == signal.SIGKILL:
        assert processes_in(directory)
        sutler("sandbox", "down", "--dir", directory)
        assert not directory.exists()
    assert processes_in(directory) == []


def test_a_cache_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "locks").touch()  # stops root too
    script = "from sutler.sandbox.processes import free_port; free_port()"
    env = os.environ | {"SUTLER_CACHE": str(tmp_path)}
    result = subprocess.run(
        [sys.executable, "-c", script], env=env, capture_output=True, text=True, timeout=60
    )
    assert f"SandboxError: cannot write {tmp_path}/locks/ports" in result.stderr


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(SandboxError, match="holds other files"), folder.claimed(tmp_path):
        pass
    with pytest.raises(SandboxError, match="is not a sandbox"):
        folder.remove(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["notes"]
