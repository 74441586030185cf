"""Backends, and which bucket a claim may have. What the keys can do is in test_end_to_end.py."""

import hashlib
import re

import pytest

from sutler.s3 import contract
from sutler.sandbox.client import ApiError
from sutler.sandbox.processes import free_port
from sutler.sandbox.s3 import Minio
from tests.s3.claim.rig import (
    admin,
    annotate,
    ask,
    buckets,
    claim,
    delivered,
    edit,
    manifest,
    next_key,
    poke,
    reasons,
    refused,
)
from tests.support import eventually

pytestmark = pytest.mark.usefixtures("operator")


def not_ready(site, backend, reason, message):
    site.home.wait("S3Backend", backend, status=False, reason=reason, message=message)


def abandon(kube, name="data"):
    annotate(kube, {"sutler.dev/abandon": "true"}, name)
    kube.delete("BucketClaim", name)


def test_a_claim_writes_the_whole_contract(site, backend, minio, kube):
    secret = claim(kube, backend, quota={"soft": "1Ki", "hard": 2048}, anonymousAccess={"mode": "ReadOnly"})
    obj, bucket, key_id = (
        kube.get("BucketClaim", "data"),
        f"{kube.namespace}-data",
        secret["AWS_ACCESS_KEY_ID"],
    )
    uid, status = obj["metadata"]["uid"], obj["status"]

    assert bucket in buckets(minio)
    assert re.fullmatch("AKIA[A-Z2-7]{16}", key_id)
    assert re.fullmatch("[-_A-Za-z0-9]{40}", secret["AWS_SECRET_ACCESS_KEY"])
    assert secret == secret | {
        "AWS_REGION": "us-east-1",
        "AWS_ENDPOINT_URL": site.proxy_url,
        "AWS_ENDPOINT_URL_S3": site.proxy_url,
        "BUCKET_NAME": bucket,
        "S3_ADDRESSING_STYLE": "path",
    }
    assert site.internal.secret(f"vc-{key_id.lower()}") == {
        "access_key_id": key_id,
        "secret_access_key": secret["AWS_SECRET_ACCESS_KEY"],
        "bucket_name": bucket,
        "backend": backend,
        "claim_uid": uid,
        "bucket_scopes": f'[{{"bucket":"{bucket}","backend":"{backend}"}}]',
        "quota_soft_bytes": "1024",
        "quota_hard_bytes": "2048",
    }
    assert site.internal.secret(f"anon-{bucket}") == {
        "bucket_name": bucket,
        "backend": backend,
        "claim_uid": uid,
        "anonymous_mode": "ReadOnly",
        "anonymous_per_source_ip_rps": "0",
    }
    common = {
        "claim-namespace": kube.namespace,
        "claim-name": "data",
        "claim-uid": uid,
        "backend": backend,
        "bucket": bucket,
    }
    keyed = common | {"access-key-id": key_id, "rotation-generation": "0"}
    for place, name, labels in (
        (site.internal, f"vc-{key_id.lower()}", keyed | {"role": "virtual-credential"}),
        (site.internal, f"anon-{bucket}", common | {"role": "anonymous-binding"}),
        (kube, "data-s3", keyed | {"role": "consumer-secret"}),
    ):
        wanted = {f"broker.stowage.io/{label}": value for label, value in labels.items()}
        assert place.get("Secret", name)["metadata"]["labels"] == wanted
    assert kube.get("Secret", "data-s3")["metadata"]["ownerReferences"][0]["uid"] == uid
    assert obj["metadata"]["finalizers"] == ["broker.stowage.io/bucketclaim-protection"]
    shown = ("phase", "bucketName", "proxyEndpoint", "boundSecretName", "accessKeyId")
    assert [status[each] for each in shown] == ["Bound", bucket, site.proxy_url, "data-s3", key_id]
    assert {each["type"]: each["reason"] for each in status["conditions"]} == {
        "Ready": "Bound",
        "BucketCreated": "CreatedOnBackend",
        "CredentialsProvisioned": "SecretWritten",
    }
    eventually(lambda: reasons(kube) == {"Creating", "Issued", "Bound"})
    site.probe(backend)
    assert site.home.get("S3Backend", backend)["status"]["bucketCount"] == len(buckets(minio))


