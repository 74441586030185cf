"""The script that a pod starts with, run by a shell."""

import subprocess

import pytest

from sutler.qdrant.cluster import config
from tests.qdrant.objects import cluster, parsed

POD = "http://qdrant-db-{}.qdrant-db-headless:6335".format


def start(directory, ordinal=0, members=(), address="10.0.0.1", **spec):
    """Qdrant's flags, the host that it is told to listen on, and its soft and hard limits of open files."""
    (directory / "start").write_text(config.files(parsed(cluster(**spec)))[config.START_SCRIPT])
    (directory / "cluster").mkdir()
    (directory / "cluster/members").write_text(config.members(members)["members"])
    entrypoint = directory / "entrypoint.sh"
    entrypoint.write_text('#!/bin/sh\necho "$@"; echo "$QDRANT__SERVICE__HOST"; ulimit -S -n; ulimit -H -n\n')
    entrypoint.chmod(0o755)
    command = ["/bin/sh", "-c", "ulimit -S -n 64; /bin/sh start"]
    pod = {"HOSTNAME": f"qdrant-db-{ordinal}", "POD_IP": address}
    return subprocess.check_output(command, cwd=directory, env=pod, text=True).splitlines()


@pytest.mark.parametrize(
    ("distributed", "ordinal", "members", "flags"),
    [
        (False, 0, [], ""),
        (True, 0, [], f"--uri {POD(0)}"),
        (True, 0, [0], f"--uri {POD(0)}"),
        (True, 10, [], f"--bootstrap {POD(0)} --uri {POD(10)}"),
        (True, 0, [0, 1, 2], f"--bootstrap {POD(1)} --uri {POD(0)}"),
        (True, 0, [2], f"--bootstrap {POD(2)} --uri {POD(0)}"),
        (True, 1, [2], f"--bootstrap {POD(2)} --uri {POD(1)}"),
    ],
)
def test_qdrant_gets_its_flags_and_every_open_file_allowed(tmp_path, distributed, ordinal, members, flags):
    given, _, soft, hard = start(tmp_path, ordinal, members, cluster={"enabled": distributed})
    assert (given, soft) == (flags, hard)


@pytest.mark.parametrize(
    ("address", "own", "host"),
    [("10.0.0.1", None, ""), ("fd00::1", None, "::"), ("fd00::1", {"service": {"host": "::1"}}, "")],
)
def test_it_listens_in_the_family_of_its_address(tmp_path, address, own, host):
    assert start(tmp_path, address=address, config=own)[1] == host
