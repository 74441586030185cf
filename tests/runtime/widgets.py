"""A controller that does what each Widget's spec tells it to."""

import asyncio
from collections import Counter

from sutler.kube.builtin import CONFIG_MAPS
from sutler.runtime.controller import Controller
from sutler.runtime.outcome import Failed, Ready, Stalled, Waiting
from sutler.runtime.rbac import OWNS_SECRETS, owns, reads
from tests.support.toy import Part, Widget


def text_of(part):
    return part.spec.text or None


def by_widget(part):
    return [(part.namespace, part.spec.widget)]


def counting():
    """A new controller class, with its own count of passes."""

    class Widgets(Controller):
        kind = Widget
        rbac = (reads(Part), OWNS_SECRETS, owns(CONFIG_MAPS))
        finalizer = "test.sutler.dev/cleanup"
        passes = Counter()  # noqa: RUF012

        async def reconcile(self, ctx):
            spec = ctx.obj.spec
            self.passes[ctx.obj.name] += 1
            ctx.subscribe("news")
            if spec.every:
                ctx.wake_after(spec.every.seconds)
            await misbehave(spec.mode)
            words = [spec.text, *ctx.find(Part, text_of, by_widget, ctx.obj.key)]
            if spec.part:
                words.append(ctx.view(Part, text_of, spec.part))
                if not words[-1]:
                    raise Waiting("ReferenceNotFound", f"no Part {spec.part}")
            ctx.status.said = " ".join(words).strip()
            if spec.secret:
                await ctx.write_secret(spec.secret, {"text": spec.text})
                data = dict.fromkeys(spec.tags, "tagged")
                await ctx.apply(CONFIG_MAPS, {"metadata": {"name": spec.secret}, "data": data})
            return Ready("Said")

        async def finalize(self, ctx):
            await misbehave(ctx.obj.spec.mode)

    return Widgets


async def misbehave(mode):
    if mode == "Stall":
        raise Stalled("BadMode", "change spec.mode")
    if mode == "Fail":
        raise Failed("ServerDown", "start the server")
    if mode == "Crash":
        raise KeyError("hunter2")
    if mode == "Hang":
        await asyncio.Event().wait()
