"""One resource of every kind, as far along as it gets without pods."""

from typing import NamedTuple

from sutler.sandbox.identity import connection, grant
from sutler.sandbox.operator import crds
from sutler.sandbox.s3 import Minio
from tests.barbican.rig.objects import barbican, store
from tests.faults.scenarios.s3 import backend, claim
from tests.golden.api import merged
from tests.qdrant.objects import FIRST, access_key, cluster
from tests.support.realm import Realm, account, user

CRDS = {crd["spec"]["names"]["kind"]: crd for crd in crds()}


class Specimen(NamedTuple):
    manifest: dict
    ready: bool = True
    """False if it waits for something that is not there, such as a pod."""
    companions: tuple = ()
    """What must come and go with it."""


def resource(kind, name, **spec):
    served = CRDS[kind]["spec"]
    api_version = f"{served['group']}/{served['versions'][0]['name']}"
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec}


class Habitat:
    """The servers and resources that specimens refer to. `dead_end` is an address where nothing listens."""

    def __init__(self, kube, home, processes, nats_servers, dead_end):
        self.kube, self.dead_end = kube, dead_end
        self.store = Minio(processes.directory)
        self.store.start()
        self.realm = realm = Realm(kube, nats_servers)
        realm.account("shop", limits={"jetstream": {}})
        realm.user("app", "shop")
        realm.user("mover", realm.system, preset="jetstream-controller")
        admin = {
            "AWS_ACCESS_KEY_ID": self.store.access_key_id,
            "AWS_SECRET_ACCESS_KEY": self.store.secret_access_key,
        }
        kube.put_secret("admin", admin | {"key": FIRST})
        # A claim waits for its backend, so the backend's key must outlast the claim's namespace.
        home.put_secret("admin", admin)
        for name in "db", "keystone":
            kube.put_secret(name, {"username": "barbican", "password": f"the-password-of-{name}"})
        kube.apply(
            realm.connection("shop", "app"),
            realm.connection("system", "mover"),
            resource("NatsStream", "orders", connectionRef={"name": "shop"}),
            backend(kube.namespace, self.store.url, home.namespace),
            claim("uploads", kube.namespace),
            cluster(),
        )
        kube.wait("NatsStream", "orders")
        kube.wait("S3Backend", kube.namespace)

    def specimen(self, kind, name):
        return specimen(
            kind, name, self.kube.namespace, self.dead_end, self.realm.servers.urls, self.store.url
        )


def specimen(kind, name, here, dead_end, nats_urls, store_url):
    main = {"name": "main"}
    stored = {"connectionRef": {"name": "shop"}, "deletionPolicy": "Delete"}
    system = {"connectionRef": {"name": "system"}}
    operator = resource("NatsOperator", name, systemAccountRef={"name": name})
    system_account = resource("NatsSystemAccount", name, operatorRef={"name": name})
    endpoints = {"keystoneEndpoint": f"http://{dead_end}/v3", "database": {"host": "127.0.0.1"}}
    every = [
        Specimen(operator, companions=(system_account,)),
        Specimen(system_account, companions=(operator,)),
        Specimen(account(name)),
        Specimen(user(name, "shop")),
        Specimen(connection(name, nats_urls, "app-creds")),
        Specimen(resource("NatsOperatorTrust", name, operatorRef=main)),
        Specimen(resource("NatsAccountTrust", name, accountRef={"name": "shop"})),
        Specimen(grant(name, "NatsUser", "elsewhere", "NatsAccount")),
        Specimen(resource("NatsCluster", name, version="2.15.3", replicas=1), ready=False),
        Specimen(resource("NatsStream", name, **stored)),
        Specimen(resource("NatsConsumer", name, streamRef={"name": "orders"})),
        Specimen(resource("NatsKeyValue", name, **stored)),
        Specimen(resource("NatsObjectStore", name, **stored)),
        Specimen(resource("NatsBalancer", name, connectionRef={"name": "shop"}), ready=False),
        Specimen(resource("NatsSystemBalancer", name, **system), ready=False),
        Specimen(
            resource(
                "NatsClusterEvacuation",
                name,
                **system,
                **{"from": {"cluster": "a"}},
                to={"serverTags": ["b"]},
            ),
            ready=False,
        ),
        Specimen(backend(name, store_url, here)),
        Specimen(claim(name, here, deletionPolicy="Delete")),
        Specimen(resource("BucketAccess", name, grants=[{"claimRef": {"name": "uploads"}}])),
        Specimen(cluster(name), ready=False),
        Specimen(access_key(name, ttl="2400h")),
        Specimen(barbican(name, cache={"servers": [dead_end]}, **endpoints), ready=False),
        Specimen(store(name, f"https://{dead_end}"), ready=False),
    ]
    return next(each for each in every if each.manifest["kind"] == kind)


def variants(kind, name, spec):
    """The spec, and then others with the settings without which some fields are refused, or do nothing."""
    own_keys = {"keys": {"signing": [{"name": "first", "secretKeyRef": {"name": "seeds", "key": "first"}}]}}
    export = {"name": "balance", "type": "Service", "subject": "balance.*", "access": "Private"}
    importers = {"importers": [{"kind": "NatsAccount", "name": "reports"}]}
    spread = {"maxSkew": 1, "topologyKey": "zone", "whenUnsatisfiable": "DoNotSchedule"}
    spread["labelSelector"] = {"matchLabels": {"app.kubernetes.io/instance": name}}
    read_only = {"readOnlyApiKey": {"autoGenerate": False, "secretRef": {"name": "keys", "key": "admin"}}}
    tolerant = {"tolerations": [{"key": "pool", "effect": "NoExecute"}]}
    patches = {
        "Barbican": [
            {"deployment": {"topologySpreadConstraints": [spread], **tolerant}, "jobs": tolerant},
            {"autoscaling": {"maxReplicas": 9, "targetCPUUtilization": 70}},
        ],
        "NatsAccount": [own_keys, {"exports": [export | importers]}],
        "NatsAccountTrust": [{"accountRef": None, "publicKey": "a-key"}],
        "NatsOperator": [own_keys],
        "NatsOperatorTrust": [{"operatorRef": None, "operatorJWT": "a-jwt", "systemAccountJWT": "a-jwt"}],
        "NatsSystemAccount": [own_keys],
        "QdrantCluster": [{"tls": {"secretRef": {"name": "tls"}}, "cluster": {"enabled": False}}, read_only],
    }
    return [spec, *(merged(spec, patch) for patch in patches.get(kind, ()))]
