"""The operator's Prometheus metrics."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from sutler.runtime.outcome import Outcome

Samples = Callable[[], Iterable[tuple[Sequence[str], float]]]


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        self._gauges = _Gauges()
        self.registry.register(self._gauges)
        ProcessCollector(registry=self.registry)
        self._reconciles = Counter(
            "sutler_reconcile",
            "Reconciles, by outcome.",
            ["controller", "outcome"],
            registry=self.registry,
        )
        self._seconds = Histogram(
            "sutler_reconcile_seconds", "How long reconciles take.", ["controller"], registry=self.registry
        )

    def record_reconcile(self, controller: str, outcome: Outcome | None, seconds: float) -> None:
        self._reconciles.labels(controller, type(outcome).__name__.lower() if outcome else "released").inc()
        self._seconds.labels(controller).observe(seconds)

    def gauge(self, name: str, description: str, labels: Sequence[str], samples: Samples) -> None:
        """`samples` gives (label values, value) at each scrape, so a series ends with its object.

        Several callers may add to one name.
        """
        self._gauges.families.setdefault(name, (description, labels, []))[2].append(samples)


class _Gauges(Collector):
    def __init__(self) -> None:
        self.families: dict[str, tuple[str, Sequence[str], list[Samples]]] = {}

    def collect(self) -> Iterator[GaugeMetricFamily]:
        for name, (description, labels, sources) in self.families.items():
            family = GaugeMetricFamily(name, description, labels=labels)
            for samples in sources:
                for values, value in samples():
                    family.add_metric(values, value)
            yield family
