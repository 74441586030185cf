"""BucketAccess and a claim's settings, with the operator, the proxy and real stores."""

import os
import re
import subprocess
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
import yaml

from sutler.net import http
from sutler.s3 import contract
from sutler.s3.api.access import BucketAccess
from sutler.s3.claim.bucket_settings import BucketSettings, LastWrite
from sutler.s3.protocol.admin import AdminClient
from sutler.sandbox import programs
from sutler.sandbox.client import ApiError
from sutler.sandbox.s3 import SeaweedFS
from tests.s3 import snapshots
from tests.s3.claim.rig import (
    access,
    admin,
    answer,
    application,
    ask,
    ask_access,
    claim,
    delivered,
    edit,
    grant,
    listing,
    poke,
    refused,
)
from tests.s3.proxy import wire
from tests.support import eventually
from tests.support.paths import ROOT

pytestmark = pytest.mark.usefixtures("operator", "proxy")

NO_FINALIZER = {"metadata": {"finalizers": None}}
FOREIGN_RULE = {"ID": "theirs", "Status": "Enabled", "Filter": {"Prefix": "x/"}, "Expiration": {"Days": 400}}


@pytest.fixture(scope="module")
def operator_args(site):
    return [*site.flags, "--s3-scan-period=1s"]


@pytest.fixture
def team(new_namespace):
    return new_namespace()


def put(secret, key, body=b"x", bucket=None):
    return answer(application(secret).put_object, Bucket=bucket or secret["BUCKET_NAME"], Key=key, Body=body)


def get(secret, key):
    return answer(application(secret).get_object, Bucket=secret["BUCKET_NAME"], Key=key)


def rules_on(store, bucket):
    s3 = admin(store)
    if answer(s3.get_bucket_lifecycle_configuration, Bucket=bucket) != "OK":
        return []
    return s3.get_bucket_lifecycle_configuration(Bucket=bucket).get("Rules", [])


def test_the_example(site, minio, backend, proxy, kube, team):
    text = (ROOT / "examples/s3/shared.yaml").read_text().replace("name: sandbox", f"name: {backend}")
    text = text.replace("default", kube.namespace).replace("analytics", team.namespace)
    shared, _, reading = yaml.safe_load_all(text)
    team.apply(reading)
    team.wait("BucketAccess", "reports", status=False, reason="NotShared")
    kube.apply(shared)
    owner = delivered(kube, "orders")
    team.wait("BucketAccess", "reports")
    reader, bucket = team.secret("reports-s3"), owner["BUCKET_NAME"]
    assert reader.keys() == owner.keys() and reader["BUCKET_NAME"] == bucket

    assert [put(owner, key, b"12345") for key in ("reports/a", "reports/a", "private")] == ["OK"] * 3
    assert [get(reader, "reports/a"), get(reader, "private"), put(reader, "reports/b")] == [
        "OK",
        *["AccessDenied"] * 2,
    ]
    versions = application(reader).list_object_versions(Bucket=bucket)["Versions"]
    assert [each["Key"] for each in versions] == ["reports/a"] * 2
    assert [rule.get("Expiration") for rule in rules_on(minio, bucket)] == [{"Days": 7}, None]
    poke(kube, "BucketClaim", "orders")
    usage = {"bytes": 15, "size": "15", "objects": 2}
    eventually(lambda: kube.get("BucketClaim", "orders")["status"]["usage"] == usage)

    def preflight():
        asked = {"Origin": "https://shop.example.com", "Access-Control-Request-Method": "PUT"}
        return wire.send(proxy, "OPTIONS", f"/{bucket}/k", asked).status

    assert preflight() == 200
    edit(kube, "orders", cors=None)
    eventually(lambda: preflight() == 403)

    # Release 0.1.0 selects the role virtual-credential, and would also need these keys.
    stored = contract.credential_name(reader["AWS_ACCESS_KEY_ID"])
    assert site.internal.get("Secret", stored)["metadata"]["labels"][contract.ROLE] == "restricted-credential"
    assert not site.internal.secret(stored).keys() & {"backend", "bucket_name", "bucket_scopes"}


def test_narrowing_holds_the_key_and_withdrawal_ends_it_for_good(backend, kube, team):
    claim(kube, backend, shareWith=[{"namespace": team.namespace, "mode": "ReadWrite"}])
    secret = access(team, grant(kube, mode="ReadWrite"))
    assert put(secret, "a/1") == put(secret, "b/1") == "OK"
    edit(kube, shareWith=[{"namespace": team.namespace, "prefixes": ["a/"]}])
    team.wait("BucketAccess", "app", status=False, reason="GrantNarrowed")
    eventually(lambda: put(secret, "a/1") == "AccessDenied")
    assert (get(secret, "a/1"), get(secret, "b/1")) == ("OK", "AccessDenied")
    edit(kube, shareWith=None)
    team.wait("BucketAccess", "app", status=False, reason="NotShared")
    eventually(lambda: listing(secret) == "InvalidAccessKeyId")
    edit(kube, shareWith=[{"namespace": team.namespace, "mode": "ReadWrite"}])
    team.wait("BucketAccess", "app")
    assert (listing(team.secret("app-s3")), listing(secret)) == ("OK", "InvalidAccessKeyId")


