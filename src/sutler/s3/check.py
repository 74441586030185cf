"""`sutler check` for a BucketClaim and a BucketAccess."""

from sutler.credentials.check import CheckFailed
from sutler.kube.client import KubeClient
from sutler.net import http
from sutler.runtime.secrets import Secret
from sutler.s3.api.access import BucketAccess
from sutler.s3.api.claim import BucketClaim
from sutler.s3.contract import Connection, Unusable
from sutler.s3.protocol.admin import AdminClient, StoreError
from sutler.s3.protocol.endpoint import Endpoint


async def check(
    kube: KubeClient, obj: BucketClaim | BucketAccess, secret: Secret, address: str | None
) -> str:
    """Lists the bucket through the proxy, from the Secret alone. It stores nothing."""
    try:
        connection = Connection.read(secret)
    except Unusable as problem:
        raise CheckFailed(f"Secret {secret.key.name} is unusable: {problem}") from None
    endpoint = Endpoint(
        address or connection.url, connection.access_key_id, connection.secret_access_key, connection.region
    )
    if fault := endpoint.fault():
        raise CheckFailed(f"the address {fault}")
    may_list = not isinstance(obj, BucketAccess) or obj.spec.grants[0].mode != "WriteOnly"
    async with http.new_session() as session:
        try:
            client = AdminClient(session, endpoint)
            await (client.list_one if may_list else client.check_location)(connection.bucket)
        except StoreError as error:
            fix = ""
            if error.code == "Untrusted":
                fix = "; name its authority's file in SSL_CERT_FILE"
            elif error.status is None:
                fix = "; from outside the cluster, forward the proxy's port and pass --address"
            raise CheckFailed(f"{error}{fix}") from None
    verb = "list" if may_list else "reach"
    return f"key {connection.access_key_id} can {verb} the bucket {connection.bucket} at {endpoint.url}"
