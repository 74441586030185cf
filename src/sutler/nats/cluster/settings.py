"""The flags of the cluster controller."""

from sutler.kube.model import Model


class ClusterSettings(Model):
    allow_gateway_without_tls: bool = False
    """Run a NatsCluster whose gateway has no TLS. Whoever reaches such a gateway joins every account."""
