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
    - DataLost
    - Synced
    - Terminal
    events:
    - Adopted
    - DriftCorrected
    - MessagesDropped
    - Orphaned
    - Recreated
    - Regained
    - Retained
    finalizer: jetstream.nats.mikluko.io/finalizer
    reasons:
    - AccountChanged
    - ConnectionFailed
    - ConnectionNotFound
    - DataLost
    - DeleteFailed
    - DriftCorrected
    - ExistsUnowned
    - FieldsHeld
    - FoundUnowned
    - ImmutableField
    - InvalidSecret
    - MatchesSpec
    - MessagesLost
    - Moving
    - NotABucket
    - NotFound
    - ObserveFailed
    - OwnedByOther
    - PreferredLeaderUnavailable
    - Recreated
    - Rejected
    - SecretNotFound
    - ServerOverrides
    - ServerTooOld
    - SourceFailed
    - SourcePending
    - StreamNotFound
    - StreamNotReady
    - SyncFailed
    - Synced
    - TakenOver
    - Terminal
    - UnreadMessages
  NatsKeyValue:
    conditions:
    - Adopted
    - DataLost
    - Synced
    - Terminal
    events:
    - Adopted
    - DriftCorrected
    - MessagesDropped
    - Orphaned
    - Recreated
    - Regained
    - Retained
    finalizer: jetstream.nats.mikluko.io/finalizer
    reasons:
    - AccountChanged
    - ConnectionFailed
    - ConnectionNotFound
    - DataLost
    - DeleteFailed
    - DriftCorrected
    - ExistsUnowned
    - FieldsHeld
    - FoundUnowned
    - ImmutableField
    - InvalidSecret
    - MatchesSpec
    - MessagesLost
    - Moving
    - NotABucket
    - NotFound
    - ObserveFailed
    - OwnedByOther
    - PreferredLeaderUnavailable
    - Recreated
    - Rejected
    - SecretNotFound
    - ServerOverrides
    - ServerTooOld
    - SourceFailed
    - SourcePending
    - StreamNotFound
    - StreamNotReady
    - SyncFailed
    - Synced
    - TakenOver
    - Terminal
    - UnreadMessages
  NatsObjectStore:
    conditions:
    - Adopted
    - DataLost
    - Synced
    - Terminal
    events:
    - Adopted
    - DriftCorrected
    - MessagesDropped
    - Orphaned
    - Recreated
    - Regained
    - Retained
    finalizer: jetstream.nats.mikluko.io/finalizer
    reasons:
    - AccountChanged
    - ConnectionFailed
    - ConnectionNotFound
    - DataLost
    - DeleteFailed
    - DriftCorrected
    - ExistsUnowned
    - FieldsHeld
    - FoundUnowned
    - ImmutableField
    - InvalidSecret
    - MatchesSpec
    - MessagesLost
    - Moving
    - NotABucket
    - NotFound
    - ObserveFailed
    - OwnedByOther
    - PreferredLeaderUnavailable
    - Recreated
    - Rejected
    - SecretNotFound
    - ServerOverrides
    - ServerTooOld
    - SourceFailed
    - SourcePending
    - StreamNotFound
    - StreamNotReady
    - SyncFailed
    - Synced
    - TakenOver
    - Terminal
    - UnreadMessages
  NatsStream:
    conditions:
    - Adopted
    - DataLost
    - Synced
    - Terminal
    events:
    - Adopted
    - DriftCorrected
    - MessagesDropped
    - Orphaned
    - Recreated
    - Regained
    - Retained
    finalizer: jetstream.nats.mikluko.io/finalizer
    reasons:
    - AccountChanged
    - ConnectionFailed
    - ConnectionNotFound
    - DataLost
    - DeleteFailed
    - DriftCorrected
    - ExistsUnowned
    - FieldsHeld
    - FoundUnowned
    - ImmutableField
    - InvalidSecret
    - MatchesSpec
    - MessagesLost
    - Moving
    - NotABucket
    - NotFound
    - ObserveFailed
    - OwnedByOther
    - PreferredLeaderUnavailable
    - Recreated
    - Rejected
    - SecretNotFound
    - ServerOverrides
    - ServerTooOld
    - SourceFailed
    - SourcePending
    - StreamNotFound
    - StreamNotReady
    - SyncFailed
    - Synced
    - TakenOver
    - Terminal
    - UnreadMessages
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
- sutler.dev/cluster
- sutler.dev/held-fields
- sutler.dev/nats-connection
- sutler.dev/recreated
- sutler.dev/resource
- sutler.dev/stored
