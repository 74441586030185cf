"""The conditions, reasons and Events of a NatsCluster, and the exception for a change that is held."""

from collections.abc import Iterable

from sutler.runtime.reasons import WARNS_IF_FALSE, WARNS_IF_TRUE, ConditionType, EventReason, Reason


class ClusterCondition(ConditionType):
    SETTLED = "Settled", WARNS_IF_FALSE
    """Every server answers, and every Raft group has a leader and current copies."""
    PROGRESSING = "Progressing"
    """The spec is being applied; False with UpToDate is the end of a rollout."""
    BLOCKED = "Blocked", WARNS_IF_TRUE
    """A change is held, or a rollout has waited for ten minutes; the message gives the fix."""
    DATA_AT_RISK = "DataAtRisk", WARNS_IF_TRUE
    """The servers have no volumes, do not flush every write yet, or may fill their disks."""
    GATEWAYS_CONNECTED = "GatewaysConnected", WARNS_IF_FALSE
    """Every server has reached every other member of the supercluster."""
    LEAFNODES_CONNECTED = "LeafnodesConnected", WARNS_IF_FALSE
    """Every server is connected to every hub in leafRemotes."""
    DELETING = "Deleting", WARNS_IF_TRUE
    """The deletion waits, because the servers hold streams or might."""


class HealthReason(Reason):
    """For Ready, Settled, GatewaysConnected and LeafnodesConnected."""

    ALL_SERVERS_READY = "AllServersReady"
    """Every server's pod is ready."""
    QUORUM_AVAILABLE = "QuorumAvailable"
    """More than half of the servers are ready; if that lasts, describe the pods of the others."""
    QUORUM_UNAVAILABLE = "QuorumUnavailable"
    """At most half of the servers are ready; if that lasts, describe their pods."""
    RECONCILE_FAILED = "ReconcileFailed"
    """Kubernetes refuses an object, or another owner has its name; correct what the message names."""
    OBSERVATION_FAILED = "ObservationFailed"
    """The servers cannot be checked; see that they run, and that Sutler may reach port 8222."""
    ALL_GROUPS_CURRENT = "AllGroupsCurrent"
    """Every server answers, and every copy of every stream and consumer is current."""
    SERVERS_SILENT = "ServersSilent"
    """Some servers do not answer on their monitoring port; check their pods."""
    GROUPS_LEADERLESS = "GroupsLeaderless"
    """A stream, a consumer or the meta group has no leader; bring back its servers."""
    MEMBERS_OFFLINE = "MembersOffline"
    """A server is offline in a Raft group, or the meta group has not admitted it yet."""
    GROUPS_CATCHING_UP = "GroupsCatchingUp"
    """Some copies of streams or consumers are not current yet."""
    ALL_MEMBERS_REACHABLE = "AllMembersReachable"
    """Every server has a gateway connection to every other member."""
    MEMBERS_UNREACHABLE = "MembersUnreachable"
    """A member of the supercluster is not reached; check its URL, and that both trust one CA."""
    ALL_REMOTES_CONNECTED = "AllRemotesConnected"
    """Every server has a leaf connection to every hub."""
    REMOTES_DISCONNECTED = "RemotesDisconnected"
    """A server has not reached a hub; its log says why."""


class ProgressReason(Reason):
    """For Progressing."""

    UP_TO_DATE = "UpToDate"
    """Every server runs the spec."""
    CREATING = "Creating"
    """New servers are starting."""
    CLAIM_TERMINATING = "ClaimTerminating"
    """A new server waits until the claim of its predecessor is gone."""
    RELOAD_PENDING = "ReloadPending"
    """A server has not loaded the new config yet, and is restarted if it never does."""
    ROLLING_RESTART = "RollingRestart"
    """The servers restart one at a time."""
    ROLLOUT_PAUSED = "RolloutPaused"
    """A server is next for a restart or removal; unset rollout.paused to go on."""
    GATE_BLOCKED = "GateBlocked"
    """The rollout has waited for over ten minutes; fix what the message names, or revert."""
    SCALE_DOWN_PENDING = "ScaleDownPending"
    """A surplus server waits for its removal to begin."""
    SCALING_DOWN = "ScalingDown"
    """A surplus server is being removed."""
    REPLACING_SERVER = "ReplacingServer"
    """A server is being replaced by one with a new volume."""
    GROWING_VOLUMES = "GrowingVolumes"
    """The storage has not expanded a claim yet; if that lasts, describe the claim."""


