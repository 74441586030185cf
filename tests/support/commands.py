"""Runs `sutler` as a user would."""

import os

import psutil

from tests.support import forks


def sutler(*arguments, env=None, check=True, cwd=None):
    result = forks.run(arguments, os.environ | (env or {}), cwd)
    assert result.returncode == 0 or not check, result.stdout + result.stderr
    return result


def processes_in(directory):
    """The command lines that mention `directory`, found without the sandbox's own records."""
    lines = (" ".join(process.info["cmdline"] or ()) for process in psutil.process_iter(["cmdline"]))
    return [line for line in lines if str(directory) in line]
