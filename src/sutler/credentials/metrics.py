"""One metric family for the age and expiry of every credential and certificate."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from sutler.kube.model import Kind
from sutler.runtime.environment import Environment
from sutler.runtime.gauges import Points, gauge_per_object

K = TypeVar("K", bound=Kind)

NAME = "sutler_credential_timestamp_seconds"
DESCRIPTION = "When a credential or certificate was issued, and when it expires."
LABELS = ("credential", "event")


class Lifetime(NamedTuple):
    credential: str
    """The metric's `credential` label: the name of the Secret, where there is one."""
    issued_at: datetime
    expires_at: datetime | None = None


def points(lifetimes: Iterable[Lifetime]) -> Points:
    for credential, issued_at, expires_at in lifetimes:
        yield (credential, "issued"), issued_at.timestamp()
        if expires_at:
            yield (credential, "expires"), expires_at.timestamp()


def in_status(obj: Any) -> Iterable[Lifetime]:
    if credential := obj.status.credential:
        yield Lifetime(credential.secret, credential.issued_at, credential.expires_at)


def export_lifetimes(
    env: Environment, kind: type[K], lifetimes: Callable[[K], Iterable[Lifetime]] = in_status
) -> None:
    """Registers the metric for every resource of a kind. Call it once, in the controller's constructor."""
    gauge_per_object(env, kind, NAME, DESCRIPTION, LABELS, lambda obj: points(lifetimes(obj)))
