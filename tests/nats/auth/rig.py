"""A team on the shared cluster, and ways to ask the servers what they hold and allow."""

import copy
import time
from contextlib import asynccontextmanager
from datetime import datetime

from sutler.nats.protocol import creds as creds_file
from sutler.nats.protocol import jwt
from sutler.nats.protocol.client import AUTH_INBOX, Endpoint, connect
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.nats.protocol.resolver import Resolver
from tests.support import eventually, eventually_async
from tests.support.realm import Realm, account, grant, user

OPERATOR, SYSTEM, ACCOUNT, USER = "NatsOperator", "NatsSystemAccount", "NatsAccount", "NatsUser"
GRANT = "NatsReferenceGrant"


class Team(Realm):
    """A namespace that may have accounts under the realm's operator, which is in `platform`."""

    def __init__(self, realm, kube):
        vars(self).update(vars(realm))
        self.realm, self.platform, self.kube, self.namespace = realm, realm.kube, kube, kube.namespace
        self.operator_ref = {"name": realm.name, "namespace": self.platform.namespace}
        self.admit()

    def admit(self):
        self.platform.apply(grant(self.namespace, ACCOUNT, self.namespace, OPERATOR))

    def expel(self):
        self.platform.delete(GRANT, self.namespace)

    def apply_account(self, name, **spec):
        self.kube.apply(account(name, **{"operatorRef": self.operator_ref} | spec))

    def account(self, name, **spec):
        self.apply_account(name, **spec)
        return self.kube.wait(ACCOUNT, name, reason="Distributed")["status"]

    def member(self, name="app", account_name="shop", annotations=None, **spec):
        """The creds of a user in a new account."""
        self.kube.apply(user(name, account_name, annotations))
        self.account(account_name, **spec)
        self.kube.wait(USER, name)
        return self.creds(name)

    def system_user(self, name, **spec):
        self.platform.apply(grant(f"{self.namespace}-system", USER, self.namespace, SYSTEM))
        return self.user(name, self.realm.system | {"namespace": self.platform.namespace}, **spec)

    def status(self, kind, name):
        return self.kube.get(kind, name).get("status", {})

    def fails(self, kind, name, reason, message=None):
        return self.kube.wait(kind, name, status=False, reason=reason, message=message)["status"]

    def annotate(self, kind, name, **values):
        marks = {f"sutler.dev/{key.replace('_', '-')}": value for key, value in values.items()}
        self.kube.patch(kind, name, {"metadata": {"annotations": marks}})

    def reconcile(self, kind, name):
        """The status after one more pass."""
        self.annotate(kind, name, reconcile=(value := str(time.time_ns())))
        return eventually(lambda: (s := self.status(kind, name)).get("lastHandledReconcile") == value and s)

    def reconcile_operator(self):
        marks = {"sutler.dev/reconcile": (value := str(time.time_ns()))}
        self.platform.patch(OPERATOR, self.name, {"metadata": {"annotations": marks}})
        eventually(
            lambda: self.platform.get(OPERATOR, self.name)["status"].get("lastHandledReconcile") == value
        )

    def new_creds(self, name, old):
        return eventually(lambda: (creds := self.creds(name)) != old and creds)

    def reasons(self, kind, name):
        return {event["reason"] for event in self.kube.events(kind, name)}

    def held(self, key):
        """The account's JWT in each server's own folder. Asking a server might make it ask the others."""
        paths = (server.data / "jwt" / f"{key}.jwt" for server in self.servers)
        return [path.read_text() if path.exists() else None for path in paths]

    def forget_status(self, kind, name):
        self.kube.patch(kind, name, [{"op": "remove", "path": "/status"}], subresource="status")

    def record_name(self, key):
        return f"{self.name}-account-{key.lower()}"

    def user_records(self, key):
        """The records of this account's users."""
        found = self.platform.list("Secret", "sutler.dev/record=nats-user")
        return [each for each in found if key in each["metadata"]["annotations"]["sutler.dev/nats-user"]]

    def ended(self, key):
        """The account's entry in the operator's status.deletedAccounts, if any."""
        listed = self.platform.get(OPERATOR, self.name)["status"].get("deletedAccounts", ())
        return next((each for each in listed if each["publicKey"] == key), None)

    def strip(self, kind, name):
        """Deletes it without its finalizer. The operator must be stopped, or it puts that back."""
        self.kube.patch(kind, name, {"metadata": {"finalizers": None}})
        self.kube.delete(kind, name)

    def delete_namespace(self):
        self.kube.delete("Namespace", self.namespace, wait=False)
        self.kube.wait_gone("Namespace", self.namespace, timeout=120)

    def create_namespace(self):
        self.kube.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": self.namespace}})

    def operator_key(self):
        seed = self.platform.secret(f"{self.name}-operator-signing-1")["seed"]
        return KeyPair.from_seed(seed, Role.OPERATOR)

    @asynccontextmanager
    async def resolver(self):
        """Speaks to the servers as another replica of Sutler would."""
        login = creds_file.parse(self.realm.creds(f"{self.name}-auth"))
        async with connect(Endpoint(tuple(self.servers.urls), login), AUTH_INBOX) as client:
            yield Resolver(client)

    async def push(self, text):
        async with self.resolver() as resolver:
            assert len((await resolver.push(text, 3)).accepted) == 3

    async def comes_to_refuse(self, creds):
        await eventually_async(lambda: self.refuses(creds), what="every server to refuse the creds")

    async def comes_to_accept(self, creds):
        await eventually_async(lambda: self.accepts(creds), what="every server to accept the creds")


