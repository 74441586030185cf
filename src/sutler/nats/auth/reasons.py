"""The conditions, reasons and Events of operators, accounts, users and trusts."""

from sutler.credentials.reasons import ROTATION, CredentialEvent
from sutler.nats.grants import GRANTS
from sutler.runtime.reasons import (
    WARNS_IF_FALSE,
    WARNS_IF_TRUE,
    CommonReason,
    ConditionType,
    EventReason,
    Reason,
    Reports,
)


class ReferenceReason(Reason):
    RESOLVED = "Resolved"
    """The resource that the spec refers to exists, and may be referred to."""
    NOT_FOUND = "ReferenceNotFound"
    """A resource that the spec refers to does not exist; create it."""
    PENDING = "Pending"
    """The operator or account that the spec refers to is not signed yet; see its conditions."""


class KeyReason(Reason):
    INVALID_JWT = "InvalidJWT"
    """The spec has a JWT that is unusable, or asks for one that servers would refuse; correct the field."""
    INVALID_KEYS = "InvalidKeys"
    """A seed or public key is malformed, of the wrong type, or listed twice; correct it."""
    KEYS_PENDING = "KeysPending"
    """The Secret with a seed is missing or holds another key; create or restore it."""
    PUBLIC_KEY_IN_USE = "PublicKeyInUse"
    """Another resource has the same public key; use another key, or delete that resource."""
    SIGNED = "Signed"
    """The JWT is signed."""
    IN_USE = "InUse"
    """A retiring key or a deleted user is still needed; the message says by what."""


class SigningCondition(ConditionType):
    RETIRING_KEYS_IN_USE = "RetiringKeysInUse"
    """Whether a current JWT is still signed by a retiring key; remove that key once this is False."""
    REVOCATIONS_UNRECOVERED = "RevocationsUnrecovered", WARNS_IF_TRUE
    """Servers may know revocations that Sutler has lost, so the JWT is not pushed until all have answered."""


class SigningReason(Reason):
    """Reported by operators and accounts alike."""

    NONE_IN_USE = "NoneInUse"
    """No current JWT is signed by a retiring key."""
    SEED_LOST = "SeedLost"
    """A generated seed's Secret is gone; restore it, or name another in spec.keys."""
    SERVERS_BEHIND = "ServersBehind"
    """Some servers lack an account's current JWT or its deletion; check that they are up."""
    UNREACHABLE = "Unreachable"
    """Servers do not answer over a system connection; check them and the NatsConnection."""
    UNTRUSTED_SIGNER = "UntrustedSigner"
    """A server does not trust the operator's signing key; restart it with the NatsOperator's status.jwt."""


class OperatorCondition(ConditionType):
    DELETIONS_PENDING = "DeletionsPending", WARNS_IF_TRUE
    """Servers may still serve an account that has ended."""
    SIGNING_KEY_UNTRUSTED = "SigningKeyUntrusted", WARNS_IF_TRUE
    """A new signing key is not used yet, since not every server is known to trust it."""


class OperatorReason(Reason):
    OPERATOR_MISMATCH = "OperatorMismatch"
    """The NatsSystemAccount names another operator; correct its spec.operatorRef."""
    TRUST_UNKNOWN = "TrustUnknown"
    """A server cannot be asked which signing keys it trusts; check that all are up."""


class OperatorEvent(EventReason):
    ACCOUNT_ENDED = "AccountEnded"
    """An account was ended, since its NatsAccount is gone or has lost its grant."""


class AccountCondition(ConditionType):
    DISTRIBUTED = "Distributed", WARNS_IF_FALSE
    """Whether every server holds the account's current JWT."""
    IDENTITY_EXPOSED = "IdentityExposed", WARNS_IF_TRUE
    """Whoever kept the identity seed from before the account's deletion can still sign users."""
    JETSTREAM_LIMITS_REFUSED = "JetStreamLimitsRefused", WARNS_IF_TRUE
    """A server has the JWT, but has not applied its JetStream limits."""
    RENEWAL_BLOCKED = "RenewalBlocked", WARNS_IF_TRUE
    """No new JWT can be signed or pushed, so the account expires at the time in the message."""
    REVOCATIONS_NEAR_LIMIT = "RevocationsNearLimit", WARNS_IF_TRUE
    """The JWT is filling up with revocations; rotate the signing key and remove the old one."""


