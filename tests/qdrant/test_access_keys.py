"""Access keys for clusters that another operator runs."""

import hashlib
import time
from datetime import datetime, timedelta
from functools import partial

import jwt
import pytest

from tests.qdrant.objects import CLUSTER, FIRST, KEY, SECOND, access_key, annotate, claims, cluster, rights
from tests.support import consistently, eventually

pytestmark = pytest.mark.usefixtures("operator")


@pytest.fixture(scope="module")
def operator_args():
    return ["--controllers=qdrant,-qdrantcluster"]


@pytest.fixture
def kube(kube):
    kube.put_secret("admin", {"key": FIRST})
    kube.apply(cluster())
    return kube


def token(kube, name="app"):
    return kube.secret(name)["token"]


def waits(kube, reason, phase="Pending", name="app"):
    status = kube.wait(KEY, name, status=False, reason=reason)["status"]
    assert status["phase"] == phase
    return status["error"]


def test_the_token_secret_and_status(kube):
    witness = {
        "collection": "tokens",
        "matches": [{"key": "owner", "value": "é"}, {"key": "on", "value": True}],
    }
    docs = [{"name": "docs", "access": "prw"}]
    kube.apply(
        access_key(collections=docs, subject="s", ttl="30m1h", valueExists=witness, secretName="out"),
        access_key("plain", {"sutler.dev/revocable": "false"}, access="m", subject="s"),
        access_key("usual", subject="s", ttl="2d1h"),
    )
    key = kube.wait(KEY, "app", reason="TokenIssued")
    status = key["status"]
    issued, renews, expires = (
        datetime.fromisoformat(status[f]) for f in ("issuedAt", "renewAt", "expiresAt")
    )
    assert (renews - issued, expires - issued) == (timedelta(hours=1), timedelta(minutes=90))
    assert (status["phase"], status["observedGeneration"]) == ("Ready", 1)
    assert status["secretRef"] == {"name": "out", "key": "token"}
    assert status["keyFingerprint"] == hashlib.sha256(FIRST.encode()).hexdigest()[:16]
    data = kube.secret("out")
    assert data.keys() == {"token", "url"}
    assert data["url"] == f"http://qdrant-db.{kube.namespace}.svc.cluster.local:6333"
    assert jwt.get_unverified_header(data["token"]) == {"alg": "HS256", "typ": "JWT"}
    assert claims(data["token"]) == {
        "access": [{"collection": "docs", "access": "prw"}],
        "exp": expires.timestamp(),
        "sub": "s",
        "value_exists": witness,
    }
    assert claims(token(kube, "plain")) == {"access": "m", "sub": "s"}
    usual = kube.wait(KEY, "usual", message="once Qdrant is up")["status"]
    end = datetime.fromisoformat(usual["issuedAt"]) + timedelta(hours=49)
    assert rights(token(kube, "usual")) == {"access": "r", "exp": end.timestamp(), "sub": "s", "subject": "s"}
    assert (usual["credential"]["revocable"], status["credential"]["revocable"]) == (True, False)
    secret = kube.get("Secret", "out")
    assert secret["type"] == "Opaque"
    assert [owner["uid"] for owner in secret["metadata"]["ownerReferences"]] == [key["metadata"]["uid"]]
    head, row = (line.split() for line in kube.kubectl("get", "qak", "app").splitlines())
    assert head == ["NAME", "CLUSTER", "ACCESS", "PHASE", "SECRET", "EXPIRES", "AGE"]
    assert row[:5] == ["app", "db", "Ready", "out", status["expiresAt"]]
    assert not kube.list("StatefulSet")


def test_a_short_token_is_renewed_before_it_lapses(kube):
    kube.apply(access_key(ttl="30s", renewBefore="28s"))
    seen = {claims(token(kube))["exp"]}
    eventually(lambda: seen.add(claims(token(kube))["exp"]) or len(seen) == 3, 25)
    first, second, third = sorted(seen)
    assert min(second - first, third - second) >= 2
    assert time.time() < first


def test_every_change_is_followed(kube):
    kube.apply(access_key())
    good = token(kube)
    kube.patch("Secret", "app", {"stringData": {"token": "edited", "url": "edited", "more": "x"}})
    eventually(lambda: kube.secret("app")["token"] == good and "edited" not in kube.secret("app").values())
    kube.delete("Secret", "app")
    assert token(kube) != good
    kube.patch(KEY, "app", {"spec": {"access": "m"}})
    eventually(lambda: rights(token(kube)) == {"access": "m"})
    kube.put_secret("admin", {"key": SECOND + "\n"})
    eventually(lambda: claims(token(kube), SECOND + "\n"))
    kube.patch(CLUSTER, "db", {"spec": {"tls": {"enabled": True, "secretRef": {"name": "tls"}}}})
    eventually(lambda: kube.secret("app")["url"].startswith("https://"))


