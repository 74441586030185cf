import os

import pytest

from tests.support import forks


@pytest.fixture
def run_sutler(tmp_path):
    """Runs the command in an 80-column terminal, with no kubeconfig but the one given."""

    def run(*arguments, kubeconfig=None, stdin=None, env=None):
        env = {name: value for name, value in os.environ.items() if not name.startswith("KUBE")} | (env or {})
        env |= {"HOME": str(tmp_path), "COLUMNS": "80"} | (
            {"KUBECONFIG": str(kubeconfig)} if kubeconfig else {}
        )
        return forks.run(arguments, env, stdin=stdin)

    return run


@pytest.fixture
def ask(run_sutler, plane):
    """What a command prints about the namespace of `kube`. Text for people must fit the terminal."""

    def ask(kube, *arguments, exits=0, stdin=None):
        result = run_sutler("-n", kube.namespace, *arguments, kubeconfig=plane.kubeconfig, stdin=stdin)
        assert result.returncode == exits, result.stdout + result.stderr
        if not any(str(each).startswith(("-o", "-A")) for each in arguments):
            assert [line for line in result.stdout.splitlines() if len(line) > 80] == []
        return result.stdout + result.stderr

    return ask
