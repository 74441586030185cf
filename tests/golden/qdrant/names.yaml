# Written by `./dev golden`. See tests/golden/README.md.
---
kinds:
  QdrantAccessKey:
    conditions:
    - RotationRefused
    events:
    - RotationRefused
    reasons:
    - ApiKeyMissing
    - ClusterNotFound
    - InvalidSpec
    - JwtRbacDisabled
    - NamespaceNotAllowed
    - NoTtl
    - SecretNotOwned
    - TokenIssued
    - VersionTooOld
  QdrantCluster:
    conditions:
    - CertificateIncomplete
    - KeyChanging
    - KeyUnsendable
    - Progressing
    - ResizeRefused
    - RolloutBlocked
    - ScaleDownUnsafe
    - ScalingDown
    - ScalingIgnored
    - ServiceMonitorMissing
    events:
    - Adopted
    - InvalidAnnotation
    - RestartingPod
    - Revoked
    - Rotated
    finalizer: qdrant.io/finalizer
    reasons:
    - AddingKey
    - AllReplicasReady
    - ApiKeyInvalid
    - ApiKeyMissing
    - ClaimNotExpandable
    - CrdNotInstalled
    - HelmReleaseApplied
    - HostMissing
    - InvalidSpec
    - NotAHeaderValue
    - NotSupported
    - Overlapping
    - PeersUnhealthy
    - PeersUnknown
    - QdrantUnreachable
    - QuorumAtRisk
    - ReplacingKey
    - ReplacingStatefulSet
    - ReplicasNotReady
    - ResourceConflict
    - RolloutBlocked
    - RolloutComplete
    - ScaleDownHeld
    - ShardsOnRemovedPeers
    - ShardsUnhealthy
    - ShardsUnsafe
    - TlsSecretInvalid
    - TlsSecretMissing
labels and annotations:
- app.kubernetes.io/component
- app.kubernetes.io/instance
- app.kubernetes.io/name
- sutler.dev/allow-namespaces
- sutler.dev/issued-for
- sutler.dev/key-replaced-at
- sutler.dev/wire
