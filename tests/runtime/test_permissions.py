"""A missing right shows before any pass needs it."""

import pytest

from sutler import catalog
from sutler.kube.builtin import SECRETS
from sutler.runtime.operator import rbac_of
from sutler.runtime.permissions import missing_permissions
from sutler.runtime.rbac import allow
from sutler.sandbox.operator import grant
from tests.support import eventually


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers=natsconnection"]


def test_wildcards_and_names():
    def rule(**changes):
        return [{"apiGroups": [""], "resources": ["secrets"], "verbs": ["get"]} | changes]

    any_secret, one_secret = [allow(SECRETS, "get")], [allow(SECRETS, "get", names=("a",))]
    assert not missing_permissions(any_secret, rule(apiGroups=["*"], resources=["*"], verbs=["*"]))
    assert not missing_permissions(one_secret, rule())
    assert not missing_permissions(one_secret, rule(resourceNames=["a", "b"]))
    for changes in ({"resourceNames": ["a"]}, {"apiGroups": ["apps"]}, {"verbs": ["list"]}):
        assert missing_permissions(any_secret, rule(**changes)) == ["get secrets"]


def test_unready_with_a_log_line_until_the_right_is_granted(operator, plane):
    rules = rbac_of(catalog.select("natsconnection"))
    operator.kill()
    operator.start(wait=False)  # this grants every right, so take one away while it loads
    operator.pause()
    grant(plane, "sutler-system", "sutler", [rule for rule in rules if rule.subresource != "status"])
    account = "--as=system:serviceaccount:sutler-system:sutler"
    eventually(
        lambda: (
            "natsconnections.nats.mikluko.io/status"
            not in plane.kube.kubectl("auth", "can-i", "--list", account)
        )
    )
    operator.resume()
    named = "may not update natsconnections/status in API group nats.mikluko.io cluster-wide"
    eventually(lambda: named in operator.log())
    status, text = operator.get("/readyz")
    assert (status, named in text) == (503, True)
    grant(plane, "sutler-system", "sutler", rules)
    eventually(lambda: operator.get("/readyz")[0] == 200)
