"""The conditions, reasons and Events of S3Backend, BucketClaim and BucketAccess."""

from sutler.runtime.reasons import WARNS_IF_FALSE, ConditionType, EventReason, Reason


class SharedReason(Reason):
    """Reported by more than one kind."""

    BACKEND_ERROR = "BackendError"
    """The store failed or refused a request, or its endpoint is unusable; the message has the fix."""
    BACKEND_NOT_READY = "BackendNotReady"
    """The S3Backend does not exist or is not Ready; have an admin create or repair it."""
    NAMESPACE_MISSING = "NamespaceMissing"
    """The proxy's namespace does not exist; create it, or name another with --s3-namespace."""
    TEMPLATE_INVALID = "TemplateInvalid"
    """bucketNameTemplate gives no valid bucket name; correct it, or set bucketName in the claim."""


class BackendReason(Reason):
    ENDPOINT_REACHABLE = "EndpointReachable"
    """The store accepts the admin key, and the proxy has these settings."""
    ENDPOINT_UNREACHABLE = "EndpointUnreachable"
    """Sutler cannot list the store's buckets; check the endpoint, the region, TLS and the admin key."""
    CREDENTIALS_INVALID = "CredentialsInvalid"
    """The admin or CA Secret is missing, unusable or in a namespace that is not allowed; correct it."""
    BUCKETS_MISSING = "BucketsMissing"
    """A new endpoint or admin key does not show the known buckets; correct it, or accept the loss."""


class ClaimCondition(ConditionType):
    BUCKET_CREATED = "BucketCreated", WARNS_IF_FALSE
    """The bucket is in the store, and belongs to this claim."""
    CREDENTIALS_PROVISIONED = "CredentialsProvisioned", WARNS_IF_FALSE
    """The claim's Secret has a key that the proxy accepts."""
    BUCKET_CONFIGURED = "BucketConfigured", WARNS_IF_FALSE
    """The store has the claim's versioning and expiry. Absent if the claim asks for neither."""


class ClaimReason(Reason):
    BOUND = "Bound"
    """The claim has its bucket, and its Secret has a key for it."""
    CREATED_ON_BACKEND = "CreatedOnBackend"
    """The store has confirmed that the bucket exists."""
    SECRET_WRITTEN = "SecretWritten"
    """The current key is in the claim's Secret."""
    SETTINGS_APPLIED = "SettingsApplied"
    """The store has the versioning and expiry that the claim asks for."""
    SETTING_UNSUPPORTED = "SettingUnsupported"
    """The store refuses or drops the versioning or expiry; remove the field that the message names."""
    SETTING_PENDING = "SettingPending"
    """The store accepted the versioning or expiry but does not show it yet, and Sutler retries."""
    REVOKED = "Revoked"
    """All keys of the claim are revoked; the Ready condition says why."""
    NAMESPACE_NOT_ALLOWED = "NamespaceNotAllowed"
    """The backend takes no claims from this namespace; have its admin add it to allowedNamespaces."""
    ANONYMOUS_NOT_ALLOWED = "AnonymousNotAllowed"
    """The backend allows no anonymous access; set anonymousAccess.mode to None."""
    QUOTA_TOO_LARGE = "QuotaTooLarge"
    """The quota is above the backend's maxQuota; lower it."""
    BUCKET_NAME_INVALID = "BucketNameInvalid"
    """bucketName breaks S3's naming rules; create a claim with another name."""
    BUCKET_NAME_TAKEN = "BucketNameTaken"
    """Another account of the store has this name; set another bucketName, or a prefix in the template."""
    BUCKET_IN_USE = "BucketInUse"
    """Another claim is bound to this bucket; set another bucketName."""
    BUCKET_NOT_OWNED = "BucketNotOwned"
    """The bucket is not this namespace's; set another bucketName, or have an admin add it to adoptions."""
    BUCKET_LOST = "BucketLost"
    """The bucket has gone from the store; restore it, or accept the loss as the message says."""
    CREATION_INCONSISTENT = "CreationInconsistent"
    """The store created the bucket but does not show it yet, and Sutler retries."""
    DELETION_NOT_ALLOWED = "DeletionNotAllowed"
    """Sutler did not create the bucket; set deletionPolicy to Retain, or have an admin set allowDelete."""
    BUCKET_NOT_EMPTY = "BucketNotEmpty"
    """The bucket to delete still has objects; set forceDelete, or set deletionPolicy to Retain."""
    EMPTYING = "Emptying"
    """Sutler is deleting the bucket's objects, as forceDelete asks."""


class ClaimEvent(EventReason):
    CREATING = "Creating"
    """Sutler created the bucket."""
    BOUND = "Bound"
    """The claim got its bucket and a key."""
    BUCKET_RECREATED = "BucketRecreated"
    """The loss of the bucket was accepted, and Sutler created an empty one."""
    DELETED = "Deleted"
    """The claim's keys are revoked, and its bucket is retained or deleted."""


class AccessReason(Reason):
    GRANTED = "Granted"
    """The Secret has a key with every grant."""
    NOT_SHARED = "NotShared"
    """No claim of that name shares this with the namespace; check claimRef, or have it added to shareWith."""
    GRANT_NARROWED = "GrantNarrowed"
    """The claim shares less than a grant asks for, and the key is held to that; ask for no more."""
    CLAIM_NOT_BOUND = "ClaimNotBound"
    """The claim does not exist or has no bucket; create or repair it."""
    BUCKET_NAME_AMBIGUOUS = "BucketNameAmbiguous"
    """Two grants name buckets of one name on different backends; give each a BucketAccess of its own."""
