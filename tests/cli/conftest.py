import os
import subprocess

import pytest

from sutler.sandbox.operator import sutler_command


@pytest.fixture
def run_sutler(tmp_path):
    """Runs the command in an 80-column terminal, with no kubeconfig but the one given."""

    def run(*arguments, kubeconfig=None, stdin=None):
        env = {name: value for name, value in os.environ.items() if not name.startswith("KUBE")}
        env |= {"HOME": str(tmp_path), "COLUMNS": "80"} | (
            {"KUBECONFIG": str(kubeconfig)} if kubeconfig else {}
        )
        return subprocess.run(
            sutler_command(*arguments), env=env, input=stdin, capture_output=True, text=True, timeout=120
        )

    return run