def test_a_restart_or_a_restore_reissues_nothing(kube, operator):
    """The restore brings the key back before its cluster, as Velero does."""
    restored = partial(access_key, "restored", clusterRef={"name": "late"}, ttl="1h")
    kube.apply(cluster("late"), access_key(ttl="1h"), restored())
    before = [kube.wait(KEY, "app"), kube.get("Secret", "app")]
    backup, old = kube.wait(KEY, "restored"), token(kube, "restored")
    operator.stop()
    for name in (each["metadata"]["name"] for each in kube.list("Secret")):
        if name.startswith(("restored", "qdrant-late")):
            kube.patch("Secret", name, {"metadata": {"ownerReferences": None}})
    kube.patch(KEY, "restored", {"metadata": {"finalizers": None}})
    kube.delete(KEY, "restored")
    kube.delete(CLUSTER, "late")
    kube.create(restored(backup["metadata"]["annotations"]))
    eventually(lambda: time.time() > claims(old)["exp"] - 3599)
    operator.start()
    waits(kube, "ClusterNotFound", name="restored")
    kube.apply(cluster("late"))
    assert kube.wait(KEY, "restored")["status"]["issuedAt"] == backup["status"]["issuedAt"]
    assert token(kube, "restored") == old
    consistently(lambda: [kube.get(KEY, "app"), kube.get("Secret", "app")] == before, 1)


def test_status_says_what_is_missing(new_namespace):
    kube = new_namespace()
    kube.apply(access_key(collections=[{"name": "docs", "access": "prw"}]))
    assert "does not exist" in waits(kube, "ClusterNotFound")
    kube.apply(cluster(apiKey=None))
    assert "apiKey.jwtRbac" in waits(kube, "JwtRbacDisabled")
    kube.apply(cluster(version="1.12.5"))
    assert "v1.12.6" in waits(kube, "VersionTooOld")
    kube.apply(cluster())
    assert "admin does not exist" in waits(kube, "ApiKeyMissing")
    kube.put_secret("admin", {"key": ""})
    kube.wait(KEY, "app", status=False, message="nothing under key")
    foreign = kube.put_secret("app", {"token": "theirs"})
    kube.put_secret("admin", {"key": FIRST})
    waits(kube, "SecretNotOwned")
    assert kube.get("Secret", "app") == foreign
    kube.delete("Secret", "app")
    assert "error" not in kube.wait(KEY, "app")["status"]

    issued = token(kube)
    kube.apply(cluster(apiKey=None))
    waits(kube, "JwtRbacDisabled")
    kube.patch(KEY, "app", {"spec": {"subject": "later"}})
    assert kube.wait(KEY, "app", status=False)["status"]["observedGeneration"] == 2
    assert token(kube) == issued


def test_what_qdrant_could_not_read_fails(kube):
    for name, value in {"float": 1.5, "list": ["a"], "object": {"a": 1}, "huge": 2**64}.items():
        kube.apply(
            access_key(name, valueExists={"collection": "c", "matches": [{"key": "k", "value": value}]})
        )
        assert "matches[0].value" in waits(kube, "InvalidSpec", "Failed", name)
        assert not kube.find("Secret", name)
    kube.apply(access_key(ttl="9999999999999999999h"))
    assert "292 years" in waits(kube, "InvalidSpec", "Failed")
    kube.apply(access_key("own-point", collections=[{"name": "sutler-tokens", "access": "prw"}]))
    assert "Sutler revokes tokens" in waits(kube, "InvalidSpec", "Failed", "own-point")
    assert not kube.find("Secret", "own-point")


def test_tokens_are_signed_with_the_copy_that_helms_pods_have(kube):
    kube.put_secret("qdrant-db-apikey", {"api-key": SECOND + "\n"})
    kube.apply(access_key())
    assert claims(token(kube), FIRST)
    marks = {"meta.helm.sh/release-name": "qdrant-db"}
    kube.patch("Secret", "qdrant-db-apikey", {"metadata": {"annotations": marks}})
    eventually(lambda: claims(token(kube), SECOND))

    kube.delete("Secret", "admin")
    waits(kube, "ApiKeyMissing")
    kube.delete("Secret", "app")
    assert claims(token(kube), SECOND)
    kube.apply(cluster(apiKey={"autoGenerate": True, "jwtRbac": True}))
    kube.wait(KEY, "app")


