import asyncio

from sutler.nats.api.stream import NatsStream
from sutler.nats.protocol import claims, jwt
from sutler.sandbox import identity
from tests.faults.scenarios.identity import SHOP, TILL, Identity
from tests.support.namespaces import force_delete_all
from tests.support.realm import account, grant, login, user

DEPOT, PORTER, SCRATCH = "NatsAccount/depot", "NatsUser/porter", "NatsStream/scratch"


class Endings(Identity):
    """Access that ends by other ways than an orderly deletion.

    A guest loses its grant, and a user of an abandoned account is deleted. An account loses its seeds while
    its deletion waits for a stream, comes back without them, and at last is deleted after its operator.
    """

    controllers = "nats-connection,nats-auth,nats-jetstream"

    def __init__(self, run, common):
        super().__init__(run, common)
        self.guest = self.kube.in_namespace(f"{self.kube.namespace}-guest")
        self.kube.ensure_namespace(self.guest.namespace)
        run.callback(force_delete_all, self.guest, "NatsUser")
        self.flags = (*self.flags, f"--watch-namespaces={self.guest.namespace}")

    def steps(self):
        return [
            (self.found, self.founded),
            (self.create, self.created),
            (self.withdraw, self.withdrawn),
            (self.prune, self.pruned),
            (self.drop_stream, self.stream_dropped),
            (self.reopen, self.reopened),
            (self.dissolve, self.dissolved),
        ]

    def before(self, step):
        super().before(step)
        if step == self.prune:
            asyncio.run(self.store_a_message(self.till))

    def create(self):
        namespace, abandoned = self.kube.namespace, account("depot")
        abandoned["metadata"]["annotations"] = {"sutler.dev/abandon": "true"}
        spec = {"connectionRef": {"name": "nats"}, "storage": "Memory", "deletionPolicy": "Delete"}
        stream = {"apiVersion": NatsStream.resource.api_version, "kind": "NatsStream", "spec": spec}
        self.kube.apply(
            account("shop", limits={"jetstream": {}}),
            abandoned,
            user("till", "shop"),
            user("porter", "depot"),
            user("packer", "depot"),
            grant("guests", "NatsUser", self.guest.namespace, "NatsAccount"),
            identity.connection("nats", [self.url], "till-creds"),
            stream | {"metadata": {"name": "scratch"}},
        )
        self.guest.apply(user("visitor", {"kind": "NatsAccount", "name": "shop", "namespace": namespace}))

    def created(self):
        self.assert_ready(SHOP, DEPOT, TILL, PORTER, "NatsUser/packer", SCRATCH)
        self.till, self.porter, self.packer = map(self.creds, ("till", "porter", "packer"))
        self.visitor = self.guest.secret("visitor-creds", timeout=0)["user.creds"]
        assert self.accepted(self.till, self.porter, self.packer, self.visitor) == [True] * 4

    def withdraw(self):
        self.remove("NatsReferenceGrant/guests", DEPOT)

    def withdrawn(self):
        self.assert_gone(DEPOT)
        assert self.guest.find("Secret", "visitor-creds") is None
        assert self.accepted(self.visitor, self.till, self.porter) == [False, True, True]

    def prune(self):
        self.remove(PORTER, SHOP, TILL, "Secret/shop-account-identity", "Secret/shop-account-signing-1")

    def pruned(self):
        self.assert_gone(PORTER, TILL)
        self.kube.wait(*SHOP.split("/"), status=False, reason="StreamsDeclared", timeout=0)
        assert self.accepted(self.till, self.porter, self.packer) == [False, False, True]

    def drop_stream(self):
        """Only the account's cleanup key can still sign a user for this."""
        self.remove("NatsConnection/nats", SCRATCH)

    def stream_dropped(self):
        self.assert_gone(SCRATCH, SHOP)
        assert self.observe()["shop"] == "closed"

    def reopened(self):
        self.assert_ready(SHOP, TILL)
        self.assert_gone("Secret/shop-account-identity")
        self.second = self.creds("till")
        assert self.accepted(self.till, self.visitor, self.second) == [False, False, True]
        assert asyncio.run(self.stored_message()) == b"kept"
        assert asyncio.run(self.streams()) == ["orders"]

    def dissolve(self):
        self.remove("NatsOperator/main", SHOP)

    def dissolved(self):
        self.assert_gone("NatsOperator/main", SHOP)
        assert self.accepted(self.second, self.packer) == [False, True]
        assert not self.kube.list("Secret", "sutler.dev/record=nats-system-login")

    async def streams(self):
        async with login(self.servers.url, self.second) as client:
            return [each.config.name for each in await client.jetstream().streams_info()]

    def observe(self):
        files = (self.servers[0].data / "jwt").glob("*.jwt") if self.servers else ()
        held = [claims.Account.of(jwt.decode(path.read_text())) for path in files]
        return {each.name: "closed" if each.is_closed else "open" for each in held}