def test_a_restart_writes_nothing_and_a_lost_secret_comes_back(site, backend, kube, operator):
    secret = claim(kube, backend, anonymousAccess={"mode": "ReadOnly"})

    def versions():
        found = kube.list("BucketClaim") + kube.list("Secret") + site.internal.list("Secret")
        return {each["metadata"]["name"]: each["metadata"]["resourceVersion"] for each in found}

    before = versions()
    operator.restart()
    eventually(lambda: re.search('sutler_reconcile.*controller="bucketclaim".* [1-9]', operator.metrics()))
    assert versions() == before
    assert re.search(f'sutler_credential_timestamp_seconds{{.*"issued".*{kube.namespace}', operator.metrics())

    kube.delete("Secret", "data-s3")
    assert kube.secret("data-s3") == secret
    kube.patch("Secret", "data-s3", {"stringData": {"AWS_ACCESS_KEY_ID": "CHOSEN", "BUCKET_NAME": "other"}})
    eventually(lambda: kube.secret("data-s3") == secret)
    edit(kube, writeConnectionSecretToRef={"name": "renamed"})
    assert delivered(kube) == secret
    kube.wait_gone("Secret", "data-s3")
    assert list(site.keys(kube)) == [secret["AWS_ACCESS_KEY_ID"]]


def test_a_foreign_secret_is_left_alone(backend, minio, kube):
    kube.put_secret("data-s3", {"mine": "yes"})
    ask(kube, backend)
    refused(kube, "data", "SecretConflict")
    assert kube.secret("data-s3") == {"mine": "yes"}
    assert f"{kube.namespace}-data" not in buckets(minio)
    kube.delete("BucketClaim", "data")
    assert kube.secret("data-s3") == {"mine": "yes"}


def test_a_backend_says_what_is_wrong_and_recovers(site, minio, kube):
    elsewhere = {"name": "admin", "namespace": kube.namespace}
    name = site.backend(minio, wait=False, adminCredentialsSecretRef=elsewhere)
    not_ready(site, name, "CredentialsInvalid", f"--s3-admin-namespace={kube.namespace}")
    ask(kube, name)
    assert refused(kube, "data", "BackendNotReady", "CredentialsInvalid")["status"]["phase"] == "Pending"

    site.edit(name, adminCredentialsSecretRef={"namespace": site.home.namespace, "secretKeyField": "other"})
    not_ready(site, name, "CredentialsInvalid", "admin does not exist")
    site.home.put_secret("admin", {"AWS_ACCESS_KEY_ID": minio.access_key_id, "other": "wrong"})
    not_ready(site, name, "EndpointUnreachable", "403 SignatureDoesNotMatch")
    assert site.internal.find("Secret", f"backend-{name}") is None
    as_saved = {
        "AWS_ACCESS_KEY_ID": f"\ufeff{minio.access_key_id}\r\n",
        "other": f"{minio.secret_access_key}\n",
    }
    site.home.put_secret("admin", as_saved)
    delivered(kube)

    site.edit(name, endpoint=f"http://127.0.0.1:{free_port()}")
    not_ready(site, name, "EndpointUnreachable", "no connection")
    assert refused(kube, "data", "BackendNotReady")["status"]["phase"] == "Failed"
    assert site.internal.secret(f"backend-{name}")["endpoint"] == minio.url
    site.edit(name, endpoint="http://user:word@127.0.0.1")
    not_ready(site, name, "BackendError", "no user")
    site.edit(name, endpoint=minio.url, bucketNameTemplate="UPPER-{{ .Name }}")
    not_ready(site, name, "TemplateInvalid", "lower-case")


def test_an_admin_namespace_can_be_allowed(site, minio, kube, operator):
    kube.put_secret(
        "admin", {"AWS_ACCESS_KEY_ID": minio.access_key_id, "AWS_SECRET_ACCESS_KEY": minio.secret_access_key}
    )
    operator.restart(
        *site.flags, f"--s3-admin-namespace={kube.namespace}", f"--watch-namespaces={site.home.namespace}"
    )
    site.backend(minio, adminCredentialsSecretRef={"name": "admin", "namespace": kube.namespace})


