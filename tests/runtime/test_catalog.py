import pytest

from sutler import catalog
from sutler.credentials.status import Issuer
from sutler.runtime.webhook import REGISTRATIONS, WebhookSettings


@pytest.mark.parametrize(
    ("selection", "served"),
    [
        ("all", True),
        ("barbican,-barbicansecretstore", True),
        ("barbicansecretstore", True),
        ("-barbican", False),
    ],
)
def test_the_webhook_server_runs_with_any_controller_of_a_service_that_has_webhooks(selection, served):
    chosen = catalog.select(selection)
    assert [task.leader_only for task in catalog.tasks(chosen)] == [False, True] * served
    assert (WebhookSettings in catalog.settings(chosen)) == served
    assert any(rule.what == REGISTRATIONS for rule in catalog.rbac(chosen)) == served


def test_every_kind_that_issues_a_credential_can_be_checked():
    issuers = [kind for kind in catalog.kinds() if issubclass(kind, Issuer)]
    assert issuers
    assert [kind for kind in issuers if not catalog.service_of(kind).check] == []
