import json
import re
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import boto3
from botocore.config import Config
from botocore.exceptions import ClientError

from sutler.runtime.controls import ACCEPT_LOSS
from sutler.s3 import contract
from sutler.s3.api.claim import BucketClaim
from sutler.sandbox.client import ApiError
from sutler.sandbox.s3 import Minio
from sutler.sandbox.s3_proxy import S3Proxy
from tests.faults.relay import HTTP_WRITES
from tests.faults.scenarios.base import Scenario
from tests.support import eventually

API_VERSION = "broker.stowage.io/v1alpha1"
KEPT, SCRATCH = "BucketClaim/kept", "BucketClaim/scratch"
READER = "BucketAccess/reader"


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
        empty = Minio(processes.directory, "empty")
        empty.secret_access_key = store.secret_access_key
        store.start(wait=False)
        empty.start(wait=False)
        proxy.start()
        store.start()
        empty.start()
        admin = client(store.url, store.access_key_id, store.secret_access_key)
        yield SimpleNamespace(store=store, empty=empty, admin=admin, internal=kube, url=proxy.url)

    @property
    def flags(self):
        return (
            "--s3-namespace",
            self.common.internal.namespace,
            "--s3-proxy-url",
            self.common.url,
            "--s3-scan-period=1h",
        )

    def prepare(self):
        store, name = self.common.store, self.kube.namespace
        keys = {"AWS_ACCESS_KEY_ID": store.access_key_id, "AWS_SECRET_ACCESS_KEY": store.secret_access_key}
        self.kube.put_secret("admin", keys)
        self.store_url = f"http://127.0.0.1:{self.run.relay(store.port, HTTP_WRITES)}"
        self.kube.apply(backend(name, self.store_url, name))
        self.run.callback(self.force_delete, f"S3Backend/{name}")
        self.kube.wait("S3Backend", name)

    def steps(self):
        *life, end = super().steps()
        return [
            *life,
            (self.accept_loss, self.made_again),
            (self.revoke, self.revoked),
            (self.orphan, self.orphaned),
            (self.apply_again, self.regained),
            (self.change_store, self.held),
            (self.accept_store, self.lost),
            (self.change_back, self.found),
            end,
        ]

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
        spec |= {"versioning": True, "expiry": [{"prefix": "tmp/", "days": 1}]}
        spec["cors"] = [{"allowedOrigins": ["*"], "allowedMethods": ["GET"]}]
        self.kube.patch("BucketClaim", "kept", {"spec": spec})
        grants = [{"claimRef": {"name": "kept"}, "prefixes": ["da"]}]
        reader = {"apiVersion": "sutler.dev/v1alpha1", "kind": "BucketAccess", "metadata": {"name": "reader"}}
        self.kube.apply(reader | {"spec": {"grants": grants}})

    def changed(self):
        self.assert_ready(KEPT, READER)
        self.reader, admin, bucket = (
            self.kube.secret("reader-s3"),
            self.common.admin,
            self.first["BUCKET_NAME"],
        )
        assert self.listing(self.first) == self.listing(self.reader) == ["data"]
        assert admin.get_bucket_versioning(Bucket=bucket)["Status"] == "Enabled"
        assert len(admin.get_bucket_lifecycle_configuration(Bucket=bucket)["Rules"]) == 1

    def rotate(self):
        self.ask_for_rotation(KEPT)

    def rotated(self):
        self.assert_rotated(KEPT)
        self.second = self.kube.secret("kept-s3")
        assert self.listing(self.second) == ["data"]
        self.assert_refused(self.first)

    def accept_loss(self):
        self.accept(SCRATCH)

    def accept(self, resource):
        message = self.kube.condition(*resource.split("/"))["message"]
        self.annotate(resource, {ACCEPT_LOSS: re.search(rf"{ACCEPT_LOSS}: (\w+)", message)[1]})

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

    def orphan(self):
        def delete_without_finalizer():
            """The precondition fails if the operator has put its finalizer back."""
            bare = self.kube.patch("BucketClaim", "kept", {"metadata": {"finalizers": None}})
            path = BucketClaim.resource.path(self.kube.namespace, "kept")
            options = {"preconditions": {"resourceVersion": bare["metadata"]["resourceVersion"]}}
            with suppress(ApiError):
                return self.kube.request("DELETE", path, options)

        eventually(delete_without_finalizer, what="the claim to go without its finalizer")

    def orphaned(self):
        self.assert_gone(KEPT, "Secret/kept-s3")
        self.assert_refused(self.third)
        self.assert_refused(self.reader)
        assert self.roles().count(contract.ORPHAN_ROLE) == 1 and contract.BINDING_ROLE not in self.roles()

    def apply_again(self):
        self.kube.apply(claim("kept", self.kube.namespace))

    def regained(self):
        self.assert_ready(KEPT, READER)
        self.assert_refused(self.reader)
        self.last = self.kube.secret("kept-s3")
        assert self.listing(self.last) == ["data"]
        self.assert_refused(self.third)
        assert contract.ORPHAN_ROLE not in self.roles()

    def change_store(self):
        self.kube.patch("S3Backend", self.kube.namespace, {"spec": {"endpoint": self.common.empty.url}})

    def held(self):
        self.kube.wait("S3Backend", self.kube.namespace, status=False, reason="BucketsMissing", timeout=0)
        assert self.listing(self.last) == ["data"]

    def accept_store(self):
        self.accept(f"S3Backend/{self.kube.namespace}")

    def lost(self):
        for name in ("kept", "scratch"):
            self.kube.wait("BucketClaim", name, status=False, reason="BucketLost", timeout=0)
        empty = self.common.empty
        assert not client(empty.url, empty.access_key_id, empty.secret_access_key).list_buckets()["Buckets"]

    def change_back(self):
        self.kube.patch("S3Backend", self.kube.namespace, {"spec": {"endpoint": self.store_url}})

    def found(self):
        self.assert_ready(KEPT, SCRATCH)
        assert self.listing(self.last) == ["data"]

    def delete(self):
        self.common.admin.put_object(Bucket=self.scratch["BUCKET_NAME"], Key="data", Body=b"x")
        self.remove(READER, KEPT, SCRATCH)

    def deleted(self):
        self.assert_gone(READER, KEPT, SCRATCH)
        self.assert_refused(self.last)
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

    def roles(self):
        return [role for role, *_ in self.observe()["the proxy's Secrets"]]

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
