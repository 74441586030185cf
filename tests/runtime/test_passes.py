"""How passes end, and what starts the next one."""

from datetime import timedelta

import pytest
from structlog.testing import capture_logs

from sutler.runtime import operator as operator_module
from sutler.runtime.loop import WORKERS
from sutler.runtime.queue import MAX_BACKOFF
from tests.runtime.widgets import counting
from tests.support import consistently, eventually
from tests.support.in_process import FalseClock
from tests.support.toy import part, widget


@pytest.fixture
def widgets():
    return counting()


def said(kube, text, name="w"):
    return eventually(lambda: kube.get("Widget", name)["status"]["said"] == text)


def true_conditions(obj):
    return {found["type"] for found in obj["status"]["conditions"] if found["status"] == "True"}


def warnings(kube, reason):
    return [
        event
        for event in kube.events("Widget", "w")
        if (event["type"], event["reason"]) == ("Warning", reason)
    ]


def test_one_pass_and_two_writes_make_a_resource_ready(operate, widgets, kube, proxy):
    operate(widgets)
    kube.apply(widget(text="hello"))
    ready = kube.wait("Widget", "w", reason="Said")
    assert true_conditions(ready) == {"Ready"}
    assert ready["status"]["observedGeneration"] == 1
    assert ready["metadata"]["annotations"]["sutler.dev/first-uid"] == ready["metadata"]["uid"]
    consistently(lambda: widgets.passes["w"] == 1 and len(proxy.writes) == 2, seconds=0.5)


def test_a_restart_writes_nothing(operate, widgets, kube, proxy):
    first = operate(widgets)
    kube.apply(widget(text="hello", secret="out"))
    kube.wait("Widget", "w")
    first.stop()
    proxy.calls.clear()
    operate(successor := counting())
    eventually(lambda: successor.passes["w"])
    consistently(lambda: not proxy.writes, seconds=0.5)


def test_a_missing_reference_heals_and_only_what_matters_wakes(operate, widgets, kube):
    operate(widgets)
    kube.apply(widget(part="p"))
    waiting = kube.wait("Widget", "w", status="False", reason="ReferenceNotFound")
    assert true_conditions(waiting) == {"Reconciling"}
    kube.apply(part(text="one"))
    said(kube, "one")
    before = widgets.passes["w"]
    kube.apply(part(text="one", noise=1), part("unrelated", text="x"), part("mute", widget="w"))
    kube.apply(part(text="two"))
    said(kube, "two")
    assert widgets.passes["w"] == before + 1


def test_a_reference_that_is_dropped_no_longer_wakes(operate, widgets, kube):
    operate(widgets)
    kube.apply(part(text="one"), widget(part="p"))
    said(kube, "one")
    kube.apply(widget(text="alone"))
    said(kube, "alone")
    before = widgets.passes["w"]
    kube.apply(part(text="two"))
    consistently(lambda: widgets.passes["w"] == before, seconds=0.5)


def test_an_index_wakes_for_members_that_come_and_go(operate, widgets, kube):
    operate(widgets)
    kube.apply(widget(), widget("other"), part("a", text="a", widget="w"), part("b", text="b", widget="w"))
    said(kube, "a b")
    kube.apply(part("a", text="a", widget="other"))
    said(kube, "b")
    said(kube, "a", "other")
    kube.delete("Part", "b")
    said(kube, "")


def test_a_stall_waits_for_an_edit(operate, widgets, kube):
    operate(widgets, clock=(clock := FalseClock()))
    kube.apply(widget(mode="Stall"))
    assert true_conditions(kube.wait("Widget", "w", status="False", reason="BadMode")) == {"Stalled"}
    eventually(lambda: warnings(kube, "BadMode"))
    assert clock.pending == []
    kube.apply(widget())
    assert true_conditions(kube.wait("Widget", "w")) == {"Ready"}


def test_a_failure_is_retried_without_end_and_reported_once(operate, widgets, kube, proxy):
    operator = operate(widgets, clock=(clock := FalseClock()))
    kube.apply(widget(mode="Fail"))
    failed = kube.wait("Widget", "w", status="False", reason="ServerDown")
    assert failed["status"]["observedGeneration"] == -1
    delays = []
    for attempt in range(1, 13):
        delays += eventually(lambda attempt=attempt: widgets.passes["w"] == attempt and clock.pending)
        operator.advance(delays[-1])
    assert delays[:7] == sorted(delays[:7])
    assert delays[0] < 1 < MAX_BACKOFF / 2 < max(delays) <= MAX_BACKOFF
    assert len(eventually(lambda: warnings(kube, "ServerDown"))) == 1
    assert sum(call.path.endswith("/status") for call in proxy.writes) == 1


def test_a_bug_is_reported_without_its_text(operate, widgets, kube):
    operate(widgets)
    kube.apply(widget(mode="Crash"))
    crashed = kube.wait("Widget", "w", status="False", reason="ReconcileError", message="KeyError")
    assert "hunter2" not in str(crashed) + str(eventually(lambda: warnings(kube, "ReconcileError")))


