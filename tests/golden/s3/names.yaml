# Written by `./dev golden`. See tests/golden/README.md.
---
kinds:
  BucketAccess:
    finalizer: sutler.dev/revoke
    reasons:
    - BackendNotReady
    - BucketNameAmbiguous
    - ClaimNotBound
    - GrantNarrowed
    - Granted
    - NamespaceMissing
    - NotShared
    - SecretConflict
  BucketClaim:
    conditions:
    - BucketConfigured
    - BucketCreated
    - CredentialsProvisioned
    events:
    - Bound
    - BucketRecreated
    - Creating
    - Deleted
    - Revoked
    finalizer: broker.stowage.io/bucketclaim-protection
    reasons:
    - AnonymousNotAllowed
    - BackendError
    - BackendNotReady
    - Bound
    - BucketInUse
    - BucketLost
    - BucketNameInvalid
    - BucketNameTaken
    - BucketNotEmpty
    - BucketNotOwned
    - CreatedOnBackend
    - CreationInconsistent
    - DeletionNotAllowed
    - Emptying
    - NamespaceMissing
    - NamespaceNotAllowed
    - QuotaTooLarge
    - Revoked
    - SecretWritten
    - SettingPending
    - SettingUnsupported
    - SettingsApplied
    - TemplateInvalid
  S3Backend:
    reasons:
    - BackendError
    - BackendNotReady
    - BucketsMissing
    - CredentialsInvalid
    - EndpointReachable
    - EndpointUnreachable
    - NamespaceMissing
    - SecretConflict
    - TemplateInvalid
labels and annotations:
- broker.stowage.io/access-key-id
- broker.stowage.io/backend
- broker.stowage.io/bucket
- broker.stowage.io/bucketclaim-protection
- broker.stowage.io/claim-name
- broker.stowage.io/claim-namespace
- broker.stowage.io/claim-uid
- broker.stowage.io/expires-at
- broker.stowage.io/role
- broker.stowage.io/rotate
- broker.stowage.io/rotated-before
- broker.stowage.io/rotation-generation
- sutler.dev/accepted-losses
- sutler.dev/access-name
- sutler.dev/access-namespace
- sutler.dev/bucket-created-at
- sutler.dev/has-expiry
- sutler.dev/missing-since
- sutler.dev/named-in-claim
- sutler.dev/origin
- sutler.dev/quota
- sutler.dev/revoke
- sutler.dev/saved-lifecycle-rules
