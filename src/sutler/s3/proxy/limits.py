"""Rate limits, and whose address a request counts against."""

import ipaddress
import math
from collections import OrderedDict
from collections.abc import Hashable, Sequence
from functools import lru_cache

MAX_TRACKED = 50_000
MAX_HOPS = 16

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
Network = ipaddress.IPv4Network | ipaddress.IPv6Network


class TokenBucket:
    """Holds two seconds' worth of requests, and one more. It starts full."""

    __slots__ = ("_at", "_tokens")

    def __init__(self) -> None:
        self._tokens, self._at = 0.0, -math.inf

    def take(self, rate: float, now: float) -> bool:
        self._tokens = min(self._tokens + (now - self._at) * rate, 2 * rate // 1 + 1)
        self._at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True


class TokenBuckets:
    """One for each name. Past MAX_TRACKED, the one that has been quiet longest is forgotten."""

    def __init__(self) -> None:
        self._buckets: OrderedDict[Hashable, TokenBucket] = OrderedDict()

    def take(self, name: Hashable, rate: float, now: float) -> bool:
        if name in self._buckets:
            self._buckets.move_to_end(name)
        else:
            self._buckets[name] = TokenBucket()
            if len(self._buckets) > MAX_TRACKED:
                self._buckets.popitem(last=False)
        return self._buckets[name].take(rate, now)


def client_address(peer: str, forwarded_for: str, trusted: Sequence[Network]) -> str:
    """Returns the nearest untrusted hop. Entries before it were written by that hop, and may be forged."""
    if not (forwarded_for and trusted):
        return peer
    address = _parse(peer)
    for hop in reversed(forwarded_for.rsplit(",", MAX_HOPS)):
        if not (address and any(address in network for network in trusted)):
            break
        if not (earlier := _parse(hop.strip()[:64])):
            break
        address = earlier
    return str(address or peer)


@lru_cache(maxsize=1024)
def source_of(address: str) -> str:
    """Returns what an address is rate-limited as: itself, or its /64 for IPv6."""
    parsed = _parse(address)
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return str(parsed or address)


@lru_cache(maxsize=1024)
def _parse(text: str) -> Address | None:
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:  # some load balancers add the port
        text = text.partition(":")[0]
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
