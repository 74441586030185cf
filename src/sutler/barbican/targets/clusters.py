"""Finds a Barbican's target cluster, and watches its namespace there for as long as a Barbican needs it."""

import asyncio
import copy
import re
from contextlib import suppress

from sutler.barbican import watched
from sutler.barbican.api.barbican import Barbican
from sutler.barbican.reasons import SharedReason
from sutler.barbican.targets import kubeconfig
from sutler.barbican.targets.context import TargetContext
from sutler.kube.access import Access
from sutler.kube.cache import Cache
from sutler.kube.client import KubeClient
from sutler.kube.model import Label, Model
from sutler.kube.resource import Key
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.outcome import Waiting
from sutler.runtime.secrets import Secret, SecretValues

KUBECONFIG_LABEL = "sigs.k8s.io/multicluster-runtime-kubeconfig"
RETRY_SECONDS = 15
FIRST_LIST_SECONDS = 5


class TargetSettings(Model):
    clusters_namespace: Label = "c5c3-clusters"
    """The namespace of the kubeconfig Secrets that a Barbican's targetClusterRef can name."""


def refusal(secret: Secret | None, namespace: str) -> str | None:
    """Returns why Barbicans in `namespace` may not use the cluster that `secret` registers."""
    if not secret:
        return "does not exist; create it with the keys kubeconfig and namespaces"
    if secret.labels.get(KUBECONFIG_LABEL) != "true":
        return f'lacks the label {KUBECONFIG_LABEL}: "true"; add it'
    listed = re.split(r"[,\s]+", secret.data.get("namespaces", b"").decode("utf-8-sig", "replace"))
    if not {namespace, "*"} & set(listed):
        return f"does not list {namespace} under the key namespaces; ask its owner to add it"
    if not secret.data.get("kubeconfig"):
        return "has nothing under the key kubeconfig; add it"
    return None


class _Connection:
    """A client and a cache for one namespace of one cluster."""

    def __init__(self, home: Environment, content: bytes, namespace: str) -> None:
        login = kubeconfig.parse(content)
        self.content = content
        self.env = env = copy.copy(home)
        env.kube = KubeClient(Access(lambda: asyncio.sleep(0, login)))
        env.kube.before_write = home.fence
        env.cache = Cache(env.kube, [namespace])
        env.secrets = SecretValues(env.kube, env.cache)
        for resource in (*watched.OWNED, *watched.READ):
            home.tracker.follow(env.cache.add(resource))
        self.watching = asyncio.create_task(env.cache.run())
        self._first_list = asyncio.create_task(asyncio.wait_for(env.cache.synced(), FIRST_LIST_SECONDS))

    async def problem(self) -> str | None:
        """Returns why the cache may be out of date."""
        await asyncio.wait([self._first_list])
        watches = self.env.cache.watches
        if error := next((watch.error for watch in watches if watch.error), None):
            return str(error)
        if self.watching.done() or not all(watch.synced.is_set() for watch in watches):
            return "its API server gives no usable answer; check the server in the kubeconfig"
        return None

    async def close(self) -> None:
        tasks = (self.watching, self._first_list)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self.env.kube.close()


class TargetClusters:
    def __init__(self, env: Environment) -> None:
        self._env = env
        self._connections: dict[Key, _Connection] = {}
        """By the Barbicans' namespace and the cluster's name."""

    async def enter(self, ctx: Context[Barbican]) -> Context[Barbican]:
        """Returns the Context of the cluster for the Barbican's objects. Raises Waiting if there is none."""
        if not (reference := ctx.obj.spec.target_cluster_ref):
            return ctx
        key = Key(ctx.obj.namespace, reference.name)
        registry = self._env.settings(TargetSettings).clusters_namespace
        secret, about = await ctx.secret(key.name, registry), f"Secret {registry}/{key.name}"
        if problem := refusal(secret, key.namespace):
            await self._disconnect(key)
            raise _unavailable(f"{about} {problem}")
        assert secret
        content, known = secret.data["kubeconfig"], self._connections.get(key)
        if known and (known.content != content or known.watching.done()):
            await self._disconnect(key)
        if key not in self._connections:
            try:
                self._connections[key] = _Connection(self._env, content, key.namespace)
            except kubeconfig.KubeconfigError as error:
                raise _unavailable(f"the kubeconfig in {about} is refused: {error}") from None
        connection = self._connections[key]
        if problem := await connection.problem():
            raise _unavailable(f"cluster {key.name}: {problem}")
        return TargetContext(ctx, connection.env)

    async def drop_unused(self) -> None:
        """Runs for ever. A Barbican can go without a last reconcile, when its finalizers are removed."""
        barbicans, gone = self._env.cache.store(Barbican), asyncio.Event()
        barbicans.listeners.append(lambda _, new: None if new else gone.set())
        while await gone.wait():
            gone.clear()
            for key in list(self._connections):
                if not barbicans.has(_by_target, key):
                    await self._disconnect(key)

    async def close(self) -> None:
        for key in list(self._connections):
            await self._disconnect(key)

    async def _disconnect(self, key: Key) -> None:
        with suppress(KeyError):
            await self._connections.pop(key).close()


def _by_target(barbican: Barbican) -> list[Key]:
    reference = barbican.spec.target_cluster_ref
    return [Key(barbican.namespace, reference.name)] if reference else []


def _unavailable(message: str) -> Waiting:
    return Waiting(SharedReason.TARGET_CLUSTER_UNAVAILABLE, message, recheck=RETRY_SECONDS)
