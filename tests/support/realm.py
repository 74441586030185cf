"""An operator with servers that trust it, its accounts and users, and clients that log in as them.

The `operator` fixture must run `--controllers=nats-auth,nats-connection`, or more.

    realm = Realm(kube, nats_servers, size=3)
    realm.account("shop", limits={"jetstream": {}})
    creds = realm.user("app", "shop")
    async with realm.client(creds) as client: ...
    kube.apply(realm.connection("shop", "app"))
"""

from contextlib import asynccontextmanager

import nats

from sutler.nats.protocol import creds as creds_file
from sutler.sandbox import identity
from sutler.sandbox.identity import grant, manifest

__all__ = ["Realm", "account", "grant", "login", "manifest", "takes", "user"]
CLOSED = "maximum account active connections"
"""What a closed account answers to creds that its identity key signed."""


def account(name, operator="main", **spec):
    return manifest("NatsAccount", name, **{"operatorRef": {"name": operator}} | spec)


def user(name, account_name, annotations=None, **spec):
    """`account_name` may be a whole accountRef."""
    named = {"kind": "NatsAccount", "name": account_name}
    made = manifest(
        "NatsUser", name, accountRef=named if isinstance(account_name, str) else account_name, **spec
    )
    made["metadata"]["annotations"] = annotations or {}
    return made


@asynccontextmanager
async def login(url, creds, **options):
    """A nats-py client that never reconnects. What the server complains of is in its `errors`."""
    parsed, errors = creds_file.parse(creds), []

    async def note(error):
        errors.append(str(error).lower())

    client = await nats.connect(
        url,
        user_jwt_cb=parsed.token.text.encode,
        signature_cb=parsed.sign_nonce,
        allow_reconnect=False,
        max_reconnect_attempts=1,
        reconnect_time_wait=0.05,
        connect_timeout=10,
        error_cb=note,
        **options,
    )
    client.errors = errors
    try:
        yield client
    finally:
        await client.close()


class Realm:
    """The NatsOperator `name` in the namespace of `kube`. `options` are those of NatsServers."""

    def __init__(self, kube, nats_servers, size=1, name="main", spec=None, system_spec=None, **options):
        self.kube, self.name = kube, name
        self.system = {"kind": "NatsSystemAccount", "name": f"{name}-system"}
        """The accountRef of a system user."""
        identity.create_operator(kube, name, system_spec, **spec or {})
        self.servers = nats_servers(size, operator=identity.trust_in(kube, name), **options)
        identity.connect_operator(kube, name, self.servers.urls)

    def account(self, name, **spec):
        """Applies it, and returns its status once the servers have it."""
        self.kube.apply(account(name, self.name, **spec))
        return self.kube.wait("NatsAccount", name, reason="Distributed")["status"]

    def user(self, name, account_name, annotations=None, **spec):
        """Applies it, and returns its creds."""
        self.kube.apply(user(name, account_name, annotations, **spec))
        self.kube.wait("NatsUser", name)
        return self.creds(name)

    def creds(self, name):
        return self.kube.secret(f"{name}-creds")["user.creds"]

    def connection(self, name, user_name):
        """The manifest of a NatsConnection that logs in as this user."""
        return identity.connection(name, self.servers.urls, f"{user_name}-creds")

    def client(self, creds, server=0, **options):
        return login(self.servers[server].url, creds, **options)

    async def verdicts(self, creds):
        """Whether running servers take these creds: {True}, {False}, or both if they disagree."""
        found = set()
        for server in self.servers:
            if server.process.running:
                found.add(await takes(server.url, creds))
        return found

    async def accepts(self, creds):
        return await self.verdicts(creds) == {True}

    async def refuses(self, creds):
        return await self.verdicts(creds) == {False}


async def takes(url, creds):
    try:
        async with login(url, creds):
            return True
    except nats.errors.Error as error:
        if "authorization violation" not in str(error).lower() and CLOSED not in str(error).lower():
            raise
        return False
