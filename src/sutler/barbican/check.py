"""`sutler check` for a BarbicanSecretStore."""

from sutler.barbican.api.store import BarbicanSecretStore
from sutler.barbican.protocol.vault import AppRole, Server
from sutler.barbican.stores.probe import probe
from sutler.barbican.stores.projection import ROLE_ID, SECRET_ID, Projection
from sutler.credentials.certificates import CertificateError, check_bundle
from sutler.credentials.check import CheckFailed
from sutler.credentials.secret_keys import as_ascii
from sutler.kube.builtin import SECRETS
from sutler.kube.client import KubeClient
from sutler.kube.resource import Key
from sutler.runtime.outcome import Waiting
from sutler.runtime.secrets import Secret


async def check(kube: KubeClient, obj: BarbicanSecretStore, secret: Secret, address: str | None) -> str:
    """`address` may be a port-forward: the certificate is still checked against the store's own URL."""
    role_id, secret_id = (
        secret.data.get(key, b"").decode("utf-8-sig", "replace").strip() for key in (ROLE_ID, SECRET_ID)
    )
    server = Server(address or obj.url, await _authority(kube, obj), obj.open_bao.namespace, known_as=obj.url)
    if not server.url.startswith("https://"):
        raise CheckFailed("the address must start with https://")
    try:
        await probe(Projection(obj.name, server, obj.mount, AppRole(role_id, secret_id), {}, obj.ca_secret))
    except Waiting as problem:
        raise CheckFailed(problem.message) from None
    return f"logged in to {server.url}, and may keep secrets in {obj.mount}/"


async def _authority(kube: KubeClient, store: BarbicanSecretStore) -> str | None:
    if not store.ca_secret:
        return None
    found = await kube.get(SECRETS, Key(store.namespace, store.ca_secret))
    pem = Secret.parse(found).data.get("ca.crt", b"") if found else b""
    try:
        check_bundle(pem)
    except CertificateError as error:
        raise CheckFailed(f"the key ca.crt of Secret {store.ca_secret} is unusable: {error}") from None
    return as_ascii(pem)
