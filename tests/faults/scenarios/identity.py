import asyncio

from sutler.nats.protocol import claims, creds, jwt
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.nats.protocol.permissions import UserPermissions
from sutler.sandbox import identity
from sutler.sandbox.nats import NatsServers
from tests.faults.relay import NATS_WRITES
from tests.faults.scenarios.base import Scenario
from tests.support.realm import account, login, takes, user

FOUNDERS = ("NatsOperator/main", "NatsSystemAccount/main-system", "NatsUser/main-auth")
SHOP, TILL, CLERK = "NatsAccount/shop", "NatsUser/till", "NatsUser/clerk"
TEMP = "NatsUser/temp"


def may_publish(*subjects):
    return {"publish": {"allow": list(subjects)}}


class Identity(Scenario):
    """An operator, an account and two users: one is narrowed, and the other rotated and deleted.

    Then a third goes without its finalizer, and the account is deleted with a stream in it and applied again.
    """

    controllers = "nats-connection,nats-auth"
    flags = ("--jwt-check-period=3s",)
    identities = ("seed", "user.creds")
    servers = None
    seen = frozenset()

    def steps(self):
        later = [(self.strip, self.stripped), (self.close, self.closed), (self.reopen, self.reopened)]
        return [(self.found, self.founded), *super().steps(), *later]

    def found(self):
        identity.create_operator(self.kube, "main")

    def founded(self):
        self.assert_ready("NatsOperator/main", "NatsUser/main-auth")

    def before(self, step):
        """Servers can start only once there is an operator to trust."""
        if step == self.create:
            trust = identity.trust_in(self.kube, "main")
            self.servers = NatsServers(self.run.processes.directory / "nats", operator=trust)
            self.servers.start()
            self.url = f"nats://127.0.0.1:{self.run.relay(self.servers[0].port, NATS_WRITES)}"
            identity.connect_operator(self.kube, "main", [self.url])
        if step == self.close:
            asyncio.run(self.store_a_message(self.narrow))

    def create(self):
        self.kube.apply(
            account("shop", limits={"jetstream": {}}),
            user("temp", "shop"),
            user("till", "shop"),
            user("clerk", "shop", {"sutler.dev/overlap": "1s"}, permissions=may_publish("a", "b")),
        )

    def created(self):
        self.assert_ready(*FOUNDERS, SHOP, TILL, CLERK, TEMP)
        self.temporary = self.creds("temp")
        self.first, self.wide = self.creds("till"), self.creds("clerk")
        assert self.accepted(self.first, self.wide) == [True, True]

    def change(self):
        self.kube.patch("NatsAccount", "shop", {"spec": {"limits": {"connections": 7}}})
        self.kube.patch("NatsUser", "clerk", {"spec": {"permissions": may_publish("a")}})

    def changed(self):
        self.assert_ready(SHOP, CLERK)
        self.narrow = self.creds("clerk")
        assert self.accepted(self.wide, self.narrow) == [False, True]
        assert self.observe()["shop"]["connections"] == 7

    def rotate(self):
        self.ask_for_rotation(TILL)

    def rotated(self):
        self.assert_rotated(TILL)
        self.second = self.creds("till")
        assert self.accepted(self.first, self.second) == [False, True]

    def delete(self):
        self.remove(TILL)

    def deleted(self):
        self.assert_gone(TILL)
        assert self.accepted(self.first, self.second, self.wide, self.narrow) == [False, False, False, True]

    def strip(self):
        self.force_delete(TEMP)

    def stripped(self):
        self.assert_gone(TEMP)
        assert self.accepted(self.temporary, self.narrow) == [False, True]

    def close(self):
        self.remove(SHOP, CLERK)

    def closed(self):
        self.assert_gone(SHOP, CLERK)
        assert self.accepted(self.narrow) == [False]

    def reopen(self):
        self.kube.apply(account("shop", limits={"jetstream": {}}), user("till", "shop"))

    def reopened(self):
        self.assert_ready(SHOP, TILL)
        assert self.accepted(self.second, self.temporary, self.narrow) == [False] * 3
        assert asyncio.run(self.stored_message()) == b"kept"

    async def store_a_message(self, member):
        """With creds of the test's own, so that it costs the operator no write."""
        signer = KeyPair.from_seed(self.kube.secret("shop-account-signing-1")["seed"], Role.ACCOUNT)
        key, shop = KeyPair.generate(Role.USER), creds.parse(member).token
        token = jwt.sign(
            claims.user(key.public_key, "own", shop.account, UserPermissions()), signer, shop.issued_at
        )
        async with login(self.servers.url, creds.Creds(token, key).render()) as client:
            await client.jetstream().add_stream(name="orders", storage="memory")
            await client.jetstream().publish("orders", b"kept")

    async def stored_message(self):
        async with login(self.servers.url, self.creds("till")) as client:
            return (await client.jetstream().get_msg("orders", 1)).data

    def creds(self, name):
        text = self.kube.secret(f"{name}-creds", timeout=0)["user.creds"]
        self.seen |= {creds.parse(text).token.subject}
        return text

    def accepted(self, *logins):
        return [asyncio.run(takes(self.servers.url, each)) for each in logins]

    def observe(self):
        """The accounts in the resolver's folder. After a crash they also revoke keys that nobody got."""
        files = (self.servers[0].data / "jwt").glob("*.jwt") if self.servers else ()
        held = [claims.Account.of(jwt.decode(path.read_text())) for path in files]
        return {
            each.name: {"connections": each.limits["conn"], "revoked": len(self.seen & set(each.revocations))}
            for each in held
        }