def seed(kube, name, role, saved=str):
    """Makes a key in the Secret `name`."""
    pair = KeyPair.generate(role)
    kube.put_secret(name, {"seed": saved(pair.seed)})
    return pair


def keys(*signing, identity=None, retiring=()):
    """A spec's `keys`, from the names of Secrets."""

    def place(name):
        return {"secretKeyRef": {"name": name, "key": "seed"}}

    listed = [{"name": name, "retiring": name in retiring} | place(name) for name in signing]
    return {"signing": listed} | ({"identity": place(identity)} if identity else {})


def ref(name, namespace=None):
    return {"kind": ACCOUNT, "name": name} | ({"namespace": namespace} if namespace else {})


def token_of(creds):
    return creds_file.parse(creds).token


def creds_of(text, pair):
    return creds_file.Creds(jwt.decode(text), pair).render()


def restored(obj):
    """As a backup brings it back: with its annotations, and no UID or status."""
    kept = {name: obj["metadata"][name] for name in ("name", "annotations") if name in obj["metadata"]}
    return copy.deepcopy({name: value for name, value in obj.items() if name != "status"}) | {
        "metadata": kept
    }


async def settle(client):
    """Returns once the server has dealt with all that was sent. The first ping may overtake it."""
    await client.flush()
    await client.flush()


async def may_publish(client, subject):
    client.errors.clear()
    await client.publish(subject, b"")
    await settle(client)
    return not any("permissions violation" in error for error in client.errors)


async def may_subscribe(client, subject, queue=""):
    client.errors.clear()
    subscription = await client.subscribe(subject, queue)
    await settle(client)
    await subscription.unsubscribe()
    return not any("permissions violation" in error for error in client.errors)


async def arrives(sender, subject, receiver, local=None):
    """Waits until a message gets across. Interest takes a moment to reach the other servers."""
    subscription = await receiver.subscribe(local or subject)

    async def crosses():
        await sender.publish(subject, b"hello")
        return await subscription.next_msg(0.2)

    message = await eventually_async(crosses, 20, f"a message on {subject} to arrive")
    await subscription.unsubscribe()
    return message


async def serve(client, subject, replies=1):
    async def answer(message):
        for number in range(replies):
            await message.respond(str(number).encode())

    await client.subscribe(subject, cb=answer)
    await settle(client)


async def answered(client, subject):
    return await eventually_async(lambda: client.request(subject, timeout=2), 20, f"a reply on {subject}")


def seconds_between(start, end):
    return (datetime.fromisoformat(end) - datetime.fromisoformat(start)).total_seconds()
