"""Which HTTP requests go through the proxy that the environment names."""

import ipaddress
from contextlib import suppress
from urllib.parse import urlsplit
from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]


def proxy_for(url: str) -> str | None:
    """The URL in HTTP_PROXY or HTTPS_PROXY, or None for a direct connection.

    Loopback, Services (`name`, `name.namespace.svc`, with any domain) and what NO_PROXY lists are direct.
    """
    parts, proxies = urlsplit(url), getproxies_environment()
    proxy, host = proxies.get(parts.scheme), parts.hostname or ""
    if not proxy or _is_direct(host, proxies.get("no", "")):
        return None
    if proxy_bypass_environment(parts.netloc.rpartition("@")[2], proxies):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _is_direct(host: str, no_proxy: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        labels = host.split(".")
        return len(labels) == 1 or "svc" in labels[2:4]  # a StatefulSet's pod has one more label
    for entry in no_proxy.split(","):
        with suppress(ValueError):  # a name, not a range
            if address in ipaddress.ip_network(entry.strip(), strict=False):
                return True
    return address.is_loopback
