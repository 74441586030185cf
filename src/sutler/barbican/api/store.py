"""BarbicanSecretStore: where a Barbican keeps the secret material."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from sutler.barbican.api.common import (
    BY_RULE,
    GROUP,
    SPEC_REQUIRED,
    VERSION,
    HttpsUrl,
    Reference,
    exactly_one,
)
from sutler.barbican.protocol.ini import LINE_PATTERN
from sutler.credentials.status import Issuer, IssuerStatus
from sutler.kube import model
from sutler.kube.markers import IMMUTABLE, Rule
from sutler.kube.model import AGE, READY, REASON, Column, Model
from sutler.kube.resource import Resource

MANAGED_MOUNT = "barbican"

_OWNED_OPTIONS = [
    *("vault_url", "use_ssl", "ssl_ca_crt_file", "kv_mountpoint", "namespace"),
    *("approle_role_id", "approle_secret_id", "root_token_id"),
    *("secret_store_plugin", "crypto_plugin", "global_default"),
]
_RESERVED_NAMES = ["default", "database", "secretstore", "queue", "healthcheck"]

_SEGMENT = "[A-Za-z0-9_][A-Za-z0-9_.-]*"
VaultPath = Annotated[str, Field(max_length=255, pattern=f"^{_SEGMENT}(/{_SEGMENT})*/?$")]


class OpenBaoServer(Model):
    """An OpenBao or Vault server that somebody else runs. Sutler changes nothing on it."""

    url: HttpsUrl
    """The server's address, such as https://bao.example.com:8200."""
    credentials_secret_ref: Reference
    """A Secret with an AppRole's `role-id` and `secret-id`."""
    ca_bundle_secret_ref: Reference | None = None
    """A Secret whose `ca.crt` vouches for the server. Without it, the system's authorities do."""


class OpenBao(Model):
    """The server, and the place on it."""

    admission = (
        exactly_one("instanceRef", "server"),
        Rule(
            "has(self.instanceRef) == has(oldSelf.instanceRef)",
            "a store cannot move between instanceRef and server; create a new store instead",
        ),
        Rule(
            f"!has(self.instanceRef) || self.kvMountpoint == '{MANAGED_MOUNT}' && !has(self.__namespace__)",
            f"with instanceRef, kvMountpoint must be {MANAGED_MOUNT} and namespace must be left out",
        ),
    )

    instance_ref: Reference | None = None
    """An OpenBaoCluster in this namespace. Sutler mints and renews the AppRole's secret ID."""
    server: OpenBaoServer | None = None
    """A server with an AppRole that you look after."""
    kv_mountpoint: Annotated[VaultPath, IMMUTABLE] = MANAGED_MOUNT
    """Where the KV version 2 engine is mounted."""
    namespace: VaultPath | None = None
    """The OpenBao namespace that holds the mount and the AppRole."""


class BarbicanSecretStoreSpec(Model):
    """The store, and the Barbican that it is attached to."""

    admission = (Rule("has(self.openBao)", "a store of type OpenBao needs openBao", ".openBao"),)

    barbican_ref: Annotated[Reference, IMMUTABLE]
    """The Barbican to attach to. It need not exist yet."""
    type: Annotated[Literal["OpenBao"], IMMUTABLE]
    """The kind of store. OpenBao also stands for Vault."""
    is_default: bool = False
    """Whether new secrets go here. A Barbican needs exactly one default store."""
    open_bao: OpenBao | None = None
    """The server, and the place on it."""
    extra_options: Annotated[
        dict[str, Annotated[str, Field(max_length=1024, pattern=LINE_PATTERN)]],
        Field(max_length=32),
        Rule(
            "self.all(key, key.matches('^[A-Za-z0-9_]{1,256}$'))",
            "an option's name is 1 to 256 letters, digits and underscores",
        ),
        Rule(
            f"!{_OWNED_OPTIONS}.exists(key, key in self)",
            f"Sutler sets these from the store's own fields: {', '.join(_OWNED_OPTIONS)}",
        ),
    ] = Field(default_factory=dict)
    """Further options for the `[vault_plugin]` section."""


class BarbicanSecretStoreStatus(IssuerStatus):
    """Whether the store works, and whether its Barbican uses it."""

    verified_credentials: str | None = None
    """A digest of the credentials that last passed the check. Only those reach the pods."""
    mount_id: str | None = None
    """The server's ID for the KV engine that passed that check."""
    secret_id_accessor: str | None = None
    """What OpenBao knows a managed store's current secret ID by. It is no secret."""


class BarbicanSecretStore(Issuer):
    """An OpenBao or Vault KV engine that holds a Barbican's secret material."""

    resource = Resource(GROUP, VERSION, "BarbicanSecretStore", "barbicansecretstores")
    columns = (
        READY,
        Column("Type", ".spec.type"),
        Column("Default", ".spec.isDefault", "boolean"),
        Column("Barbican", ".spec.barbicanRef.name"),
        REASON,
        AGE,
    )
    model_config = BY_RULE
    admission = (
        SPEC_REQUIRED,
        Rule("size(self.metadata.name) <= 55", "metadata.name must be at most 55 characters"),
        Rule(
            f"!(self.metadata.name in {_RESERVED_NAMES})",
            f"metadata.name must not be a section of barbican.conf: {', '.join(_RESERVED_NAMES)}",
        ),
    )

    spec: BarbicanSecretStoreSpec
    status: BarbicanSecretStoreStatus = BarbicanSecretStoreStatus()

    @property
    def open_bao(self) -> OpenBao:
        assert self.spec.open_bao, "admission requires it"
        return self.spec.open_bao

    @property
    def mount(self) -> str:
        return self.open_bao.kv_mountpoint.rstrip("/")

    @property
    def instance(self) -> str | None:
        """The OpenBaoCluster of a managed store."""
        return self.open_bao.instance_ref.name if self.open_bao.instance_ref else None

    @property
    def url(self) -> str:
        server = self.open_bao.server
        return server.url if server else f"https://{self.instance}.{self.namespace}.svc:8200"

    @property
    def credentials_secret(self) -> str:
        server = self.open_bao.server
        return server.credentials_secret_ref.name if server else f"{self.name}-approle"

    @property
    def secret_name(self) -> str | None:
        return self.credentials_secret if self.instance else None

    @property
    def secret_to_check(self) -> str | None:
        return self.credentials_secret

    @property
    def rotation_refusal(self) -> str | None:
        if self.instance:
            return None
        return f"only a managed store is rotated; update Secret {self.credentials_secret} instead"

    @property
    def ca_secret(self) -> str | None:
        if server := self.open_bao.server:
            return server.ca_bundle_secret_ref.name if server.ca_bundle_secret_ref else None
        return f"{self.instance}-tls-ca"

    def references(self) -> Iterator[model.Reference]:
        # A managed store's Secrets are not the user's to create.
        if self.open_bao.server:
            for name in filter(None, (self.credentials_secret, self.ca_secret)):
                yield model.Reference("Secret", name)
