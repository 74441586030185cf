"""The services that a Barbican stands on: its database, token cache and Keystone user."""

from typing import Annotated, Literal

from pydantic import Field

from sutler.barbican.api.common import Host, Line, LocalReference, exactly_one
from sutler.kube.markers import Rule
from sutler.kube.model import Int32, Model, Name, SecretKey


class SecretReference(Model):
    """A Secret in the same namespace."""

    name: Name
    """The Secret's name."""
    key: SecretKey | None = None
    """The key within it, where the field that refers to it says that one is read."""


class DatabaseTls(Model):
    """TLS to the database, with a client certificate."""

    mode: Literal["disabled", "prefer", "require", "verify-ca", "verify-full"] | None = None
    """Every mode but disabled checks the server's certificate. verify-full, the default, also its name."""
    ca_bundle_secret_ref: SecretReference
    """The authorities that vouch for the server, under `key` or else `ca.crt`."""
    client_cert_secret_ref: SecretReference
    """A Secret with `tls.crt` and `tls.key`."""


class Database(Model):
    """The MariaDB or MySQL schema that holds the secrets' metadata."""

    admission = (
        exactly_one("clusterRef", "host"),
        Rule(
            "!has(self.credentialsMode) || self.credentialsMode != 'Dynamic' || has(self.clusterRef)",
            "credentialsMode Dynamic needs clusterRef",
        ),
    )

    cluster_ref: LocalReference | None = None
    """A MariaDB of the MariaDB operator. Sutler asks it for the schema, and a Static login."""
    host: Host | None = None
    """A server on which the schema and its user exist already."""
    port: Annotated[Int32, Field(ge=1, le=65535)] = 3306
    """The server's port."""
    database: Annotated[str, Field(max_length=64, pattern="^[A-Za-z0-9_]+$")]
    """The schema's name."""
    secret_ref: SecretReference
    """A Secret with `password`, and with `username` unless Sutler creates the user. `key` is not read."""
    credentials_mode: Literal["Static", "Dynamic"] | None = None
    """With Dynamic, something else renews the login in secretRef, and Sutler creates no user or grant."""
    tls: DatabaseTls | None = None
    """TLS to the database."""
    replicas: Int32 = 3
    """Has no effect: Sutler runs no database server."""
    storage_size: str = "100Gi"
    """Has no effect: Sutler runs no database server."""

    @property
    def is_dynamic(self) -> bool:
        return self.credentials_mode == "Dynamic"

    @property
    def active_tls(self) -> DatabaseTls | None:
        return self.tls if self.tls and self.tls.mode != "disabled" else None


class Cache(Model):
    """The memcached servers in which validated Keystone tokens are kept."""

    admission = (
        Rule(
            "has(self.clusterRef) != (has(self.servers) && size(self.servers) > 0)",
            "set exactly one of clusterRef and servers",
        ),
    )

    cluster_ref: LocalReference | None = None
    """A Service in this namespace that serves memcached on port 11211."""
    servers: Annotated[
        list[Annotated[str, Field(max_length=270, pattern=r"^[A-Za-z0-9_.:\[\]-]+$")]], Field(max_length=64)
    ] = Field(default_factory=list)
    """Servers as host:port."""
    backend: Line = "dogpile.cache.pymemcache"
    """Has no effect: Keystone's middleware talks to memcached itself."""
    replicas: Int32 = 3
    """Has no effect: Sutler runs no cache."""

    @property
    def addresses(self) -> list[str]:
        return [f"{self.cluster_ref.name}:11211"] if self.cluster_ref else self.servers


class ServiceUser(Model):
    """The Keystone user with which Barbican validates its callers' tokens."""

    username: Line = "barbican"
    """The user's name."""
    project_name: Line = "service"
    """The project in which it has its role."""
    user_domain_name: Line = "Default"
    """The user's domain."""
    project_domain_name: Line = "Default"
    """The project's domain."""
    secret_ref: SecretReference
    """The user's password, under `key` or else `password`."""


class ExternalStoreReference(Model):
    """A store of the External Secrets operator."""

    kind: Literal["ClusterSecretStore", "SecretStore"] = "ClusterSecretStore"
    """The store's kind."""
    name: Name
    """The store's name."""
