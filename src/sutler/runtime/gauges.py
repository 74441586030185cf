"""Gauges that are read from the cache at each scrape."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import ValidationError

from sutler.kube.model import Kind
from sutler.runtime.environment import Environment
from sutler.runtime.reasons import Reports, warning_values

K = TypeVar("K", bound=Kind)

Points = Iterable[tuple[Sequence[str], float]]


def gauge_per_object(
    env: Environment,
    kind: type[K],
    name: str,
    description: str,
    labels: Sequence[str],
    points: Callable[[K], Points],
) -> None:
    """Each series also carries `kind`, `namespace` and `name`. `points` runs once per change."""

    def view(obj: K) -> tuple[tuple[Sequence[str], float], ...]:
        return tuple(points(obj))

    def samples() -> Iterator[tuple[Sequence[str], float]]:
        for entry in env.cache.store(kind).entries():
            with suppress(ValidationError):
                for values, value in entry.view(view):
                    yield (kind.resource.kind, *entry.key, *values), value

    env.metrics.gauge(name, description, ("kind", "namespace", "name", *labels), samples)


def export_conditions(env: Environment, kind: type[Kind], reports: Reports) -> None:
    bad = warning_values(reports)

    def warnings(obj: Any) -> Points:
        return (
            ((each.type, each.reason), 1) for each in obj.status.conditions if (each.type, each.status) in bad
        )

    description = "1 if the condition is True, else 0."
    gauge_per_object(env, kind, "sutler_condition", description, ("type", "reason"), _conditions)
    description = "1 for each condition that shows a problem, even on a resource that is Ready."
    gauge_per_object(env, kind, "sutler_condition_warning", description, ("type", "reason"), warnings)


def _conditions(obj: Any) -> Points:
    return (((found.type, found.reason), found.status == "True") for found in obj.status.conditions)


def export_watches(env: Environment) -> None:
    def samples() -> Points:
        silence: dict[tuple[str], float] = {}
        for watch in env.cache.watches:
            labels = (str(watch.store.resource),)
            silence[labels] = max(silence.get(labels, 0), watch.seconds_since_progress)
        return silence.items()

    description = "Time since the watch last heard from the API server."
    env.metrics.gauge("sutler_watch_silence_seconds", description, ["resource"], samples)
