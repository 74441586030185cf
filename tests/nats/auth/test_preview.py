"""What `sutler plan` says of an edit."""

import pytest

from sutler.nats.api.account import NatsAccount
from sutler.nats.api.operator import NatsOperator
from sutler.nats.api.user import NatsUser
from sutler.nats.auth import preview
from tests.nats.auth.rig import OPERATOR, keys
from tests.support.realm import account, manifest, user

KINDS = {
    "NatsUser": (NatsUser, preview.of_user),
    "NatsAccount": (NatsAccount, preview.of_account),
    "NatsOperator": (NatsOperator, preview.of_operator),
}
ONLY_A = {"publish": {"allow": ["a"]}}


def root(**spec):
    return manifest(OPERATOR, "main", systemAccountRef={"name": "system"}, **spec)


@pytest.mark.parametrize(
    ("before", "after", "said", "loses_data"),
    [
        (user("u", "a"), user("u", "a", permissions=ONLY_A), "revokes the old after 120s", False),
        (user("u", "a", permissions=ONLY_A), user("u", "a"), "the old one keeps working", False),
        (user("u", "a"), user("u", "a", permissions={"publish": {"allow": ["a b"]}}), "stalls", False),
        (account("a"), account("a", limits={"connections": 1}), "with no restart", False),
        (account("a", limits={"jetstream": {}}), account("a"), "turns JetStream off", True),
        (account("a"), account("a", "other"), "its streams do not move along", True),
        (account("a"), account("a", keys=keys("new")), "disconnects the clients", False),
        (root(), root(keys=keys("new")), "must restart", False),
    ],
)
def test_the_effect_of_an_edit(before, after, said, loses_data):
    kind, effects_of = KINDS[after["kind"]]
    for obj in (before, after):
        obj["metadata"]["namespace"] = "team"
    effects = list(effects_of(kind.model_validate(before), kind.model_validate(after)))

    assert said in "; ".join(effect.text for effect in effects)
    assert any(effect.loses_data for effect in effects) == loses_data
    assert not list(effects_of(kind.model_validate(before), kind.model_validate(before)))
