import subprocess
import sys

import pytest

from tests.support import ROOT


@pytest.mark.servers
def test_the_whole_demo_runs_and_tells_how_to_go_on():
    result = subprocess.run([sys.executable, "-m", "demo"], cwd=ROOT, capture_output=True, text=True)

    assert result.returncode == 0, result.stdout + result.stderr
    assert "kubectl apply -f examples/quickstart.yaml" in result.stdout
    assert result.stdout.count("two barrels of biscuit") >= 2  # sent, and read back
    assert "Authorization Violation" in result.stdout
    assert "secret/shop-stream-creds: does not exist" in result.stdout
    assert result.stdout.count("the old credential is revoked") == 2
    assert "sutler sandbox up" in result.stdout
