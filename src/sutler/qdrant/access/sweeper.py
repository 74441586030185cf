"""Revokes the tokens that no access key's own reconcile can, and repairs the points.

It ends the tokens of keys that went without their finalizer, and removes the points that a restored volume
or snapshot brings back. It also runs where another operator owns the clusters, so it writes no status.
"""

import asyncio
from contextlib import suppress
from datetime import timedelta

import structlog

from sutler.kube.errors import KubeError
from sutler.kube.model import FIRST_UID
from sutler.kube.resource import Key
from sutler.kube.store import Entry
from sutler.qdrant import records
from sutler.qdrant.access.point_writer import PointWriter, running_pods
from sutler.qdrant.access.signing import ClusterView, admits, signing_key, view_of
from sutler.qdrant.api.access_key import FINALIZER, QdrantAccessKey, by_cluster
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.cluster.reasons import ClusterEvent
from sutler.qdrant.protocol.rest import QdrantError
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import NotReady, Waiting
from sutler.runtime.queue import WorkQueue
from sutler.runtime.reader import Reader
from sutler.runtime.tracker import Dependant

ROUTINE_SECONDS = 10
"""Kubernetes has no event for a snapshot that is restored through Qdrant's API, so sweeps repeat."""
SOON_SECONDS = 1
RESTORE_GRACE = timedelta(days=1)
"""How long a restored record waits for its key."""
QUIET_FAILURES = 5
"""How many failed sweeps go unreported. A pod that is being replaced fails a few."""

log = structlog.get_logger()


class Sweeper:
    def __init__(self, env: Environment) -> None:
        self._env, self._queue = env, WorkQueue(env.clock)
        self._failures: dict[Key, int] = {}

    async def run(self) -> None:
        store = self._env.cache.store(QdrantCluster)
        store.listeners.append(self._changed)
        for key in {entry.key for entry in store.entries()} | records.clusters(self._env):
            self._queue.add(key)
        async with asyncio.TaskGroup() as sweeps:
            while True:
                sweeps.create_task(self._process(await self._queue.take()))

    def _changed(self, old: Entry | None, new: Entry | None) -> None:
        if new:  # a cluster that goes is still being tracked by its last sweep
            self._queue.add(new.key)

    async def _process(self, key: Key) -> None:
        dependant = Dependant(self._queue, key)
        ctx, failures = Reader(self._env, dependant), self._failures.pop(key, 0)
        again: float | None = ROUTINE_SECONDS
        try:
            again = await self._sweep(ctx, key)
            self._env.shared(PointWriter).set_failure(key, None)
        except (KubeError, NotReady, QdrantError) as error:
            self._failures[key] = failures + 1
            if failures < QUIET_FAILURES:
                again = SOON_SECONDS
            else:
                self._warn(ctx, key, error)
        except Exception:
            log.exception("unexpected error", object=str(key))
        self._env.tracker.settle(dependant, ctx.interests)
        if again is None and not (
            self._env.cache.store(QdrantCluster).get(key) or records.exist(self._env, key)
        ):
            self._env.tracker.settle(dependant, set())
        self._queue.done(key, again)

    async def _sweep(self, ctx: Reader, key: Key) -> float | None:
        """Returns the seconds until the next sweep."""
        view, stored = ctx.view(QdrantCluster, view_of, key.name), records.of_cluster(ctx, key)
        owners = set(ctx.find(QdrantAccessKey, _owner, by_cluster, key))
        now = self._env.clock.now()
        awaited = [each for each in stored if each.restored_at and now < each.restored_at + RESTORE_GRACE]
        owners |= {(each.owner, each.owner_uid) for each in awaited}
        api_keys = None
        if view and any(each.record.irrevocable.tokens for each in stored):
            with suppress(Waiting):
                api_keys = (await signing_key(ctx, view.cluster)).accepted
        changed, expiring = False, False
        for each in stored:
            working = each.record.irrevocable.working(now, api_keys).tokens
            if working and each.record == each.record.ended():
                expiring = True
            elif await _has_ended(ctx, key, view, each, owners):
                await (records.end if working else records.delete)(ctx, each)
                changed = True
        if changed:
            return SOON_SECONDS  # or sooner, once the cache has the change
        idle = ROUTINE_SECONDS if awaited or expiring else None
        if view is None:
            return idle
        cluster, writer = view.cluster, self._env.shared(PointWriter)
        if not (stored or cluster.spec.api_key.jwt_rbac) or not (running := running_pods(ctx, cluster)):
            return idle
        try:
            await writer.sync(ctx, cluster)
        finally:  # a collection with no copy left fails the above
            placing = await writer.place_copies(ctx, cluster)
        # A pod that is starting may be reached before the Service sends it clients.
        return SOON_SECONDS if placing or not all(pod.ready for pod in running) else ROUTINE_SECONDS

    def _warn(self, ctx: Reader, key: Key, error: Exception) -> None:
        log.warning("cannot check tokens", object=str(key), cause=str(error))
        self._env.shared(PointWriter).set_failure(key, error)
        if not isinstance(error, NotReady) and (cluster := ctx.get(QdrantCluster, key.name)):
            message = f"cannot check that Qdrant accepts the current tokens and no others: {error}"
            self._env.events.record(cluster, ClusterEvent.TOKENS_UNCHECKED, message, warning=True)


async def _has_ended(
    ctx: Reader,
    cluster: Key,
    view: ClusterView | None,
    record: records.StoredRecord,
    owners: set[tuple[Key, str]],
) -> bool:
    """Whether the record's access key, or the cluster's consent for it, is gone."""
    namespace = record.owner.namespace
    if view and not admits(ctx, cluster, view, namespace):
        return True
    if (record.owner, record.owner_uid) in owners or not ctx.env.cache.covers(namespace):
        return False
    if (live := await ctx.env.kube.get(QdrantAccessKey.resource, record.owner)) is None:
        return True
    metadata = live["metadata"]
    first_uid = (metadata.get("annotations") or {}).get(FIRST_UID) or metadata["uid"]
    return "deletionTimestamp" in metadata or first_uid != record.owner_uid


def _owner(key: QdrantAccessKey) -> tuple[Key, str] | None:
    """A key that is being deleted counts for as long as its finalizer is there to do the revoking."""
    return None if key.deleting and FINALIZER not in key.metadata.finalizers else (key.key, key.first_uid)
