"""Adds and deletes points in a cluster's pods, so that they match its token records."""

import asyncio
import ssl
from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import aiohttp

from sutler.kube.resource import Key
from sutler.net import http
from sutler.qdrant import records
from sutler.qdrant.access.signing import signing_key
from sutler.qdrant.api.cluster import QdrantCluster
from sutler.qdrant.cluster import keyring, peers, pods, resources
from sutler.qdrant.protocol import points, rest
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Waiting
from sutler.runtime.reader import Reader

Servers = dict[pods.Pod, rest.Server]


@dataclass
class _Rounds:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    started: int = 0
    finished: int = 0
    result: frozenset[str] | rest.QdrantError = frozenset()


@dataclass(frozen=True)
class SweepFailure:
    message: str = field(compare=False)
    missing: frozenset[str]
    """The tokens whose points a ready pod was seen to lack."""


class PointWriter:
    """One for the process. It writes to a cluster under a lock, so that no repair undoes a revocation."""

    def __init__(self, env: Environment) -> None:
        self._env = env
        self._rounds: WeakValueDictionary[Key, _Rounds] = WeakValueDictionary()
        self._missing: dict[Key, set[str]] = {}
        self._failures: dict[Key, SweepFailure] = {}
        self._session = http.new_session()

    async def close(self) -> None:
        await self._session.close()

    async def sync(self, ctx: Reader, cluster: QdrantCluster) -> frozenset[str] | None:
        """Returns the IDs that every ready pod now accepts, or None if no pod is ready. Raises QdrantError.

        Callers that arrive during a round of writes share the next round.
        """
        servers = await _servers(ctx, cluster, self._session)
        if not servers:
            return None
        rounds = self._rounds.setdefault(cluster.key, _Rounds())
        asked = rounds.started
        async with rounds.lock:
            if rounds.finished <= asked:
                rounds.started += 1
                wanted = frozenset[str]().union(*(each.ids for each in records.of_cluster(ctx, cluster.key)))
                missing = set[str]()
                try:
                    await self._write(servers, wanted, missing)
                    rounds.result = wanted
                except rest.QdrantError as error:
                    rounds.result = error
                self._missing[cluster.key] = missing
                rounds.finished = rounds.started
            if isinstance(rounds.result, rest.QdrantError):
                raise type(rounds.result)(str(rounds.result))
            return rounds.result if any(pod.ready for pod in servers) else None

    async def place_copies(self, ctx: Reader, cluster: QdrantCluster) -> bool:
        """Adds or drops one copy of the collection, to get one on each pod. Returns whether to call again."""
        servers = await _servers(ctx, cluster, self._session)
        ready = {pod: server for pod, server in servers.items() if pod.ready}
        if not (ready and cluster.spec.cluster.enabled):
            return False
        pod, server = next(iter(ready.items()))
        try:
            shards = await server.shards_of(points.COLLECTION)
        except rest.Absent:
            return False
        report = peers.PeerReport(cluster.workload, {pod.name: await server.membership()}, {})
        leaving, up = report.beyond(cluster.spec.replicas), {each.ordinal for each in ready}
        staying = {id_: ordinal in up for id_, ordinal in report.ordinals.items() if id_ not in leaving}
        if change := points.next_copy_change(shards, staying, leaving):
            self._env.fence()
            if change.method != "DELETE":  # with no copy left, Qdrant cannot describe the collection
                await points.prepare(server)
            await server.write(*change)
        return bool(change or shards.shard_transfers)

    def failure(self, ctx: Reader, cluster: Key) -> SweepFailure | None:
        """Why the sweeps of a cluster keep failing, if they do. The caller wakes when that changes."""
        ctx.subscribe((SweepFailure, cluster))
        return self._failures.get(cluster)

    def set_failure(self, cluster: Key, error: Exception | None) -> None:
        before = self._failures.pop(cluster, None)
        if error:
            self._failures[cluster] = SweepFailure(str(error), frozenset(self._missing.get(cluster, ())))
        else:
            self._missing.pop(cluster, None)
        if self._failures.get(cluster) != before:
            self._env.notify((SweepFailure, cluster))

    async def _write(self, servers: Servers, wanted: Set[str], missing: set[str]) -> None:
        """Checks all pods at once, since one may have been restored alone, and another may hang.

        Adds to `missing` the IDs that a ready pod lacks and could not be given.
        """
        writing = asyncio.Lock()

        async def repair(pod: pods.Pod, server: rest.Server) -> None:
            found = None
            with suppress(rest.Limited):
                if (found := await _difference(server, wanted)) == (set(), False):
                    return
            try:
                async with writing:  # the pod before may have repaired this one too
                    await self._repair(server, wanted, may_add=pod.ready)
            except rest.QdrantError:
                missing.update(found.missing if found and pod.ready else ())
                raise

        results = await asyncio.gather(*(repair(*each) for each in servers.items()), return_exceptions=True)
        for pod, result in zip(servers, results, strict=True):
            if result and (pod.ready or not isinstance(result, rest.QdrantError)):
                raise result

    async def _repair(self, server: rest.Server, wanted: Set[str], may_add: bool) -> None:
        self._env.fence()
        await points.prepare(server)
        missing, surplus = await _difference(server, wanted)
        if surplus:
            self._env.fence()
            await points.keep_only(server, wanted)
        if missing and may_add:
            self._env.fence()
            if missing == wanted:
                if points.COLLECTION not in await server.collections():
                    await points.create(server)
                await points.index(server)
            await points.add(server, missing)


async def _difference(server: rest.Server, wanted: Set[str]) -> points.Difference:
    try:
        return await points.compare(server, wanted)
    except rest.Absent:
        return points.Difference(wanted, surplus=False)


def running_pods(ctx: Reader, cluster: QdrantCluster) -> list[pods.Pod]:
    found = ctx.find(
        resources.PODS, pods.summarize, resources.by_workload, Key(cluster.namespace, cluster.workload)
    )
    return [pod for pod in found if pod.running and pod.ip and not pod.terminating]


async def _servers(ctx: Reader, cluster: QdrantCluster, session: aiohttp.ClientSession) -> Servers:
    if not (running := running_pods(ctx, cluster)):
        return {}
    spec, keys, authority = cluster.spec, list[bytes](), None
    with suppress(Waiting):  # a server without a key needs none, and any other answers 401
        keys.append((await signing_key(ctx, cluster)).value)
    if served := await ctx.secret(cluster.served_keys, cluster.namespace):
        # Before 1.17, a pod that has restarted for a new key knows no other.
        keys.append(served.data.get(keyring.NEXT_KEY, b""))
    if spec.tls_secret and (secret := await ctx.secret(spec.tls_secret, cluster.namespace)):
        authority = secret.data.get(spec.tls.ca_key)
    credentials = [rest.credential(key, "m") for key in keys if key]
    access = peers.PodAccess(cluster, ctx.env.cluster_domain, credentials, authority)
    try:
        return access.servers(session, running)
    except (ssl.SSLError, ValueError):
        raise rest.QdrantError(f"{spec.tls.ca_key} of Secret {spec.tls_secret} is not PEM") from None
