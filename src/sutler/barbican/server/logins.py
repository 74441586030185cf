"""The three credentials of the pods, in the form that Barbican reads from its environment."""

from dataclasses import dataclass, field, replace
from urllib.parse import quote, urlencode

from sutler.barbican import labels
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.protocol import ini
from sutler.barbican.stores.projection import SECRET_ID, Projection, pod_digest
from sutler.kube.resource import Json
from sutler.net.address import join_host_port
from sutler.runtime.context import Context

DATABASE_TLS_DIR = "/etc/barbican-db-tls"


@dataclass(frozen=True)
class Login:
    variable: str
    secret: str
    """A Secret of Sutler's own, since the user's value needs escaping first."""
    key: str
    value: str = field(repr=False)
    annotation: str
    digest: str
    account: str
    """A digest of the server and the user. Running pods take a new value only for the same account."""

    @property
    def env(self) -> Json:
        return {"name": self.variable, "valueFrom": {"secretKeyRef": {"name": self.secret, "key": self.key}}}


def database_address(barbican: Barbican, replicated: bool = False) -> str:
    """Returns HOST:PORT/SCHEMA. A replicated MariaDB takes writes through its primary's Service."""
    spec = barbican.spec.database
    host = spec.host or ""
    if spec.cluster_ref:
        host = f"{spec.cluster_ref.name}{'-primary' if replicated else ''}.{barbican.namespace}.svc"
    return f"{join_host_port(host, spec.port)}/{spec.database}"


def database(barbican: Barbican, username: str, password: str, salt: str, replicated: bool = False) -> Login:
    spec, location = barbican.spec.database, database_address(barbican, replicated)
    query = {"charset": "utf8"}
    if tls := spec.active_tls:
        # Given ssl_verify_cert or ssl_verify_identity, PyMySQL forgets the three files.
        query |= {
            "ssl_ca": f"{DATABASE_TLS_DIR}/ca.crt",
            "ssl_cert": f"{DATABASE_TLS_DIR}/tls.crt",
            "ssl_key": f"{DATABASE_TLS_DIR}/tls.key",
            "ssl_check_hostname": "true" if tls.mode in (None, "verify-full") else "false",
        }
    address = f"{location}?{urlencode(query, safe='/')}"
    connection = f"mysql+pymysql://{quote(username, safe='')}:{quote(password, safe='')}@{address}"
    return Login(
        "OS_DATABASE__CONNECTION",
        f"{barbican.name}-db-connection",
        "connection",
        connection,
        labels.DATABASE_HASH,
        digest=labels.digest(salt, connection),
        # A dynamic login has a new user each time.
        account=labels.digest(None if spec.is_dynamic else username, address),
    )


def for_db_sync(barbican: Barbican, login: Login) -> Login:
    """Returns the Job's own copy. Until it succeeds, an API pod that restarts must find the old login."""
    return replace(login, secret=f"{barbican.name}-db-sync-connection")


def keystone(barbican: Barbican, password: str, salt: str) -> Login:
    user = barbican.spec.service_user
    return Login(
        "OS_KEYSTONE_AUTHTOKEN__PASSWORD",
        f"{barbican.name}-keystone-password",
        "password",
        ini.literal(password),
        labels.KEYSTONE_HASH,
        digest=labels.digest(salt, password),
        account=labels.digest(barbican.spec.keystone_endpoint, user.user_domain_name, user.username),
    )


def store(barbican: Barbican, projection: Projection) -> Login:
    server = projection.server
    return Login(
        "OS_VAULT_PLUGIN__APPROLE_SECRET_ID",
        _store_secret(barbican),
        SECRET_ID,
        ini.literal(ini.literal(projection.role.secret_id)),  # the plugin hands it to a second oslo.config
        labels.STORE_HASH,
        digest=pod_digest(projection.role),
        account=labels.digest(server.url, server.namespace, projection.role.role_id),
    )


async def secret_id_of_pods(ctx: Context[Barbican]) -> str:
    """Returns the secret ID in the pods' Secret, or "" if there is none."""
    secret = await ctx.secret(_store_secret(ctx.obj))
    value = secret.data.get(SECRET_ID, b"") if secret else b""
    return ini.unescaped(ini.unescaped(value.decode(errors="replace")))


def _store_secret(barbican: Barbican) -> str:
    return f"{barbican.name}-store-secret-id"