def test_tls_holds_for_every_call(site, processes, kube):
    store = Minio(processes.directory, tls=True)
    store.start()
    name = site.backend(store, wait=False)
    not_ready(site, name, "EndpointUnreachable", "tls.caBundleSecretRef")
    site.edit(name, tls={"insecureSkipVerify": True})
    claim(kube, name, "unchecked")
    assert site.internal.secret(f"backend-{name}")["insecure_skip_verify"] == "true"

    site.home.put_secret("ca", {"ca.crt": "not a certificate"})
    bundle = {"name": "ca", "namespace": site.home.namespace}
    site.edit(name, tls={"insecureSkipVerify": False, "caBundleSecretRef": bundle})
    not_ready(site, name, "CredentialsInvalid", "ca.crt")
    site.home.put_secret("ca", {"ca.crt": "# Zürich\n" + store.authority.certificate.replace("\n", "\r\n")})
    claim(kube, name, deletionPolicy="Delete")
    assert buckets(store) == {f"{kube.namespace}-data", f"{kube.namespace}-unchecked"}
    kube.delete("BucketClaim", "data")
    assert buckets(store) == {f"{kube.namespace}-unchecked"}


def test_a_template_names_only_new_buckets(site, minio, kube):
    name = site.backend(minio, bucketNameTemplate="x-{{.Hash}}-{{ .Name }}", region="eu-west-1")
    bucket = f"x-{hashlib.sha256(f'{kube.namespace}/data'.encode()).hexdigest()[:8]}-data"
    secret = claim(kube, name)
    assert (secret["BUCKET_NAME"], secret["AWS_REGION"]) == (bucket, "eu-west-1")
    site.edit(name, bucketNameTemplate="{{ .Namespace }}.{{ .Name }}")
    assert claim(kube, name, "later")["BUCKET_NAME"] == f"{kube.namespace}.later"
    kube.patch("BucketClaim", "data", {"status": None}, subresource="status")
    assert kube.wait("BucketClaim", "data")["status"]["bucketName"] == bucket
    kube.delete("BucketClaim", "data")
    assert claim(kube, name)["BUCKET_NAME"] == bucket

    long = "n" * 253
    ask(kube, name, long)
    refused(kube, long, "TemplateInvalid", "3 to 63 characters")
    kube.delete("BucketClaim", long)
    claim(kube, name, long, bucketName=f"{kube.namespace}-long", anonymousAccess={"mode": "ReadOnly"})
    kube.delete("BucketClaim", long)
    assert len(site.keys(kube)) == 2
    ask(kube, name, "odd", bucketName="a..b")
    refused(kube, "odd", "BucketNameInvalid")


def test_a_bucket_stays_with_its_namespace(site, backend, minio, kube, new_namespace):
    other = new_namespace()
    bucket = claim(kube, backend)["BUCKET_NAME"]
    admin(minio).put_object(Bucket=bucket, Key="kept", Body=b"1")
    greedy = {"bucketName": bucket, "deletionPolicy": "Delete", "forceDelete": True}
    ask(other, backend, **greedy)
    assert kube.namespace not in refused(other, "data", "BucketInUse")["status"]["conditions"][0][
        "message"
    ].replace(bucket, "")
    ask(other, site.backend(minio), "sideways", **greedy)
    refused(other, "sideways", "BucketNotOwned")
    ask(kube, backend, "heir", bucketName=bucket, deletionPolicy="Delete")
    refused(kube, "heir", "BucketInUse", "BucketClaim data")

    kube.delete("BucketClaim", "data")
    assert delivered(kube, "heir")["BUCKET_NAME"] == bucket
    edit(kube, "heir", deletionPolicy="Retain")
    kube.delete("BucketClaim", "heir")
    refused(other, "data", "BucketNotOwned")
    assert site.keys(other) == {}
    other.delete("BucketClaim", "data")
    other.delete("BucketClaim", "sideways")
    assert claim(kube, backend)["BUCKET_NAME"] == bucket
    assert admin(minio).get_object(Bucket=bucket, Key="kept")["Body"].read() == b"1"


def test_of_claims_that_race_for_a_name_one_wins(site, backend, new_namespace, operator):
    rivals = [new_namespace() for _ in range(4)]
    operator.pause()
    for kube in rivals:
        ask(kube, backend, bucketName=f"{rivals[0].namespace}-prize")
    operator.resume()
    wanted = ["Bound"] + ["BucketInUse"] * 3
    eventually(lambda: sorted(kube.condition("BucketClaim", "data")["reason"] for kube in rivals) == wanted)
    assert sum(len(site.keys(kube)) for kube in rivals) == 1


def test_names_that_run_together_do_not_share_a_binding(site, backend, kube):
    longer = kube.ensure_namespace(f"{kube.namespace}-a")
    public = {"anonymousAccess": {"mode": "ReadOnly"}}
    claim(kube, backend, "a-b", **public)
    ask(longer, backend, "b")
    refused(longer, "b", "BucketInUse")
    longer.delete("BucketClaim", "b")
    claim(longer, backend, "b", bucketName=f"{kube.namespace}-second", **public)
    assert [len(site.secrets(each, contract.BINDING_ROLE)) for each in (kube, longer)] == [1, 1]
    longer.delete("BucketClaim", "b")


