"""A store ends up equal to the API server, whatever is done to its watch."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from sutler.kube import client as client_module
from sutler.kube.builtin import SECRET_METADATA, SECRETS
from sutler.kube.client import KubeClient
from sutler.kube.crd import crd
from sutler.kube.errors import Forbidden
from sutler.kube.resource import Key, Resource
from sutler.kube.store import Store
from sutler.kube.watch import Watch, WatchTiming
from sutler.runtime.health import stuck_watches, unready_watches
from tests.support import eventually_async
from tests.support.toy import GROUP, Part, part

BRISK = {"max_backoff": 0.3, "recheck_absent": 0.2}


@asynccontextmanager
async def watching(proxy, kube, resource=Part.resource, **timing):
    async with KubeClient(proxy.access) as client:
        watch = Watch(client, Store(resource), kube.namespace, WatchTiming(**BRISK | timing))
        watch.changes = []
        watch.store.listeners.append(
            lambda old, new: watch.changes.append(((new or old).key.name, bool(old), bool(new)))
        )
        task = asyncio.create_task(watch.run())
        await eventually_async(watch.synced.is_set)
        try:
            yield watch
        finally:
            assert not task.done()
            task.cancel()


async def holds(watch, *names):
    await eventually_async(lambda: {entry.key.name for entry in watch.store.entries()} == set(names))


async def is_open(watch, kube):
    kube.apply(part("marker"))
    await eventually_async(lambda: watch.store.get(Key(kube.namespace, "marker")))
    kube.delete("Part", "marker")
    await eventually_async(lambda: not watch.store.get(Key(kube.namespace, "marker")))
    watch.changes.clear()


async def test_lists_in_pages(proxy, kube, monkeypatch):
    monkeypatch.setattr(client_module, "PAGE_SIZE", 2)
    kube.apply(*map(part, "abcde"))
    async with watching(proxy, kube) as watch:
        await holds(watch, *"abcde")
    assert sum(not call.is_watch for call in proxy.calls) == 3


async def test_an_expired_watch_relists_and_reports_only_differences(proxy, kube):
    kube.apply(part("same"), part("edited"), part("deleted"))
    async with watching(proxy, kube) as watch:
        await is_open(watch, kube)
        proxy.mute_watches()
        kube.apply(part("edited", text="new"), part("added"))
        kube.delete("Part", "deleted")
        proxy.refuse = lambda call: call.is_watch and 410
        proxy.cut_watches()
        await holds(watch, "same", "edited", "added")
        assert sorted(watch.changes) == [
            ("added", False, True),
            ("deleted", True, False),
            ("edited", True, True),
        ]


@pytest.mark.parametrize("code", [403, 429, 500])
async def test_a_refused_watch_resumes(proxy, kube, code):
    async with watching(proxy, kube, stuck_after=1) as watch:
        cache = type("OneWatch", (), {"watches": [watch]})
        await is_open(watch, kube)
        proxy.refuse = lambda call: code
        proxy.cut_watches()
        await eventually_async(lambda: f"injected {code}" in "".join(stuck_watches(cache)))
        assert isinstance(watch.error, Forbidden) == bool(list(unready_watches(cache))) == (code == 403)
        kube.apply(part("meanwhile"))
        proxy.refuse = lambda call: None
        await holds(watch, "meanwhile")
        assert watch.error is None
    assert sum(not call.is_watch for call in proxy.calls) == 1


async def test_a_silent_connection_is_replaced(proxy, kube):
    async with watching(proxy, kube, watch_seconds=2, patience=0.5) as watch:
        await is_open(watch, kube)
        await eventually_async(lambda: proxy.mute_watches() or proxy._muted)
        kube.apply(part("unheard"))
        await holds(watch, "unheard")


async def test_survives_a_restart_of_the_api_server(proxy, kube, plane):
    kube.apply(part("before"))
    async with watching(proxy, kube) as watch:
        await is_open(watch, kube)
        proxy.mute_watches()
        kube.delete("Part", "before")
        await asyncio.to_thread(plane.restart_api_server)
        kube.apply(part("after"))
        await holds(watch, "after")


async def test_a_late_event_does_not_undo_a_write(proxy, kube):
    async with watching(proxy, kube) as watch:
        await is_open(watch, kube)
        texts = []
        watch.store.listeners.append(lambda old, new: texts.append(new.manifest()["spec"]["text"]))
        kube.apply(part(text="first"))  # the loop is not running, so its event waits
        watch.wrote(kube.apply(part(text="second")))
        kube.apply(part(text="third"))
        await eventually_async(lambda: "third" in texts)
        assert texts == ["second", "third"]


async def test_the_reply_to_a_write_does_not_bring_back_what_was_deleted(proxy, kube):
    async with watching(proxy, kube) as watch:
        reply = kube.apply(part())
        await holds(watch, "p")
        kube.delete("Part", "p")
        await holds(watch)
        watch.wrote(reply)
        assert len(watch.store) == 0


async def test_the_secret_watch_holds_no_value(proxy, kube):
    manifest = "{apiVersion: v1, kind: Secret, metadata: {name: %s}, stringData: {key: hunter2}}"
    kube.kubectl("apply", "-f", "-", stdin=manifest % "listed")  # also copies it into an annotation
    async with watching(proxy, kube, SECRET_METADATA) as watch:
        kube.kubectl("apply", "-f", "-", stdin=manifest % "watched")
        await holds(watch, "listed", "watched")
        for entry in watch.store.entries():
            assert list(entry.manifest()) == ["metadata"]
            assert "hunter2" not in str(entry.manifest())


async def test_an_event_of_a_megabyte(proxy, kube):
    async with watching(proxy, kube, SECRETS) as watch:
        kube.put_secret("big", {"key": "x" * 900_000})
        await holds(watch, "big")


async def test_an_optional_crd_may_come_and_go(proxy, kube):
    class Visitor(Part):
        resource = Resource(GROUP, "v1", "Visitor", "visitors", optional=True)

    async with watching(proxy, kube, Visitor.resource) as watch:
        assert not watch.installed
        kube.apply(crd(Visitor))
        await eventually_async(lambda: kube.apply(part() | {"kind": "Visitor"}))
        await holds(watch, "p")
        assert watch.installed
        kube.delete("CustomResourceDefinition", str(Visitor.resource))
        await eventually_async(lambda: not watch.installed)
        assert len(watch.store) == 0