def test_the_key_ends_with_a_claim_or_a_bucket_access_whose_finalizer_did_not_run(
    backend, operator, kube, team
):
    for name in "data", "stays":
        claim(kube, backend, name, shareWith=[{"namespace": team.namespace}])
    secrets = [access(team, grant(kube)), access(team, grant(kube, "stays"), name="goes")]
    operator.pause()
    for place, *resource in (kube, "BucketClaim", "data"), (team, "BucketAccess", "goes"):
        place.patch(*resource, NO_FINALIZER)
        place.delete(*resource)
    operator.resume()
    eventually(lambda: [listing(each) for each in secrets] == ["InvalidAccessKeyId"] * 2, 10)


def test_consent_holds_while_the_bucket_access_cannot_be_reconciled(backend, kube, team):
    claim(kube, backend, shareWith=[{"namespace": team.namespace, "mode": "ReadWrite"}])
    secret = access(team, grant(kube, mode="ReadWrite"))
    full = {"sutler.dev/first-uid": None, "x": "x" * (256 * 1024 - 1)}  # Sutler cannot put its own back
    team.patch("BucketAccess", "app", {"metadata": {"annotations": full}})
    team.wait("BucketAccess", "app", status=False, reason="ReconcileError")
    edit(kube, shareWith=[{"namespace": team.namespace}])
    eventually(lambda: put(secret, "k") == "AccessDenied", 10)
    edit(kube, shareWith=None)
    eventually(lambda: listing(secret) == "InvalidAccessKeyId", 10)


def test_a_key_that_comes_back_before_its_claim_is_refused_and_then_works_again(
    site, backend, operator, kube
):
    """As after a restore, in which resources return in any order and without status."""
    claim(kube, backend)
    secret, saved = access(kube, grant(kube)), kube.get("BucketClaim", "data")
    operator.pause()
    kube.patch("BucketClaim", "data", NO_FINALIZER)
    kube.delete("BucketClaim", "data")
    path = BucketAccess.resource.path(kube.namespace, "app")
    kube.request("PUT", f"{path}/status", kube.get("BucketAccess", "app") | {"status": {}})
    operator.resume()
    eventually(lambda: listing(secret) == "InvalidAccessKeyId")
    ask(kube, backend, annotations=saved["metadata"]["annotations"])
    kube.wait("BucketAccess", "app")
    eventually(lambda: listing(secret) == "OK")
    assert kube.secret("app-s3") == secret


def test_one_key_copies_between_buckets_within_their_quotas(backend, kube):
    source, target = claim(kube, backend), claim(kube, backend, "small", quota={"hard": 10})
    secret = access(kube, grant(kube, "small", mode="WriteOnly"), grant(kube))
    assert secret["BUCKET_NAME"] == target["BUCKET_NAME"] and put(source, "k", b"123456") == "OK"
    copy = {"Bucket": target["BUCKET_NAME"], "CopySource": f"{source['BUCKET_NAME']}/k"}
    assert [answer(application(secret).copy_object, Key=key, **copy) for key in "ab"] == [
        "OK",
        "EntityTooLarge",
    ]
    edit(kube, "small", quota=None)
    eventually(lambda: put(secret, "b", b"123456") == "OK")


def test_settings_are_kept_and_other_rules_are_left_alone(minio, backend, kube):
    bucket, s3 = claim(kube, backend)["BUCKET_NAME"], admin(minio)
    s3.put_bucket_lifecycle_configuration(Bucket=bucket, LifecycleConfiguration={"Rules": [FOREIGN_RULE]})
    edit(kube, versioning=True, expiry=[{"prefix": "<a>&/", "days": 2, "noncurrentDays": 3}])
    kube.wait("BucketClaim", "data")
    theirs, ours = rules_on(minio, bucket)
    assert (theirs, ours["Filter"]) == (FOREIGN_RULE, {"Prefix": "<a>&/"})

    s3.put_bucket_lifecycle_configuration(Bucket=bucket, LifecycleConfiguration={"Rules": [FOREIGN_RULE]})
    s3.put_bucket_versioning(Bucket=bucket, VersioningConfiguration={"Status": "Suspended"})
    eventually(lambda: rules_on(minio, bucket) == [theirs, ours])
    eventually(lambda: s3.get_bucket_versioning(Bucket=bucket)["Status"] == "Enabled")

    edit(kube, versioning=None, expiry=None)
    kube.wait("BucketClaim", "data")
    assert (rules_on(minio, bucket), s3.get_bucket_versioning(Bucket=bucket)["Status"]) == (
        [theirs],
        "Enabled",
    )


