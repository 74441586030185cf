import json
import re
from contextlib import contextmanager
from types import SimpleNamespace

import boto3
from botocore.config import Config
from botocore.exceptions import ClientError

from sutler.runtime.controls import ACCEPT_LOSS
from sutler.sandbox.s3 import Minio
from sutler.sandbox.s3_proxy import S3Proxy
from tests.faults.relay import HTTP_WRITES
from tests.faults.scenarios.base import Scenario

API_VERSION = "broker.stowage.io/v1alpha1"
KEPT, SCRATCH = "BucketClaim/kept", "BucketClaim/scratch"


def client(url, key_id, secret_key):
    config = Config(retries={"total_max_attempts": 1}, read_timeout=5, proxies={})
    keys = {"aws_access_key_id": key_id, "aws_secret_access_key": secret_key}
    return boto3.client("s3", "us-east-1", endpoint_url=url, config=config, **keys)


def claim(name, backend, **spec):
    spec = {"backendRef": {"name": backend}} | spec
    return {"apiVersion": API_VERSION, "kind": "BucketClaim", "metadata": {"name": name}, "spec": spec}


def backend(name, url, namespace):
    spec = {"endpoint": url, "adminCredentialsSecretRef": {"name": "admin", "namespace": namespace}}
    return {"apiVersion": API_VERSION, "kind": "S3Backend", "metadata": {"name": name}, "spec": spec}


class S3(Scenario):
    """One claim that retains its bucket, and one that deletes it with its contents."""

    controllers = "s3"
    identities = ("secret_access_key", "AWS_SECRET_ACCESS_KEY")
    runs_at_once = 1  # an operator clears the proxy's namespace of keys whose claims it does not know

    @classmethod
    @contextmanager
    def shared(cls, plane, kube, processes):
        store, proxy = Minio(processes.directory), S3Proxy(plane, processes, kube.namespace)
        store.start(wait=False)
        proxy.start()
        store.start()
        admin = client(store.url, store.access_key_id, store.secret_access_key)
        yield SimpleNamespace(store=store, admin=admin, internal=kube, url=proxy.url)

    @property
    def flags(self):
        return ("--s3-namespace", self.common.internal.namespace, "--s3-proxy-url", self.common.url)

    def prepare(self):
        store, name = self.common.store, self.kube.namespace
        keys = {"AWS_ACCESS_KEY_ID": store.access_key_id, "AWS_SECRET_ACCESS_KEY": store.secret_access_key}
        self.kube.put_secret("admin", keys)
        self.kube.apply(backend(name, f"http://127.0.0.1:{self.run.relay(store.port, HTTP_WRITES)}", name))
        self.run.callback(self.force_delete, f"S3Backend/{name}")
        self.kube.wait("S3Backend", name)

    def steps(self):
        *life, end = super().steps()
        return [*life, (self.accept_loss, self.made_again), (self.revoke, self.revoked), end]

    def before(self, step):
        if step == self.accept_loss:
            bucket = self.scratch["BUCKET_NAME"]
            self.common.admin.delete_object(Bucket=bucket, Key="data")
            self.common.admin.delete_bucket(Bucket=bucket)
            self.annotate(SCRATCH, {"sutler.dev/reconcile": "look"})
            self.kube.wait(*SCRATCH.split("/"), status=False, reason="BucketLost")

    def annotate(self, resource, annotations):
        self.kube.patch(*resource.split("/"), {"metadata": {"annotations": annotations}})

    def create(self):
        self.kube.apply(
            claim("kept", self.kube.namespace),
            claim("scratch", self.kube.namespace, deletionPolicy="Delete", forceDelete=True),
        )

    def created(self):
        self.assert_ready(KEPT, SCRATCH)
        self.first, self.scratch = self.kube.secret("kept-s3"), self.kube.secret("scratch-s3")
        assert self.listing(self.first) == self.listing(self.scratch) == []

    def change(self):
        for secret in (self.first, self.scratch):
            self.common.admin.put_object(Bucket=secret["BUCKET_NAME"], Key="data", Body=b"x")
        spec = {"quota": {"hard": "1Gi"}, "anonymousAccess": {"mode": "ReadOnly"}}
        self.kube.patch("BucketClaim", "kept", {"spec": spec})

    def changed(self):
        self.assert_ready(KEPT)
        assert self.listing(self.first) == ["data"]

    def rotate(self):
        self.ask_for_rotation(KEPT)

    def rotated(self):
        self.assert_rotated(KEPT)
        self.second = self.kube.secret("kept-s3")
        assert self.listing(self.second) == ["data"]
        self.assert_refused(self.first)

    def accept_loss(self):
        message = self.kube.condition(*SCRATCH.split("/"))["message"]
        self.annotate(SCRATCH, {ACCEPT_LOSS: re.search(rf"{ACCEPT_LOSS}: (\w+)", message)[1]})

    def made_again(self):
        self.assert_ready(SCRATCH)
        assert self.listing(self.scratch) == []
        records = self.common.internal.list(
            "Secret", f"broker.stowage.io/bucket={self.scratch['BUCKET_NAME']}"
        )
        assert "1" in [each["metadata"]["annotations"].get("sutler.dev/accepted-losses") for each in records]

    def revoke(self):
        self.annotate(KEPT, {"sutler.dev/rotate": "leak", "sutler.dev/revoke-now": "leak"})

    def revoked(self):
        self.assert_ready(KEPT)
        self.assert_refused(self.second)
        self.third = self.kube.secret("kept-s3")
        assert self.listing(self.third) == ["data"]

    def delete(self):
        self.common.admin.put_object(Bucket=self.scratch["BUCKET_NAME"], Key="data", Body=b"x")
        self.remove(KEPT, SCRATCH)

    def deleted(self):
        self.assert_gone(KEPT, SCRATCH)
        self.assert_refused(self.third)
        self.assert_refused(self.scratch)
        assert self.observe()["buckets"] == {self.first["BUCKET_NAME"]: 1}

    def listing(self, secret):
        s3 = client(secret["AWS_ENDPOINT_URL"], secret["AWS_ACCESS_KEY_ID"], secret["AWS_SECRET_ACCESS_KEY"])
        return [each["Key"] for each in s3.list_objects_v2(Bucket=secret["BUCKET_NAME"]).get("Contents", ())]

    def assert_refused(self, secret):
        try:
            self.listing(secret)
        except ClientError as error:
            assert error.response["Error"]["Code"] == "InvalidAccessKeyId"
        else:
            raise AssertionError("the key still works")

    def observe(self):
        admin, mine = self.common.admin, self.kube.namespace
        buckets = [each["Name"] for each in admin.list_buckets()["Buckets"] if mine in each["Name"]]
        internal = [
            each for each in self.common.internal.list("Secret") if mine in json.dumps(each["metadata"])
        ]
        return {
            "buckets": {name: admin.list_objects_v2(Bucket=name)["KeyCount"] for name in buckets},
            "the proxy's Secrets": sorted(
                [each["metadata"]["labels"]["broker.stowage.io/role"], *sorted(each.get("data", ()))]
                for each in internal
            ),
        }
