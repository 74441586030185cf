"""The flags of the JetStream controllers."""

from sutler.kube.duration import Duration, Period
from sutler.kube.model import Model


class JetStreamSettings(Model):
    resync_period: Period = Duration("10m")
    """How often an unchanged JetStream resource has its status refreshed, or is retried if Terminal."""
    drift_check_period: Period = Duration("20s")
    """How often each connection's streams and consumers are listed, to find changes made by hand."""
    orphan_after: Period = Duration("2m")
    """How long Sutler tries to delete a JetStream object whose connection or access is gone."""
