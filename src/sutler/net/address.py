"""Hosts, ports and URLs. An IPv6 address has brackets next to a port, and none on its own."""

import ipaddress
from urllib.parse import urlsplit


def is_ip_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def host_of(address: str) -> str:
    """Returns the host of a URL or of `host:port`, in lower case. Empty if it has none, or is malformed."""
    try:
        return urlsplit(address if "://" in address else f"//{address}").hostname or ""
    except ValueError:
        return ""


def join_host_port(host: str, port: int | str) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def split_host_port(address: str) -> tuple[str | None, int]:
    """Splits an address to listen on. The host of `:port` is None. Raises ValueError without a port."""
    host, _, port = address.rpartition(":")
    return host.strip("[]") or None, int(port)
