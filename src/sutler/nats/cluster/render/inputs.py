"""What a cluster's config takes from other resources and from Secrets, once read and checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sutler.kube.resource import Key
from sutler.workloads.tls import TlsSecret


@dataclass(frozen=True)
class Trust:
    operator_jwt: str
    system_account: str
    system_account_jwt: str
    signers: frozenset[str] = frozenset()
    """The keys that may sign accounts."""


@dataclass(frozen=True)
class Remote:
    """A hub to dial."""

    connection: Key
    urls: tuple[str, ...] = field(repr=False)
    local_account: str | None = None
    hub_account: str | None = None
    tls: bool = False
    creds: str | None = field(default=None, repr=False)
    ca: str | None = field(default=None, repr=False)
    handshake_first: bool = False

    @property
    def needs_public_authorities(self) -> bool:
        return not self.ca and (self.tls or any(url.startswith("wss://") for url in self.urls))

    def file(self, suffix: str) -> str:
        return f"{self.connection.namespace}_{self.connection.name}.{suffix}"

    @property
    def files(self) -> dict[str, str]:
        contents = {"creds": self.creds, "ca.crt": self.ca}
        return {self.file(suffix): text for suffix, text in contents.items() if text}


@dataclass(frozen=True)
class Leaves:
    remotes: tuple[Remote, ...] = ()
    preloads: Mapping[str, str] = field(default_factory=dict)
    """The JWTs of local accounts, by key."""
    refused: Mapping[Key, str] = field(default_factory=dict)
    """The connections that are left out because they have no grant, each with the fix."""

    @property
    def refusal(self) -> str | None:
        return next(iter(self.refused.values()), None)


@dataclass(frozen=True)
class Store:
    """The file store's defaults, where they depend on the running servers."""

    sets_interval: bool = True
    """False while the servers stay on nats-server's own sync interval."""
    file_limit: int | None = None
    """In place of the limit that follows from the volumeClaimTemplate."""


@dataclass(frozen=True)
class Inputs:
    trust: Trust | None = None
    tls: Mapping[str, TlsSecret] = field(default_factory=dict)
    """By listener."""
    leaves: Leaves = field(default_factory=Leaves)
    fixed_user_ids: bool = True
    """False where the platform assigns them, as OpenShift does."""
    trust_may_change: bool = False
    """Whether a restart for a new default should wait a moment, for a new operator JWT."""
    store: Store = field(default_factory=Store)
