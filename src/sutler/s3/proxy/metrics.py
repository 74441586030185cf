"""The proxy's Prometheus metrics. Those named `stowage_s3_` are as Stowage has them, so its dashboards work.

Requests are counted in plain dicts, at a fraction of the cost of the library's locked counters.
"""

import time
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from sutler.kube.cache import Cache
from sutler.s3.proxy.directory import Directory
from sutler.s3.proxy.exchange import Exchange
from sutler.s3.proxy.quota.quotas import Quotas

_BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120)
_METHODS = frozenset({"GET", "HEAD", "PUT", "POST", "DELETE", "OPTIONS"})
_AUTH_FAILURES = ("missing-auth", "unknown-akid", "bad-sig", "skew", "expired", "auth-error")

Points = Iterable[tuple[Sequence[str], float]]


class _Histogram:
    def __init__(self) -> None:
        self.counts, self.total = [0] * (len(_BOUNDS) + 1), 0.0

    def observe(self, seconds: float) -> None:
        self.counts[bisect_left(_BOUNDS, seconds)] += 1
        self.total += seconds


class Traffic(Collector):
    def __init__(self) -> None:
        self.in_flight = 0
        self._requests: defaultdict[tuple[str, str, int, str, str], int] = defaultdict(int)
        self._bytes_in: defaultdict[str, int] = defaultdict(int)
        self._bytes_out: defaultdict[str, int] = defaultdict(int)
        self._seconds: defaultdict[str, _Histogram] = defaultdict(_Histogram)
        self._upstream_seconds: defaultdict[str, _Histogram] = defaultdict(_Histogram)

    def record(self, exchange: Exchange) -> None:
        operation, method = exchange.operation, exchange.request.method
        method = method if method in _METHODS else "other"
        self._requests[method, operation, exchange.status, exchange.result, exchange.auth_mode] += 1
        self._bytes_in[operation] += exchange.bytes_in
        self._bytes_out[operation] += exchange.bytes_out
        self._seconds[operation].observe(time.perf_counter() - exchange.started)
        if exchange.upstream_seconds is not None:
            self._upstream_seconds[operation].observe(exchange.upstream_seconds)

    def collect(self) -> Iterator[Metric]:
        labels = ("method", "operation", "status", "result", "auth_mode")
        requests = [(tuple(map(str, values)), count) for values, count in self._requests.items()]
        yield _counter("request", "Requests, by how they ended.", labels, requests)
        failures = [((result,), n) for (*_, result, _), n in requests if result in _AUTH_FAILURES]
        yield _counter("auth_failure", "Requests whose signature was refused.", ["reason"], failures)
        outside = sum(n for (*_, result, _), n in requests if result == "scope-violation")
        yield _counter("scope_violation", "Requests outside their key's buckets.", [], [((), outside)])
        anonymous = [(values, n) for values, n in requests if values[-1] == "anonymous"]
        served = [((operation, status), n) for (_, operation, status, _, _), n in anonymous]
        yield _counter("anonymous_request", "Requests without a key.", ["operation", "status"], served)
        refused = [((result,), n) for (*_, result, _), n in anonymous if result != "ok"]
        yield _counter("anonymous_reject", "Requests without a key that failed.", ["reason"], refused)
        for name, sizes in (("in", self._bytes_in), ("out", self._bytes_out)):
            points = [((operation,), size) for operation, size in sizes.items()]
            yield _counter(f"bytes_{name}", f"Bytes of bodies {name}.", ["operation"], points)
        yield _histogram("request", "From a request's first byte to its reply's last.", self._seconds)
        yield _histogram("upstream", "Until the store begins its answer.", self._upstream_seconds)
        yield GaugeMetricFamily("stowage_s3_inflight_requests", "Requests in progress.", self.in_flight)


class State(Collector):
    """Gauges of keys and quotas. Every worker has about the same values, so they must not be summed."""

    def __init__(self, directory: Directory, quotas: Quotas, cache: Cache) -> None:
        self._directory, self._quotas, self._cache = directory, quotas, cache

    def collect(self) -> Iterator[Metric]:
        keys, unusable = len(self._directory.credentials.by_name), len(self._directory.unusable)
        yield GaugeMetricFamily("stowage_s3_credential_cache_size", "Keys that are known.", keys)
        yield GaugeMetricFamily("sutler_s3_unusable_secrets", "Secrets that cannot be read.", unusable)
        place = ["backend", "bucket"]
        used = GaugeMetricFamily(
            "sutler_s3_quota_used_bytes", "What a bucket with a quota holds.", labels=place
        )
        limits = GaugeMetricFamily(
            "sutler_s3_quota_limit_bytes", "A bucket's quota.", labels=[*place, "limit"]
        )
        for values, ledger in self._quotas.ledgers.items():
            if ledger.used is not None:
                used.add_metric(values, ledger.used)
            for name, limit in (("soft", ledger.soft), ("hard", ledger.hard)):
                if limit:
                    limits.add_metric([*values, name], limit)
        description = "Time since the watch last heard from the API server."
        silence = GaugeMetricFamily("sutler_watch_silence_seconds", description, labels=["resource"])
        for watch in self._cache.watches:
            silence.add_metric([str(watch.store.resource)], watch.seconds_since_progress)
        yield from (used, limits, silence)


def merged(workers: Iterable[Iterable[Metric]]) -> Iterator[Metric]:
    """Merges the workers' metrics: the sum of their traffic, and the maximum of their `State` gauges."""
    families: dict[str, Metric] = {}
    values: defaultdict[str, dict[tuple[str, tuple[tuple[str, str], ...]], float]] = defaultdict(dict)
    for metrics in workers:
        for family in metrics:
            families.setdefault(family.name, Metric(family.name, family.documentation, family.type))
            adds_up = family.type != "gauge" or family.name.endswith(("_requests", "_memory_bytes", "_fds"))
            series = values[family.name]
            for sample in family.samples:
                key = (sample.name, tuple(sample.labels.items()))
                so_far = series.get(key, 0)
                series[key] = so_far + sample.value if adds_up else max(so_far, sample.value)
    for name, family in families.items():
        for (sample_name, labels), value in values[name].items():
            family.add_sample(sample_name, dict(labels), value)
        yield family


def _counter(name: str, description: str, labels: Sequence[str], points: Points) -> Metric:
    totals: Counter[tuple[str, ...]] = Counter()
    for values, count in points:
        totals[tuple(values)] += int(count)
    family = CounterMetricFamily(f"stowage_s3_{name}", description, labels=labels)
    for values, total in totals.items():
        family.add_metric(values, total)
    return family


def _histogram(name: str, description: str, by_operation: Mapping[str, _Histogram]) -> Metric:
    family = HistogramMetricFamily(f"stowage_s3_{name}_duration_seconds", description, labels=["operation"])
    bounds = [*map(str, _BOUNDS), "+Inf"]
    for operation, each in by_operation.items():
        family.add_metric([operation], list(zip(bounds, accumulate(each.counts), strict=True)), each.total)
    return family
