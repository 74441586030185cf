"""The kinds that issue a credential, each with its server and a real client, behind one interface.

`issue` gives a namespace the owner's consent and the resource `app`. `withdraw` takes the consent back.
"""

import asyncio

from tests.barbican.rig import objects as barbican
from tests.barbican.rig import operators
from tests.qdrant import objects as qdrant
from tests.qdrant import servers
from tests.s3.claim import rig as s3
from tests.support import realm


class Nats:
    kind, secret = "NatsUser", "app-creds"

    def __init__(self, owner, nats_servers):
        self.owner, self.realm = owner, realm.Realm(owner, nats_servers)
        self.realm.account("shop")

    def issue(self, team):
        self.owner.apply(realm.grant(team.namespace, self.kind, team.namespace, "NatsAccount"))
        team.apply(
            realm.user("app", {"kind": "NatsAccount", "name": "shop", "namespace": self.owner.namespace})
        )
        team.wait(self.kind, "app")

    def withdraw(self, team):
        self.owner.delete("NatsReferenceGrant", team.namespace)

    def accepts(self, secret):
        return asyncio.run(self.realm.accepts(secret["user.creds"]))


class S3:
    kind, secret = "BucketClaim", "own-s3"

    def __init__(self, site, store):
        self.site, self.store, self.backends = site, store, {}

    def issue(self, team):
        self.backends[team.namespace] = self.site.backend(self.store)
        s3.claim(team, self.backends[team.namespace], "app", writeConnectionSecretToRef={"name": self.secret})

    def withdraw(self, team):
        self.site.edit(self.backends[team.namespace], allowedNamespaces=["another"])

    def accepts(self, secret):
        return {"OK": True, "InvalidAccessKeyId": False}[s3.listing(secret)]


class SharedBucket(S3):
    kind, secret = "BucketAccess", "app-s3"

    def __init__(self, site, store, owner):
        self.owner, self.backend = owner, site.backend(store)

    def issue(self, team):
        s3.claim(self.owner, self.backend, team.namespace, shareWith=[{"namespace": team.namespace}])
        s3.access(team, s3.grant(self.owner, team.namespace))

    def withdraw(self, team):
        s3.edit(self.owner, team.namespace, shareWith=None)


class Qdrant:
    kind, secret = qdrant.KEY, "app"

    def __init__(self, owner, processes):
        self.owner, self.admitted = owner, set()
        owner.put_secret("admin", {"key": qdrant.FIRST})
        owner.apply(qdrant.cluster())
        self.server = servers.Local(processes, owner, key=qdrant.FIRST)

    def issue(self, team):
        self._admit(self.admitted | {team.namespace})
        team.apply(qdrant.access_key(clusterRef={"name": "db", "namespace": self.owner.namespace}))
        team.wait(self.kind, "app")

    def withdraw(self, team):
        self._admit(self.admitted - {team.namespace})

    def accepts(self, secret):
        return {200: True, 401: False}[self.server.answer(secret["token"])]

    def _admit(self, namespaces):
        self.admitted = namespaces
        qdrant.annotate(self.owner, qdrant.CLUSTER, "db", allow_namespaces=",".join(namespaces))


class Barbican:
    """A store shares its OpenBao's namespace, so its only consent is Sutler's right to log in there."""

    kind, secret = "BarbicanSecretStore", "app-approle"

    def __init__(self, plane, vault, operator_namespace):
        self.vault, self.operator_namespace = vault, operator_namespace
        self.bao = operators.OpenBaoOperator(plane, vault)

    def issue(self, team):
        self.bao.provide(team)
        operators.allow_tokens(team, self.operator_namespace)
        team.apply(barbican.barbican(), barbican.store("app"))
        team.wait(self.kind, "app", "CredentialsReady")

    def withdraw(self, team):
        team.delete("RoleBinding", "sutler-bao")
        team.delete("ServiceAccount", "bao-provisioner")

    def accepts(self, secret):
        return self.vault.accepts(secret)
