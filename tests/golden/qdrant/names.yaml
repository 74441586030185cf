# Written by `./dev golden`. See tests/golden/README.md.
---
kinds:
  QdrantAccessKey:
    conditions:
    - IrrevocableTokens
    - RotationRefused
    - TokensUnchecked
    events:
    - InvalidAnnotation
    - RotationRefused
    finalizer: sutler.dev/revoke
    reasons:
    - ApiKeyMissing
    - CheckFailing
    - ClusterNotFound
    - EarlierTokensWork
    - ForeignCollection
    - InvalidSpec
    - IrrevocableNotAllowed
    - JwtRbacDisabled
    - NamespaceNotAllowed
    - NoTtl
    - PointMissing
    - QdrantDown
    - QdrantUnreachable
    - RecordChanging
    - SecretNotOwned
    - TokenIssued
    - VersionTooOld
  QdrantCluster:
    conditions:
    - CertificateIncomplete
    - ChangeHeld
    - DataLost
    - IrrevocableTokens
    - KeyChanging
    - KeyUnsendable
    - PeerPortOpen
    - Progressing
    - ResizeRefused
    - RolloutBlocked
    - ScaleDownUnsafe
    - ScalingDown
    - ScalingIgnored
    - ServiceMonitorMissing
    events:
    - Adopted
    - RestartingPod
    - Revoked
    - Rotated
    - TokensUnchecked
    finalizer: qdrant.io/finalizer
    reasons:
    - AddingKey
    - AllReplicasReady
    - ApiKeyInvalid
    - ApiKeyMissing
    - ClaimNotExpandable
    - CrdNotInstalled
    - DowngradeHeld
    - EarlierTokensWork
    - HelmReleaseApplied
    - HostMissing
    - InvalidSpec
    - ModeChangeHeld
    - NotAHeaderValue
    - NotSupported
    - OpenedByPolicy
    - Overlapping
    - PeerLinkHeld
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
    - ShardsMoving
    - ShardsOnRemovedPeers
    - ShardsUnhealthy
    - ShardsUnsafe
    - TlsSecretInvalid
    - TlsSecretMissing
    - VersionSkipHeld
    - VolumesLost
labels and annotations:
- app.kubernetes.io/component
- app.kubernetes.io/instance
- app.kubernetes.io/name
- sutler.dev/allow-irrevocable
- sutler.dev/allow-namespaces
- sutler.dev/irrevocable-tokens
- sutler.dev/issued-for
- sutler.dev/key-replaced-at
- sutler.dev/next-token-id
- sutler.dev/peer-auth
- sutler.dev/qdrant-cluster
- sutler.dev/qdrant-volume
- sutler.dev/record-uid
- sutler.dev/revocable
- sutler.dev/revoke
- sutler.dev/token-id
- sutler.dev/token-ids
- sutler.dev/volume-in-use
- sutler.dev/wire
