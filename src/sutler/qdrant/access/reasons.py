"""The conditions, reasons and Events of a QdrantAccessKey."""

from sutler.runtime.reasons import WARNS_IF_TRUE, ConditionType, EventReason, Reason


class KeyCondition(ConditionType):
    IRREVOCABLE_TOKENS = "IrrevocableTokens", WARNS_IF_TRUE
    """An earlier token that cannot be revoked still works; wait until it expires, or change the API key."""
    ROTATION_REFUSED = "RotationRefused", WARNS_IF_TRUE
    """A rotation was asked for, but the new token would equal the old one; set spec.ttl."""
    TOKENS_UNCHECKED = "TokensUnchecked", WARNS_IF_TRUE
    """Sutler cannot revoke or repair this key's tokens at present; the message says why."""


class KeyReason(Reason):
    API_KEY_MISSING = "ApiKeyMissing"
    """The cluster has no API key to sign with; create the Secret that the message names."""
    CHECK_FAILING = "CheckFailing"
    """Comparing Qdrant's points with the token records keeps failing; the message has the error."""
    CLUSTER_NOT_FOUND = "ClusterNotFound"
    """The QdrantCluster does not exist; create it."""
    EARLIER_TOKENS_WORK = "EarlierTokensWork"
    """A token that cannot be revoked was replaced, and has not expired."""
    FOREIGN_COLLECTION = "ForeignCollection"
    """Someone else created the collection sutler-tokens; move its points elsewhere, and drop it."""
    IRREVOCABLE_NOT_ALLOWED = "IrrevocableNotAllowed"
    """The token could not be revoked; add this namespace to the cluster's sutler.dev/allow-irrevocable."""
    JWT_RBAC_DISABLED = "JwtRbacDisabled"
    """The cluster accepts no tokens; set its apiKey.jwtRbac to true."""
    NAMESPACE_NOT_ALLOWED = "NamespaceNotAllowed"
    """The cluster does not exist, or does not list this namespace in sutler.dev/allow-namespaces."""
    NO_TTL = "NoTtl"
    """A token that neither expires nor can be revoked is the same each time; set spec.ttl."""
    POINT_MISSING = "PointMissing"
    """Qdrant has lost the token's point, and Sutler cannot write it again; the message has the error."""
    QDRANT_DOWN = "QdrantDown"
    """No pod of the cluster is ready, so no token can be added or revoked; see the QdrantCluster."""
    QDRANT_UNREACHABLE = "QdrantUnreachable"
    """A request to Qdrant failed; let the operator reach port 6333 of its pods."""
    RECORD_CHANGING = "RecordChanging"
    """The Secret that records the key's tokens has just changed, or is being deleted."""
    SECRET_NOT_OWNED = "SecretNotOwned"
    """The Secret for the token has another owner; delete it, or use another secretName."""
    TOKEN_ISSUED = "TokenIssued"
    """The token is in the Secret."""
    VERSION_TOO_OLD = "VersionTooOld"
    """The cluster's version of Qdrant cannot read this token; upgrade it."""


class KeyEvent(EventReason):
    INVALID_ANNOTATION = "InvalidAnnotation"
    """The annotation sutler.dev/revocable is ignored; set it to "true" or "false"."""
    ROTATION_REFUSED = "RotationRefused"
    """A rotation was asked for, but the new token would equal the old one; set spec.ttl."""