def test_a_bucket_made_by_hand_needs_the_admins_word(site, minio, kube):
    name, bucket = site.backend(minio), f"{kube.namespace}-data"
    admin(minio).create_bucket(Bucket=bucket)
    ask(kube, name, deletionPolicy="Delete")
    refused(kube, "data", "BucketNotOwned", "adoptions")
    adoption = {"namespace": kube.namespace, "bucket": f"{kube.namespace}-*"}
    site.edit(name, adoptions=[adoption])
    delivered(kube)
    site.edit(name, adoptions=[adoption | {"namespace": "another"}])
    refused(kube, "data", "BucketNotOwned")
    assert site.keys(kube) == {}
    site.edit(name, adoptions=[adoption])
    delivered(kube)

    kube.delete("BucketClaim", "data", wait=False)
    refused(kube, "data", "DeletionNotAllowed", "allowDelete")
    assert bucket in buckets(minio)
    site.edit(name, adoptions=[adoption | {"allowDelete": True}])
    kube.wait_gone("BucketClaim", "data")
    assert bucket not in buckets(minio)


def test_a_retained_bucket_that_is_removed_by_hand_loses_its_owner(site, backend, minio, kube):
    claim(kube, backend, "shows-that-the-store-has-its-data")
    retained = claim(kube, backend, "retained")["BUCKET_NAME"]
    kube.delete("BucketClaim", "retained")
    admin(minio).delete_bucket(Bucket=retained)
    site.probe(backend)
    admin(minio).create_bucket(Bucket=retained)
    ask(kube, backend, "retained")
    refused(kube, "retained", "BucketNotOwned")


def test_the_admins_limits_bind_new_and_old_claims(site, minio, kube):
    name = site.backend(minio, allowedNamespaces=["team-*"], maxQuota="1Mi")
    ask(kube, name, quota={"hard": "2Mi"}, anonymousAccess={"mode": "ReadOnly"})
    refused(kube, "data", "NamespaceNotAllowed")
    site.edit(name, allowedNamespaces=["t-*"])
    refused(kube, "data", "QuotaTooLarge", "1Mi")
    assert f"{kube.namespace}-data" not in buckets(minio)
    edit(kube, quota=None)
    stored = f"vc-{delivered(kube)['AWS_ACCESS_KEY_ID'].lower()}"
    assert site.internal.secret(stored)["quota_hard_bytes"] == "1048576"

    edit(kube, quota={"hard": "2Mi"})
    refused(kube, "data", "QuotaTooLarge")
    assert site.internal.secret(stored)["quota_hard_bytes"] == "1048576"
    site.edit(name, maxQuota=None, allowAnonymous=False)
    refused(kube, "data", "AnonymousNotAllowed")
    assert site.secrets(kube, contract.BINDING_ROLE) == []
    assert site.internal.secret(stored)["quota_hard_bytes"] == "2097152"
    site.edit(name, allowedNamespaces=[])
    assert "credential" not in refused(kube, "data", "NamespaceNotAllowed")["status"]
    assert site.keys(kube) == {}
    assert f"{kube.namespace}-data" in buckets(minio)


def test_a_restored_claim_keeps_its_key_and_a_recreated_one_does_not(site, backend, kube, operator):
    secret = claim(kube, backend, annotations={"sutler.dev/rotate": "1", "broker.stowage.io/rotate": "1"})
    saved, saved_secret = kube.get("BucketClaim", "data"), kube.get("Secret", "data-s3")
    operator.stop()
    kube.patch("BucketClaim", "data", {"metadata": {"finalizers": None}})
    kube.delete("BucketClaim", "data")
    kube.delete("Secret", "data-s3")
    for obj in (saved_secret, saved):
        kept = {
            key: value for key, value in obj["metadata"].items() if key in ("name", "labels", "annotations")
        }
        kube.create({key: value for key, value in obj.items() if key != "status"} | {"metadata": kept})
    operator.start()
    assert delivered(kube) == secret
    uid = kube.get("BucketClaim", "data")["metadata"]["uid"]
    assert [key["labels"][contract.CLAIM_UID] for key in site.keys(kube).values()] == [uid]

    abandon(kube)
    kube.delete("Secret", "data-s3")
    again = claim(kube, backend)
    assert list(site.keys(kube)) == [again["AWS_ACCESS_KEY_ID"]] != [secret["AWS_ACCESS_KEY_ID"]]


