"""One balancer at a time moves anything in a cluster."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sutler.runtime.environment import Environment

LAPSES_AFTER = timedelta(minutes=1)


@dataclass(frozen=True)
class _Lease:
    holder: str
    until: datetime


class MoveLeases:
    """Kept in memory: after a restart, the balancer whose status shows a pending move takes it again."""

    def __init__(self, env: Environment) -> None:
        self._clock = env.clock
        self._leases: dict[str, _Lease] = {}

    def other_holder(self, cluster: str, me: str, since: datetime) -> str | None:
        """Who else has held it at any time `since`, and so may have outdated what was read since then."""
        lease = self._leases.get(cluster)
        return lease.holder if lease and lease.holder != me and lease.until > since else None

    def hold(self, cluster: str, me: str) -> None:
        self._leases[cluster] = _Lease(me, self._clock.now() + LAPSES_AFTER)

    def release(self, cluster: str, me: str) -> None:
        lease, now = self._leases.get(cluster), self._clock.now()
        if lease and lease.holder == me and lease.until > now:
            self._leases[cluster] = _Lease(me, now)
