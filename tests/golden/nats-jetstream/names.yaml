# Written by `./dev golden`. See tests/golden/README.md.
---
kinds:
  NatsBalancer:
    conditions:
    - Holding
    - Overlapping
    - PlacementSuspended
    events:
    - MoveCancelled
    - MoveDone
    - MoveRefused
    - MoveStarted
    reasons:
    - Balancing
    - ConnectionFailed
    - ConnectionNotFound
    - DuplicateBalancer
    - InvalidPool
    - InvalidSecret
    - MoveLeaseHeld
    - MoveLeftCluster
    - MovePending
    - NotClustered
    - PassFailed
    - PoolsDisjoint
    - SecretNotFound
    - Settled
    - StreamsInSeveralPools
    - Unsettled
    - YieldingToSystemBalancer
  NatsClusterEvacuation:
    conditions:
    - Progressing
    events:
    - EvacuationRefused
    - MoveCancelled
    - MoveDone
    - MoveRefused
    - MoveStarted
    - Orphaned
    finalizer: jetstream.nats.mikluko.io/finalizer
    reasons:
    - AwaitingOwners
    - ConnectionFailed
    - ConnectionNotFound
    - Evacuated
    - InvalidSecret
    - MoveRefused
    - Moving
    - NoTargetServers
    - NotSystemAccount
    - NothingMovable
    - OpposingEvacuation
    - PassFailed
    - PinnedObjects
    - SecretNotFound
    - ServersDown
    - TargetTagsInSource
    - UnknownCluster
  NatsConnection:
    reasons:
    - ConnectFailed
    - Connected
    - ConnectionFailed
    - ConnectionNotFound
    - Disconnected
    - InvalidSecret
    - LeafnodeListener
    - SecretNotFound
  NatsConsumer:
    conditions:
    - Adopted
    - Synced
    - Terminal
    events:
    - Adopted
    - DriftCorrected
    - Orphaned
    - Recreated
    finalizer: jetstream.nats.mikluko.io/finalizer
    reasons:
    - ConnectionFailed
    - ConnectionNotFound
    - DeleteFailed
    - DriftCorrected
    - ExistsUnowned
    - FoundUnowned
    - ImmutableField
    - InvalidSecret
    - MatchesSpec
    - Moving
    - NotABucket
    - NotFound
    - ObserveFailed
    - OwnedByOther
    - PreferredLeaderUnavailable
    - Rejected
    - SecretNotFound
    - ServerOverrides
    - ServerTooOld
    - StreamNotFound
    - StreamNotReady
    - SyncFailed
    - Synced
    - TakenOver
    - Terminal
  NatsKeyValue:
    conditions:
    - Adopted
    - Synced
    - Terminal
    events:
    - Adopted
    - DriftCorrected
    - Orphaned
    - Recreated
    finalizer: jetstream.nats.mikluko.io/finalizer
    reasons:
    - ConnectionFailed
    - ConnectionNotFound
    - DeleteFailed
    - DriftCorrected
    - ExistsUnowned
    - FoundUnowned
    - ImmutableField
    - InvalidSecret
    - MatchesSpec
    - Moving
    - NotABucket
    - NotFound
    - ObserveFailed
    - OwnedByOther
    - PreferredLeaderUnavailable
    - Rejected
    - SecretNotFound
    - ServerOverrides
    - ServerTooOld
    - StreamNotFound
    - StreamNotReady
    - SyncFailed
    - Synced
    - TakenOver
    - Terminal
  NatsObjectStore:
    conditions:
    - Adopted
    - Synced
    - Terminal
    events:
    - Adopted
    - DriftCorrected
    - Orphaned
    - Recreated
    finalizer: jetstream.nats.mikluko.io/finalizer
    reasons:
    - ConnectionFailed
    - ConnectionNotFound
    - DeleteFailed
    - DriftCorrected
    - ExistsUnowned
    - FoundUnowned
    - ImmutableField
    - InvalidSecret
    - MatchesSpec
    - Moving
    - NotABucket
    - NotFound
    - ObserveFailed
    - OwnedByOther
    - PreferredLeaderUnavailable
    - Rejected
    - SecretNotFound
    - ServerOverrides
    - ServerTooOld
    - StreamNotFound
    - StreamNotReady
    - SyncFailed
    - Synced
    - TakenOver
    - Terminal
  NatsStream:
    conditions:
    - Adopted
    - Synced
    - Terminal
    events:
    - Adopted
    - DriftCorrected
    - Orphaned
    - Recreated
    finalizer: jetstream.nats.mikluko.io/finalizer
    reasons:
    - ConnectionFailed
    - ConnectionNotFound
    - DeleteFailed
    - DriftCorrected
    - ExistsUnowned
    - FoundUnowned
    - ImmutableField
    - InvalidSecret
    - MatchesSpec
    - Moving
    - NotABucket
    - NotFound
    - ObserveFailed
    - OwnedByOther
    - PreferredLeaderUnavailable
    - Rejected
    - SecretNotFound
    - ServerOverrides
    - ServerTooOld
    - StreamNotFound
    - StreamNotReady
    - SyncFailed
    - Synced
    - TakenOver
    - Terminal
  NatsSystemBalancer:
    conditions:
    - Holding
    - PlacementSuspended
    events:
    - MoveCancelled
    - MoveDone
    - MoveRefused
    - MoveStarted
    reasons:
    - Balancing
    - ConnectionFailed
    - ConnectionNotFound
    - DuplicateBalancer
    - InvalidSecret
    - MoveLeaseHeld
    - MoveLeftCluster
    - MovePending
    - NotClustered
    - NotSystemAccount
    - PassFailed
    - SecretNotFound
    - Settled
    - Unsettled
labels and annotations:
- jetstream.nats.mikluko.io/origin
- jetstream.nats.mikluko.io/owner
- sutler.dev/resource
