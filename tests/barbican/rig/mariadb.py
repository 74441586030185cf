"""A real MariaDB."""

import getpass
import shutil

import pymysql

from sutler.sandbox import programs
from sutler.sandbox.processes import free_port

_SMALL_AND_FAST = ["--innodb-log-file-size=8M", "--innodb-flush-log-at-trx-commit=0", "--skip-name-resolve"]


def _program(name):
    return shutil.which(name) or shutil.which(name, path="/usr/bin:/usr/sbin")


def _install():
    """The packages without a system service."""
    if not all(map(_program, ("mariadbd", "mariadb-install-db", "my_print_defaults"))):
        programs.debian("mariadb-server-core", "mariadb-client-core")


class MariaDb:
    def __init__(self, processes, authority, host="127.0.0.1"):
        _install()
        self.host, self.port = host, free_port()
        self._authority = authority
        self._socket = str(processes.directory / "db.sock")
        identity = authority.issue("mariadb", [host])
        common = ["--no-defaults", f"--user={getpass.getuser()}", f"--datadir={processes.directory / 'db'}"]
        programs.run(
            *(_program("mariadb-install-db"), *common, *_SMALL_AND_FAST),
            *("--auth-root-authentication-method=normal", "--skip-test-db"),
        )
        process = processes.start(
            "mariadb",
            [
                *(_program("mariadbd"), *common, *_SMALL_AND_FAST, f"--socket={self._socket}"),
                *(f"--bind-address={host}", f"--port={self.port}", f"--ssl-ca={authority.certificate_path}"),
                *(f"--ssl-cert={identity.certificate_path}", f"--ssl-key={identity.key_path}"),
            ],
        )
        process.wait_until(lambda: self.sql("SELECT 1"))

    def answer_as(self, host):
        """Makes `host` the only name in the server's certificate."""
        self._authority.issue("mariadb", [host])
        self.sql("FLUSH SSL")

    def sql(self, statement, *values):
        with pymysql.connect(unix_socket=self._socket, user="root", autocommit=True) as connection:
            cursor = connection.cursor()
            cursor.execute(statement, values or None)
            return cursor.fetchall()

    def schemas(self):
        return {name for (name,) in self.sql("SHOW DATABASES")}

    def schemas_of(self, user, password):
        """Those that the user sees when logging in over the network."""
        with pymysql.connect(host=self.host, port=self.port, user=user, password=password) as connection:
            cursor = connection.cursor()
            cursor.execute("SHOW DATABASES")
            return {name for (name,) in cursor.fetchall()}