def test_a_bug_outside_the_pass_is_logged_without_its_text(operate, widgets, kube):
    def summarize(self, ctx, outcome):
        raise ValueError("password=hunter2")

    with capture_logs() as lines:
        operate(type("Faulty", (widgets,), {"summarize": summarize}))
        kube.apply(widget())
        eventually(lambda: any(line["event"] == "cannot write status" for line in lines))
    assert "hunter2" not in str(lines)


def test_a_slow_pass_does_not_put_off_a_deadline(operate, widgets, kube):
    clock = FalseClock()

    class Slow(widgets):
        async def reconcile(self, ctx):
            ctx.wake_at(ctx.now + timedelta(seconds=100))
            clock.advance(40)
            return await super().reconcile(ctx)

    operate(Slow, clock=clock)
    kube.apply(widget())
    eventually(lambda: clock.pending == [60])


def test_timers_follow_the_clock_and_topics_wake(operate, widgets, kube):
    operator = operate(widgets, clock=(clock := FalseClock()))
    kube.apply(widget(every="24h"))
    eventually(lambda: clock.pending == [86400])
    operator.advance(86400)
    eventually(lambda: widgets.passes["w"] == 2)
    operator.call(operator.env.notify, "news")
    eventually(lambda: widgets.passes["w"] == 3)


def test_hanging_passes_hold_up_nobody(monkeypatch, operate, widgets, kube):
    monkeypatch.setattr(operator_module, "DRAIN_SECONDS", 0.1)
    operate(widgets)
    kube.apply(*(widget(f"hung-{number}", mode="Hang") for number in range(WORKERS + 2)))
    eventually(lambda: len(widgets.passes) >= WORKERS)
    kube.apply(widget())
    kube.wait("Widget", "w")


def test_a_malformed_resource_stalls_alone(operate, kube):
    class Stricter(counting().kind):
        spec: type(
            "Spec", (counting().kind.model_fields["spec"].annotation,), {"__annotations__": {"serial": int}}
        )

    operate(type("Strict", (counting(),), {"kind": Stricter}))
    kube.apply(widget("old"), widget(serial=1))
    kube.wait("Widget", "old", status="False", reason="InvalidSpec", message="spec.serial")
    eventually(lambda: "InvalidSpec" in {event["reason"] for event in kube.events("Widget", "old")})
    kube.wait("Widget", "w")


def test_wiped_status_is_written_again(operate, widgets, kube):
    operate(widgets)
    kube.apply(widget(text="hello"))
    said(kube, "hello")
    kube.patch("Widget", "w", {"status": None}, subresource="status")
    said(kube, "hello")


@pytest.mark.parametrize("code", [409, 500])
def test_a_refused_status_write_is_tried_again(operate, widgets, kube, proxy, code):
    codes = [code] * 3
    proxy.refuse = lambda call: call.path.endswith("/status") and codes and codes.pop()
    operate(widgets)
    kube.apply(widget())
    kube.wait("Widget", "w")


def test_a_refused_cleanup_holds_the_finalizer_until_abandoned(operate, widgets, kube):
    operate(widgets)
    kube.apply(widget(mode="Fail"), widget("clean"))
    kube.wait("Widget", "clean")
    kube.wait("Widget", "w", status="False")
    kube.delete("Widget", "clean")
    kube.delete("Widget", "w", wait=False)
    assert kube.wait("Widget", "w", status="False", reason="ServerDown")["metadata"]["deletionTimestamp"]
    kube.patch("Widget", "w", {"metadata": {"annotations": {"sutler.dev/abandon": "yes please"}}})
    eventually(lambda: warnings(kube, "InvalidAnnotation"))
    kube.patch("Widget", "w", {"metadata": {"annotations": {"sutler.dev/abandon": "true"}}})
    kube.wait_gone("Widget", "w")
    eventually(lambda: warnings(kube, "Abandoned"))


def test_a_pass_can_be_asked_for(operate, widgets, kube):
    operate(widgets)
    kube.apply(widget())
    kube.wait("Widget", "w")
    kube.apply(widget(annotations={"sutler.dev/reconcile": "now"}))
    eventually(lambda: kube.get("Widget", "w")["status"]["lastHandledReconcile"] == "now")


def test_suspension_holds_the_spec_but_not_the_work(operate, widgets, kube):
    suspended = {"sutler.dev/suspend": "true"}
    first = operate(widgets)
    kube.apply(part(text="one"), widget(text="old", part="p"))
    said(kube, "old one")
    kube.apply(widget(annotations=suspended, text="new", part="p"))
    eventually(lambda: "Suspended" in true_conditions(kube.get("Widget", "w")))
    first.stop()
    kube.apply(widget(annotations=suspended, text="newer", part="p"), part(text="two"))
    operate(widgets)
    said(kube, "old two")
    assert kube.get("Widget", "w")["status"]["observedGeneration"] == 1
    kube.apply(widget(text="newer", part="p"))
    said(kube, "newer two")
    resumed = kube.wait("Widget", "w")
    assert true_conditions(resumed) == {"Ready"}
    assert "held" not in resumed["status"]
