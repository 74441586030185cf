"""The webhooks' certificate. The leader keeps it valid and trusted; every replica serves with it."""

import asyncio
import base64
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

import structlog
from yarl import URL

from sutler.credentials import certificates, metrics
from sutler.credentials.certificates import CertificateError, KeyPair
from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.cache import Cache
from sutler.kube.errors import KubeError
from sutler.kube.resource import Json, Key
from sutler.kube.store import Entry, Store
from sutler.runtime.environment import Environment
from sutler.runtime.rbac import OWNS_SECRETS, allow
from sutler.runtime.secrets import Secret
from sutler.runtime.webhook import REGISTRATION, REGISTRATIONS, Webhook, WebhookSettings, serve_webhooks

SECRET = "sutler-webhook-tls"

RBAC = (
    OWNS_SECRETS,
    allow(REGISTRATIONS, "list", "watch"),
    allow(REGISTRATIONS, "get", "update", names=(REGISTRATION,)),
)

_RECHECK_SECONDS = 3600
_RETRY_SECONDS = 2

log = structlog.get_logger()


def renewed(data: dict[str, bytes], hosts: Sequence[str], now: datetime) -> dict[str, bytes]:
    """The Secret's data, changed only if it must be.

    A renewed authority keeps its key, so the bundle and the replicas need not change at the same moment.
    """
    authority = KeyPair(data.get("ca.crt", b""), data.get("ca.key", b""))
    try:
        if now >= certificates.check_pair(authority).renew_at:
            authority = certificates.renew_authority(authority, now)
    except CertificateError:
        authority = certificates.new_authority("Sutler webhooks", now)
    leaf = KeyPair(data.get("tls.crt", b""), data.get("tls.key", b""))
    if certificates.needs_issuing(leaf, authority, hosts, now):
        leaf = certificates.issue(authority, hosts, now)
    return {
        "ca.crt": authority.certificate,
        "ca.key": authority.key,
        "tls.crt": leaf.certificate,
        "tls.key": leaf.key,
    }


async def serve(env: Environment, webhooks: Sequence[Webhook]) -> None:
    """Runs on every replica."""
    address, key = env.settings(WebhookSettings).webhook_address, Key(env.namespace, SECRET)
    if not address:
        return
    changed = _changes_to((env.cache.store(SECRET_METADATA), key))
    in_use: list[metrics.Lifetime] = []
    env.metrics.gauge(
        metrics.NAME,
        metrics.DESCRIPTION,
        ("kind", "namespace", "name", *metrics.LABELS),
        lambda: ((("Secret", *key, *labels), value) for labels, value in metrics.points(in_use)),
    )
    async with serve_webhooks(env, webhooks, address) as use:
        while True:
            pause = _RECHECK_SECONDS
            try:
                if secret := await env.secrets.get(key):
                    pair = KeyPair(secret.data.get("tls.crt", b""), secret.data.get("tls.key", b""))
                    valid = certificates.check_pair(pair)
                    use(pair.certificate + b"\n" + pair.key)
                    in_use[:] = [metrics.Lifetime(SECRET, valid.not_before, valid.not_after)]
                    log.info("serving webhooks", address=address, certificate_expires=str(valid.not_after))
            except (KubeError, CertificateError) as error:
                log.warning("cannot load the webhooks' certificate", cause=str(error))
                pause = _RETRY_SECONDS
            await _wait(changed, pause)


async def keep_certificate(env: Environment) -> None:
    """Runs on the leader."""
    if not env.settings(WebhookSettings).webhook_address:
        return
    # A watch of its own, so that an operator without webhooks needs no right to registrations.
    cache = Cache(env.kube)
    changed = _changes_to(
        (env.cache.store(SECRET_METADATA), Key(env.namespace, SECRET)),
        (cache.add(REGISTRATIONS), Key("", REGISTRATION)),
    )
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(cache.run())
        while True:
            pause = _RECHECK_SECONDS
            try:
                await _renew(env)
            except KubeError as error:
                log.warning("cannot renew the webhooks' certificate", cause=str(error))
                pause = _RETRY_SECONDS
            await _wait(changed, pause)


async def _renew(env: Environment) -> None:
    registration = await env.kube.get(REGISTRATIONS, Key("", REGISTRATION)) or {}
    clients = [
        webhook["clientConfig"]
        for webhook in registration.get("webhooks", ())
        if webhook["clientConfig"].get("service", {}).get("namespace", env.namespace) == env.namespace
    ]
    if not clients:
        return
    old = await env.secrets.get(Key(env.namespace, SECRET), fresh=True)
    data = renewed(dict(old.data) if old else {}, sorted(set(map(_host, clients))), env.clock.now())
    if not old:
        new = Secret({"namespace": env.namespace, "name": SECRET}, data, "kubernetes.io/tls")
        await env.kube.create(SECRETS, new.manifest())
    elif old.data != data:
        await env.kube.replace(SECRETS, Secret(old.metadata, data, old.type).manifest())
    bundle = base64.b64encode(data["ca.crt"]).decode()
    if any(client.get("caBundle") != bundle for client in clients):
        for client in clients:
            client["caBundle"] = bundle
        await env.kube.replace(REGISTRATIONS, registration)


def _host(client: Json) -> str:
    if service := client.get("service"):
        return f"{service['name']}.{service['namespace']}.svc"
    return URL(client["url"]).host or ""


def _changes_to(*objects: tuple[Store, Key]) -> asyncio.Event:
    changed = asyncio.Event()

    def follow(store: Store, key: Key) -> None:
        def notice(*entries: Entry | None) -> None:
            if any(entry and entry.key == key for entry in entries):
                changed.set()

        store.listeners.append(notice)

    for store, key in objects:
        follow(store, key)
    return changed


async def _wait(changed: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(changed.wait(), seconds)
    changed.clear()
