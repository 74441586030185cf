import os

CHOICE = os.environ.get("SUTLER_FAULTS", "sample")
"""`sample`, `all`, or a part of a disturbance's or a field's name, such as `Kill(at=3)` or `spec.limits`."""
SEED = os.environ.get("SUTLER_FAULTS_SEED", "1")
