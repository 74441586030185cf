"""Registers the operator's admission webhooks with the sandbox's API server."""

import base64
import socket
import ssl

from yarl import URL

from sutler import catalog
from sutler.runtime.webhook import REGISTRATION, REGISTRATIONS, registration
from sutler.sandbox.box import Sandbox
from sutler.sandbox.client import Kube
from sutler.sandbox.processes import free_port
from sutler.sandbox.waiting import eventually


def operator_flags(box: Sandbox) -> list[str]:
    address = f"{box.host}:{free_port()}"
    box.kube.apply(registration(catalog.webhooks(), url=f"https://{address}"))
    return [f"--webhook-address={address}"]


def start(box: Sandbox) -> None:
    eventually(lambda: is_trusted(box.kube), what="the operator to serve its webhooks")


def is_trusted(kube: Kube) -> bool:
    """Raises unless the registered address serves a certificate that the registered CA bundle trusts."""
    client = kube.get(REGISTRATIONS.kind, REGISTRATION)["webhooks"][0]["clientConfig"]
    url = URL(client["url"])
    tls = ssl.create_default_context(cadata=base64.b64decode(client["caBundle"]).decode())
    with (
        socket.create_connection((url.host, url.port or 443), 10) as connection,
        tls.wrap_socket(connection, server_hostname=url.host),
    ):
        return True
