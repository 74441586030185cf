"""A real server fills its file store on a real ext4 volume."""

import os
import subprocess

import nats
import pytest
from nats.js.errors import APIError

from sutler.nats.cluster.servers import volumes
from sutler.sandbox import programs

pytestmark = [pytest.mark.scheduled, pytest.mark.skipif(os.geteuid() != 0, reason="mounting needs root")]

SIZE = 2**29


@pytest.fixture
def volume(tmp_path):
    """Formatted as the kubelet does it."""
    image, folder = tmp_path / "image", tmp_path / "volume"
    with image.open("wb") as file:
        file.truncate(SIZE)
    folder.mkdir()
    programs.debian("e2fsprogs")
    programs.run("mkfs.ext4", "-q", "-F", "-m0", image)
    programs.run("mount", "-o", "loop", image, folder)
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)
    image.unlink()


@pytest.mark.parametrize(("limit", "stays_on"), [(volumes.usable(SIZE), True), (SIZE * 95 // 100, False)])
async def test_the_limit_is_reached_before_the_disk_is_full(volume, nats_servers, limit, stays_on):
    store = {"store_dir": str(volume), "max_file_store": limit}
    servers = nats_servers(config={"jetstream": store})
    async with await nats.connect(servers.url) as client:
        streams = client.jetstream(timeout=30)
        await streams.add_stream(name="S", subjects=["s"])
        with pytest.raises((APIError, nats.errors.Error)) as refusal:
            await fill(streams)
    assert ("insufficient resources" in str(refusal.value)) is stays_on
    assert ("no space left" not in servers[0].log()) is stays_on


async def fill(streams):
    while True:
        await streams.publish("s", bytes(2**19))
