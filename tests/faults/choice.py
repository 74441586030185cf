"""Which faults and fields a run tries."""

import os
import subprocess

from tests.support import ROOT


def _source_hash():
    """Each change to the source gets another sample. A rebase or an edit to the docs keeps it."""
    found = subprocess.run(
        ["git", "rev-parse", "--short=12", "HEAD:src"], cwd=ROOT, capture_output=True, text=True
    )
    return found.stdout.strip() or "no-commit"


CHOICE = os.environ.get("SUTLER_FAULTS", "sample")
"""`sample`, `all`, or a part of a disturbance's or a field's name, such as `Kill(at=3)` or `spec.limits`."""
SEED = os.environ.get("SUTLER_FAULTS_SEED") or _source_hash()
TO_REPEAT = f"To repeat this run, set SUTLER_FAULTS_SEED={SEED}"
