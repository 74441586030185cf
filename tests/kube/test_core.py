import pytest

from sutler.kube.core import LabelSelector, NetworkPolicyPeer


@pytest.mark.parametrize(
    ("selector", "selected"),
    [
        ({}, True),
        ({"matchLabels": {"tier": "hot"}}, True),
        ({"matchLabels": {"tier": "hot", "zone": "a"}}, False),
        ({"matchExpressions": [{"key": "tier", "operator": "In", "values": ["hot", "warm"]}]}, True),
        ({"matchExpressions": [{"key": "tier", "operator": "NotIn", "values": ["hot"]}]}, False),
        ({"matchExpressions": [{"key": "zone", "operator": "NotIn", "values": ["a"]}]}, True),
        ({"matchExpressions": [{"key": "zone", "operator": "Exists"}]}, False),
        ({"matchExpressions": [{"key": "zone", "operator": "DoesNotExist"}]}, True),
    ],
)
def test_label_selector(selector, selected):
    assert LabelSelector.model_validate(selector).matches({"tier": "hot"}) is selected


def test_a_peer_passes_through_unchanged():
    peer = {"namespaceSelector": {}, "ipBlock": {"cidr": "10.0.0.0/8", "except": ["10.1.0.0/16"]}}
    assert NetworkPolicyPeer.model_validate(peer).to_json() == peer
