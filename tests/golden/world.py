"""Runs a service's controllers, one pass at a time, until they write no more."""

import asyncio
from datetime import UTC, datetime, timedelta

from sutler.kube.cache import Cache
from sutler.kube.errors import Conflict, NotFound
from sutler.kube.model import format_time
from sutler.kube.resource import Key
from sutler.runtime.clock import Clock
from sutler.runtime.context import Context
from sutler.runtime.environment import Environment
from sutler.runtime.queue import WorkQueue
from sutler.runtime.reconcile import run_pass
from sutler.runtime.tracker import Dependant
from sutler.s3.contract import BUCKET
from tests.golden import jetstream
from tests.golden.api import MemoryApi, merged, name_of, selected
from tests.golden.stand_ins import Chance, surroundings

START = datetime(2026, 1, 1, tzinfo=UTC)
STEP = timedelta(minutes=1)
MAX_ROUNDS = 30

# The condition with which Kubernetes or another operator answers each of these
_ANSWERS = {"Job": "Complete", "Database": "Ready", "User": "Ready", "Grant": "Ready"}


def installed(service):
    """The objects after the service's steps, by name."""
    # A certificate's signature cannot be made twice, so those that Sutler issues are the release's.
    released = list(service.releases.values())
    issued = [each for each in released[-1] if _is_issued_certificate(each)] if released else []
    return asyncio.run(_run(service, issued, service.steps, START))


def upgraded(service, objects, only=None):
    """What becomes of the objects that an earlier run left. With `only`, just that resource gets passes."""
    return asyncio.run(_run(service, objects, [[]], START + STEP * len(service.steps), only))


def _is_issued_certificate(manifest):
    return manifest.get("type") == "kubernetes.io/tls" and "ownerReferences" in manifest["metadata"]


class _StillClock(Clock):
    def __init__(self, now):
        self.time = now

    def now(self):
        return self.time


async def _run(service, objects, steps, start, only=None):
    clock, chance = _StillClock(start), Chance()
    api = MemoryApi(clock, objects)
    buckets = {each["metadata"].get("labels", {}).get(BUCKET) for each in objects} - {None}
    with surroundings(chance, buckets):
        env = _environment(api, clock, service.controllers)
        controllers = [each(env) for each in service.controllers]
        try:
            for step in steps:
                for manifest in step:
                    _apply(api, manifest)
                if service.name == "nats-jetstream":
                    jetstream.converge(api, clock.now())
                else:
                    await _settle(api, controllers, chance, only)
                clock.time += STEP
        finally:
            await env.close()
    unversioned = {"metadata": {"resourceVersion": None}}
    return {name: merged(each, unversioned) for name, each in sorted(api.objects.items())}


def _environment(api, clock, controllers):
    cache = Cache(api)
    for right in (right for each in controllers for right in each.all_rbac() if right.watched):
        cache.add(right.what)

    def follow(old, new):
        for store in cache.stores.values():
            if new and selected(store.resource, new):
                store.put(Key.of(new), store.entry_for(new))
            elif old and selected(store.resource, old):
                store.put(Key.of(old), None)

    api.on_change = follow
    for manifest in api.objects.values():
        follow(None, manifest)
    return Environment(api, cache, clock, "sutler-system")


def _apply(api, manifest):
    """A step's document is merged into what is there. With `delete: true` it names what to delete."""
    if manifest["kind"] != "S3Backend":
        manifest = manifest | {"metadata": {"namespace": "apps"} | manifest["metadata"]}
    if manifest.get("delete"):
        api.remove(name_of(manifest))
    else:
        api.put(merged(api.objects.get(name_of(manifest)), manifest))


async def _settle(api, controllers, chance, only):
    for _ in range(MAX_ROUNDS):
        before = api.writes
        for controller in controllers:
            store = controller.env.cache.store(controller.kind)
            for key in sorted(entry.key for entry in store.entries()):
                name = f"{store.resource.kind} {key}"
                if only in (None, name) and (entry := store.get(key)):
                    chance.turn_of(name)
                    await _pass(controller, entry)
        _answer(api, controllers[0].env.clock.now())
        if api.writes == before:
            return
    raise AssertionError(f"the controllers still write after {MAX_ROUNDS} rounds")


async def _pass(controller, entry):
    env = controller.env
    ctx = Context(env, Dependant(WorkQueue(env.clock), entry.key), entry, entry.parse())
    try:
        outcome = await run_pass(controller, ctx, False)
    except (Conflict, NotFound):
        return
    assert not outcome or outcome.reason != "ReconcileError", f"{entry.key}: {outcome.message}"


def _answer(api, now):
    for manifest in list(api.objects.values()):
        if "status" not in manifest and (type_ := _ANSWERS.get(manifest["kind"])):
            condition = {"type": type_, "status": "True", "lastTransitionTime": format_time(now)}
            api.put(manifest | {"status": {"conditions": [condition]}})
