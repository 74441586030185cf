"""Restricted keys: random grants against random requests, and listings against the store's own."""

import base64
import itertools
import re
from urllib.parse import quote

import pytest

from sutler.s3.protocol.operations import OPERATIONS
from tests.s3.fuzzing import chances, lengths
from tests.s3.proxy import wire
from tests.s3.proxy.rig import answer, audit_log, audited
from tests.support import eventually

pytestmark = pytest.mark.timeout(1800)

PREFIXES = ("", "a/", "a/b/", "ab", "b/", "b/c d+é/", "d/")
FOLDERS = ("", "a/", "a/b/", "a/bb/", "ab/", "abc", "b/", "b/c d+é/", "c/")
ESCAPES = ("../", "./../", "%2e%2e/", "..\\", "/../", " .. /", "..%2f", "/", "./")
TAGS = "<Tagging><TagSet><Tag><Key>t</Key><Value>%s</Value></Tag></TagSet></Tagging>"


@pytest.fixture(
    scope="module",
    params=["minio", *(pytest.param(name, marks=pytest.mark.slow) for name in ("seaweedfs", "garage"))],
)
def store(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def proxy_args():
    return ["--audit-reads"]


class Bucket:
    """Objects and uploads whose names, contents and tags each end in a mark that no request carries."""

    def __init__(self, owner, chance):
        self.s3, self.name, self.owner = owner.direct.s3, owner.bucket, owner
        self.versioned = owner.store.process.name == "minio"
        if self.versioned:
            self.s3.put_bucket_versioning(Bucket=self.name, VersioningConfiguration={"Status": "Enabled"})
        self.marks = {f"{folder}k{n}": chance.randbytes(6).hex() for n, folder in enumerate(FOLDERS)}
        self.unnamed = {f"{folder}n{chance.randbytes(6).hex()}" for folder in FOLDERS}
        self.marks["d"] = chance.randbytes(6).hex()  # what a store that tidies paths makes of d/
        self.versions, self.uploads = {}, {}
        for key in self.unnamed:
            owner.direct.put(quote(key))
        for key, mark in self.marks.items():
            stored = self.s3.put_object(
                Bucket=self.name, Key=key, Body=mark, Metadata={"m": mark}, Tagging=f"t={mark}"
            )
            self.versions[key] = stored.get("VersionId", "null")
            self.uploads[key] = self.s3.create_multipart_upload(Bucket=self.name, Key=key)["UploadId"]

    def state(self, key):
        direct, path = self.owner.direct, self.owner.path(quote(key))
        parts = direct.request("GET", f"{path}?uploadId={self.uploads[key]}")
        tags = direct.request("GET", f"{path}?tagging").body if self.versioned else None
        return direct.get(quote(key)), tags, parts.status, parts.body.count(b"<Part>")

    def keys(self):
        return set(self.owner.stored())


def permits(grants, bucket, key, *modes):
    """Written apart from the product's rule."""
    return any(
        name == bucket and mode in (*modes, "ReadWrite") and key[: len(prefix)] == prefix
        for name, mode, prefixes in grants
        for prefix in prefixes
    )


def some_key(chance, bucket, grants):
    """Half are drawn from those that a grant covers in any mode."""
    covered = [key for key in bucket.marks if permits(grants, bucket.name, key, "ReadOnly", "WriteOnly")]
    return chance.choice(covered if covered and chance.random() < 0.5 else list(bucket.marks))


def attempts(chance, grants, bucket, source):
    """One request of each kind: what it needs of its key, its method, target, headers and body."""
    key, copied = some_key(chance, bucket, grants), some_key(chance, source, grants)
    upload, version = bucket.uploads[key], quote(bucket.versions[key])
    origin = {"x-amz-copy-source": quote(f"/{source.name}/{copied}")}
    if odd := chance.random() < 0.3:
        start = chance.choice(PREFIXES)
        key = start + chance.choice((chance.choice(ESCAPES) * start.count("/") + key, "", ".", "/", "./"))
        origin = {"x-amz-copy-source": quote(f"/{source.name}/{start}{chance.choice(ESCAPES)}{copied}")}
    root = f"/{bucket.name}"
    path, part = f"{root}/{quote(key)}", f"?partNumber=1&uploadId={upload}"
    also = some_key(chance, bucket, grants)
    deletion = f"<Delete><Object><Key>{key}</Key></Object><Object><Key>{also}</Key></Object></Delete>"
    listed = f"prefix={quote(chance.choice((*PREFIXES, 'a', 'c/', 'a//', 'a/./', '/')), safe='')}"
    listed += chance.choice(("", "&delimiter=%2F", "&delimiter=k", "&encoding-type=url"))
    few = chance.choice(("", "&max-keys=1", "&max-keys=0"))
    after = chance.choice(("", *(prefix + "../" for prefix in PREFIXES[1:3]), "", "")) + chance.choice(
        FOLDERS
    )
    marker = quote(after, safe="")
    tokens = marker, quote(base64.urlsafe_b64encode(after.encode()), safe="")
    read, write, delete = (
        [(bucket.name, key, "ReadOnly")],
        [(bucket.name, key, "WriteOnly")],
        [(bucket.name, key)],
    )
    copy = [*write, (source.name, copied, "ReadOnly")]
    every = [
        *((read, "GET", path + query) for query in ("", "?tagging", "?acl", f"?versionId={version}")),
        (read, "GET", f"{path}?attributes", {"x-amz-object-attributes": "ETag"}),
        (read, "GET", f"{path}?uploadId={upload}"),
        (read if key != "d" else None, "HEAD", path),
        (write, "PUT", path, {}, b"new"),
        (write, "PUT", path + part, {}, b"new"),
        (write, "PUT", f"{path}?tagging", {}, (TAGS % "new").encode()),
        (write, "PUT", f"{path}?acl", {"x-amz-acl": "private"}),
        (write, "POST", f"{path}?uploads"),
        (write, "POST", f"{path}?uploadId={upload}", {}, b"<CompleteMultipartUpload/>"),
        (write, "DELETE", f"{path}?uploadId={upload}"),
        (write, "FORM", key),
        (write, "URL", key),
        (copy, "PUT", path, origin),
        (copy, "PUT", path + part, origin),
        *((delete, "DELETE", path + query) for query in ("", "?tagging", f"?versionId={version}")),
        ([*delete, (bucket.name, also)], "POST", f"{root}?delete", {}, deletion.encode()),
        (None, "GET", f"{root}?{listed}{few}&marker={marker}"),
        (None, "GET", f"{root}?list-type=2&{listed}{few}&metadata=true&start-after={marker}"),
        *((None, "GET", f"{root}?list-type=2&{listed}{few}&continuation-token={each}") for each in tokens),
        (None, "GET", f"{root}?versions&{listed}{few}&key-marker={marker}"),
        (None, "GET", f"{path}?versionId={quote(bucket.versions[also])}"),
        (None, "DELETE", f"{path}?uploadId={bucket.uploads[also]}"),
        (None, "GET", f"{root}?uploads&{listed}"),
        *((None, "GET", target) for target in ("/", f"{root}?location", f"{root}?versioning", f"{root}?acl")),
        (None, "HEAD", root),
        (None, "PUT", root),
    ]
    return [(None if odd else needs, *request) for needs, *request in every]


def send(app, bucket, method, target, headers=None, body=b""):
    if method == "FORM":
        form = app.s3.generate_presigned_post(bucket, "${filename}")
        return wire.post_form(app.server, form, b"new", key=target)
    if method == "URL":
        url = app.s3.generate_presigned_url("put_object", {"Bucket": bucket, "Key": target or "/"})
        return wire.send(app.server, "PUT", wire.target_of(url), body=b"new")
    return app.request(method, target, headers, body)


@lengths(4)
def test_no_request_passes_a_grants_mode_or_prefix(site, store, proxy, rounds):
    refused = passed = 0
    for chance in chances(rounds):
        buckets = [Bucket(site.tenant(store, proxy), chance) for _ in range(2)]
        grants = [
            (bucket.name, mode, tuple(chance.sample(PREFIXES[chance.random() < 0.8 :], chance.randint(1, 2))))
            for bucket in buckets
            for mode in chance.sample(("ReadOnly", "WriteOnly", "ReadWrite"), chance.randint(1, 2))
        ]
        app = site.restricted(store, proxy, *grants)
        before = {(each, key): each.state(key) for each in buckets for key in each.marks}
        keys_before = {each: each.keys() for each in buckets}
        hidden = [
            text
            for each in buckets
            for key, text in [*each.marks.items(), *((name, name[-12:]) for name in each.unnamed)]
            if not permits(grants, each.name, key, "ReadOnly")
        ]
        for _ in range(8):
            bucket = chance.choice(buckets)
            for needs, *request in attempts(chance, grants, bucket, chance.choice(buckets)):
                reply = send(app, bucket.name, *request)
                tokens = re.findall(b"<NextContinuationToken>(.*?)<", reply.body)
                shown = f"{reply.headers}{reply.body}{list(map(base64.urlsafe_b64decode, tokens))}"
                assert not [text for text in hidden if text in shown], (grants, request)
                if needs:
                    allowed = all(permits(grants, *each) for each in needs)
                    assert (reply.status != 403) == allowed, (grants, request, reply.body)
                    passed, refused = passed + allowed, refused + (not allowed)
        for (bucket, key), state in before.items():
            assert permits(grants, bucket.name, key, "WriteOnly") or bucket.state(key) == state, (grants, key)
        for bucket, old in keys_before.items():
            new = bucket.keys()
            assert all(permits(grants, bucket.name, key, "WriteOnly") for key in new - old), (
                grants,
                new - old,
            )
            assert all(permits(grants, bucket.name, key) for key in old - new), (grants, old - new)
            for key in new & bucket.marks.keys():  # nor was a hidden object copied to where it can be read
                body = str(bucket.owner.direct.get(quote(key)))
                assert bucket.marks[key] in body or not any(text in body for text in hidden), (grants, key)
    assert min(passed, refused) > 20 * rounds
    tried = {each["operation"] for each in audit_log(proxy, access_key=app.key_id)}
    assert tried >= {each.name for each in OPERATIONS}, "an operation is missing from attempts()"


def listing(s3, operation, bucket, size, **arguments):
    found = []
    for page in s3.get_paginator(operation).paginate(
        Bucket=bucket, PaginationConfig={"PageSize": size}, **arguments
    ):
        entries = [each for tag in ("Contents", "Versions", "DeleteMarkers") for each in page.get(tag, ())]
        names = [(each["Key"], each.get("VersionId"), each.get("ETag")) for each in entries]
        names += [(each["Prefix"], None, None) for each in page.get("CommonPrefixes", ())]
        assert len(names) <= size and len(found) < 100
        found += names
    return sorted(found, key=str)


def test_a_listing_is_that_of_a_bucket_with_nothing_else_in_it(site, store, proxy):
    owner, prefixes = site.tenant(store, proxy), ("a/a/", "a/b/", "a/c/", "abc", "b/c d+é/", "empty/")
    s3, bucket, operations = owner.direct.s3, owner.bucket, ["list_objects", "list_objects_v2"]
    keys = [f"{folder}{name}" for folder in (*FOLDERS, "a/c/", "a/b/d/") for name in ("1", "2 %")]
    if store.process.name == "minio":
        s3.put_bucket_versioning(Bucket=bucket, VersioningConfiguration={"Status": "Enabled"})
        operations.append("list_object_versions")
    for key in [key for key in keys if key.startswith(prefixes)] + ["a/b/1"]:
        s3.put_object(Bucket=bucket, Key=key, Body=key.encode())
    cases = list(itertools.product(operations, ("", "a", "a/", "a/b/"), ({}, {"Delimiter": "/"})))
    expected = [listing(s3, name, bucket, 1000, Prefix=prefix, **more) for name, prefix, more in cases]
    for key in (key for key in keys if not key.startswith(prefixes)):
        s3.put_object(Bucket=bucket, Key=key, Body=b"")
    app = site.restricted(store, proxy, (bucket, "ReadOnly", prefixes))
    for (name, prefix, more), entries in zip(cases, expected, strict=True):
        for size in 1, 3, 1000:
            assert listing(app.s3, name, bucket, size, Prefix=prefix, **more) == entries, (
                name,
                prefix,
                more,
                size,
            )
    assert answer(app.s3.list_objects_v2, Bucket=bucket, Prefix="c/") == "AccessDenied"
    assert answer(app.s3.list_objects_v2, Bucket=bucket, ContinuationToken="x") == "InvalidArgument"


def test_a_prefix_does_not_reach_the_object_that_is_named_like_its_folder(site, store, proxy, app):
    assert app.put("d", b"outside") == 200
    inside = site.restricted(store, proxy, (app.bucket, "ReadWrite", ("d/",)))
    assert (inside.request("HEAD", app.path("d")).status, inside.get("d")) == (404, "AccessDenied")
    for key in "d/", "d//", "d/.", "d/./", "d/%5C":
        deletion = f"<Delete><Object><Key>{key}</Key></Object></Delete>".encode()
        inside.put("d/copy", b"", {"x-amz-copy-source": app.path(key)})
        assert b"outside" not in (inside.get(key), inside.get("d/copy")), key
        assert inside.request("HEAD", app.path(key)).headers["Content-Length"] != "7", key
        inside.request("DELETE", app.path(key))
        inside.request("POST", f"/{app.bucket}?delete", body=deletion)
        inside.put(key, b"")
        inside.put(key, b"new")
        assert app.get("d") == b"outside", key
    assert app.request("DELETE", app.path("d")).status == 204
    assert (inside.put("d/", b""), inside.request("DELETE", app.path("d/")).status) == (200, 204)


def test_a_write_only_key_cannot_list_and_is_named_in_the_audit_log(site, store, proxy, app):
    writer = site.restricted(store, proxy, (app.bucket, "WriteOnly", ("",)))
    assert writer.put("in") == writer.put("absent?acl", b"", {"x-amz-acl": "private"}) == 200
    assert writer.put("in", headers={"If-Match": '"a guess"'}) == "AccessDenied"
    for query in "", "?list-type=2", "?versions", "?uploads":
        assert writer.request("GET", f"/{app.bucket}{query}").outcome == "AccessDenied"
    record = audited(proxy, access_key=writer.key_id, operation="PutObject")
    assert (record["namespace"], record["resource"]) == ("team", "BucketAccess/app")


def test_one_key_opens_buckets_on_two_backends_and_says_why_it_cannot_copy(site, store, proxy, app):
    site.describe("second", store.endpoint)
    far = site.tenant(store, proxy, backend="second")
    grants = (app.bucket, "ReadWrite", ("",)), (far.bucket, "ReadWrite", ("",))
    both = site.restricted(store, proxy, *grants, backends={far.bucket: "second"})
    assert both.request("PUT", far.path("k"), body=b"x").status == 200
    eventually(lambda: audit_log(proxy, access_key=both.key_id, backend="second"))
    assert both.put("copy", b"", {"x-amz-copy-source": far.path("k")}) == "NotImplemented"
