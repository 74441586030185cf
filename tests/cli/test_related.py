import asyncio

from sutler.inspection.related import read_related
from sutler.kube.errors import Forbidden
from sutler.kube.resource import Key
from sutler.nats.api.account import NatsAccount
from sutler.nats.api.user import NatsUser


class Stored:
    """A stand-in for the API server, in which the caller may not read the account `hidden`."""

    async def get(self, resource, key):
        if key.name == "hidden":
            raise Forbidden(403, "forbidden")
        metadata = key._asdict() | {"annotations": {"kind": resource.kind}}
        assert resource.kind != "Secret" or resource.metadata_only
        return {"metadata": metadata, "spec": {"operatorRef": {"name": "main"}}}


def user(account):
    spec = {
        "accountRef": {"kind": "NatsAccount", "name": account},
        "credentials": {"secretKeyRef": {"name": "app-creds"}},
    }
    return NatsUser.model_validate({"metadata": {"name": "app", "namespace": "shop"}, "spec": spec})


def test_a_preview_gets_what_either_spec_refers_to_and_the_issued_secret():
    related = asyncio.run(read_related(Stored(), user("old"), user("new")))
    assert [each.name for each in related.resources] == ["old", "new"]
    assert related.get(NatsAccount, Key("shop", "new")).name == "new"
    assert related.get(NatsUser, Key("shop", "new")) is None
    assert related.secrets[Key("shop", "app-creds")].annotations == {"kind": "Secret"}


def test_what_the_caller_may_not_read_is_left_out():
    assert asyncio.run(read_related(Stored(), None, user("hidden"))).resources == []
