"""The status of a NatsCluster."""

from typing import Annotated, Literal

from pydantic import Field

from sutler.kube.markers import list_map
from sutler.kube.model import Int32, Model, Status, Time
from sutler.kube.quantity import Bytes

Phase = Literal["Requested", "Evacuating", "Removed", "Deleting", "Rejoining"]


class JetStreamLimits(Model):
    """How much each server may store."""

    max_memory_store: Bytes | None = None
    """In memory. If omitted, 75% of resources.limits.memory."""
    max_file_store: Bytes | None = None
    """On disk. If omitted, 90% of the volume less 128Mi, and at least half of it."""


class Endpoints(Model):
    """Where the cluster is reached."""

    client: str | None = None
    """The URL for clients."""
    monitor: str | None = None
    """The URL of the servers' monitoring pages."""
    gateway: str | None = None
    """The address that is advertised to other members of the supercluster."""


class ConfigStatus(Model):
    """What the servers should run."""

    revision: str | None = None
    """A digest of their config, pods and certificates. Servers report it as config_revision."""
    applied_by: Literal["Reload", "Restart"] | None = None
    """How the servers get there."""
    restart_reason: str | None = None
    """Why a reload would not do."""


class RolloutGate(Model):
    """What the next step waits for."""

    waiting_for: str | None = None
    """Settled, Ready, TargetRevision or Evacuated."""
    since: Time | None = None
    """When the wait began."""


class RolloutStatus(Model):
    """The restarts and removals under way."""

    target_revision: str | None = None
    """The revision that servers are moving to."""
    updated: list[str] | None = None
    """The servers that have it."""
    current: str | None = None
    """The server being worked on."""
    pending: list[str] | None = None
    """The servers still to come, in order."""
    gate: RolloutGate | None = None


class ServerRemoval(Model):
    name: str
    """The server."""
    phase: Phase
    """Requested: awaits its turn. Evacuating: its streams are moving away. Removed: it has left the meta
    group. Deleting: its pod and volume are going. Rejoining: its successor is catching up."""
    since: Time | None = None
    """When the phase began."""
    requested: bool | None = None
    """Whether an annotation asked for it, and not a change of the spec."""


class JetStreamStatus(Model):
    """The state of JetStream."""

    meta_leader: str | None = None
    """The server that leads the meta group, if any does."""
    limits: JetStreamLimits | None = None
    """The limits in force, derived or given."""


class GatewayStatus(Model):
    name: str
    """The member's name."""
    connected: bool | None = None
    """Whether every server here has a connection to it."""
    inbound: Int32 | None = None
    """How many connections come from it."""
    outbound: Int32 | None = None
    """How many connections go to it."""


class LeafRemoteStatus(Model):
    connection_namespace: str
    """The namespace of the remote's NatsConnection."""
    connection_name: str
    """The name of that NatsConnection."""
    connected: Int32 | None = None
    """How many servers are connected to the hub."""
    account: str | None = None
    """The public key of the hub's account that the creds log in to."""


class ServerStatus(Model):
    name: str
    """The server's name."""
    version: str | None = None
    """The version that it reports."""
    ready: bool | None = None
    """Whether its pod is ready."""
    config_revision: str | None = None
    """The revision that it reports."""


class CertificateStatus(Model):
    listener: str
    """client, routes, gateway, leafnodes, websocket or mqtt."""
    secret: str
    """The Secret that holds the certificate."""
    issued_at: Time
    """When it became valid."""
    expires_at: Time
    """When it expires."""


class NatsClusterStatus(Status):
    """What Sutler last saw."""

    version: str | None = None
    """The last version that every server ran."""
    replicas: Int32 | None = None
    """How many servers there should be."""
    ready_replicas: Int32 | None = None
    """How many servers are ready."""
    endpoints: Endpoints | None = None
    config: ConfigStatus | None = None
    rollout: RolloutStatus | None = None
    removals: Annotated[list[ServerRemoval], list_map("name")] = Field(default_factory=list)
    """The servers that are being removed or replaced."""
    spare: str | None = None
    """A server beyond `replicas`, which takes the streams of those that are being replaced."""
    jetstream: JetStreamStatus | None = None
    gateways: Annotated[list[GatewayStatus], list_map("name")] = Field(default_factory=list)
    """The other members of the supercluster, listed or discovered."""
    leaf_remotes: list[LeafRemoteStatus] = Field(default_factory=list)
    """The hubs that this cluster dials."""
    servers: Annotated[list[ServerStatus], list_map("name")] = Field(default_factory=list)
    """Each server."""
    certificates: Annotated[list[CertificateStatus], list_map("listener")] = Field(default_factory=list)
    """The certificate of each listener that has TLS."""
