"""The target: the config and revision that servers should run, and each one's ConfigMap and StatefulSet."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec

from sutler.kube.resource import Json
from sutler.nats import labels
from sutler.nats.api.cluster import NatsCluster
from sutler.nats.cluster import names
from sutler.nats.cluster.render import config, pods
from sutler.nats.cluster.render.inputs import Inputs
from sutler.nats.cluster.servers import volumes


@dataclass(frozen=True)
class Target:
    cluster: NatsCluster
    inputs: Inputs
    shared_config: Json
    spec_digest: str
    """Of the pod template. A change restarts."""
    revision: str
    keeps_files: bool
    """Whether the file store outlives a pod."""

    @property
    def route_authorities(self) -> tuple[str, ...]:
        routes = self.inputs.tls.get("routes")
        return routes.ca_key_ids if routes else ()

    def config(self, server: str) -> Json:
        return self.shared_config | {
            "server_name": server,
            "server_metadata": {"config_revision": self.revision},
        }

    def config_map(self, server: str, notes: Mapping[str, str]) -> Json:
        annotations = {
            labels.CONFIG_REVISION: self.revision,
            labels.ROUTE_AUTHORITIES: ",".join(self.route_authorities),
        }
        return {
            "metadata": {
                "name": names.config_map(server),
                "labels": names.object_labels(self.cluster, server),
                "annotations": names.NOT_FOR_ARGO_CD | annotations | dict(notes),
            },
            "data": {names.CONFIG_FILE: config.text(self.config(server))},
        }

    def stateful_set(self, server: str, start: int) -> Json:
        """A new `start` restarts the server even if it returns to the template that it was started with."""
        cluster = self.cluster
        template = pods.template(cluster, server, self.inputs, "cluster" in self.shared_config)
        marks = {labels.CONFIG_REVISION: self.revision, labels.START: str(start)}
        template["metadata"]["annotations"] = template["metadata"].get("annotations", {}) | marks
        claim = self.claim_template(server)
        notes = {labels.CONFIG_REVISION: self.revision, labels.SPEC_DIGEST: self.spec_digest}
        if cluster.spec.jetstream and cluster.spec.jetstream.ephemeral:
            notes[labels.EPHEMERAL] = "true"
        return {
            "apiVersion": "apps/v1",
            "kind": "StatefulSet",
            "metadata": {
                "name": server,
                "labels": names.object_labels(cluster, server),
                "annotations": names.NOT_FOR_ARGO_CD | notes,
            },
            "spec": {
                "replicas": 1,
                "podManagementPolicy": "Parallel",
                "serviceName": names.headless(cluster),
                "selector": {"matchLabels": names.selector(cluster, server)},
                "template": template,
                "volumeClaimTemplates": [claim] if claim else [],
            },
        }

    def claim_template(self, server: str) -> Json | None:
        if not (given := self.cluster.spec.claim_template):
            return None
        metadata = given.metadata.to_json() if given.metadata else {}
        selected = metadata.get("labels", {}) | names.selector(self.cluster, server)
        spec = given.spec.to_json() | {"accessModes": given.spec.access_modes or ["ReadWriteOnce"]}
        return {"metadata": metadata | {"name": "data", "labels": selected}, "spec": spec}


def render(cluster: NatsCluster, servers: Sequence[str], inputs: Inputs) -> Target:
    """`servers` includes those still to be removed, which keep their routes until then. Raises Hold."""
    clustered = config.is_clustered(cluster.spec, len(servers))
    template = pods.template(cluster, names.server(cluster, 0), inputs, clustered, pods.DIGESTED_LAYOUT)
    keeps_files = volumes.outlives_pod(template["spec"], cluster.spec.claim_template is not None)
    shared, spec_digest = config.shared(cluster, servers, inputs, keeps_files), _digest(template)
    # Servers read creds at each connection, but certificates only when they load their config.
    certificates = {listener: tls.digest for listener, tls in inputs.tls.items()}
    hub_authorities = [remote.ca for remote in inputs.leaves.remotes]
    revision = _digest([config.text(shared), spec_digest, certificates, hub_authorities])
    return Target(cluster, inputs, shared, spec_digest, revision, keeps_files)


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:10]