def test_a_restored_key_ends_if_its_bucket_has_changed_hands(site, minio, kube, new_namespace, operator):
    other, bucket = new_namespace(), f"{kube.namespace}-data"
    name = site.backend(minio, adoptions=[{"namespace": other.namespace, "bucket": bucket}])
    claim(kube, name)
    annotations = kube.get("BucketClaim", "data")["metadata"]["annotations"]
    [saved] = site.secrets(kube, contract.CREDENTIAL_ROLE)
    abandon(kube)
    claim(other, name, bucketName=bucket)
    assert site.keys(kube) == {}
    kept = {part: saved["metadata"][part] for part in ("name", "labels", "annotations")}
    site.internal.create(saved | {"apiVersion": "v1", "kind": "Secret", "metadata": kept})
    ask(kube, name, annotations=annotations)
    refused(kube, "data", "BucketInUse")
    eventually(lambda: site.internal.find("Secret", kept["name"]) is None)


def test_an_abandoned_key_does_not_open_the_next_bucket_of_that_name(site, backend, kube, new_namespace):
    other = new_namespace()
    bucket = f"{other.namespace}-data"
    claim(kube, backend, bucketName=bucket, anonymousAccess={"mode": "ReadOnly"})
    abandon(kube)
    claim(kube, backend, "second", bucketName=bucket, deletionPolicy="Delete")
    kube.delete("BucketClaim", "second")
    eventually(lambda: site.secrets(kube, contract.ORPHAN_ROLE))
    assert claim(other, backend)["BUCKET_NAME"] == bucket
    assert site.secrets(kube, contract.ORPHAN_ROLE) == []
    assert (site.keys(kube), site.secrets(kube, contract.BINDING_ROLE)) == ({}, [])


def test_an_abandoned_key_is_deleted_when_its_namespace_is_shut_out(site, minio, kube):
    name = site.backend(minio)
    claim(kube, name)
    abandon(kube)
    eventually(lambda: site.secrets(kube, contract.ORPHAN_ROLE))
    site.edit(name, allowedNamespaces=["elsewhere"])
    eventually(lambda: site.keys(kube) == {} and site.secrets(kube, contract.ORPHAN_ROLE) == [])


def test_a_secret_conflict_is_no_way_out_of_the_largest_quota(site, minio, kube):
    name = site.backend(minio)
    claim(kube, name)
    kube.put_secret("theirs", {"a": "b"})
    edit(kube, writeConnectionSecretToRef={"name": "theirs"})
    refused(kube, "data", "SecretConflict")
    site.edit(name, maxQuota="1Ki")
    [key] = site.secrets(kube, contract.CREDENTIAL_ROLE)
    eventually(lambda: site.internal.secret(key["metadata"]["name"])["quota_hard_bytes"] == "1024")


def test_deletion_follows_a_retain_that_suspension_held_back(backend, minio, kube):
    bucket = claim(kube, backend, deletionPolicy="Delete")["BUCKET_NAME"]
    annotate(kube, {"sutler.dev/suspend": "true"})
    kube.wait("BucketClaim", "data", "Suspended")
    edit(kube, deletionPolicy="Retain")
    kube.delete("BucketClaim", "data")
    assert bucket in buckets(minio)


def test_a_claim_of_the_original_operator_keeps_its_bucket_and_key(site, backend, minio, kube, operator):
    bucket = f"{kube.namespace}-by-an-older-template"
    admin(minio).create_bucket(Bucket=bucket)
    operator.stop()
    uid = ask(kube, backend, deletionPolicy="Delete")["metadata"]["uid"]
    labels = {contract.CLAIM_NAMESPACE: kube.namespace, contract.CLAIM_NAME: "data", contract.CLAIM_UID: uid}
    for key_id in ("AKIAOLDER", "AKIACURRENT"):
        data = {"access_key_id": key_id, "secret_access_key": "s", "bucket_name": bucket, "backend": backend}
        site.internal.put_secret(
            f"vc-{key_id.lower()}",
            data,
            labels=labels | {contract.ROLE: "virtual-credential", contract.ACCESS_KEY_ID: key_id},
        )
    site.internal.patch(
        "Secret", "vc-akiaolder", {"metadata": {"annotations": {contract.EXPIRES_AT: "2999-01-01T00:00:00Z"}}}
    )
    kube.put_secret("data-s3", {"AWS_ACCESS_KEY_ID": "AKIACURRENT", "AWS_SECRET_ACCESS_KEY": "s"})
    owner = {"apiVersion": "broker.stowage.io/v1alpha1", "kind": "BucketClaim", "name": "data", "uid": uid}
    kube.patch("Secret", "data-s3", {"metadata": {"ownerReferences": [owner | {"controller": True}]}})
    operator.start()

    secret = delivered(kube)
    assert (secret["AWS_ACCESS_KEY_ID"], secret["BUCKET_NAME"]) == ("AKIACURRENT", bucket)
    assert site.keys(kube)["AKIAOLDER"]["annotations"][contract.EXPIRES_AT] == "2999-01-01T00:00:00Z"
    annotate(kube, {"sutler.dev/rotate": "1", "sutler.dev/revoke-now": "1"})
    fresh = next_key(kube, secret)
    eventually(lambda: list(site.keys(kube)) == [fresh["AWS_ACCESS_KEY_ID"]])
    kube.delete("BucketClaim", "data", wait=False)
    refused(kube, "data", "DeletionNotAllowed")


