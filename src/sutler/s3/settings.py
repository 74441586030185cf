"""The flags of the S3 controllers."""

from pydantic import field_validator

from sutler.kube.duration import Duration, Period
from sutler.kube.model import Label, Model
from sutler.s3.contract import NAMESPACE
from sutler.s3.protocol.endpoint import url_fault


class S3Settings(Model):
    s3_namespace: Label = NAMESPACE
    """Where the Secrets that the S3 proxy reads are kept. It should hold nothing else."""
    s3_proxy_url: str | None = None
    """The proxy's URL as applications get it; by default the Service sutler-s3-proxy in --namespace."""
    s3_admin_namespace: tuple[Label, ...] = ()
    """A namespace, beside the operator's own, whose Secrets an S3Backend may name."""
    s3_probe_period: Period = Duration("5m")
    """How often a working S3Backend is probed, which also finds buckets that were removed by hand."""
    s3_scan_period: Period = Duration("1m")
    """How often a small, busy bucket is measured and its settings are checked. Others wait longer."""

    @field_validator("s3_proxy_url")
    @classmethod
    def _is_url(cls, url: str | None) -> str | None:
        if url is not None and (fault := url_fault(url)):
            raise ValueError(fault)
        return url and url.rstrip("/")

    def proxy_url(self, operator_namespace: str) -> str:
        return self.s3_proxy_url or f"http://sutler-s3-proxy.{operator_namespace}.svc:8090"

    @property
    def namespaces_to_watch(self) -> tuple[str, ...]:
        return (self.s3_namespace, *self.s3_admin_namespace)
