"""What `sutler plan` says of an edit."""

from functools import partial

import pytest

from sutler.nats.api.user import NatsUser, NatsUserSpec
from sutler.nats.auth.account.controller import AccountController
from sutler.nats.auth.operator.controller import OperatorController
from sutler.nats.auth.user.controller import UserController
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.runtime.controller import Related
from tests.nats.auth.rig import OPERATOR, keys
from tests.support.realm import account, manifest, user

CONTROLLERS = {
    each.kind.resource.kind: each for each in (UserController, AccountController, OperatorController)
}
KEY = KeyPair.generate(Role.USER).public_key
NEWS = {"name": "news", "type": "Stream", "subject": "news"}
ONLY_A = {"publish": {"allow": ["a"]}}


def root(**spec):
    return manifest(OPERATOR, "main", systemAccountRef={"name": "system"}, **spec)


@pytest.mark.parametrize(
    ("before", "after", "said", "loses_data"),
    [
        (user("u", "a"), user("u", "a", permissions=ONLY_A), "revokes the old after 120s", False),
        (user("u", "a", permissions=ONLY_A), user("u", "a"), "the old one keeps working", False),
        (user("u", "a"), user("u", "a", permissions={"publish": {"allow": ["a b"]}}), "stalls", False),
        (user("u", "a"), user("u", "a", publicKey=KEY), "revokes the present key at once", False),
        (user("u", "a", publicKey=KEY), user("u", "a"), "revokes the present key at once", False),
        (user("u", "a"), user("u", "a", publicKey="U"), "stalls: spec.publicKey", False),
        (account("a"), account("a", jwtTTL="1s"), "stalls: spec.jwtTTL", False),
        (account("a", exports=[NEWS]), account("a"), "cuts off whoever imports news", False),
        (account("a"), account("a", limits={"connections": 1}), "with no restart", False),
        (account("a", limits={"jetstream": {}}), account("a"), "turns JetStream off", True),
        (account("a"), account("a", "other"), "its streams do not move along", True),
        (account("a"), account("a", keys=keys("new")), "disconnects the clients", False),
        (root(), root(keys=keys("new")), "must restart", False),
    ],
)
def test_the_effect_of_an_edit(before, after, said, loses_data):
    controller = CONTROLLERS[after["kind"]]
    kind, effects_of = controller.kind, partial(controller.preview, related=Related())
    for obj in (before, after):
        obj["metadata"]["namespace"] = "team"
    effects = list(effects_of(kind.model_validate(before), kind.model_validate(after)))

    assert said in "; ".join(effect.text for effect in effects)
    assert any(effect.loses_data for effect in effects) == loses_data
    assert not list(effects_of(kind.model_validate(before), kind.model_validate(before)))


RULES = {"allow": ["a.>"], "deny": ["a.b"]}
FULL_USERS = [
    {
        "permissions": {"publish": RULES, "subscribe": RULES},
        "connectionTypes": ["STANDARD"],
        "credentials": {"secretKeyRef": {"name": "login", "key": "creds"}},
    },
    {"preset": "readonly", "publicKey": KEY},
]


def test_an_unchanged_user_has_no_effect_whichever_fields_it_sets():
    users = [NatsUser.model_validate(user("u", "a", **spec)) for spec in FULL_USERS]
    assert {name for each in users for name in each.spec.model_fields_set} == NatsUserSpec.model_fields.keys()
    for each in users:
        assert list(UserController.preview(each, each, Related())) == []
