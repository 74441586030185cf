"""A real MinIO, `sutler proxy` in front of it, and the S3Backend `sandbox`."""

from functools import cache

from sutler.s3 import contract
from sutler.s3.api.backend import S3Backend
from sutler.sandbox.box import NAMESPACE, Sandbox
from sutler.sandbox.s3 import Minio
from sutler.sandbox.s3_proxy import S3Proxy

BACKEND = "sandbox"
ADMIN_SECRET = "sandbox-s3-admin"


@cache
def _proxy(box: Sandbox) -> S3Proxy:
    return S3Proxy(box.plane, box.processes, arguments=["--anonymous"], host=box.host)


def operator_flags(box: Sandbox) -> list[str]:
    box.kube.ensure_namespace(contract.NAMESPACE)
    _proxy(box).start(wait=False)  # it loads while the operator does
    return [f"--s3-proxy-url={_proxy(box).url}"]


def start(box: Sandbox) -> None:
    store = Minio(box.processes.directory, host=box.host)
    store.start()
    box.kube.put_secret(
        ADMIN_SECRET,
        {"AWS_ACCESS_KEY_ID": store.access_key_id, "AWS_SECRET_ACCESS_KEY": store.secret_access_key},
    )
    box.kube.apply(
        {
            "apiVersion": S3Backend.resource.api_version,
            "kind": S3Backend.resource.kind,
            "metadata": {"name": BACKEND},
            "spec": {
                "endpoint": store.url,
                "adminCredentialsSecretRef": {"name": ADMIN_SECRET, "namespace": NAMESPACE},
            },
        }
    )
    box.kube.wait(S3Backend.resource.kind, BACKEND)
    _proxy(box).start()
    box.export(S3_PROXY_URL=_proxy(box).url)
