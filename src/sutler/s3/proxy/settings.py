"""The flags of `sutler proxy`."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, Field, IPvAnyNetwork, model_validator

from sutler.kube.duration import Duration
from sutler.kube.model import Model


def _address(text: str) -> str:
    port = text.rpartition(":")[2]
    if ":" not in text or not port.isdecimal() or not 0 < int(port) < 65536:
        raise ValueError("must be host:port, or :port for every interface")
    return text


def _at_least_a_second(duration: Duration) -> Duration:
    if duration.seconds < 1:
        raise ValueError("must be at least 1s")
    return duration


Address = Annotated[str, AfterValidator(_address)]
Period = Annotated[Duration, AfterValidator(_at_least_a_second)]
Rate = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class ProxySettings(Model):
    listen: Address = ":8090"
    """Where to serve S3."""
    health_address: Address = ":8081"
    """Where to serve /healthz, /readyz and /metrics."""
    workers: Annotated[int, Field(ge=1, le=64)] = 1
    """How many processes serve requests. Each can use one core."""
    tls_cert: Path | None = None
    """Serve TLS with this certificate chain. It is reread when it changes."""
    tls_key: Path | None = None
    """The key of --tls-cert."""
    host_suffix: list[Annotated[str, AfterValidator(lambda name: name.strip(".").lower())]] = []  # noqa: RUF012
    """Take BUCKET.<this> as a bucket's host name. May be repeated."""
    anonymous: bool = False
    """Let anyone read the buckets whose claims ask for it."""
    anonymous_rps: Rate = 20
    """Anonymous requests a second from one address to one bucket, unless its claim says. 0 is no limit."""
    trusted_proxy: list[IPvAnyNetwork] = []  # noqa: RUF012
    """Believe X-Forwarded-For from this address or network. May be repeated."""
    per_key_rps: Rate = 0
    """Requests a second with one key, in each worker. 0 is no limit."""
    global_rps: Rate = 0
    """Requests a second with all keys together, in each worker. 0 is no limit."""
    quota_scan_interval: Period = Duration("30m")
    """How often to measure a bucket that has a quota and sees no writes."""
    quota_reservation_timeout: Period = Duration("5m")
    """How long space under a hard quota stays reserved for a worker that has died or lost the API server."""
    store_checksums: bool = True
    """Pass x-amz-checksum-* on to the stores. Turn it off if one refuses them; they are still verified."""
    max_connections: Annotated[int, Field(ge=1)] = 1024
    """Client connections in each worker. Past it, an idle or unsigned one makes way for a new one."""
    client_timeout: Period = Duration("60s")
    """How long a client may send or accept nothing in the middle of a request."""
    drain_delay: Duration = Duration("5s")
    """After SIGTERM, how long to go on accepting connections while /readyz fails."""
    drain_timeout: Duration = Duration("25s")
    """After that, how long requests in progress may take."""
    audit_reads: bool = False
    """Also write successful reads to the audit log."""

    @model_validator(mode="after")
    def _whole_identity(self) -> Self:
        if bool(self.tls_cert) != bool(self.tls_key):
            raise ValueError("--tls-cert and --tls-key go together")
        return self