def test_a_store_that_lacks_a_feature_is_reported_and_one_that_has_the_abort_rule_gets_it(site, garage, kube):
    ask(kube, site.backend(garage), versioning=True, expiry=[{"days": 1}])
    bucket = refused(kube, "data", "SettingUnsupported", "versioning")["status"]["bucketName"]
    assert listing(kube.secret("data-s3")) == "OK"
    [rule] = rules_on(garage, bucket)
    assert rule["AbortIncompleteMultipartUpload"] == {"DaysAfterInitiation": 7}
    edit(kube, versioning=None, expiry=[{"noncurrentDays": 1}])
    refused(kube, "data", "SettingUnsupported", "noncurrentDays")
    edit(kube, expiry=None, abortUploadsAfterDays=0)
    kube.wait("BucketClaim", "data")
    assert rules_on(garage, bucket) == []


def filer_settings(store):
    """Where SeaweedFS keeps the expiry that it acts on."""
    port = re.search(r"Start Seaweed Filer.* at \S+:(\d+)", store.process.log())[1]
    filer = SimpleNamespace(host=store.host, port=int(port), authority=None)
    return wire.send(filer, "GET", "/etc/seaweedfs/filer.conf").body.decode()


def settings_of(client, bucket, days_from_now=0, **spec):
    """As a scan makes them, with a stand-in for the operator's environment."""
    clock = SimpleNamespace(now=lambda: datetime.now(UTC) + timedelta(days=days_from_now))
    env, record = SimpleNamespace(clock=clock, fence=lambda: None), snapshots.record(bucket=bucket)
    return BucketSettings(env, client, record, snapshots.claim(**spec).spec, LastWrite())


async def test_only_old_uploads_are_aborted_where_the_store_has_no_rule_for_it(minio):
    s3 = admin(minio)
    for bucket in "scanned", "not-scanned":
        s3.create_bucket(Bucket=bucket)
        s3.create_multipart_upload(Bucket=bucket, Key="k")

    def uploads():
        found = (s3.list_multipart_uploads(Bucket=name, Prefix="k") for name in ("scanned", "not-scanned"))
        return [len(each.get("Uploads", ())) for each in found]

    async with http.new_session() as session:
        for days, left in (6, [1, 1]), (8, [0, 1]):
            await settings_of(AdminClient(session, minio.endpoint), "scanned", days).abort_old_uploads()
            assert uploads() == left


async def test_the_default_gives_way_to_the_admins_own_abort_rule(garage):
    s3, rule = admin(garage), FOREIGN_RULE | {"AbortIncompleteMultipartUpload": {"DaysAfterInitiation": 30}}
    s3.create_bucket(Bucket="patient")
    s3.put_bucket_lifecycle_configuration(Bucket="patient", LifecycleConfiguration={"Rules": [rule]})
    s3.create_multipart_upload(Bucket="patient", Key="k")
    async with http.new_session() as session:
        settings = settings_of(AdminClient(session, garage.endpoint), "patient", 8)
        assert await settings.apply() is None
        await settings.abort_old_uploads()
    assert rules_on(garage, "patient") == [rule] and s3.list_multipart_uploads(Bucket="patient")["Uploads"]


@pytest.mark.slow
def test_settings_on_seaweedfs(site, module_processes, kube):
    store = SeaweedFS(module_processes.directory)
    store.start()
    secret = claim(kube, site.backend(store), expiry=[{"prefix": "tmp/", "days": 1}])
    assert [rule.get("Expiration") for rule in rules_on(store, secret["BUCKET_NAME"])] == [{"Days": 1}, None]
    assert '"1d"' in filer_settings(store)
    rules = {"Rules": [FOREIGN_RULE, *rules_on(store, secret["BUCKET_NAME"])]}
    admin(store).put_bucket_lifecycle_configuration(
        Bucket=secret["BUCKET_NAME"], LifecycleConfiguration=rules
    )
    edit(kube, versioning=True, expiry=None)
    kube.wait("BucketClaim", "data")
    assert '"1d"' not in filer_settings(store)
    assert [rule.get("Expiration") for rule in rules_on(store, secret["BUCKET_NAME"])] == [
        {"Days": 400},
        None,
    ]
    assert put(secret, "k", b"12") == put(secret, "k", b"345") == "OK"
    poke(kube, "BucketClaim", "data")
    eventually(
        lambda: kube.get("BucketClaim", "data")["status"]["usage"] == {"bytes": 5, "size": "5", "objects": 1}
    )