def test_a_rollout_prolongs_the_end_that_the_proxy_enforces(site, backend, kube):
    secret = claim(kube, backend, rotationPolicy={"overlapSeconds": 1})
    pod = {"containers": [{"name": "app", "image": "app", "envFrom": [{"secretRef": {"name": "data-s3"}}]}]}
    kube.create(
        {
            "apiVersion": "apps/v1",
            "kind": "Deployment",
            "metadata": {"name": "app", "annotations": {"sutler.dev/restart-on-rotation": "true"}},
            "spec": {
                "selector": {"matchLabels": {"app": "a"}},
                "template": {"metadata": {"labels": {"app": "a"}}, "spec": pod},
            },
        }
    )
    poke(kube, "BucketClaim", "data")
    annotate(kube, {"sutler.dev/rotate": "1"})
    next_key(kube, secret)
    [old] = kube.get("BucketClaim", "data")["status"]["credential"]["previous"]
    stamped = contract.expiry(site.keys(kube)[old["id"]]["annotations"][contract.EXPIRES_AT])
    assert (stamped - contract.expiry(old["until"])).total_seconds() == 3600
    kube.delete("Deployment", "app")
    eventually(lambda: old["id"] not in site.keys(kube))


def test_admission(site, kube):
    def problem(call):
        with pytest.raises(ApiError) as caught:
            call()
        return str(caught.value)

    for spec, words in (
        ({"forceDelete": True}, "needs deletionPolicy: Delete"),
        ({"quota": {"soft": "2Gi", "hard": 1024}}, "cannot be more than hard"),
        ({"quota": {"hard": "-1Gi"}}, "cannot be negative"),
        ({"quota": {"hard": "100m"}}, "whole number of bytes"),
        ({"rotationPolicy": {"mode": "TimeBased", "intervalDays": 6}}, "at least 7"),
        ({"rotationPolicy": {"overlapSeconds": 2**31}}, "less than or equal to 2147483647"),
        ({"bucketName": "Upper"}, "spec.bucketName"),
    ):
        assert words in problem(lambda spec=spec: ask(kube, "none", **spec))
    ask(kube, "none", quota={"soft": "1Gi", "hard": "1024Mi"}, rotationPolicy={"intervalDays": 1})
    edit(kube, bucketName="", quota={"hard": 0})
    assert "cannot be changed" in problem(lambda: edit(kube, bucketName="other"))
    assert "cannot be changed" in problem(lambda: edit(kube, backendRef={"name": "other"}))
    ask(kube, "none", "named", bucketName="named")
    assert "cannot be changed" in problem(lambda: edit(kube, "named", bucketName=None))
    refused(kube, "named", "BackendNotReady", "does not exist")
    kube.create(manifest("BucketClaim", "bare", None))
    refused(kube, "bare", "InvalidSpec", "spec")

    base = {"endpoint": "http://127.0.0.1:1", "adminCredentialsSecretRef": {"name": "a", "namespace": "b"}}
    for spec, words in (
        ({"bucketNameTemplate": '{{ printf "%s" .Name }}'}, "no functions"),
        ({"bucketNameTemplate": "{{ .Cluster }}"}, "may hold only text"),
        ({"maxQuota": 0}, "more than 0"),
    ):
        assert words in problem(
            lambda spec=spec: kube.create(manifest("S3Backend", "x", base | spec), dry_run=True)
        )
