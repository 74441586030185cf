"""Stand-ins for the MariaDB and OpenBao operators. They act on the real servers."""

import base64
import threading
from contextlib import contextmanager, suppress

import pymysql

from sutler.barbican import watched
from sutler.barbican.stores.provisioner import token_rule
from sutler.barbican.stores.records import RECORD
from sutler.runtime.ownership import OWNER
from sutler.runtime.rbac import policy_rules
from sutler.sandbox.client import ApiError
from sutler.sandbox.operator import NAMESPACE
from tests.support import eventually

RESTRICTED = {"pod-security.kubernetes.io/enforce": "restricted"}

_RBAC = "rbac.authorization.k8s.io"
_FINALIZER = "stand-in.k8s.mariadb.com/finalizer"
_FOREIGN = (watched.MARIADBS, watched.SQL_DATABASES, watched.SQL_USERS, watched.SQL_GRANTS)


def install_crd(kube, resource):
    version = {
        "name": resource.version,
        "served": True,
        "storage": True,
        "subresources": {"status": {}},
        "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}},
    }
    spec = {
        "group": resource.group,
        "names": {"kind": resource.kind, "plural": resource.plural},
        "scope": "Namespaced" if resource.namespaced else "Cluster",
        "versions": [version],
    }
    metadata = {
        "name": str(resource),
        "annotations": {"api-approved.kubernetes.io": "unapproved, a stand-in"},
    }
    kind = "CustomResourceDefinition"
    kube.apply({"apiVersion": "apiextensions.k8s.io/v1", "kind": kind, "metadata": metadata, "spec": spec})
    eventually(lambda: kube.list(resource.kind) is not None)


def install_crds(kube):
    for resource in (*_FOREIGN, watched.OPENBAO_CLUSTERS):
        install_crd(kube, resource)


def declare(kube, resource, name, condition="Ready", status="True", **body):
    """Creates another operator's object, with that operator's verdict on it."""
    kube.apply(
        {"apiVersion": resource.api_version, "kind": resource.kind, "metadata": {"name": name}, **body}
    )
    _report(kube, resource.kind, name, condition, status)


def _report(kube, kind, name, condition="Ready", status="True"):
    conditions = [{"type": condition, "status": status, "message": "so says the stand-in"}]
    kube.patch(kind, name, {"status": {"conditions": conditions}}, subresource="status")


def expose(kube, name, port, server):
    """A Service in front of a process on the node's own address."""
    metadata = {"name": name, "labels": {"kubernetes.io/service-name": name}}
    kube.apply(
        {
            "apiVersion": "v1",
            "kind": "Service",
            "metadata": {"name": name},
            "spec": {"ports": [{"port": port}]},
        },
        {
            "apiVersion": "discovery.k8s.io/v1",
            "kind": "EndpointSlice",
            "metadata": metadata,
            "addressType": "IPv4",
            "endpoints": [{"addresses": [server.host]}],
            "ports": [{"name": "", "port": server.port}],
        },
    )


def allow_tokens(kube, operator_namespace=NAMESPACE, instance="bao"):
    """What the chart's barbican.openBaoInstances grants."""
    head = {"apiVersion": f"{_RBAC}/v1", "metadata": {"name": f"sutler-{instance}"}}
    binding = {
        "roleRef": {"apiGroup": _RBAC, "kind": "Role", "name": f"sutler-{instance}"},
        "subjects": [{"kind": "ServiceAccount", "namespace": operator_namespace, "name": "sutler"}],
    }
    kube.apply(
        head | {"kind": "Role", "rules": policy_rules([token_rule(instance)])},
        head | {"kind": "RoleBinding"} | binding,
    )


def records(kube):
    """Sutler's records of the secret IDs that it minted for this namespace."""
    owner = f"BarbicanSecretStore/{kube.namespace}/"
    every = kube.list("Secret", RECORD, NAMESPACE)
    return [each for each in every if each["metadata"]["annotations"][OWNER].startswith(owner)]


def forget_records(kube):
    """Once a Vault has stopped, so that no later operator looks for it."""
    for each in kube.list("Secret", RECORD, NAMESPACE):
        kube.delete("Secret", each["metadata"]["name"], namespace=NAMESPACE)


