"""The script that a pod starts with, run by a shell."""

import subprocess

import pytest

from sutler.qdrant.cluster import config
from tests.qdrant.objects import cluster, parsed

FIRST_POD = "http://qdrant-db-0.qdrant-db-headless:6335"


@pytest.mark.parametrize(
    ("distributed", "ordinal", "flags"),
    [
        (False, 0, ""),
        (True, 0, f"--uri {FIRST_POD}"),
        (True, 10, f"--bootstrap {FIRST_POD} --uri http://qdrant-db-10.qdrant-db-headless:6335"),
    ],
)
def test_qdrant_gets_its_flags_and_every_open_file_allowed(tmp_path, distributed, ordinal, flags):
    script = config.files(parsed(cluster(cluster={"enabled": distributed})))[config.START_SCRIPT]
    (tmp_path / "start").write_text(script)
    (tmp_path / "entrypoint.sh").write_text('#!/bin/sh\necho "$@"; ulimit -S -n; ulimit -H -n\n')
    (tmp_path / "entrypoint.sh").chmod(0o755)
    command, pod = ["/bin/sh", "-c", "ulimit -S -n 64; /bin/sh start"], {"HOSTNAME": f"qdrant-db-{ordinal}"}
    given, soft, hard = subprocess.check_output(command, cwd=tmp_path, env=pod, text=True).splitlines()
    assert (given, soft) == (flags, hard)
