"""A real memcached."""

import getpass
import shutil
import socket

from sutler.sandbox import programs
from sutler.sandbox.processes import free_port


def _unpack(folder):
    """Unpacked, since installing the package would start a system service."""
    programs.debian("libevent-2.1-7", "libsasl2-2")
    programs.run("apt-get", "--quiet", "update")
    programs.run("apt-get", "download", "memcached", cwd=folder)
    programs.run("dpkg-deb", "--extract", *folder.glob("*.deb"), folder)


class Memcached:
    def __init__(self, processes, host="127.0.0.1"):
        self.host, self.port = host, free_port()
        program = shutil.which("memcached") or programs.cached("memcached", _unpack) / "usr/bin/memcached"
        flags = [f"--listen={host}", f"--port={self.port}", f"--user={getpass.getuser()}", "--threads=1"]
        processes.start("memcached", [program, *flags]).wait_until(self.stats)

    def stats(self):
        with socket.create_connection((self.host, self.port), 10) as connection:
            connection.sendall(b"stats\r\nquit\r\n")
            lines = [line.split() for line in connection.makefile()]
        return {words[1]: words[2] for words in lines if words[0] == "STAT"}
