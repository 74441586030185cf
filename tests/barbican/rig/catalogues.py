"""`python -m tests.barbican.rig.catalogues` rewrites the option catalogues from the installed releases."""

import subprocess
from pathlib import Path

from sutler.barbican.protocol.options import CATALOGUES
from tests.barbican.rig.venvs import PACKAGES, venv

RELEASES = [name.removeprefix("barbican-") for name in PACKAGES if name.startswith("barbican-")]


def generate(release):
    argv = [venv(f"barbican-{release}") / "bin/python", "-P", Path(__file__).with_name("list_options.py")]
    return subprocess.run(argv, stdout=subprocess.PIPE, text=True, check=True).stdout


if __name__ == "__main__":
    for each in RELEASES:
        (CATALOGUES / f"{each}.json").write_text(generate(each))
