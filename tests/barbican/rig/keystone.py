"""A real Keystone, on SQLite."""

import base64
import os
import shutil
import sqlite3
from contextlib import closing

import requests
from barbicanclient.client import Client
from keystoneauth1.identity.v3 import Password
from keystoneauth1.session import Session

from sutler.sandbox import programs
from sutler.sandbox.processes import free_port
from tests.barbican.rig.venvs import venv

ADMIN_PASSWORD = "administrator"


def _configure(folder):
    keys = folder / "keys"
    keys.mkdir(mode=0o700, exist_ok=True)
    for index in "01":
        (keys / index).write_bytes(base64.urlsafe_b64encode(os.urandom(32)))
    sections = {
        "database": f"connection = sqlite:///{folder}/keystone.db",
        "identity": "password_hash_rounds = 4",
        **dict.fromkeys(("fernet_tokens", "fernet_receipts", "credential"), f"key_repository = {keys}"),
    }
    path = folder / "keystone.conf"
    path.write_text("".join(f"[{name}]\n{option}\n" for name, option in sections.items()))
    return path


def _bootstrap(folder):
    manage = (venv("keystone-2025.2") / "bin/keystone-manage", "--config-file", _configure(folder))
    programs.run(*manage, "db_sync")
    programs.run(*manage, "bootstrap", "--bootstrap-password", ADMIN_PASSWORD)


class Keystone:
    """Returns before it answers, since it takes a while to start."""

    def __init__(self, processes, host="127.0.0.1"):
        environment = venv("keystone-2025.2")
        folder = processes.directory / "keystone"
        shutil.copytree(programs.cached(f"{environment.name}-database", _bootstrap), folder)
        _configure(folder)
        # Keystone writes on one connection while it reads on another.
        with closing(sqlite3.connect(folder / "keystone.db")) as database:
            database.execute("PRAGMA journal_mode=WAL")
        self.host, self.port = host, free_port()
        address = f"{host}:{self.port}"
        self.url = f"http://{address}/v3"
        self._admin_session = self.session("admin", ADMIN_PASSWORD)
        self._process = processes.start(
            "keystone",
            [
                *(environment / "bin/uwsgi", "--http-socket", address, "--add-header", "Connection: close"),
                *("--module", "keystone.wsgi.api:application", "--need-app", "--die-on-term"),
            ],
            env={"OS_KEYSTONE_CONFIG_DIR": str(folder)},
        )

    def wait_ready(self):
        self._process.wait_until(lambda: requests.get(self.url, timeout=60).ok)
        service = self._create("service", type="identity", name="keystone")
        self._create("endpoint", service_id=service, interface="internal", url=self.url)

    def add_user(self, name, password, project_name, *roles):
        project = self._create("project", name=project_name, domain_id="default")
        user = self._create("user", name=name, password=password, domain_id="default")
        known = {role["name"]: role["id"] for role in self._admin("GET", "roles").json()["roles"]}
        for role in roles:
            role_id = known.get(role) or self._create("role", name=role)
            self._admin("PUT", f"projects/{project}/users/{user}/roles/{role_id}")

    def session(self, name, password):
        """In the project of the user's own name."""
        domains = {"user_domain_id": "default", "project_domain_id": "default"}
        auth = Password(self.url, username=name, password=password, project_name=name, **domains)
        return Session(auth, timeout=60)

    def barbican_client(self, endpoint, name, password):
        return Client(session=self.session(name, password), endpoint=endpoint)

    def _create(self, kind, **fields):
        return self._admin("POST", f"{kind}s", json={kind: fields}).json()[kind]["id"]

    def _admin(self, method, path, **options):
        return self._admin_session.request(f"{self.url}/{path}", method, **options)
