"""Ceph's object gateway, on one monitor and one OSD that keeps its data in memory."""

import os
import platform
import sysconfig
import textwrap
import uuid

import pytest

from sutler.sandbox import programs
from sutler.sandbox.processes import Processes, free_port
from sutler.sandbox.s3 import ObjectStore

_PACKAGES = """
    ceph-base ceph-common ceph-mon ceph-osd radosgw librados2 libradosstriper1 librgw2
    libboost-context1.74.0 libboost-filesystem1.74.0 libboost-iostreams1.74.0 libboost-program-options1.74.0
    libboost-thread1.74.0 libaio1 libcurl3-gnutls libdaxctl1 libfmt9 libfuse2 libgoogle-perftools4 libibverbs1
    libicu72 libleveldb1d liblua5.3-0 libndctl6 libnl-3-200 libnl-route-3-200 liboath0 libpmem1 librabbitmq4
    librdmacm1 libsnappy1v5 libtcmalloc-minimal4 libunwind8
"""


def _unpack(folder):
    """Debian 12's packages, unpacked, since installing them would add users and start system services."""
    programs.run("apt-get", "--quiet", "update")
    programs.run("apt-get", "download", *_PACKAGES.split(), cwd=folder)
    for package in list(folder.glob("*.deb")):
        programs.run("dpkg-deb", "--extract", package, folder)
        package.unlink()


class Ceph(ObjectStore):
    """No manager runs, and so no telemetry, which is one of its modules. `stop` ends only the gateway."""

    def __init__(self, directory):
        if platform.freedesktop_os_release().get("VERSION_CODENAME") != "bookworm":
            pytest.skip("Ceph 16 comes from the packages of Debian 12")
        super().__init__(directory, "ceph")
        root, architecture = programs.cached("ceph-16", _unpack), sysconfig.get_config_var("MULTIARCH")
        libraries = root / "usr/lib" / architecture
        self._bin, self._daemons = root / "usr/bin", Processes(self.home)
        self._env = {
            "LD_LIBRARY_PATH": f"{libraries}:{libraries / 'ceph'}:{root / 'lib' / architecture}",
            "CEPH_CONF": str(self.home / "ceph.conf"),
        }
        self._id, self._monitor = uuid.uuid4(), f"[v2:{self.host}:{free_port()}]"
        config = f"""
            [global]
            fsid = {self._id}
            mon host = {self._monitor}
            ms bind msgr1 = false
            ms mon client mode = crc
            auth cluster required = none
            auth service required = none
            auth client required = none
            run dir = {self.home}
            crash dir = {self.home}
            admin socket =
            log file =
            mon cluster log to file = false
            plugin dir = {libraries / "ceph"}
            erasure code dir = {libraries / "ceph/erasure-code"}
            osd class dir = {libraries / "rados-classes"}
            mon data = {self.home / "monitor"}
            mon data avail crit = 0
            paxos propose interval = 0.05
            osd data = {self.home / "data"}
            osd objectstore = memstore
            osd crush chooseleaf type = 0
            osd pool default size = 1
            osd pool default pg num = 1
            rgw data = {self.home}
            rgw frontends = beast endpoint={self.host}:{self.port}
            rgw thread pool size = 16
            [osd]
            public addr = {self.host}
            cluster addr = {self.host}
        """
        (self.home / "ceph.conf").write_text(textwrap.dedent(config))

    def start(self, wait=True):
        if not self._daemons["osd"].running:
            self._start_cluster()
        super().start(wait)

    def _start_cluster(self):
        monitors = self.home / "monmap"
        self._run("monmaptool", "--create", f"--fsid={self._id}", "--addv", "a", self._monitor, monitors)
        self._run("ceph-mon", "--id=a", "--mkfs", f"--monmap={monitors}")
        self._daemons.start("monitor", [self._bin / "ceph-mon", "--id=a", "-d"], self._env)
        self._run("ceph-osd", "--id=0", "--mkfs", "--no-mon-config")
        self._daemons.start("osd", [self._bin / "ceph-osd", "--id=0", "-d"], self._env)
        key = (f"--access-key={self.access_key_id}", f"--secret-key={self.secret_access_key}")
        self._run("radosgw-admin", "user", "create", "--uid=admin", "--display-name=admin", *key)

    def _run(self, program, *arguments):
        """With a time limit, since Ceph's tools wait for ever for a daemon that has ended."""
        programs.run("timeout", "90", self._bin / program, *arguments, env=os.environ | self._env)

    def _command(self):
        return [self._bin / "radosgw", "-d"], self._env

    def _ready(self):
        return self._answers("/")
