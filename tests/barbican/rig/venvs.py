"""Barbican and Keystone from PyPI, one environment each, installed on first use.

`python -m tests.barbican.rig.venvs` rewrites the lock files.
"""

import hashlib
import shutil
import sys
import sysconfig
from pathlib import Path

from uv import find_uv_bin

from sutler.sandbox import programs

LOCKS = Path(__file__).parent / "locks"

# Each is resolved as of the week of its OpenStack release, which is what its authors tested against.
PACKAGES = {
    "barbican-2025.2": (["barbican==21.0.0"], "2025-10-05"),
    "barbican-2026.1": (["barbican==22.0.0"], "2026-04-05"),
    "keystone-2025.2": (["keystone==28.0.0", "pyopenssl>=24.2"], "2025-10-05"),
}
# One uWSGI version for all three, so that it is compiled once.
COMPANIONS = ["pymysql", "python-memcached", "uwsgi==2.0.30"]


def venv(name):
    lock = LOCKS / f"{name}.txt"

    def install(folder):
        _require_compiler()
        _uv("venv", "--allow-existing", "--python", sys.executable, folder)
        _uv("pip", "sync", "--python", folder, "--require-hashes", "--compile-bytecode", lock)

    digest = hashlib.sha256(lock.read_bytes() + sys.base_prefix.encode()).hexdigest()[:12]
    return programs.cached(f"{name}-{digest}", install)


def _require_compiler():
    """uWSGI comes as source."""
    if not shutil.which("gcc"):
        programs.debian("gcc", "libc6-dev")
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        programs.debian(f"python{sysconfig.get_python_version()}-dev")


def _uv(*arguments, stdin=None):
    programs.run(find_uv_bin(), "--quiet", *arguments, stdin=stdin)


def _write_locks():
    for name, (packages, date) in PACKAGES.items():
        _uv(
            *("pip", "compile", "-", "--generate-hashes", "--no-header", "--no-annotate"),
            *("--python-version", "3.11", "--exclude-newer", date, "--output-file", LOCKS / f"{name}.txt"),
            stdin="\n".join([*packages, *COMPANIONS]),
        )


if __name__ == "__main__":
    _write_locks()
