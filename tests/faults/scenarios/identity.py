import asyncio

from sutler.nats.protocol import claims, jwt
from sutler.sandbox import identity
from sutler.sandbox.nats import NatsServers
from tests.faults.relay import NATS_WRITES
from tests.faults.scenarios.base import Scenario
from tests.support.realm import account, takes, user

FOUNDERS = ("NatsOperator/main", "NatsSystemAccount/main-system", "NatsUser/main-auth")
SHOP, TILL, CLERK = "NatsAccount/shop", "NatsUser/till", "NatsUser/clerk"


def may_publish(*subjects):
    return {"publish": {"allow": list(subjects)}}


class Identity(Scenario):
    """An operator, an account and two users: one is narrowed, and the other rotated and deleted."""

    controllers = "nats-connection,nats-auth"
    flags = ("--jwt-check-period=3s",)
    identities = ("seed", "user.creds")
    servers = None

    def steps(self):
        return [(self.found, self.founded), *super().steps(), (self.close, self.closed)]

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
            port = self.run.relay(self.servers[0].port, NATS_WRITES)
            identity.connect_operator(self.kube, "main", [f"nats://127.0.0.1:{port}"])

    def create(self):
        self.kube.apply(
            account("shop"),
            user("till", "shop"),
            user("clerk", "shop", {"sutler.dev/overlap": "1s"}, permissions=may_publish("a", "b")),
        )

    def created(self):
        self.assert_ready(*FOUNDERS, SHOP, TILL, CLERK)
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

    def close(self):
        self.remove(SHOP, CLERK)

    def closed(self):
        self.assert_gone(SHOP, CLERK)
        assert self.accepted(self.narrow) == [False]

    def creds(self, name):
        return self.kube.secret(f"{name}-creds", timeout=0)["user.creds"]

    def accepted(self, *creds):
        return [asyncio.run(takes(self.servers.url, each)) for each in creds]

    def observe(self):
        """The accounts in the resolver's folder."""
        files = (self.servers[0].data / "jwt").glob("*.jwt") if self.servers else ()
        held = [claims.Account.of(jwt.decode(path.read_text())) for path in files]
        return {
            each.name: {"connections": each.limits["conn"], "revoked": len(each.revocations)} for each in held
        }
