import base64

import pytest

from tests.support.audit import audit

PASSWORD = "correct horse battery"
SECRET = {"metadata": {"name": "db"}, "data": {"password": base64.b64encode(PASSWORD.encode()).decode()}}


def resource(*conditions, observed=2, message=""):
    listed = [
        {"type": type_, "status": status, "reason": "R", "message": message, "observedGeneration": generation}
        for type_, status, generation in conditions
    ]
    status = {"observedGeneration": observed, "conditions": listed}
    return {"kind": "Widget", "metadata": {"name": "w", "generation": 2}, "status": status}


def test_a_sound_namespace_passes():
    sound = [resource(("Ready", "True", 2)), resource(("Ready", "False", 2), ("Stalled", "True", 2))]
    assert audit(sound, [SECRET], [{"metadata": {"name": "e"}, "message": "fine"}], {"operator": "ok"}) == []


@pytest.mark.parametrize(
    "broken",
    [
        resource(("Ready", "True", 2), observed=1),
        resource(("Ready", "True", 2), ("Synced", "True", 1)),
        resource(("Ready", "True", 2), ("Stalled", "True", 2)),
        resource(("Ready", "False", 2)),
        resource(("Ready", "True", 3), observed=3),
    ],
)
def test_each_status_rule_can_fail(broken):
    assert len(audit([broken], [], [], {})) == 1


def test_a_secret_value_is_found_wherever_it_leaks():
    leaking = resource(("Ready", "True", 2), message=f"refused {PASSWORD}")
    event = {"metadata": {"name": "e"}, "message": PASSWORD}
    logs = {"operator": f"data={SECRET['data']}", "proxy": f"seed SU{'A' * 56}"}
    assert audit([leaking], [SECRET], [event], logs) == [
        "the status of Widget w holds password of Secret db",
        "the Event e holds password of Secret db",
        "the log of operator holds password of Secret db",
        "the log of proxy holds a seed or a private key",
    ]
