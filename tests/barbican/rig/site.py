"""One Barbican on a control plane that runs no pods. The test plays the Job and Deployment controllers."""

import secrets
from datetime import UTC, datetime, timedelta

from sutler.barbican import labels
from sutler.barbican.server.pods import config_of
from sutler.kube.model import format_time
from tests.barbican.rig import objects
from tests.support import eventually

STORE = "BarbicanSecretStore"


class Site:
    def __init__(self, kube, vault, home=None):
        """`home` has the Barbican and its store, if they are in another cluster than their objects."""
        self.kube, self.vault, self.home = kube, vault, home or kube
        kube.put_secret("db", {"username": "barbican", "password": "db-password"})
        kube.put_secret("keystone", {"password": "keystone-password"})
        self.home.put_secret("ca", {"ca.crt": vault.ca})

    def brownfield_store(self, name="vault", **spec):
        """With a mount and a role of its own, both named after the namespace."""
        own = self.kube.namespace
        if f"{own}/" not in self.vault.call("GET", "sys/mounts"):
            self.vault.mount(own)
            self.vault.role(own, own)
            self.home.put_secret("approle", self.vault.credentials(own))
        return objects.store(name, self.vault.url, **objects.merged({"openBao": {"kvMountpoint": own}}, spec))

    def install(self, store=None, **spec):
        self.home.apply(objects.barbican(**spec), store or self.brownfield_store())
        self.settle()

    def settle(self):
        self.finish_sync()
        self.roll_out()
        return self.wait()

    def move(self):
        """Like `settle`, for a change before which the pods must stop."""
        self.finish_sync()
        self.stop_pods()
        eventually(lambda: self.replicas)
        self.roll_out()
        return self.wait()

    def stop_pods(self):
        eventually(lambda: self.replicas == 0)
        self.roll_out()

    def delete_managed_store(self, name="vault"):
        self.kube.delete(STORE, name, wait=False)
        self.stop_pods()
        self.kube.wait_gone(STORE, name)

    def edit(self, **spec):
        self.home.patch("Barbican", "keys", {"spec": spec})

    def annotate(self, kind, name, **annotations):
        marks = {f"sutler.dev/{key.replace('_', '-')}": value for key, value in annotations.items()}
        self.home.patch(kind, name, {"metadata": {"annotations": marks}})

    def reconcile(self, kind="Barbican", name="keys"):
        """Returns after a whole pass."""
        token = secrets.token_hex(4)
        self.annotate(kind, name, reconcile=token)
        eventually(lambda: self.home.get(kind, name)["status"]["lastHandledReconcile"] == token)

    def wait(self, *condition, **expected):
        return self.home.wait("Barbican", "keys", *condition, **expected)

    def wait_store(self, *condition, name="vault", **expected):
        return self.home.wait(STORE, name, *condition, **expected)

    def reasons(self, kind="Barbican", name="keys"):
        return {event["reason"] for event in self.home.events(kind, name)}

    @property
    def status(self):
        return self.home.get("Barbican", "keys")["status"]

    @property
    def replicas(self):
        return self.kube.get("Deployment", "keys")["spec"]["replicas"]

    @property
    def template(self):
        return self.kube.get("Deployment", "keys")["spec"]["template"]

    @property
    def config(self):
        return self.kube.secret(config_of(self.template))

    def digest(self, annotation):
        return self.template["metadata"]["annotations"][annotation]

    @staticmethod
    def now(**offset):
        return format_time(datetime.now(UTC) + timedelta(**offset))

    def outlast_overlap(self):
        [old] = eventually(lambda: self.kube.get(STORE, "vault")["status"]["credential"]["previous"])
        eventually(lambda: self.now() > old["until"])

    def pending_sync(self):
        def pending():
            self.wait("DatabaseReady", "False", reason="DBSyncInProgress")
            job = self.kube.get("Job", "keys-db-sync")
            return not job["status"] and "deletionTimestamp" not in job["metadata"] and job

        return eventually(pending)

    def finish_sync(self):
        self.end_job(self.pending_sync(), succeeded=True)
        self.wait("DatabaseReady")

    def end_job(self, job, succeeded, at=None):
        now = format_time(at or datetime.now(UTC))
        types = ("SuccessCriteriaMet", "Complete") if succeeded else ("FailureTarget", "Failed")
        message = "" if succeeded else "Job has reached the specified backoff limit"
        status = {
            "startTime": now,
            "conditions": [
                {"type": each, "status": "True", "lastTransitionTime": now, "message": message}
                for each in types
            ],
            **({"completionTime": now} if succeeded else {}),
        }
        self.kube.patch("Job", job["metadata"]["name"], {"status": status}, subresource="status")

    def start_pod(self, owner, status):
        template = owner["spec"]["template"]
        reference = {key: owner[key] for key in ("apiVersion", "kind")}
        reference |= {key: owner["metadata"][key] for key in ("name", "uid")}
        metadata = template["metadata"] | {"generateName": "keys-", "ownerReferences": [reference]}
        pod = self.kube.create(
            {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": template["spec"]}
        )
        self.kube.patch("Pod", pod["metadata"]["name"], {"status": status}, subresource="status")
        return pod["metadata"]["name"]

    def roll_out(self):
        """Replaces the API pods with one of the current template, or with none if it is scaled to zero."""
        deployment = self.kube.get("Deployment", "keys")
        old = self.kube.list("Pod", labels=f"{labels.COMPONENT}=api")
        if deployment["spec"]["replicas"]:
            self.start_pod(deployment, {"phase": "Running"})
        for pod in old:
            self.kube.delete("Pod", pod["metadata"]["name"])
        counts = ("replicas", "updatedReplicas", "readyReplicas", "availableReplicas")
        status = dict.fromkeys(counts, deployment["spec"]["replicas"])
        status["observedGeneration"] = deployment["metadata"]["generation"]
        self.kube.patch("Deployment", "keys", {"status": status}, subresource="status")

    def run_clean_up(self, name):
        self.kube.kubectl("create", "job", name, "--from=cronjob/keys-db-clean")
        return self.kube.get("Job", name)
