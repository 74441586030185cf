import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sutler.nats.protocol import claims, jwt, presets, subjects
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.nats.protocol.permissions import Access, UserPermissions, narrows

LITERALS = [".".join(tokens) for size in range(1, 4) for tokens in itertools.product("abc", repeat=size)]
rules = st.lists(st.sampled_from(["a", "b", "*", ">", "a.a", "a.*", "*.b", "*.*", "a.>", "*.>"]), max_size=3)
accesses = st.builds(Access, rules.map(tuple), rules.map(tuple))


def permitted(access):
    def matches(patterns, literal):
        return any(subjects.contains(pattern, literal) for pattern in patterns)

    return {s for s in LITERALS if matches(access.allow or [">"], s) and not matches(access.deny, s)}


@settings(derandomize=True, deadline=None, max_examples=300)
@given(accesses, accesses)
def test_narrowing_is_exactly_the_loss_of_a_subject(old, new):
    assert narrows(UserPermissions(publish=old), UserPermissions(publish=new)) == bool(
        permitted(old) - permitted(new)
    )


@pytest.mark.parametrize(
    ("old", "new", "narrower"),
    [
        (("jobs",), ("jobs workers",), True),
        (("jobs",), ("jobs", "jobs workers"), True),
        (("jobs workers",), ("jobs",), False),
        (("jobs workers",), ("jobs workers", "jobs spare"), False),
        (("jobs workers",), ("jobs spare",), True),
    ],
)
def test_queue_groups(old, new, narrower):
    assert narrows(UserPermissions(subscribe=Access(old)), UserPermissions(subscribe=Access(new))) == narrower


@pytest.mark.parametrize(
    ("old", "new", "narrower"),
    [((), ("MQTT",), True), (("MQTT",), (), False), (("MQTT",), ("MQTT", "STANDARD"), False)],
)
def test_connection_types(old, new, narrower):
    assert narrows(UserPermissions(connection_types=old), UserPermissions(connection_types=new)) == narrower


def test_only_a_subscription_may_name_a_queue_group():
    UserPermissions(subscribe=Access(("jobs workers",))).check()
    for rights in (
        UserPermissions(publish=Access(("jobs workers",))),
        UserPermissions(subscribe=Access(deny=("a b c",))),
    ):
        with pytest.raises(subjects.InvalidSubject):
            rights.check()


@pytest.mark.parametrize(
    ("rights", "prefix"),
    [
        (presets.USERS["readonly"], "_INBOX.readonly"),
        (UserPermissions(), "_INBOX"),
        (UserPermissions(subscribe=Access(("_INBOX.mine.>", "_INBOX.>"))), "_INBOX"),
        (UserPermissions(subscribe=Access(("orders.>", "_INBOX_orders.>"))), "_INBOX_orders"),
    ],
)
def test_the_inbox_prefix_is_one_that_the_user_may_subscribe_to(rights, prefix):
    token = jwt.sign(claims.user("U", "u", "A", rights), KeyPair.generate(Role.ACCOUNT), 1)
    assert presets.inbox_prefix(token) == prefix
