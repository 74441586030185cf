"""The released versions, taken from the repository's own history."""

import os
import sys

from sutler.sandbox import programs
from sutler.sandbox.errors import SandboxError
from tests.support import ROOT

RELEASES = {"0.1.0": "33cba1b628e3a3ca8574284348fa8954570fb565"}
"""Each version's commit, oldest first."""
LATEST = list(RELEASES)[-1]


def source(version=LATEST):
    """The folder that holds that version's files. Do not write to it."""
    commit = RELEASES[version]

    def unpack(folder):
        archive = folder / "release.tar"
        try:
            programs.run("git", "archive", f"--output={archive}", commit, cwd=ROOT)
        except SandboxError as error:
            error.add_note(
                f"Version {version} is commit {commit}. In a shallow clone, run `git fetch --unshallow`."
            )
            raise
        programs.run("tar", "--extract", "--file", archive, cwd=folder)
        archive.unlink()

    return programs.cached(f"sutler-{commit}", unpack)


def command(version, *arguments):
    """The command line of `sutler ARGUMENTS` in that version, on today's libraries."""
    folder = os.fspath(source(version) / "src")
    script = (
        f"import sys; sys.path.insert(0, {folder!r}); import sutler.cli.main as cli; "
        f"assert cli.__file__.startswith({folder!r}); cli.main()"
    )
    return [sys.executable, "-P", "-c", script, *arguments]