@pytest.mark.parametrize(
    ("grants", "words"),
    [
        ([{"mode": "Admin"}], "Unsupported value"),
        ([{"prefixes": []}], "at least 1"),
        ([{"prefixes": ["a/"] * 21}], "at most 20"),
        ([{}] * 21, "at most 20"),
        ([{"prefixes": ["reports/*"]}], "no wildcard"),
        *(
            ([{"prefixes": [each]}], "write it as")
            for each in ("../", "a/..", "/a", "a//", "a\\", "a/%2e%2E/", "a\n")
        ),
    ],
)
def test_a_bad_grant_is_refused_at_admission(module_kube, grants, words):
    with pytest.raises(ApiError, match=f"spec.grants.*{words}"):
        ask_access(module_kube, *(grant(module_kube) | each for each in grants))


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ({"cors": [{"allowedOrigins": ["https://a.test/"], "allowedMethods": ["GET"]}]}, "no path"),
        ({"cors": [{"allowedOrigins": ["a.test"], "allowedMethods": ["GET"]}]}, "a scheme"),
        ({"cors": [{"allowedOrigins": ["https://*.*.test"], "allowedMethods": ["GET"]}]}, "only one"),
        ({"expiry": [{"prefix": "a/"}]}, "needs days"),
        ({"shareWith": [{"namespace": "a"}] * 2}, "Duplicate"),
        ({"shareWith": [{"namespace": "a", "prefixes": ["a/../"]}]}, "write it as"),
    ],
)
def test_a_bad_setting_is_refused_at_admission(module_kube, spec, words):
    with pytest.raises(ApiError, match=words):
        ask(module_kube, "any", **spec)


@pytest.mark.slow
def test_rclone_and_the_aws_cli_work_with_a_prefix_only_key(backend, kube, tmp_path):
    owner = claim(kube, backend)
    secret = access(kube, grant(kube, mode="ReadWrite", prefixes=["teams/a/"]))
    bucket, files = secret["BUCKET_NAME"], {"small +%.txt": b"7 bytes", "large": os.urandom(9 * 2**20)}
    assert put(owner, "teams/b/private") == put(owner, "top") == "OK"
    (tmp_path / "up").mkdir()
    for name, data in files.items():
        (tmp_path / "up" / name).write_bytes(data)
    env = secret | {"HOME": str(tmp_path), "PATH": os.defpath, "AWS_EC2_METADATA_DISABLED": "true"}

    def run(*argv):
        done = subprocess.run(argv, env=env, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def rclone(*arguments):
        remote = ["--s3-env-auth", "--s3-provider=Other", f"--s3-endpoint={secret['AWS_ENDPOINT_URL']}"]
        return run(programs.path("rclone"), *remote, "--retries=1", "--low-level-retries=1", *arguments)

    aws = programs.path("aws")
    run(aws, "s3", "sync", "up", f"s3://{bucket}/teams/a/up")
    assert run(aws, "s3", "ls", f"s3://{bucket}/teams/").split() == ["PRE", "a/"]
    run(aws, "s3", "mv", "--recursive", f"s3://{bucket}/teams/a/up", f"s3://{bucket}/teams/a/moved")
    rclone("move", f":s3:{bucket}/teams/a/moved", f":s3:{bucket}/teams/a/again")
    rclone("copy", f":s3:{bucket}", "all")
    run(aws, "s3", "sync", f"s3://{bucket}", "also")
    for folder in tmp_path / "all", tmp_path / "also":
        assert {each.name: each.read_bytes() for each in folder.rglob("*") if each.is_file()} == files
    rclone("sync", "--s3-upload-cutoff=5M", "up", f":s3:{bucket}/teams/a")
    assert rclone("lsf", f":s3:{bucket}/teams/a").splitlines() == sorted(files)
    rclone("purge", f":s3:{bucket}/teams/a")
    assert application(owner).list_objects_v2(Bucket=bucket)["KeyCount"] == 2

    env |= access(kube, grant(kube, mode="WriteOnly", prefixes=["inbox/"]), name="writer")
    run(aws, "s3", "cp", "--recursive", "up", f"s3://{bucket}/inbox/aws")
    rclone(
        "copy", "--no-check-dest", "--s3-no-head", "--s3-no-head-object", "up", f":s3:{bucket}/inbox/rclone"
    )
    assert application(owner).list_objects_v2(Bucket=bucket, Prefix="inbox/")["KeyCount"] == 4
