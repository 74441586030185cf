"""Counts writes where they arrive, so that the operator's own word is not needed."""

import time
from collections import Counter

from prometheus_client.parser import text_string_to_metric_families

from bench import Bench
from sutler.sandbox.waiting import eventually

_WRITES = {"POST", "PUT", "PATCH", "APPLY", "DELETE"}
_NOT_THE_OPERATORS_WORK = {"leases", "serviceaccounts", "clusterroles", "roles", "namespaces"}


def api_writes(bench: Bench) -> Counter[str]:
    """So far, by resource. Starting an operator writes its RBAC, which is left out, as are Leases."""
    page = bench.plane().kube.transport.send("GET", "/metrics").decode()
    lines = [line for line in page.splitlines() if line.startswith("apiserver_request_total{")]
    counts: Counter[str] = Counter()
    for family in text_string_to_metric_families("\n".join(lines)):
        for sample in family.samples:
            resource = sample.labels["resource"]
            stored = (
                not resource.endswith(("reviews", "bindings")) and resource not in _NOT_THE_OPERATORS_WORK
            )
            if sample.labels["verb"] in _WRITES and stored:
                counts[f"{resource} {sample.labels['subresource']}".strip()] += int(sample.value)
    return counts


def report_writes(bench: Bench, what: str, since: Counter[str]) -> None:
    made = api_writes(bench) - since
    bench.report(what, made.total(), f"writes {dict(made) or ''}".strip())


def await_quiet(bench: Bench) -> None:
    """Events trail the work that they tell of."""

    def quiet() -> bool:
        before = api_writes(bench)
        time.sleep(2)
        return api_writes(bench) == before

    eventually(quiet, 600, "the writes to end")
