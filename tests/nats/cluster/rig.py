"""Manifests, and a handle on a NatsCluster in a test's namespace."""

import json
import secrets
import shlex
import urllib.request
from datetime import UTC, datetime

from sutler.credentials import certificates
from sutler.nats.api.cluster import NatsCluster
from sutler.sandbox.client import documents
from tests.support import eventually
from tests.support.paths import EXAMPLES

KIND, P = "NatsCluster", NatsCluster.resource.group
AUTH = {"trustRef": {"name": "main"}, "systemCredentials": {"secretKeyRef": {"name": "main-cluster-creds"}}}
LEAN = {"exporter": {"enabled": False}}
PATIENCE = 300


def volume(size="1Gi", **spec):
    return {"volumeClaimTemplate": {"spec": {"resources": {"requests": {"storage": size}}, **spec}}}


def manifest(name="nats", **spec):
    return {
        "apiVersion": NatsCluster.resource.api_version,
        "kind": KIND,
        "metadata": {"name": name},
        "spec": {"version": "2.15.3", "replicas": 3} | spec,
    }


def example(kube, name, **changes):
    """The objects of an example, for this namespace. `changes` go into the spec of each NatsCluster."""
    text = (EXAMPLES / "nats-cluster" / f"{name}.yaml").read_text()
    objects = list(documents(text.replace("nats-system", kube.namespace)))
    for each in objects:
        if each["kind"] == KIND:
            each["spec"] |= changes
    return objects


def follow(kube, words):
    """Runs the one command of the guide that has these words, in this namespace."""
    guide = (EXAMPLES.parent / "docs/nats-clusters.md").read_text().splitlines()
    [command] = (line for line in guide if line.startswith("kubectl ") and words in line)
    arguments, text = shlex.split(command.replace("nats-system", kube.namespace))[1:], None
    if arguments[0] == "apply":
        text = (EXAMPLES.parent / arguments[-1]).read_text().replace("nats-system", kube.namespace)
        arguments[-1] = "-"
    kube.kubectl(*arguments, stdin=text)


class Authority:
    def __init__(self):
        self.pair = certificates.new_authority("test", datetime.now(UTC))
        self.pem = self.pair.certificate.decode()

    def issue(self, kube, secret, *hosts, now=None, type_="Opaque", **options):
        leaf = certificates.issue(self.pair, hosts, now or datetime.now(UTC), **options)
        data = {"tls.crt": leaf.certificate, "tls.key": leaf.key, "ca.crt": self.pem}
        kube.put_secret(secret, data, type=type_)
        return certificates.inspect(leaf.certificate)


class Cluster:
    def __init__(self, kube, name="nats"):
        self.kube, self.name = kube, name
        self.host = f"{name}.{kube.namespace}.svc"
        self.url = f"nats://{self.host}:4222"

    def apply(self, **spec):
        self.kube.apply(manifest(self.name, **spec))
        return self

    def edit(self, **spec):
        self.kube.patch(KIND, self.name, {"spec": spec})

    def annotate(self, name, value="true"):
        self.kube.patch(KIND, self.name, {"metadata": {"annotations": {name: value}}})

    @property
    def spec(self):
        return self.kube.get(KIND, self.name)["spec"]

    @property
    def status(self):
        return self.kube.get(KIND, self.name).get("status", {})

    def wait(self, condition, status=True, reason=None, message=None, timeout=PATIENCE):
        found = self.kube.wait(
            KIND, self.name, condition, status, reason=reason, message=message, timeout=timeout
        )
        return found["status"]

    def held(self, reason, message=None):
        return self.wait("Blocked", True, reason, message)

    def at_rest(self, timeout=PATIENCE):
        self.wait("Progressing", False, "UpToDate", timeout=timeout)
        self.wait("Settled")
        return self.wait("Ready", reason="AllServersReady")

    def reloaded(self, before):
        """Waits until every server reports a revision other than `before`, and returns it."""
        eventually(lambda: self.status["config"]["revision"] != before, PATIENCE)
        status = self.at_rest()
        assert status["config"]["appliedBy"] == "Reload"
        assert {each["configRevision"] for each in status["servers"]} == {status["config"]["revision"]}
        return status["config"]["revision"]

    def passed(self):
        """Waits for a pass that began after this call."""
        value = secrets.token_hex(4)
        self.annotate("sutler.dev/reconcile", value)
        eventually(lambda: self.status.get("lastHandledReconcile") == value)

    def bind_claim(self, ordinal, size, storage_class):
        """Where there is no node, stands in for the controllers that make a server's claim and bind it."""
        server = f"{self.name}-{ordinal}"
        metadata = {"name": f"data-{server}-0", "labels": {f"{P}/cluster": self.name, f"{P}/server": server}}
        template = volume(size, accessModes=["ReadWriteOnce"], storageClassName=storage_class)
        claim = {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata}
        self.kube.create(claim | template["volumeClaimTemplate"])
        bound = {"status": {"phase": "Bound", "capacity": {"storage": size}}}
        self.kube.patch(claim["kind"], metadata["name"], bound, subresource="status")

    def phases(self):
        return {each["name"]: each["phase"] for each in self.status.get("removals", ())}

    def objects(self, kind):
        return {each["metadata"]["name"]: each for each in self.kube.list(kind, f"{P}/cluster={self.name}")}

    def uids(self, kind="Pod"):
        return {name: each["metadata"]["uid"] for name, each in self.objects(kind).items()}

    def config(self, ordinal=0):
        stored = eventually(lambda: self.kube.get("ConfigMap", f"{self.name}-{ordinal}-config"))
        return json.loads(stored["data"]["nats.conf"])

    def address(self, ordinal=0):
        return self.kube.get("Pod", f"{self.name}-{ordinal}-0")["status"]["podIP"]

    def page(self, path, ordinal=0, port=8222):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{self.address(ordinal)}:{port}/{path}", timeout=10) as reply:
            return reply.read().decode()

    def varz(self, ordinal=0):
        return json.loads(self.page("varz", ordinal))
