"""Admission webhooks, for the few rules that need a second object or give a warning."""

import ssl
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

import msgspec
from aiohttp import web

from sutler.kube.errors import KubeError
from sutler.kube.model import Model
from sutler.kube.resource import Json, Resource
from sutler.runtime.environment import Environment
from sutler.runtime.health import listening

REGISTRATIONS = Resource(
    "admissionregistration.k8s.io",
    "v1",
    "ValidatingWebhookConfiguration",
    "validatingwebhookconfigurations",
    namespaced=False,
    selector="app.kubernetes.io/name=sutler",
)
REGISTRATION = "sutler"
SERVICE = "sutler-webhook"

MAX_REVIEW_BYTES = 7 * 2**20
"""A review holds two objects, of up to 3 MiB each."""


class WebhookSettings(Model):
    webhook_address: str = ""
    """Where to serve the admission webhooks, as host:port. Without it they are not served."""


@dataclass(frozen=True)
class AdmissionResponse:
    refusal: str | None = None
    warnings: Sequence[str] = ()


@dataclass(frozen=True)
class Webhook:
    resource: Resource
    operations: tuple[str, ...]
    review: Callable[[Environment, Json, Json | None], Awaitable[AdmissionResponse]]
    """Gets the new object, and the old one if there is one."""

    @property
    def path(self) -> str:
        return f"/validate/{self.resource.plural}"


def registration(webhooks: Sequence[Webhook], *, namespace: str = "", url: str = "") -> Json:
    """Points at the Service in `namespace`, or at `url`. The operator fills in `caBundle`."""

    def client(webhook: Webhook) -> Json:
        service = {"name": SERVICE, "namespace": namespace, "port": 443, "path": webhook.path}
        return {"url": url + webhook.path} if url else {"service": service}

    return {
        "apiVersion": REGISTRATIONS.api_version,
        "kind": REGISTRATIONS.kind,
        "metadata": {"name": REGISTRATION, "labels": {"app.kubernetes.io/name": "sutler"}},
        "webhooks": [
            {
                "name": f"{webhook.resource.plural}.sutler.dev",
                "admissionReviewVersions": ["v1"],
                "sideEffects": "None",
                "failurePolicy": "Ignore",  # the controllers report the same faults later
                "timeoutSeconds": 3,
                "clientConfig": client(webhook),
                "rules": [
                    {
                        "apiGroups": [webhook.resource.group],
                        "apiVersions": [webhook.resource.version],
                        "resources": [webhook.resource.plural],
                        "operations": list(webhook.operations),
                    }
                ],
            }
            for webhook in webhooks
        ],
    }


class _Request(msgspec.Struct, rename="camel"):
    uid: str
    namespace: str
    object: Json
    old_object: Json | None = None


class _Review(msgspec.Struct):
    request: _Request


@asynccontextmanager
async def serve_webhooks(
    env: Environment, webhooks: Sequence[Webhook], address: str
) -> AsyncIterator[Callable[[bytes], None]]:
    """Serves the webhooks. Yields a function that sets the TLS certificate and key, given as PEM."""
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)

    def use(pem: bytes) -> None:
        with tempfile.NamedTemporaryFile() as file:  # OpenSSL takes a key only from a file
            file.write(pem)
            file.flush()
            tls.load_cert_chain(file.name)

    app = web.Application(client_max_size=MAX_REVIEW_BYTES)
    app.add_routes(web.post(webhook.path, partial(_answer, env, webhook)) for webhook in webhooks)
    async with listening(app, address, "--webhook-address", tls):
        yield use


async def _answer(env: Environment, webhook: Webhook, http: web.Request) -> web.Response:
    try:
        request = msgspec.json.decode(await http.read(), type=_Review).request
        watched = env.cache.covers(request.namespace)
        result = (
            await webhook.review(env, request.object, request.old_object) if watched else AdmissionResponse()
        )
    except (ValueError, RecursionError):
        raise web.HTTPBadRequest(text=f"expected an AdmissionReview of a {webhook.resource.kind}\n") from None
    except KubeError as error:
        raise web.HTTPServiceUnavailable(text=f"{error}\n") from None
    response: Json = {"uid": request.uid, "allowed": not result.refusal, "warnings": list(result.warnings)}
    if result.refusal:
        response["status"] = {"code": 403, "message": result.refusal}
    review = {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response}
    return web.json_response(review)
