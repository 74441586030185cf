"""The conditions, reasons and Events of a QdrantCluster."""

from typing import NamedTuple

from sutler.runtime.reasons import WARNS_IF_TRUE, ConditionType, EventReason, Reason


class ClusterCondition(ConditionType):
    CERTIFICATE_INCOMPLETE = "CertificateIncomplete", WARNS_IF_TRUE
    """The certificate lacks a name that clients or peers connect to; issue it with that name too."""
    CHANGE_HELD = "ChangeHeld", WARNS_IF_TRUE
    """An edit could make the data unreadable, so the pods keep the earlier value."""
    DATA_LOST = "DataLost", WARNS_IF_TRUE
    """Every volume that held data is gone; restore the claims, or accept the loss."""
    IRREVOCABLE_TOKENS = "IrrevocableTokens", WARNS_IF_TRUE
    """Replaced or deleted tokens that cannot be revoked still work; change the API key to end them."""
    KEY_CHANGING = "KeyChanging"
    """The pods are moving to a new API key."""
    KEY_UNSENDABLE = "KeyUnsendable", WARNS_IF_TRUE
    """A key is not ASCII, so few clients can send it; use an ASCII key."""
    PEER_PORT_OPEN = "PeerPortOpen", WARNS_IF_TRUE
    """Other pods can reach the peer port, and get every right there; narrow the policy that admits them."""
    PROGRESSING = "Progressing"
    """Whether pods are being brought up to date."""
    RESIZE_REFUSED = "ResizeRefused", WARNS_IF_TRUE
    """Kubernetes refused to grow a volume claim, and Sutler tries again every five minutes."""
    ROLLOUT_BLOCKED = "RolloutBlocked", WARNS_IF_TRUE
    """The next pod is not replaced until the peers and shards are healthy."""
    SCALE_DOWN_UNSAFE = "ScaleDownUnsafe", WARNS_IF_TRUE
    """Fewer replicas could lose a shard or the majority of peers; the reason says which."""
    SCALING_DOWN = "ScalingDown"
    """There are more pods than spec.replicas, until they can stop safely."""
    SCALING_IGNORED = "ScalingIgnored", WARNS_IF_TRUE
    """A switch under spec.scaling is set, and is not acted on."""
    SERVICE_MONITOR_MISSING = "ServiceMonitorMissing", WARNS_IF_TRUE
    """The spec asks for a ServiceMonitor that cannot be created."""


class ClusterReason(Reason):
    ADDING_KEY = "AddingKey"
    """The pods are restarting to accept both the old and the new API key."""
    ALL_REPLICAS_READY = "AllReplicasReady"
    """Every pod is up to date and ready."""
    API_KEY_INVALID = "ApiKeyInvalid"
    """A key is not one line of text of up to 4,096 bytes; replace it."""
    API_KEY_MISSING = "ApiKeyMissing"
    """The Secret that a secretRef names is missing, or has no text under that key; create it."""
    CLAIM_NOT_EXPANDABLE = "ClaimNotExpandable"
    """A claim cannot grow; set allowVolumeExpansion on its StorageClass, or raise the quota."""
    CRD_NOT_INSTALLED = "CrdNotInstalled"
    """There is no ServiceMonitor CRD; install the Prometheus operator."""
    DOWNGRADE_HELD = "DowngradeHeld"
    """A later version has run on a volume; set that version again."""
    EARLIER_TOKENS_WORK = "EarlierTokensWork"
    """A token that cannot be revoked was replaced or lost its access key, and has not expired."""
    HELM_RELEASE_APPLIED = "HelmReleaseApplied"
    """The pods are being brought up to date."""
    HOST_MISSING = "HostMissing"
    """The certificate lacks the host that the message names; add it."""
    MODE_CHANGE_HELD = "ModeChangeHeld"
    """Switching cluster.enabled can lose collections; set it back."""
    NOT_A_HEADER_VALUE = "NotAHeaderValue"
    """A key has characters that do not fit in an HTTP header; use an ASCII key."""
    NOT_SUPPORTED = "NotSupported"
    """Sutler moves no shards and removes no peers; use Qdrant's API."""
    OPENED_BY_POLICY = "OpenedByPolicy"
    """Another NetworkPolicy admits traffic to the peer port; limit it to ports 6333 and 6334."""
    OVERLAPPING = "Overlapping"
    """Tokens use the new API key, and the old key works until the overlap ends."""
    PEER_LINK_HELD = "PeerLinkHeld"
    """The volumes hold peer addresses with another port or scheme; use the earlier cluster.p2p."""
    PEERS_UNHEALTHY = "PeersUnhealthy"
    """A pod has no consensus leader, or does not know every peer; see its log."""
    PEERS_UNKNOWN = "PeersUnknown"
    """Not every pod is in distributed mode, so Sutler cannot tell where the shards are."""
    QDRANT_UNREACHABLE = "QdrantUnreachable"
    """The pods cannot be asked about their shards; let the operator reach port 6333."""
    QUORUM_AT_RISK = "QuorumAtRisk"
    """The remaining peers would be no majority; remove the departing ones through Qdrant's API."""
    REPLACING_KEY = "ReplacingKey"
    """The pods are restarting with only the new key setting, and refuse old tokens as they do."""
    REPLACING_STATEFUL_SET = "ReplacingStatefulSet"
    """The StatefulSet is being created again, while its pods keep running."""
    REPLICAS_NOT_READY = "ReplicasNotReady"
    """Some pods are outdated or not ready; if that lasts, describe the pod that the message names."""
    ROLLOUT_BLOCKED = "RolloutBlocked"
    """The rollout waits for healthy shards; repair them, or set rollout.strategy to Readiness."""
    ROLLOUT_COMPLETE = "RolloutComplete"
    """Every pod has been ready with the current revision."""
    SCALE_DOWN_HELD = "ScaleDownHeld"
    """Stopping pods is not safe yet; see the condition ScaleDownUnsafe."""
    SHARDS_MOVING = "ShardsMoving"
    """A shard is being copied; wait."""
    SHARDS_ON_REMOVED_PEERS = "ShardsOnRemovedPeers"
    """A shard has no active copy on the pods that stay; move it, or raise replicas again."""
    SHARDS_UNHEALTHY = "ShardsUnhealthy"
    """A shard copy is not active, or is being copied."""
    SHARDS_UNSAFE = "ShardsUnsafe"
    """The extra pods are kept; see the condition ScaleDownUnsafe."""
    TLS_SECRET_INVALID = "TlsSecretInvalid"
    """The certificate has expired, is not PEM, or does not match its key; replace it."""
    TLS_SECRET_MISSING = "TlsSecretMissing"
    """The TLS Secret is missing, or lacks an entry; create it as the message says."""
    VERSION_SKIP_HELD = "VersionSkipHeld"
    """Qdrant migrates its storage one minor version at a time; go to each in turn."""
    VOLUMES_LOST = "VolumesLost"
    """The claims that held the data are gone; restore them with their annotations, or accept the loss."""


class ClusterEvent(EventReason):
    ADOPTED = "Adopted"
    """Sutler took over an object of a Helm release."""
    RESTARTING_POD = "RestartingPod"
    """An outdated pod is being replaced."""
    REVOKED = "Revoked"
    """The earlier API key is dropped, and pods refuse it as they restart."""
    ROTATED = "Rotated"
    """Tokens are now signed with the new API key."""
    TOKENS_UNCHECKED = "TokensUnchecked"
    """Sutler keeps failing to compare Qdrant's points with the token records; the message has the error."""


class Hold(NamedTuple):
    """Why a change has to wait."""

    reason: ClusterReason
    message: str
