"""Runs `sutler` as a user would."""

import os
import subprocess

import psutil

from sutler.sandbox.operator import sutler_command


def sutler(*arguments, env=None, prefix=(), check=True, cwd=None):
    argv = [*prefix, *sutler_command(*map(str, arguments))]
    result = subprocess.run(argv, env=os.environ | (env or {}), cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0 or not check, result.stdout + result.stderr
    return result


def processes_in(directory):
    """The command lines that mention `directory`, found without the sandbox's own records."""
    lines = (" ".join(process.info["cmdline"] or ()) for process in psutil.process_iter(["cmdline"]))
    return [line for line in lines if str(directory) in line]
