"""The operator process: starts everything in order, and stops it cleanly."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import partial

import structlog

from sutler.kube.access import Access
from sutler.kube.builtin import EVENTS, LEASES
from sutler.kube.cache import Cache, resource_of
from sutler.kube.client import KubeClient
from sutler.kube.errors import Forbidden, NotFound
from sutler.kube.model import Model
from sutler.kube.resource import Key
from sutler.runtime import suspension
from sutler.runtime.clock import Clock
from sutler.runtime.controller import AnyController
from sutler.runtime.election import Election, LeaseTiming
from sutler.runtime.environment import DEFAULT_CLUSTER_DOMAIN, Environment
from sutler.runtime.gauges import export_conditions, export_watches
from sutler.runtime.health import StartupError, serve_health, stuck_watches, unready_watches
from sutler.runtime.loop import ControllerLoop
from sutler.runtime.permissions import Permissions
from sutler.runtime.rbac import RbacRule, allow
from sutler.runtime.service import Task

DRAIN_SECONDS = 5

log = structlog.get_logger()


@dataclass(frozen=True)
class Options:
    namespace: str = "sutler-system"
    watch_namespaces: Sequence[str] = ()
    cluster_domain: str = DEFAULT_CLUSTER_DOMAIN
    fixed_user_ids: bool = True
    health_address: str = "127.0.0.1:8080"
    lease: str | None = "sutler"
    """None runs without an election."""
    lease_timing: LeaseTiming = field(default_factory=LeaseTiming)
    settings: Sequence[Model] = ()
    """A model with the property `namespaces_to_watch` adds those to `watch_namespaces`."""
    check_rbac: bool = False
    """Whether to be unready while any declared permission is missing."""


def rbac_of(controllers: Sequence[AnyController], tasks: Sequence[Task] = ()) -> list[RbacRule]:
    """The RBAC rules that a process needs to run these controllers and tasks."""
    own = [allow(EVENTS, "create"), allow(LEASES, "get", "create", "update", own_namespace=True)]
    own += suspension.KEEPS_HELD_SPECS
    own += [rule for task in tasks for rule in task.rbac]
    return own + [rule for controller in controllers for rule in controller.all_rbac()]


class Operator:
    def __init__(
        self,
        controllers: Sequence[AnyController],
        access: Access,
        options: Options,
        clock: Clock | None = None,
        tasks: Sequence[Task] = (),
    ) -> None:
        self._tasks = tasks
        rules = rbac_of(controllers, tasks)
        self._options = options
        # Controllers get their own client: it writes only while leading, and cannot delay the Lease.
        self._control, work = KubeClient(access), KubeClient(access)
        needed = [name for given in options.settings for name in getattr(given, "namespaces_to_watch", ())]
        namespaces = options.watch_namespaces and [*options.watch_namespaces, options.namespace, *needed]
        self.env = Environment(
            work,
            Cache(self._control, namespaces),
            clock or Clock(),
            options.namespace,
            options.settings,
            options.cluster_domain,
            options.fixed_user_ids,
        )
        self._election = None
        if options.lease:
            lease = Key(options.namespace, options.lease)
            self._election = Election(self._control, lease, options.lease_timing)
            work.before_write = self._election.check
        self._permissions = None
        if options.check_rbac:
            needed_rules = [rule for rule in rules if options.lease or rule.what != LEASES]
            self._permissions = Permissions(
                self._control, needed_rules, options.namespace, self.env.cache.namespaces
            )
        self._leading = False
        self._watch(rules)
        self._loops = [ControllerLoop(controller(self.env)) for controller in controllers]
        self._export()

    async def run(self, stop: asyncio.Event) -> None:
        """Returns once `stop` is set. Raises KubeError or StartupError if it cannot start or go on."""
        async with AsyncExitStack() as stack:
            for cleanup in (self._control.close, self.env.kube.close, self.env.close):
                stack.push_async_callback(cleanup)
            await self._check_crds()
            alive = partial(stuck_watches, self.env.cache)
            await stack.enter_async_context(
                serve_health(
                    self._options.health_address, self.env.metrics.registry, alive=alive, ready=self._unready
                )
            )
            if self._election:
                stack.push_async_callback(self._election.release)
            stack.push_async_callback(self._drain, 0)
            try:
                await self._serve(stop)
            except ExceptionGroup as group:
                raise _first(group) from None

    async def _serve(self, stop: asyncio.Event) -> None:
        async with asyncio.TaskGroup() as tasks:
            support = [tasks.create_task(self.env.cache.run()), tasks.create_task(self.env.events.run())]
            if self._permissions:
                support.append(tasks.create_task(self._permissions.run()))
            work = tasks.create_task(self._work())
            await stop.wait()
            log.info("stopping")
            work.cancel()
            await self._drain(DRAIN_SECONDS)
            await self.env.events.flush(1)
            for task in support:
                task.cancel()

    async def _work(self) -> None:
        await self.env.cache.synced()
        suspension.apply_saved_specs(self.env)
        log.info("watching", controllers=[loop.controller.name() for loop in self._loops])
        async with asyncio.TaskGroup() as tasks:
            for task in self._tasks:
                if not task.leader_only:
                    tasks.create_task(task.run(self.env))
            if self._election:
                await self._election.acquire()
                tasks.create_task(self._election.keep())
            self._leading = True
            for task in self._tasks:
                if task.leader_only:
                    tasks.create_task(task.run(self.env))
            for loop in self._loops:
                tasks.create_task(loop.controller.while_leading())
                tasks.create_task(loop.run())

    async def _drain(self, seconds: float) -> None:
        await asyncio.gather(*(loop.drain(seconds) for loop in self._loops))

    def _watch(self, rules: Sequence[RbacRule]) -> None:
        for rule in rules:
            if rule.watched:
                self.env.cache.add(rule.what)
        for what, store in self.env.cache.stores.items():
            self.env.tracker.follow(store)
            if isinstance(what, type) and what.has_status():
                store.interpret = partial(suspension.interpret, self.env, what)
        for watch in self.env.cache.watches:
            watch.on_installed_change = partial(self.env.notify, watch.store)

    def _export(self) -> None:
        export_watches(self.env)
        for loop in self._loops:
            if loop.controller.kind.has_status():
                export_conditions(self.env, loop.controller.kind, loop.controller.reports)
        metrics = self.env.metrics
        metrics.gauge("sutler_leader", "1 on the replica that leads.", [], lambda: [((), self._leading)])
        metrics.gauge(
            "sutler_queue_depth",
            "Resources waiting to be reconciled.",
            ["controller"],
            lambda: (([loop.controller.name()], len(loop.queue)) for loop in self._loops),
        )

    def _unready(self) -> Iterator[str]:
        yield from unready_watches(self.env.cache)
        if self._permissions:
            yield from self._permissions.problems
        if self._election and isinstance(self._election.error, Forbidden | NotFound):
            yield f"cannot use the Lease: {self._election.error}"

    async def _check_crds(self) -> None:
        needed = [resource for resource in map(resource_of, self.env.cache.stores) if not resource.optional]
        served: set[tuple[str, str]] = set()
        for resource in {resource.api_version: resource for resource in needed}.values():
            try:
                found = await self._control.request("GET", resource.path().rpartition("/")[0])
            except NotFound:
                continue
            served |= {(resource.api_version, item["name"]) for item in found["resources"]}
        missing = sorted({each.kind for each in needed if (each.api_version, each.plural) not in served})
        if missing:
            kinds = ", ".join(missing[:3]) + (f" and {len(missing) - 3} more" if len(missing) > 3 else "")
            raise StartupError(
                f"the cluster has no CRD for {kinds}; run `sutler crds | kubectl apply --server-side -f -`"
            )


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
