"""Counts the Jobs' runs, under the names that existing dashboards use."""

from prometheus_client import CollectorRegistry, Counter, Histogram

from sutler.kube.resource import Key
from sutler.workloads.jobs import JobResult

_BUCKETS = (1, 5, 15, 60, 300, 900, 3600)


class RunMetrics:
    def __init__(self, registry: CollectorRegistry, component: str) -> None:
        prefix = f"barbican_operator_{component.replace('-', '_')}"
        self._runs = Counter(prefix, f"Finished {component} Jobs.", ["result"], registry=registry)
        self._seconds = Histogram(
            f"{prefix}_duration_seconds",
            f"How long {component} Jobs take.",
            buckets=_BUCKETS,
            registry=registry,
        )
        self._counted: dict[Key, str] = {}

    def observe(self, barbican: Key, run: JobResult | None) -> None:
        if run is None:
            self._counted.pop(barbican, None)
        elif self._counted.get(barbican) != run.uid:
            self._counted[barbican] = run.uid
            self._runs.labels("succeeded" if run.succeeded else "failed").inc()
            self._seconds.observe(run.seconds)