class MariaDbOperator:
    """As the real one does, it drops what it made unless `cleanupPolicy` is Skip.

    It serves one namespace, so that what an earlier test left behind cannot drop this test's user.
    """

    def __init__(self, kube, server):
        self._kube, self._server = kube, server
        self._applied = {}

    @contextmanager
    def running(self):
        stop = threading.Event()

        def run():
            while not stop.wait(0.3):
                for kind in ("Database", "User", "Grant"):
                    for obj in self._kube.list(kind):
                        # It changed meanwhile, or a Grant came before its User.
                        with suppress(ApiError, pymysql.OperationalError):
                            self._reconcile(self._kube, obj)

        thread = threading.Thread(target=run)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    def _reconcile(self, kube, obj):
        kind, metadata = obj["kind"], obj["metadata"]
        make, drop = self._statements(kube, obj)
        if "deletionTimestamp" in metadata:
            if obj["spec"].get("cleanupPolicy") != "Skip" and drop:
                self._server.sql(*drop)
            kube.patch(kind, metadata["name"], {"metadata": {"finalizers": None}})
        elif self._applied.get(metadata["uid"]) != make:
            kube.patch(kind, metadata["name"], {"metadata": {"finalizers": [_FINALIZER]}})
            for statement in make:
                self._server.sql(*statement)
            _report(kube, kind, metadata["name"])
            self._applied[metadata["uid"]] = make

    def _statements(self, kube, obj):
        name, spec = obj["metadata"]["name"], obj["spec"]
        if obj["kind"] == "Database":
            options = f"CHARACTER SET {spec['characterSet']} COLLATE {spec['collate']}"
            make = [(f"CREATE DATABASE IF NOT EXISTS `{spec['name']}` {options}",)]
            return make, (f"DROP DATABASE IF EXISTS `{spec['name']}`",)
        if obj["kind"] == "Grant":
            on = f"{', '.join(spec['privileges'])} ON `{spec['database']}`.{spec['table']}"
            return [(f"GRANT {on} TO %s@'%%'", spec["username"])], None
        reference = spec["passwordSecretKeyRef"]
        password = kube.secret(reference["name"])[reference["key"]]
        alter = "ALTER USER %s@'%%' IDENTIFIED BY %s WITH MAX_USER_CONNECTIONS %s"
        make = [
            ("CREATE USER IF NOT EXISTS %s@'%%'", name),
            (alter, name, password, spec["maxUserConnections"]),
        ]
        return make, ("DROP USER IF EXISTS %s@'%%'", name)


class OpenBaoOperator:
    """Makes one Vault look like the OpenBaoCluster `name` of any namespace, initialised for Barbican."""

    def __init__(self, plane, server, name="bao"):
        self._server, self._name = server, name
        reviewer = {"kind": "ServiceAccount", "namespace": "default", "name": "default"}
        plane.kube.apply(
            {
                "apiVersion": f"{_RBAC}/v1",
                "kind": "ClusterRoleBinding",
                "metadata": {"name": "vault-reviews-tokens"},
                "roleRef": {"apiGroup": _RBAC, "kind": "ClusterRole", "name": "system:auth-delegator"},
                "subjects": [reviewer],
            }
        )
        path = "/api/v1/namespaces/default/serviceaccounts/default/token"
        token = plane.kube.request("POST", path, {"spec": {}})["status"]["token"]
        ca = base64.b64decode(plane.kube.transport.cluster["certificate-authority-data"]).decode()
        server.call("POST", "sys/auth/kubernetes", type="kubernetes")
        server.call(
            "POST",
            "auth/kubernetes/config",
            kubernetes_host=plane.url,
            kubernetes_ca_cert=ca,
            token_reviewer_jwt=token,
        )
        server.call(
            "POST",
            "auth/kubernetes/role/provisioner",
            bound_service_account_names=f"{name}-provisioner",
            bound_service_account_namespaces="*",
            audience=name,
            token_policies="provisioner",
        )
        server.mount("barbican")
        self.initialise()

    def initialise(self, may_mint=True, may_destroy=True):
        self._server.role("barbican", "barbican")
        role = "auth/approle/role/barbican"
        rules = {
            f"{role}/role-id": ["read"],
            f"{role}/secret-id": ["update" if may_mint else "deny"],
            f"{role}/secret-id-accessor/destroy": ["update" if may_destroy else "deny"],
        }
        self._server.policy("provisioner", rules)

    def provide(self, kube):
        name = self._name
        self._server.answer_as(f"{name}.{kube.namespace}.svc")
        kube.apply(
            {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": f"{name}-provisioner"}}
        )
        kube.put_secret(f"{name}-tls-ca", {"ca.crt": self._server.ca})
        declare(kube, watched.OPENBAO_CLUSTERS, name, "Available")
