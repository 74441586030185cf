"""Stores outside the cluster: behind an HTTP proxy, with a company's CA, or with a temporary key."""

import asyncio
import base64
import ssl
from contextlib import suppress

import boto3
import pytest
from botocore.config import Config
from cryptography.hazmat.primitives import serialization

from sutler.sandbox.s3_proxy import S3Proxy
from tests.faults.relay import HTTP_WRITES, Relay
from tests.net.test_tls import INTERMEDIATE, PEM, issue, pem
from tests.s3.claim.rig import application, buckets, claim, listing
from tests.support import eventually
from tests.support.background import Background

pytestmark = pytest.mark.usefixtures("operator", "proxy")

OUTSIDE = "store.localhost"
"""A name that counts as outside the cluster."""
LOGIN = b"Basic " + base64.b64encode(b"team:p@ss")


class ForwardProxy(Background):
    """A stand-in that wants a login, and leads to the port that a request names, on this machine."""

    def __init__(self):
        self.heard = []

    async def _start(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://team:p%40ss@127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    async def _stop(self):
        self._server.close()
        for task in (others := asyncio.all_tasks() - {asyncio.current_task()}):
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _serve(self, from_client, to_client):
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            head = await from_client.readuntil(b"\r\n\r\n")
            method, target, _ = head.decode().split(" ", 2)
            if LOGIN in head:
                self.heard.append((method, target))
                port = int(target.partition(f"{OUTSIDE}:")[2].partition("/")[0])
                from_store, to_store = await asyncio.open_connection("127.0.0.1", port)
                if method == "CONNECT":
                    to_client.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
                else:
                    to_store.write(head)
                await asyncio.gather(self._pump(from_client, to_store), self._pump(from_store, to_client))
        to_client.close()

    async def _pump(self, source, sink):
        try:
            while data := await source.read(2**16):
                sink.write(data)
        finally:
            sink.close()


@pytest.fixture(scope="module")
def forward():
    with ForwardProxy() as forward:
        yield forward


@pytest.fixture(scope="module")
def operator_env(forward):
    variables = {"http_proxy": forward.url, "https_proxy": forward.url, "no_proxy": ""}
    return variables | {name.upper(): value for name, value in variables.items()}


@pytest.fixture(scope="module")
def proxy(plane, module_processes, site, operator_env):
    proxy = S3Proxy(plane, module_processes, site.internal.namespace, port=site.proxy_port, env=operator_env)
    proxy.start()
    return proxy


def round_trip(secret):
    s3, place, data = application(secret), {"Bucket": secret["BUCKET_NAME"], "Key": "k"}, b"0123" * 2**18
    s3.put_object(**place, Body=data)
    return s3.get_object(**place)["Body"].read() == data


def test_a_plain_store_is_reached_through_http_proxy(site, garage, forward, kube):
    endpoint = f"http://{OUTSIDE}:{garage.port}"
    assert round_trip(claim(kube, site.backend(garage, endpoint=endpoint)))
    assert {("GET", f"{endpoint}/?max-buckets=1000"), ("PUT", f"{endpoint}/{kube.namespace}-data/k")} <= set(
        forward.heard
    )


def test_a_store_under_an_intermediate_ca_is_reached_through_https_proxy(
    site, garage, forward, kube, tmp_path
):
    leaf = issue(OUTSIDE, INTERMEDIATE, ca=False)
    key = leaf[1].private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (chain := tmp_path / "chain.pem").write_text(key.decode() + pem(leaf) + pem(INTERMEDIATE))
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(chain)
    site.home.put_secret("company-ca", {"ca.crt": pem(INTERMEDIATE)})
    tls = {"caBundleSecretRef": {"name": "company-ca", "namespace": site.home.namespace}}
    with Relay(garage.port, HTTP_WRITES, (serving, None)) as front:
        secret = claim(kube, site.backend(garage, endpoint=f"https://{OUTSIDE}:{front.port}", tls=tls))
        by_operator = forward.heard.count(tunnel := ("CONNECT", f"{OUTSIDE}:{front.port}"))
        assert round_trip(secret)
        assert 0 < by_operator < forward.heard.count(tunnel)


def test_a_temporary_key_works_and_can_be_renewed(site, minio, kube):
    sts = boto3.client(
        "sts",
        "us-east-1",
        endpoint_url=minio.url,
        aws_access_key_id=minio.access_key_id,
        aws_secret_access_key=minio.secret_access_key,
        config=Config(proxies={}),
    )

    def renew():
        key = sts.assume_role(RoleArn="arn:minio:iam:::role/any", RoleSessionName="sutler")["Credentials"]
        site.home.put_secret("temporary", {name: key[name] for name in fields.values()})
        return key["SessionToken"]

    fields = {
        "accessKeyField": "AccessKeyId",
        "secretKeyField": "SecretAccessKey",
        "sessionTokenField": "SessionToken",
    }
    renew()
    reference = {"name": "temporary", "namespace": site.home.namespace} | fields
    backend = site.backend(minio, adminCredentialsSecretRef=reference)
    secret = claim(kube, backend)
    assert round_trip(secret) and secret["BUCKET_NAME"] in buckets(minio)
    token = renew()
    eventually(lambda: site.internal.secret(f"backend-{backend}")["session_token"] == token)
    assert listing(secret) == "OK"