class HoldReason(Reason):
    """For Blocked and Progressing, while a change is held."""

    UNSUPPORTED_SPEC = "UnsupportedSpec"
    """The spec cannot be rendered, or Kubernetes refuses the pods; correct what the message names."""
    VERSION_SKEW = "VersionSkew"
    """A server runs a version two minors away; set the version in between until all run it."""
    SCALE_UP_BLOCKED = "ScaleUpBlocked"
    """A lone server would drop its streams on joining a cluster; back them up and delete them."""
    SCALE_DOWN_BLOCKED = "ScaleDownBlocked"
    """The remaining servers could not hold every stream; follow the message, or revert."""
    REPLACEMENT_BLOCKED = "ReplacementBlocked"
    """A server's streams cannot be moved off its volume; follow the message, or revert."""
    AUTH_CHANGE_BLOCKED = "AuthChangeBlocked"
    """The change of auth would strand streams or split the cluster; delete them, then restart-all."""
    JETSTREAM_DATA_REMAINS = "JetStreamDataRemains"
    """Streams would be lost with JetStream or with the cluster; delete them first."""
    RESTART_ALL_REQUIRED = "RestartAllRequired"
    """Old and new servers cannot work together; revert, or accept an outage with restart-all."""
    RESTART_WOULD_LOSE_DATA = "RestartWouldLoseData"
    """A restart would destroy an only copy; add replicas, revert, or accept the loss."""
    RESIZE_REFUSED = "ResizeRefused"
    """A quota or a policy refuses the larger claim; make room for it, or revert."""
    OWN_META_GROUP = "OwnMetaGroup"
    """Joining a supercluster can delete streams; create a NatsCluster that has the gateway from the start."""
    SHARED_META_GROUP = "SharedMetaGroup"
    """The meta group spans other clusters; remove their servers before the gateway."""
    GATEWAY_WITHOUT_TLS = "GatewayWithoutTLS"
    """The gateway has no TLS; set gateway.tls, or run Sutler with --allow-gateway-without-tls."""
    TRUST_NOT_FOUND = "TrustNotFound"
    """The NatsOperatorTrust does not exist; create it."""
    TRUST_NOT_READY = "TrustNotReady"
    """The NatsOperatorTrust has no JWTs yet; its conditions say why."""
    TRUST_INVALID = "TrustInvalid"
    """The JWTs of the NatsOperatorTrust are malformed or do not belong together; correct them."""
    LEAF_REMOTE_NOT_FOUND = "LeafRemoteNotFound"
    """A remote's NatsConnection or NatsAccountTrust does not exist; create it."""
    LEAF_REMOTE_NOT_READY = "LeafRemoteNotReady"
    """A remote's Secret or account key is not there yet; the message names it."""
    LEAF_REMOTE_INVALID = "LeafRemoteInvalid"
    """A remote's URLs, creds or account cannot be used; correct what the message names."""
    CLIENT_CERTIFICATE_NOT_READY = "ClientCertificateNotReady"
    """The certificate for clients is missing, expired or broken; the message says which."""
    ROUTE_CERTIFICATE_NOT_READY = "RouteCertificateNotReady"
    """The certificate for routes is missing, expired or broken, or does not name every server."""
    GATEWAY_CERTIFICATE_NOT_READY = "GatewayCertificateNotReady"
    """The gateway's certificate is missing, expired or broken; the message says which."""
    LEAFNODES_CERTIFICATE_NOT_READY = "LeafnodesCertificateNotReady"
    """The certificate for leaves is missing, expired or broken; the message says which."""
    WEBSOCKET_CERTIFICATE_NOT_READY = "WebSocketCertificateNotReady"
    """The WebSocket certificate is missing, expired or broken; the message says which."""
    MQTT_CERTIFICATE_NOT_READY = "MqttCertificateNotReady"
    """The MQTT certificate is missing, expired or broken; the message says which."""


class RiskReason(Reason):
    """For DataAtRisk."""

    NO_VOLUMES = "NoVolumes"
    """Streams' files go with their pod; set jetstream.volumeClaimTemplate, or jetstream.ephemeral."""
    SYNC_PENDING = "SyncPending"
    """A power cut can lose acknowledged messages until the servers have restarted once."""
    FILE_STORE_TOO_LARGE = "FileStoreTooLarge"
    """Streams may fill the volume; raise its size, or lower jetstream.limits.maxFileStore."""


class ClusterEvent(EventReason):
    ROLLOUT_STEP = "RolloutStep"
    """A server is restarted, a removal enters a phase, or a claim is expanded."""
    INVALID_ANNOTATION = "InvalidAnnotation"
    """A request by annotation is malformed or found nothing to do; the message says which."""


class Hold(Exception):
    """Leaves running servers as they are, and sets Progressing and Blocked. The message gives the fix."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason = reason
        self.message = message


class CertificateNotReady(Hold):
    """Counts as progress, since an issuer may be at work."""


class RestartLosesData(Hold):
    def __init__(self, message: str) -> None:
        super().__init__(HoldReason.RESTART_WOULD_LOSE_DATA, message)


def first_few(things: Iterable[object], limit: int = 3) -> str:
    """The first few, for a message."""
    words = [str(thing) for thing in things]
    return ", ".join(words[:limit]) + (f" and {len(words) - limit} more" if len(words) > limit else "")
