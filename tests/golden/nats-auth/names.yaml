# Written by `./dev golden`. See tests/golden/README.md.
---
kinds:
  NatsAccount:
    conditions:
    - Distributed
    - IdentityExposed
    - JetStreamLimitsRefused
    - ReferencesResolved
    - RenewalBlocked
    - RetiringKeysInUse
    - RevocationsNearLimit
    - RevocationsUnrecovered
    events:
    - JWTHeld
    - JWTPushed
    - NotEnded
    finalizer: auth.nats.mikluko.io/delete
    reasons:
    - AdoptionNotPermitted
    - AllImportsResolved
    - AllServersCurrent
    - Deleting
    - Distributed
    - HalfFull
    - IdentityChanged
    - ImportsUnresolved
    - InUse
    - InvalidJWT
    - InvalidKeys
    - JWTRefused
    - JWTTooLarge
    - JetStreamLimitsRefused
    - KeysPending
    - NamespaceNotWatched
    - NoGrant
    - NoRoom
    - NoSystemConnection
    - NoneInUse
    - NotReferenced
    - NotStrict
    - Pending
    - PublicKeyInUse
    - RecoveringRevocations
    - ReferenceNotFound
    - ReferenceNotPermitted
    - Resending
    - Resolved
    - SecretConflict
    - SeedLost
    - ServersBehind
    - Signed
    - StreamsDeclared
    - StreamsRemain
    - Unobserved
    - Unreachable
    - UntrustedSigner
  NatsAccountTrust:
    conditions:
    - ReferencesResolved
    reasons:
    - InvalidJWT
    - InvalidKeys
    - Mirrored
    - NamespaceNotWatched
    - NoGrant
    - Pending
    - ReferenceNotFound
    - ReferenceNotPermitted
    - Resolved
    - Valid
  NatsOperator:
    conditions:
    - DeletionsPending
    - ReferencesResolved
    - RetiringKeysInUse
    - RevocationsUnrecovered
    - SigningKeyUntrusted
    events:
    - AccountEnded
    reasons:
    - InUse
    - InvalidJWT
    - InvalidKeys
    - KeysPending
    - NamespaceNotWatched
    - NoGrant
    - NoneInUse
    - OperatorMismatch
    - Pending
    - PublicKeyInUse
    - ReferenceNotFound
    - ReferenceNotPermitted
    - Resolved
    - SecretConflict
    - SeedLost
    - ServersBehind
    - Signed
    - TrustUnknown
    - Unreachable
    - UntrustedSigner
  NatsOperatorTrust:
    conditions:
    - ReferencesResolved
    reasons:
    - InvalidJWT
    - Mirrored
    - NamespaceNotWatched
    - NoGrant
    - Pending
    - ReferenceNotFound
    - ReferenceNotPermitted
    - Resolved
    - Valid
  NatsSystemAccount:
    conditions:
    - Distributed
    - IdentityExposed
    - JetStreamLimitsRefused
    - ReferencesResolved
    - RenewalBlocked
    - RetiringKeysInUse
    - RevocationsNearLimit
    - RevocationsUnrecovered
    events:
    - JWTHeld
    - JWTPushed
    reasons:
    - AdoptionNotPermitted
    - AllImportsResolved
    - AllServersCurrent
    - Distributed
    - HalfFull
    - IdentityChanged
    - ImportsUnresolved
    - InUse
    - InvalidJWT
    - InvalidKeys
    - JWTRefused
    - JWTTooLarge
    - JetStreamLimitsRefused
    - KeysPending
    - NamespaceNotWatched
    - NoGrant
    - NoRoom
    - NoSystemConnection
    - NoneInUse
    - NotReferenced
    - NotStrict
    - Pending
    - PublicKeyInUse
    - RecoveringRevocations
    - ReferenceNotFound
    - ReferenceNotPermitted
    - Resending
    - Resolved
    - SecretConflict
    - SeedLost
    - ServersBehind
    - Signed
    - StreamsRemain
    - Unobserved
    - Unreachable
    - UntrustedSigner
  NatsUser:
    conditions:
    - Distributed
    - ReferencesResolved
    events:
    - EmptyAllowList
    - Issued
    - LongJWT
    - NotRevoked
    - OldCredsInUse
    - Reconnecting
    - Revoked
    - RotationRefused
    - UserKicked
    finalizer: auth.nats.mikluko.io/revoke
    reasons:
    - AccountNotAdmitted
    - Distributing
    - InUse
    - InvalidJWT
    - InvalidKeys
    - KeysPending
    - Kicking
    - NamespaceNotWatched
    - NoGrant
    - NoSystemConnection
    - Pending
    - PublicKeyInUse
    - ReferenceNotFound
    - ReferenceNotPermitted
    - Resolved
    - Revoking
    - Signed
labels and annotations:
- auth.nats.mikluko.io/generated-for
- sutler.dev/generated-seeds
- sutler.dev/nats-account
- sutler.dev/nats-guest
- sutler.dev/nats-operator
- sutler.dev/nats-user
- sutler.dev/operator-jwt
