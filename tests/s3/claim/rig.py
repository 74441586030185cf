"""An operator's worth of S3: a home for its Secrets, backends, and clients made from what claims deliver."""

import re
import secrets
from contextlib import closing
from http.client import HTTPConnection

import boto3
from botocore.config import Config
from botocore.exceptions import ClientError

from sutler.runtime.controls import ACCEPT_LOSS
from sutler.s3 import contract
from sutler.sandbox.processes import free_port
from tests.support import eventually

API = "broker.stowage.io/v1alpha1"
_SESSION = boto3.Session(aws_access_key_id="unused", aws_secret_access_key="unused")


class Site:
    def __init__(self, home, internal):
        self.home, self.internal = home, internal
        self.proxy_port = free_port()
        self.proxy_url = f"http://127.0.0.1:{self.proxy_port}"
        self._backends = []

    @property
    def flags(self):
        return [
            "--controllers=s3",
            f"--namespace={self.home.namespace}",
            f"--s3-namespace={self.internal.namespace}",
            f"--s3-proxy-url={self.proxy_url}",
        ]

    def backend(self, store, *, wait=True, **spec):
        """Returns its name, which is also that of its admin Secret."""
        self._backends.append(name := f"b-{secrets.token_hex(4)}")
        key = {"AWS_ACCESS_KEY_ID": store.access_key_id, "AWS_SECRET_ACCESS_KEY": store.secret_access_key}
        self.home.put_secret(name, key)
        admin = {"name": name, "namespace": self.home.namespace}
        self.home.create(
            manifest("S3Backend", name, {"endpoint": store.url, "adminCredentialsSecretRef": admin} | spec)
        )
        if wait:
            self.home.wait("S3Backend", name)
        return name

    def edit(self, backend, **spec):
        self.home.patch("S3Backend", backend, {"spec": spec})

    def probe(self, backend):
        poke(self.home, "S3Backend", backend)

    def secrets(self, kube, role, claim=None):
        labels = f"{contract.ROLE}={role},{contract.CLAIM_NAMESPACE}={kube.namespace}"
        return self.internal.list("Secret", labels + (f",{contract.CLAIM_NAME}={claim}" if claim else ""))

    def keys(self, kube, claim=None):
        """The metadata of each stored key, by ID."""
        found = self.secrets(kube, contract.CREDENTIAL_ROLE, claim)
        return {each["metadata"]["labels"][contract.ACCESS_KEY_ID]: each["metadata"] for each in found}

    def anonymous(self, path):
        with closing(HTTPConnection("127.0.0.1", self.proxy_port, timeout=30)) as connection:
            connection.request("GET", path)
            return connection.getresponse().status

    def close(self):
        for name in self._backends:
            self.home.delete("S3Backend", name, wait=False)


def manifest(kind, name, spec, **metadata):
    return {"apiVersion": API, "kind": kind, "metadata": {"name": name, **metadata}, "spec": spec}


def ask(kube, backend, name="data", annotations=None, **spec):
    claim = manifest(
        "BucketClaim", name, {"backendRef": {"name": backend}} | spec, annotations=annotations or {}
    )
    return kube.create(claim)


def claim(kube, backend, name="data", annotations=None, **spec):
    ask(kube, backend, name, annotations, **spec)
    return delivered(kube, name)


def delivered(kube, name="data"):
    return kube.secret(kube.wait("BucketClaim", name)["status"]["boundSecretName"])


def grant(owner, name="data", **terms):
    return {"claimRef": {"name": name, "namespace": owner.namespace}} | terms


def ask_access(kube, *grants, name="app"):
    wanted = manifest("BucketAccess", name, {"grants": list(grants)})
    return kube.create(wanted | {"apiVersion": "sutler.dev/v1alpha1"})


def access(kube, *grants, name="app"):
    ask_access(kube, *grants, name=name)
    kube.wait("BucketAccess", name)
    return kube.secret(f"{name}-s3")


def refused(kube, name, reason, message=None):
    return kube.wait("BucketClaim", name, status=False, reason=reason, message=message)


def loss_token_in(obj):
    [ready] = [each for each in obj["status"]["conditions"] if each["type"] == "Ready"]
    return re.search(rf"{ACCEPT_LOSS}: (\w+)", ready["message"])[1]


def edit(kube, name="data", **spec):
    kube.patch("BucketClaim", name, {"spec": spec})


def annotate(kube, annotations, name="data"):
    kube.patch("BucketClaim", name, {"metadata": {"annotations": annotations}})


def poke(kube, kind, name):
    """Asks for a pass, and waits for its end."""
    token = secrets.token_hex(4)
    kube.patch(kind, name, {"metadata": {"annotations": {"sutler.dev/reconcile": token}}})
    eventually(lambda: kube.get(kind, name)["status"].get("lastHandledReconcile") == token)


def next_key(kube, old, name="data"):
    """The Secret, once it and the claim's status have another key than `old`."""
    eventually(lambda: kube.get("BucketClaim", name)["status"]["accessKeyId"] != old["AWS_ACCESS_KEY_ID"])
    return kube.secret(f"{name}-s3")


def reasons(kube, name="data"):
    return {event["reason"] for event in kube.events("BucketClaim", name)}


def client(url, key_id, secret_key, region="us-east-1", verify=None):
    """It never retries, so that one failed request shows."""
    config = Config(retries={"total_max_attempts": 1}, proxies={})
    return _SESSION.client(
        "s3",
        region,
        endpoint_url=url,
        aws_access_key_id=key_id,
        aws_secret_access_key=secret_key,
        config=config,
        verify=verify,
    )


def admin(store):
    ca = store.authority and str(store.authority.certificate_path)
    return client(store.url, store.access_key_id, store.secret_access_key, verify=ca)


def application(secret):
    keys = ("AWS_ENDPOINT_URL", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_REGION")
    return client(*(secret[key] for key in keys))


def answer(call, **arguments):
    """OK, or the S3 error code."""
    try:
        call(**arguments)
    except ClientError as error:
        return error.response["Error"]["Code"]
    return "OK"


def listing(secret):
    return answer(application(secret).list_objects_v2, Bucket=secret["BUCKET_NAME"])


def buckets(store):
    return {each["Name"] for each in admin(store).list_buckets().get("Buckets", ())}
