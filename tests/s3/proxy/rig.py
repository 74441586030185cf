"""Stores, proxies and keys. The Secrets are written here through the contract, so no operator has to run."""

import base64
import json
import random
import secrets
from dataclasses import dataclass, replace
from functools import cached_property

import boto3
from botocore.config import Config
from botocore.exceptions import ClientError
from prometheus_client.parser import text_string_to_metric_families

from sutler.runtime.ownership import OWNER
from sutler.s3 import contract
from sutler.s3.protocol.grants import Grant
from sutler.sandbox.s3_proxy import S3Proxy
from tests.s3.chunking import signed_body
from tests.s3.proxy import wire
from tests.support import eventually

KIB, MIB = 1024, 1024 * 1024
_SESSION = boto3.Session(aws_access_key_id="unused", aws_secret_access_key="unused")


class Site:
    def __init__(self, plane, kube, processes):
        self.plane, self.kube, self.processes = plane, kube, processes

    def proxy(self, *arguments, tls=False, env=None):
        name = f"proxy-{secrets.token_hex(2)}"
        proxy = S3Proxy(
            self.plane, self.processes, self.kube.namespace, arguments, name=name, tls=tls, env=env
        )
        proxy.start()
        return proxy

    def backend(self, store):
        store.start()
        self.describe(store.process.name, store.endpoint)
        return store

    def describe(self, backend, endpoint):
        self.write(f"backend-{backend}", contract.BACKEND_ROLE, contract.Backend(backend, endpoint).data())

    def tenant(self, store, proxy, bucket=None, backend=None, also=(), **terms):
        """A new key, for a new bucket unless one is named. `terms` are fields of the Credential."""
        if bucket is None:
            bucket = f"b-{secrets.token_hex(6)}"
            assert Tenant.admin_of(store, bucket).request("PUT", f"/{bucket}").status == 200
        backend = backend or store.process.name
        scopes = tuple(contract.Scope(name, backend) for name in (bucket, *also))
        key_id, secret_key = f"AKIA{secrets.token_hex(8).upper()}", secrets.token_urlsafe(30)
        credential = contract.Credential(key_id, secret_key, backend, scopes, **terms)
        self.put_key(credential)
        return Tenant(proxy, store, bucket, key_id, secret_key, credential)

    def restricted(self, store, proxy, *grants, backends=None):
        """A new key. Each grant is a bucket, a mode and prefixes."""
        grants = tuple(
            Grant("shop/data", (backends or {}).get(bucket) or store.process.name, bucket, *rest)
            for bucket, *rest in grants
        )
        key_id, secret_key = f"AKIA{secrets.token_hex(8).upper()}", secrets.token_urlsafe(30)
        credential = contract.Credential.restricted(key_id, secret_key, grants)
        self.write(
            contract.credential_name(key_id),
            credential.role,
            credential.data(),
            {OWNER: "BucketAccess/team/app/uid"},
        )
        return Tenant(proxy, store, grants[0].bucket, key_id, secret_key, credential)

    def allow_pages(self, tenant, *rules):
        cors = contract.BucketCors(tenant.bucket, tenant.credential.backend, rules)
        self.write(f"cors-{cors.bucket}-{cors.backend}", contract.CORS_ROLE, cors.data())
        self.settle(tenant)

    def put_key(self, credential):
        name = contract.credential_name(credential.access_key_id)
        labels = {contract.CLAIM_NAMESPACE: credential.namespace}
        self.write(name, contract.CREDENTIAL_ROLE, credential.data(), credential.annotations(), labels)

    def amend(self, tenant, **terms):
        self.put_key(replace(tenant.credential, **terms))

    def revoke(self, tenant):
        self.kube.delete("Secret", contract.credential_name(tenant.key_id))

    def publish(self, tenant, **terms):
        binding = contract.Binding(tenant.bucket, tenant.credential.backend, **terms)
        self.write(f"anon-{tenant.bucket}", contract.BINDING_ROLE, binding.data())
        self.settle(tenant)

    def settle(self, tenant):
        """Returns once the tenant's proxy has heard of all that has been written: a watch keeps order."""
        assert self.tenant(tenant.store, tenant.server, tenant.bucket).request("GET", "/").status == 200

    def write(self, name, role, data, annotations=None, labels=None):
        labels = {contract.ROLE: role} | (labels or {})
        metadata = {"name": name, "labels": labels, "annotations": annotations or {}}
        encoded = {key: base64.b64encode(value.encode()).decode() for key, value in data.items()}
        self.kube.apply({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": encoded})


@dataclass
class Tenant:
    server: object
    """Where its requests go: a proxy, or the store itself."""
    store: object
    bucket: str
    key_id: str
    secret_key: str
    credential: contract.Credential | None = None

    @classmethod
    def admin_of(cls, store, bucket):
        return cls(store, store, bucket, store.access_key_id, store.secret_access_key)

    @cached_property
    def direct(self):
        """The store's admin, on the same bucket."""
        return self.admin_of(self.store, self.bucket)

    def via(self, proxy):
        return replace(self, server=proxy)

    @cached_property
    def s3(self):
        return self.client()

    def client(self, **config):
        """boto3 with its defaults, except that it never retries, so that one failed request shows."""
        authority = self.server.authority
        return _SESSION.client(
            "s3",
            "us-east-1",
            endpoint_url=self.server.url,
            aws_access_key_id=self.key_id,
            aws_secret_access_key=self.secret_key,
            config=Config(retries={"total_max_attempts": 1}, proxies={}, **config),
            verify=authority and str(authority.certificate_path),
        )

    def path(self, key):
        return f"/{self.bucket}/{key}"

    def sign(self, method, target, headers=None, payload=wire.UNSIGNED):
        headers = {"Host": f"{self.server.host}:{self.server.port}"} | (headers or {})
        return wire.sign(self.key_id, self.secret_key, method, target, headers, payload)

    def request(self, method, target, headers=None, body=b"", payload=wire.UNSIGNED):
        return wire.send(self.server, method, target, self.sign(method, target, headers, payload), body)

    def put(self, key, body=b"data", headers=None):
        return self.request("PUT", self.path(key), headers, body).outcome

    def get(self, key):
        """The object, or the error code."""
        reply = self.request("GET", self.path(key))
        return reply.body if reply.status == 200 else reply.outcome

    def put_chunks(self, key, data, kind, alter=lambda body: body, checksum=None, declared=None):
        headers = {"x-amz-decoded-content-length": str(len(data) if declared is None else declared)}
        trailer = f"x-amz-checksum-crc32:{checksum or wire.crc32(data)}" if "TRAILER" in kind else None
        if trailer:
            headers["x-amz-trailer"] = "x-amz-checksum-crc32"
        headers = self.sign("PUT", self.path(key), headers | {"Content-Encoding": "aws-chunked"}, kind)
        if kind == wire.UNSIGNED_CHUNKS:
            body = wire.unsigned_chunks(data, trailer)
        else:
            body = signed_body(self.secret_key, headers, wire.pieces(data), trailer)
        return wire.send(self.server, "PUT", self.path(key), headers, alter(body)).outcome

    def begin(self, method, key, headers=None):
        """Sends only the head of a request."""
        signed = self.sign(method, self.path(key), headers)
        return wire.Wire(self.server).send(wire.head(method, self.path(key), signed))

    def begin_upload(self, key, size):
        """Returns once the proxy has let the upload in."""
        connection = self.begin("PUT", key, {"Content-Length": str(size), "Expect": "100-continue"})
        connection.await_continue()
        return connection

    def stored(self):
        """The keys that the store itself lists."""
        return [
            each["Key"] for each in self.direct.s3.list_objects_v2(Bucket=self.bucket).get("Contents", ())
        ]


def content(size):
    return random.Random(size).randbytes(size)


def answer(call, **arguments):
    """OK, or the S3 error code."""
    try:
        call(**arguments)
    except ClientError as error:
        return error.response["Error"]["Code"]
    return "OK"


def metric(proxy, name, **labels):
    """The sum of the series that have these labels."""
    families = text_string_to_metric_families(proxy.metrics())
    samples = [sample for family in families for sample in family.samples if sample.name == name]
    return sum(each.value for each in samples if labels.items() <= each.labels.items())


def audit_log(proxy, **fields):
    lines = [json.loads(line) for line in proxy.process.log().splitlines() if '"message":"audit"' in line]
    return [line for line in lines if fields.items() <= line.items()]


def audited(proxy, **fields):
    """A record follows its reply, so this waits for it."""
    return eventually(lambda: audit_log(proxy, **fields))[-1]
