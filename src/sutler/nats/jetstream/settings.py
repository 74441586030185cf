"""The flags of the JetStream controllers."""

from pydantic import field_validator

from sutler.kube.duration import Duration
from sutler.kube.model import Model


class JetStreamSettings(Model):
    resync_period: Duration = Duration("10m")
    """How often an unchanged JetStream resource has its status refreshed, or is retried if Terminal."""
    drift_check_period: Duration = Duration("20s")
    """How often each connection's streams and consumers are listed, to find changes made by hand."""

    @field_validator("resync_period", "drift_check_period")
    @classmethod
    def _long_enough(cls, period: Duration) -> Duration:
        if period.seconds < 1:
            raise ValueError("must be at least 1s")
        return period
