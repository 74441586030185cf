import pytest

from sutler.workloads import objects


def test_outgoing_traffic_is_restricted_only_when_asked():
    assert objects.network_policy_spec({"app": "a"}, [])["policyTypes"] == ["Ingress"]
    closed = objects.network_policy_spec({"app": "a"}, [], egress=[])
    assert (closed["policyTypes"], closed["egress"]) == (["Ingress", "Egress"], [])


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        ({}, {"maxUnavailable": 1}),
        ({"maxUnavailable": 0}, {"maxUnavailable": 0}),
        ({"minAvailable": 2}, {"minAvailable": 2}),
    ],
)
def test_a_disruption_budget_has_exactly_one_limit(limit, expected):
    spec = objects.disruption_budget_spec({"app": "a"}, limit)
    assert spec == {"selector": {"matchLabels": {"app": "a"}}} | expected
