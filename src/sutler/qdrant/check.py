"""`sutler check` for a QdrantAccessKey."""

import ssl
from contextlib import suppress
from urllib.parse import urlsplit

from sutler.credentials.check import CheckFailed
from sutler.kube.builtin import SECRETS
from sutler.kube.client import KubeClient
from sutler.kube.errors import Forbidden
from sutler.kube.resource import Key
from sutler.net import http
from sutler.qdrant.api.access_key import TOKEN, URL, QdrantAccessKey
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.protocol import rest
from sutler.runtime.secrets import Secret


async def check(kube: KubeClient, obj: QdrantAccessKey, secret: Secret, address: str | None) -> str:
    """`address` may be a port-forward: the certificate is still checked against the Secret's URL."""
    token, url = (secret.data.get(key, b"").decode(errors="replace").strip() for key in (TOKEN, URL))
    if not rest.fits_header(token):
        raise CheckFailed(f"Secret {secret.key} holds no token")
    target = address or url
    if not target.startswith(("http://", "https://")):
        raise CheckFailed("the address must start with http:// or https://")
    tls = await _trust(kube, obj.cluster) if target.startswith("https:") else None
    async with http.new_session() as session:
        try:
            server = rest.Server(session, target, [token], tls, urlsplit(url).hostname)
            visible = await server.collections()
        except rest.QdrantError as error:
            raise CheckFailed(str(error)) from None
    return f"{target} accepts the token, which sees {len(visible)} collection{'s' * (len(visible) != 1)}"


async def _trust(kube: KubeClient, cluster: Key) -> ssl.SSLContext:
    """The cluster's own authority if the caller may read it, else the system's."""
    authority = None
    with suppress(Forbidden):
        found = await kube.get(QdrantCluster.resource, cluster)
        spec = QdrantCluster.model_validate(found).spec if found else None
        if (
            spec
            and spec.tls_secret
            and (tls := await kube.get(SECRETS, Key(cluster.namespace, spec.tls_secret)))
        ):
            authority = Secret.parse(tls).data.get(spec.tls.ca_key)
    try:
        return rest.trusting(authority)
    except (ssl.SSLError, ValueError):
        raise CheckFailed(f"the authority in the TLS Secret of QdrantCluster {cluster} is not PEM") from None
