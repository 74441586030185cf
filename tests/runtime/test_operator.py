"""Election, health and metrics."""

from sutler.kube.access import find_access
from sutler.runtime.election import LeaseTiming, NotLeading
from sutler.runtime.operator import rbac_of
from sutler.runtime.reasons import WARNS_IF_TRUE, CommonReason, ConditionType
from sutler.sandbox.operator import grant
from tests.runtime.widgets import counting
from tests.support import consistently, eventually
from tests.support.in_process import InProcess
from tests.support.toy import Part, widget

PATIENT = {"lease": "test", "lease_timing": LeaseTiming(duration=600, trusted=500, retry=0.1)}
BRISK = {"lease": "test", "lease_timing": LeaseTiming(duration=4, trusted=3, retry=0.1)}


def leads(operator):
    return "sutler_leader 1.0" in operator.get("/metrics")[1]


def test_only_the_leader_works_and_it_hands_over_when_stopped(operate, kube):
    first = operate(leader := counting(), **PATIENT)
    eventually(lambda: leads(first))
    second = operate(standby := counting(), **PATIENT)
    kube.apply(widget())
    kube.wait("Widget", "w")
    assert (leader.passes["w"], standby.passes["w"], leads(second)) == (1, 0, False)
    first.stop()
    eventually(lambda: standby.passes["w"])
    assert first.error is None


def test_a_leader_that_cannot_renew_stops_before_its_successor_starts(operate, kube, proxy, plane):
    first = operate(counting(), **BRISK)
    eventually(lambda: leads(first))
    kube.apply(widget(every="50ms", text="busy"))
    scope = {"namespace": kube.namespace, "watch_namespaces": [kube.namespace]}
    second = InProcess([counting()], find_access(str(plane.kubeconfig)), **BRISK, **scope).wait_ready()
    try:
        proxy.refuse = lambda call: "/leases" in call.path and 500
        eventually(lambda: leads(second))
        proxy.calls.clear()
        kube.apply(widget(text="later"))
        kube.wait("Widget", "w")
        eventually(lambda: not first.running)
        assert isinstance(first.error, NotLeading)
        assert proxy.writes == []
    finally:
        second.stop()


def test_writes_are_fenced_as_soon_as_the_lease_is_in_doubt(operate, kube, proxy):
    # The first renewal is far off, so nothing but the fence can stop the write.
    widgets = counting()
    operator = operate(widgets, lease="test", lease_timing=LeaseTiming(duration=9, trusted=3, retry=600))
    eventually(lambda: leads(operator))

    def fenced():
        try:
            operator.env.fence()
        except NotLeading:
            return True

    eventually(fenced)
    proxy.calls.clear()
    kube.apply(widget())
    eventually(lambda: 'outcome="failed"' in operator.get("/metrics")[1])
    consistently(lambda: not proxy.writes, seconds=0.5)


def test_a_missing_right_is_named_and_makes_the_process_unready(kube, plane, toys):
    widgets = counting()
    rules = rbac_of([widgets])
    grant(plane, kube.namespace, "app", [rule for rule in rules if rule.what is not Part])
    access = find_access(str(plane.service_account_kubeconfig(kube.namespace, "app")))
    operator = InProcess([widgets], access, namespace=kube.namespace, watch_namespaces=[kube.namespace])
    try:
        eventually(lambda: 'cannot list resource "parts"' in operator.get("/readyz")[1])
        assert (operator.get("/readyz")[0], operator.get("/healthz")[0]) == (503, 200)
        grant(plane, kube.namespace, "app", rules)
        kube.apply(widget(secret="out"))
        kube.wait("Widget", "w")
        operator.wait_ready()
    finally:
        operator.stop()


def test_a_condition_with_its_bad_value_is_exported_as_a_warning(operate, kube):
    class Risk(ConditionType):
        AT_RISK = "AtRisk", WARNS_IF_TRUE

    class Risky(counting()):
        reports = (Risk,)

        async def reconcile(self, ctx):
            ctx.condition(Risk.AT_RISK, ctx.obj.spec.text == "risky", CommonReason.INVALID_SPEC, "")
            return await super().reconcile(ctx)

    def warnings():
        return [line for line in operator.get("/metrics")[1].splitlines() if "_warning{" in line]

    operator = operate(Risky)
    kube.apply(widget(text="risky"))
    kube.wait("Widget", "w")
    labels = f'kind="Widget",name="w",namespace="{kube.namespace}",reason="InvalidSpec",type="AtRisk"'
    assert eventually(warnings) == [f"sutler_condition_warning{{{labels}}} 1.0"]
    kube.apply(widget(text="safe"))
    eventually(lambda: not warnings())


def test_metrics_follow_the_resources(operate, kube):
    operator = operate(counting())
    kube.apply(widget())
    labels = f'kind="Widget",name="w",namespace="{kube.namespace}",reason="Said",type="Ready"'
    series = f"sutler_condition{{{labels}}} 1"
    eventually(lambda: series in operator.get("/metrics")[1])
    eventually(lambda: 'total{controller="widget",outcome="ready"} 1' in operator.get("/metrics")[1])
    assert 'sutler_watch_silence_seconds{resource="secrets"}' in operator.get("/metrics")[1]
    kube.delete("Widget", "w")
    eventually(lambda: series not in operator.get("/metrics")[1])
