"""The clients, cache, clock and settings that all controllers of a process share."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import AsyncExitStack
from typing import Any, TypeVar

from sutler.kube.cache import Cache
from sutler.kube.client import KubeClient
from sutler.kube.model import Model
from sutler.runtime.clock import Clock
from sutler.runtime.events import Recorder
from sutler.runtime.metrics import Metrics
from sutler.runtime.secrets import SecretValues
from sutler.runtime.tracker import Tracker

DEFAULT_CLUSTER_DOMAIN = "cluster.local"

T = TypeVar("T")
M = TypeVar("M", bound=Model)


class Environment:
    def __init__(
        self,
        kube: KubeClient,
        cache: Cache,
        clock: Clock,
        namespace: str,
        settings: Iterable[Model] = (),
        cluster_domain: str = DEFAULT_CLUSTER_DOMAIN,
        fixed_user_ids: bool = True,
    ) -> None:
        self.kube = kube
        self.cache = cache
        self.clock = clock
        self.namespace = namespace
        """The operator's own namespace."""
        self.cluster_domain = cluster_domain
        """What follows `.svc.` in a Service's full name."""
        self.fixed_user_ids = fixed_user_ids
        """Whether servers' pods name their user and groups. OpenShift assigns those itself."""
        self.tracker = Tracker()
        self.metrics = Metrics()
        self.events = Recorder(kube, clock)
        self.secrets = SecretValues(kube, cache)
        self._settings: dict[type, Any] = {type(given): given for given in settings}
        self._shared: dict[object, Any] = {}
        self._cleanup = AsyncExitStack()

    def settings(self, model: type[M]) -> M:
        given: M = self._settings.get(model) or model()
        return given

    def shared(self, make: Callable[["Environment"], T]) -> T:
        """The one instance of `make(env)`, such as a connection pool. Its `close()` is awaited at exit."""
        if make not in self._shared:
            made = self._shared[make] = make(self)
            if close := getattr(made, "close", None):
                self._cleanup.push_async_callback(close)
        instance: T = self._shared[make]
        return instance

    def notify(self, topic: Hashable, *, urgent: bool = True) -> None:
        """Wakes every resource whose last reconcile called `ctx.subscribe(topic)`."""
        self.tracker.notify(topic, urgent=urgent)

    def fence(self) -> None:
        """Raises unless this process is still the leader. Call it before each write to a server."""
        self.kube.before_write()

    async def close(self) -> None:
        await self._cleanup.aclose()