def test_another_namespace_needs_consent(kube, new_namespace, operator):
    team = new_namespace()
    annotate(kube, CLUSTER, "db", allow_namespaces=f"first, {team.namespace}x")
    team.apply(access_key(clusterRef={"name": "db", "namespace": kube.namespace}))
    team.apply(access_key("guess", clusterRef={"name": "absent", "namespace": kube.namespace}))
    refusal = waits(team, "NamespaceNotAllowed")
    assert f"add {team.namespace} to" in refusal and "first" not in refusal and "kubectl" not in refusal
    assert waits(team, "NamespaceNotAllowed", name="guess") == refusal.replace("/db", "/absent")
    assert not team.find("Secret", "app")
    annotate(kube, CLUSTER, "db", allow_namespaces=f"first, {team.namespace}")
    assert kube.namespace in team.secret("app")["url"]

    annotate(team, KEY, "app", suspend="true")
    annotate(kube, CLUSTER, "db", allow_namespaces=None)
    team.wait_gone("Secret", "app")
    assert "secretRef" not in team.wait(KEY, "app", status=False)["status"]
    annotate(kube, CLUSTER, "db", allow_namespaces="*")
    assert claims(token(team))
    annotate(kube, CLUSTER, "db", allow_namespaces="")
    team.wait_gone("Secret", "app")
    operator.restart(*operator.arguments, "--qdrant-allow-all-namespaces", "--cluster-domain=corp.example")
    assert claims(token(team))
    assert team.secret("app")["url"] == f"http://qdrant-db.{kube.namespace}.svc.corp.example:6333"


@pytest.mark.parametrize(
    ("annotations", "spec"),
    [
        ({"sutler.dev/revocable": "false"}, {}),
        (None, {"valueExists": {"collection": "c", "matches": [{"key": "k", "value": 1}]}}),
    ],
)
def test_an_irrevocable_token_for_another_namespace_needs_consent(kube, new_namespace, annotations, spec):
    team = new_namespace()
    annotate(kube, CLUSTER, "db", allow_namespaces="*")
    team.apply(access_key("app", annotations, clusterRef={"name": "db", "namespace": kube.namespace}, **spec))
    assert "sutler.dev/allow-irrevocable" in waits(team, "IrrevocableNotAllowed")
    assert not team.find("Secret", "app")
    annotate(kube, CLUSTER, "db", allow_irrevocable=team.namespace)
    issued = token(team)
    team.wait(KEY, "app")
    annotate(kube, CLUSTER, "db", allow_irrevocable=None, allow_namespaces=None)
    team.wait_gone("Secret", "app")
    annotate(kube, CLUSTER, "db", allow_namespaces="*")
    waits(team, "IrrevocableNotAllowed")
    assert claims(issued) and not team.find("Secret", "app")


def test_rotation(kube, operator):
    kube.apply(access_key(ttl="1h"), access_key("forever", {"sutler.dev/revocable": "false"}))
    kube.apply(access_key("often", {"sutler.dev/rotate-every": "5s"}, ttl="1h"))
    kube.apply(access_key("own", {"sutler.dev/rotate-every": "5s"}, ttl="1h", renewBefore="1m"))
    old = {name: token(kube, name) for name in ("app", "forever", "often", "own")}
    annotate(kube, KEY, "app", rotate="1")
    eventually(lambda: kube.get(KEY, "app")["status"]["credential"]["rotatedFor"] == "1")
    assert token(kube) != old["app"]
    assert kube.get(KEY, "app")["status"]["credential"]["revocable"] is True
    assert 'event="expires",kind="QdrantAccessKey",name="app"' in operator.metrics()

    annotate(kube, KEY, "forever", rotate="1")
    refused = kube.wait(KEY, "forever", "RotationRefused", message="set spec.ttl")["status"]
    assert refused["phase"] == "Ready"
    assert "rotatedFor" not in refused["credential"]
    eventually(lambda: "RotationRefused" in [event["reason"] for event in kube.events(KEY, "forever")])
    kube.patch(KEY, "forever", {"spec": {"ttl": "1h"}})
    assert kube.wait(KEY, "forever")["status"]["credential"]["rotatedFor"] == "1"
    assert kube.condition(KEY, "forever", "RotationRefused") is None

    eventually(lambda: token(kube, "often") != old["often"])
    own = kube.get(KEY, "own")["status"]
    assert own["credential"]["nextRotation"] == own["renewAt"]
    assert FIRST not in operator.log()
