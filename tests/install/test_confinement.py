"""With watchNamespaces, the operator cannot widen its webhook registration."""

import pytest

from sutler.runtime.webhook import REGISTRATION, REGISTRATIONS
from sutler.sandbox.client import ApiError, Kube
from tests.install.chart import applied, render
from tests.support import eventually

SECRETS = {"apiGroups": [""], "apiVersions": ["v1"], "resources": ["secrets"], "operations": ["CREATE"]}
WIDENINGS = {
    "other kinds": lambda hooks: hooks[0]["rules"].append(SECRETS),
    "every namespace": lambda hooks: hooks[1].update(namespaceSelector={}),
    "no selector": lambda hooks: hooks[0].pop("namespaceSelector"),
    "another address": lambda hooks: hooks[0].update(clientConfig={"url": "https://127.0.0.1:1/"}),
    "another service": lambda hooks: hooks[1]["clientConfig"]["service"].update(name="other"),
    "a new field": lambda hooks: hooks[0].update(matchConditions=[{"name": "all", "expression": "true"}]),
    "one more webhook": lambda hooks: hooks.append(hooks[0] | {"name": "more.sutler.dev"}),
    "none at all": lambda hooks: hooks.clear(),
}


def try_edit(kube, edit):
    registration = kube.get(REGISTRATIONS.kind, REGISTRATION)
    edit(registration["webhooks"])
    path = kube.transport.resource(REGISTRATIONS.kind).path("", REGISTRATION)
    return kube.request("PUT", f"{path}?dryRun=All", registration).get("webhooks")


def is_refused(kube, edit):
    try:
        try_edit(kube, edit)
    except ApiError as error:
        assert "may change only the caBundle" in str(error)
        return True
    return False


@pytest.fixture(scope="module", params=["sutler", "sutler-barbican"])
def as_operator(request, plane, module_new_namespace):
    home, team = module_new_namespace(), module_new_namespace()
    values = {"watchNamespaces": [team.namespace], "separateDeployments": request.param != "sutler"}
    objects = render(home.namespace, s3={"enabled": False}, **values)
    with applied(home, objects):
        home.apply(objects[REGISTRATIONS.kind, "", REGISTRATION])
        kube = Kube(plane.service_account_kubeconfig(home.namespace, request.param))
        eventually(lambda: is_refused(kube, WIDENINGS["other kinds"]))
        yield kube
        home.delete(REGISTRATIONS.kind, REGISTRATION)


@pytest.mark.parametrize("widening", WIDENINGS)
def test_only_an_admin_may_change_what_the_webhooks_are_sent(as_operator, plane, widening):
    assert is_refused(as_operator, WIDENINGS[widening])
    assert not is_refused(plane.kube, WIDENINGS[widening])


def test_the_operator_may_set_its_certificate_authority(as_operator):
    def trust(hooks):
        for hook in hooks:
            hook["clientConfig"]["caBundle"] = "Y2E="

    assert [hook["clientConfig"]["caBundle"] for hook in try_edit(as_operator, trust)] == ["Y2E="] * 2
