"""What the API server refuses at apply."""

import pytest

from sutler.sandbox.client import ApiError
from tests.nats.auth.rig import ACCOUNT, OPERATOR, SYSTEM, keys, ref
from tests.support.realm import account, manifest, user

SYSTEM_REF = {"kind": SYSTEM, "name": "system"}
STREAM = {"name": "e", "type": "Stream", "subject": "e"}
NAMED = {"name": "x"}


def root(**spec):
    return manifest(OPERATOR, "x", systemAccountRef=NAMED, **spec)


def exporting(*exports):
    return account("x", exports=list(exports))


REFUSED = [
    (root(jwt="j", keys=keys("s", identity="i")), "leave out keys.identity"),
    (root(jwt="j", keys=keys("s"), strictSigningKeyUsage=True), "leave out strictSigningKeyUsage"),
    (root(jwt="j"), "at least one key"),
    (root(keys=keys("s", "s")), "[Dd]uplicate"),
    *(
        (manifest(kind, "x", operatorRef=NAMED, publicKey="A", **spec), complaint)
        for kind in (ACCOUNT, SYSTEM)
        for spec, complaint in (({}, "at least one key"), ({"keys": keys("s", identity="i")}, "leave out"))
    ),
    (account("x", jwtTTL="1w"), "spec.jwtTTL"),
    (account("x", limits={"payload": "1MB"}), "spec.limits.payload"),
    (exporting({"preset": "jetstream-stepdown", "name": "e"}), "preset alone"),
    (exporting({"name": "e", "type": "Stream"}), "all of name, type and subject"),
    (exporting(STREAM | {"responseType": "Stream"}), "needs type: Service"),
    (exporting(STREAM | {"importers": [ref("a")]}), "needs access: Private"),
    (exporting(*[STREAM] * 1001), "at most 1000"),
    (user("x", "a", preset="leafnode", permissions={}), "a preset replaces"),
    (user("x", "a", preset="leafnode", connectionTypes=["MQTT"]), "a preset replaces"),
    (user("x", "a", publicKey="U", credentials={"secretKeyRef": NAMED}), "leave out credentials"),
    (user("x", "a", preset="auth-controller"), "needs accountRef.kind: NatsSystemAccount"),
    (user("x", SYSTEM_REF, preset="readonly"), "needs accountRef.kind: NatsAccount"),
    (user("x", "a", permissions={"publish": {"allow": []}}), r"publish.allow.*for nothing write deny"),
    (user("x", "a", permissions={"subscribe": {"allow": [], "deny": ["a"]}}), "for anything allow"),
    (user("x", "a", connectionTypes=["MQTT", "MQTT"]), "[Dd]uplicate"),
    (manifest("NatsOperatorTrust", "x"), "set either"),
    (manifest("NatsOperatorTrust", "x", operatorJWT="j"), "go together"),
    (manifest("NatsOperatorTrust", "x", operatorRef=NAMED, operatorJWT="j", systemAccountJWT="j"), "either"),
    (manifest("NatsAccountTrust", "x", accountRef=NAMED, publicKey="A"), "set either"),
    (manifest("NatsAccountTrust", "x", accountRef=NAMED, jwt="j"), "jwt needs publicKey"),
]


@pytest.mark.parametrize(("obj", "complaint"), REFUSED, ids=[complaint for _, complaint in REFUSED])
def test_it_is_refused(module_kube, obj, complaint):
    with pytest.raises(ApiError, match=complaint):
        module_kube.create(obj, dry_run=True)


@pytest.mark.parametrize("access", [{}, {"deny": [">"]}, {"allow": [">"]}, {"allow": [], "deny": [">"]}])
def test_nothing_and_anything_can_be_said(module_kube, access):
    module_kube.create(user("x", "a", permissions={"publish": access}), dry_run=True)


def test_a_user_stays_in_its_account(module_kube):
    module_kube.apply(user("app", "a"))
    with pytest.raises(ApiError, match=r"spec\.accountRef"):
        module_kube.apply(user("app", "b"))
