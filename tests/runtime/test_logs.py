import json
import subprocess
import sys

FAILING = """
import sys, structlog
from sutler.runtime.logs import configure_logs
configure_logs()
try:
    {}[sys.argv[1]]
except KeyError:
    structlog.get_logger().exception("unexpected error")
"""


def test_an_exception_is_logged_without_its_text():
    log = subprocess.run([sys.executable, "-c", FAILING, "hunter2"], capture_output=True, text=True).stderr
    trace = json.loads(log)["exception"]
    assert trace.startswith("Traceback") and "line 6" in trace and trace.endswith("KeyError")
    assert "hunter2" not in log
