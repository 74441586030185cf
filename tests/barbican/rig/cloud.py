"""One Barbican on real pods, and the rest of an OpenStack cloud around it."""

from contextlib import contextmanager, suppress
from pathlib import Path

import requests

from sutler.barbican import labels, watched
from sutler.sandbox.client import ApiError, documents
from tests.barbican.rig import objects, operators
from tests.barbican.rig.keystone import Keystone
from tests.barbican.rig.venvs import venv
from tests.support import EXAMPLES, eventually

PASSWORD = r"p@s/s%40$HOME${x}\$ [a]#'"
POD_SECONDS = 240

_SMALL_AND_QUICK = {
    "deployment": {"replicas": 1, "preStopSleepSeconds": 1, "resources": {"requests": {"cpu": "500m"}}},
    "apiServer": {"uwsgi": {"processes": 1, "threads": 2}},
}
_CUSTOMISED = {
    "database": {"tls": {"caBundleSecretRef": {"name": "db-tls"}, "clientCertSecretRef": {"name": "db-tls"}}},
    "logging": {"format": "json"},
    "policyOverrides": {"rules": {"containers:get": "!"}},
    "middleware": [
        {
            "name": "stamp",
            "filterFactory": "stamp_filter:factory",
            "position": "after",
            "config": {"header": "X-Stamp", "text": "100% $mine"},
        }
    ],
}


class Cloud:
    def __init__(self, node, kube, processes):
        self.kube, self._node = kube, node
        self.endpoint = f"http://keys.{kube.namespace}.svc.cluster.local:9311"
        self._keystone = Keystone(processes, node.ip)
        kube.patch("Namespace", kube.namespace, {"metadata": {"labels": operators.RESTRICTED}})

    def provide_database(self, mariadb, authority):
        mariadb.answer_as(f"mariadb.{self.kube.namespace}.svc")
        mariadb.sql("CREATE USER 'keys'@'%' REQUIRE X509")
        client = authority.issue("barbican")
        tls = {"ca.crt": authority.certificate, "tls.crt": client.certificate, "tls.key": client.key}
        self.kube.put_secret("db-tls", tls)
        self.kube.put_secret("db", {"password": PASSWORD})
        operators.expose(self.kube, "mariadb", 3306, mariadb)
        operators.declare(self.kube, watched.MARIADBS, "mariadb")

    def provide_store(self, vault, bao_operator):
        operators.expose(self.kube, "bao", 8200, vault)
        operators.allow_tokens(self.kube)
        bao_operator.provide(self.kube)

    def provide_cache(self, memcached):
        operators.expose(self.kube, "memcached", 11211, memcached)

    def build_image(self, release, tag=None, user=""):
        self._node.images.from_venv(
            f"registry.example.com/barbican:{tag or release}",
            venv(f"barbican-{release}"),
            files={"/opt/filters/stamp_filter.py": Path(__file__).with_name("filters") / "stamp_filter.py"},
            env={"PYTHONPATH": "/opt/filters"},
            user=user,
        )

    def install(self):
        self.build_image("2025.2")
        self.kube.put_secret("keystone", {"password": PASSWORD})
        barbican, store = documents(EXAMPLES / "barbican/managed.yaml")
        self.kube.apply(objects.merged(barbican, {"spec": _SMALL_AND_QUICK | _CUSTOMISED}), store)

        keystone = self._keystone
        keystone.wait_ready()
        keystone.add_user("barbican", PASSWORD, "service", "service")
        keystone.add_user("shop", "shop-password", "shop", "member", "creator")
        operators.expose(self.kube, "keystone", 5000, keystone)
        self.session = keystone.session("shop", "shop-password")
        self.wait()
        self.kube.kubectl("wait", "--for=condition=Ready", "--timeout=5m", "barbican/keys")
        self.client = keystone.barbican_client(self.endpoint, "shop", "shop-password")

    def wait(self, *condition, **expected):
        return self.kube.wait("Barbican", "keys", *condition, timeout=POD_SECONDS, **expected)

    @contextmanager
    def printing_logs(self):
        """pytest shows them if a test fails."""
        try:
            yield
        finally:
            for pod in self.kube.list("Pod"):
                name = pod["metadata"]["name"]
                print(name, pod["status"].get("containerStatuses"))
                with suppress(ApiError):  # it has not started, or is gone
                    print(*(line[:300] for line in self.kube.logs(name).splitlines()[-15:]), sep="\n")

    def wait_for_service(self):
        eventually(lambda: requests.get(f"{self.endpoint}/healthcheck", timeout=10).ok)
        self.wait()

    @property
    def api_pod(self):
        def only():
            pods = self.kube.list("Pod", f"{labels.COMPONENT}=api")
            [pod] = [each["metadata"] for each in pods if "deletionTimestamp" not in each["metadata"]]
            return pod["name"]

        return eventually(only)

    def store(self, payload):
        return self.client.secrets.create(payload=payload).store()

    def read(self, reference):
        return self.client.secrets.get(reference).payload
