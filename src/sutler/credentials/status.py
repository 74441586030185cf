"""The part of status that is the same for every kind that issues a credential."""

import hashlib

from pydantic import Field

from sutler.kube.model import Kind, Model, Status, Time


def request_digest(request: str) -> str:
    """A short hash to store in place of a value of sutler.dev/rotate, which can be of any length."""
    return hashlib.sha256(request.encode()).hexdigest()[:10]


class Retired(Model):
    """A credential that was replaced, and is not yet revoked."""

    id: str
    """Its ID in the service. Not a secret."""
    replaced_at: Time
    """When it was replaced."""
    until: Time
    """When its overlap ends, unless a rollout is still under way."""


class CredentialStatus(Model):
    """The current credential, and those that it replaced."""

    secret: str
    """The Secret that holds it."""
    scope: str = ""
    """What it gives access to."""
    issued_at: Time
    """When it was issued."""
    expires_at: Time | None = None
    """When it expires."""
    next_rotation: Time | None = None
    """When it will be replaced."""
    rotated_for: str | None = None
    """The last value of the annotation sutler.dev/rotate that was acted on."""
    earlier_requests: list[str] | None = None
    """Digests of the values that were acted on before that one. None of them rotates again."""
    ended_at: Time | None = None
    """Set while it is revoked, or being revoked, and no new one has been issued."""
    revocable: bool = True
    """Whether the service can end a credential before it expires."""
    previous: list[Retired] = Field(default_factory=list)
    """Earlier credentials that still work."""

    def has_answered(self, request: str) -> bool:
        """Whether this value of sutler.dev/rotate has been acted on."""
        return request == self.rotated_for or request_digest(request) in (self.earlier_requests or ())


class IssuerStatus(Status):
    credential: CredentialStatus | None = None


class Issuer(Kind):
    """A kind that issues a credential. Its `status` is an IssuerStatus."""

    @property
    def secret_name(self) -> str | None:
        """The name of the Secret that it writes its credential to."""
        raise NotImplementedError

    @property
    def secret_to_check(self) -> str | None:
        """The Secret that `sutler check` tries. It may be one that the user provides."""
        return self.secret_name

    @property
    def rotation_refusal(self) -> str | None:
        """Why it cannot be rotated, and what to do instead. None if it can."""
        return None

    @property
    def credential(self) -> CredentialStatus | None:
        status: IssuerStatus = vars(self)["status"]
        return status.credential