class AccountReason(Reason):
    ADOPTION_NOT_PERMITTED = "AdoptionNotPermitted"
    """The account key is somebody else's; list it in the NatsOperator's spec.adoptions to take it over."""
    ALL_IMPORTS_RESOLVED = "AllImportsResolved"
    """Every import is in the JWT."""
    ALL_SERVERS_CURRENT = "AllServersCurrent"
    """Every server returned the current JWT when asked."""
    DISTRIBUTED = "Distributed"
    """The JWT is signed, and every server holds it."""
    HALF_FULL = "HalfFull"
    """Over half of the JWT's room for revocations is used; rotate the signing key and remove the old one."""
    IDENTITY_CHANGED = "IdentityChanged"
    """The spec names another identity than the account has; put it back, or create the account anew."""
    IMPORTS_UNRESOLVED = "ImportsUnresolved"
    """An import would not work, and is left out of the JWT; the message says why."""
    JETSTREAM_LIMITS_REFUSED = "JetStreamLimitsRefused"
    """A server has not applied the JetStream limits; the condition of this name says why."""
    JWT_REFUSED = "JWTRefused"
    """A server refused the JWT; the message has its error."""
    JWT_TOO_LARGE = "JWTTooLarge"
    """The JWT has no room for its exports, imports or revocations; the message says how to shrink it."""
    NO_ROOM = "NoRoom"
    """A server has too little storage for the JetStream limits; lower them, or give it more."""
    NO_SYSTEM_CONNECTION = "NoSystemConnection"
    """Nothing is sent to servers; list a NatsConnection in the NatsOperator's spec.systemConnections."""
    NOT_STRICT = "NotStrict"
    """Servers accept users that an identity key signs; set the NatsOperator's spec.strictSigningKeyUsage."""
    NOT_REFERENCED = "NotReferenced"
    """The NatsOperator names another system account; correct its spec.systemAccountRef."""
    RECOVERING_REVOCATIONS = "RecoveringRevocations"
    """The account is not signed until every server has said what it holds; check that they are up."""
    RESENDING = "Resending"
    """A server now has room for the JetStream limits, so they are sent again."""
    STREAMS_REMAIN = "StreamsRemain"
    """JetStream stays on while the account has streams; put the limits back, or delete the streams."""
    UNOBSERVED = "Unobserved"
    """The servers were not asked, since the account cannot be signed; see the Ready condition."""


class AccountDeletionReason(Reason):
    DELETING = "Deleting"
    """The deletion waits for the NatsOperator to list it in status.deletedAccounts, or for the servers."""
    STREAMS_DECLARED = "StreamsDeclared"
    """The deletion waits for the JetStream resources in the message; delete them."""


class AccountDeletionEvent(EventReason):
    NOT_ENDED = "NotEnded"
    """The NatsOperator is gone and the servers were out of reach; apply it again to end the account."""


class AccountEvent(EventReason):
    JWT_HELD = "JWTHeld"
    """The JWT was not pushed, since a server does not trust its signing key."""
    JWT_PUSHED = "JWTPushed"
    """Servers accepted a new JWT."""


class UserReason(Reason):
    ACCOUNT_NOT_ADMITTED = "AccountNotAdmitted"
    """The user's account has no grant to its NatsOperator; create that grant."""
    REVOKING = "Revoking"
    """The deletion waits for the account to sign the revocation."""
    DISTRIBUTING = "Distributing"
    """The deletion waits for every server to get the revocation; see the account's conditions."""
    KICKING = "Kicking"
    """The deletion waits for every server to close the user's connections."""


class UserEvent(EventReason):
    EMPTY_ALLOW_LIST = "EmptyAllowList"
    """An empty allow list permits everything; to permit nothing, deny ">"."""
    LONG_JWT = "LongJWT"
    """The JWT is too long for a server's default max_control_line; raise that, or list fewer subjects."""
    NOT_REVOKED = "NotRevoked"
    """The Secret's ledger names a key that belongs to another user, so it was not revoked."""
    OLD_CREDS_IN_USE = "OldCredsInUse"
    """Clients still used the earlier creds when those were revoked; have them read the Secret again."""
    RECONNECTING = "Reconnecting"
    """Clients were disconnected once, so that they log in with the new creds."""
    ROTATION_REFUSED = "RotationRefused"
    """The client holds the seed, so Sutler cannot rotate it; put a new key in spec.publicKey."""
    USER_KICKED = "UserKicked"
    """The deleted user's remaining connections were closed."""


class TrustReason(Reason):
    MIRRORED = "Mirrored"
    """Status holds the JWTs of the operator or account that the spec refers to."""
    VALID = "Valid"
    """The keys and JWTs in the spec are well-formed, and belong together."""


_SIGNING: Reports = (
    *GRANTS,
    ReferenceReason,
    KeyReason,
    SigningCondition,
    SigningReason,
    CommonReason.SECRET_CONFLICT,
)
OPERATOR: Reports = (*_SIGNING, OperatorCondition, OperatorReason, OperatorEvent)
SYSTEM_ACCOUNT: Reports = (*_SIGNING, AccountCondition, AccountReason, AccountEvent)
ACCOUNT: Reports = (*SYSTEM_ACCOUNT, AccountDeletionReason, AccountDeletionEvent)
USER: Reports = (
    *GRANTS,
    *ROTATION,
    ReferenceReason,
    KeyReason,
    UserReason,
    UserEvent,
    AccountCondition.DISTRIBUTED,
    AccountReason.NO_SYSTEM_CONNECTION,
    CredentialEvent.ISSUED,
    CredentialEvent.REVOKED,
)
OPERATOR_TRUST: Reports = (*GRANTS, ReferenceReason, TrustReason, KeyReason.INVALID_JWT)
ACCOUNT_TRUST: Reports = (*OPERATOR_TRUST, KeyReason.INVALID_KEYS)
