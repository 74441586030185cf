"""What must hold whatever the store: ordinary use, every form of body, and the key's scope."""

import base64
import hashlib
import io
import re
from urllib.parse import quote

import aiohttp
import pytest
from boto3.s3.transfer import TransferConfig
from botocore.exceptions import ClientError

from sutler.s3.protocol.admin import AdminClient
from tests.s3.chunking import sha256
from tests.s3.garage import Garage
from tests.s3.proxy import wire
from tests.s3.proxy.rig import KIB, MIB, answer, content

CHUNKED = [wire.UNSIGNED_CHUNKS, wire.SIGNED_CHUNKS, wire.SIGNED_CHUNKS_AND_TRAILER]
SIZES = [7, 700 * KIB]
"""The proxy verifies the first before it forwards anything, and streams the second."""

# These differ between any two requests or buckets, or tell how the reply was framed.
PARTICULAR = {"LastModified", "Initiated", "UploadId", "Location", "Bucket", "Name", "BucketName", "Resource"}
PARTICULAR |= {"NextContinuationToken", "ContinuationToken", "NextUploadIdMarker", "RequestId", "HostId"}
PASSING_HEADERS = {"date", "last-modified", "x-amz-request-id", "x-amz-id-2", "x-ratelimit-remaining"}
PASSING_HEADERS |= {
    "content-length",
    "transfer-encoding",
    "connection",
    "strict-transport-security",
    "location",
}


@pytest.fixture(scope="module", params=["minio", "seaweedfs", "garage"])
def store(request):
    return request.getfixturevalue(request.param)


def comparable(value):
    if isinstance(value, dict):
        return {name: comparable(each) for name, each in value.items() if name not in PARTICULAR}
    if isinstance(value, list):
        return [comparable(each) for each in value]
    return sha256(value.read()) if hasattr(value, "read") else value


def steady_on_garage(value):
    """It makes up a version ID for each write, and does not echo a checksum that came in a trailer."""
    if isinstance(value, dict):
        names = [name for name in value if not re.search("version-?id|checksum", name, re.I)]
        return {name: steady_on_garage(value[name]) for name in names}
    return [steady_on_garage(each) for each in value] if isinstance(value, list) else value


def ordinary_use(tenant):
    """The name, status, headers and result of each call."""
    seen, bucket, garage = [], tenant.bucket, isinstance(tenant.store, Garage)

    def call(name, **arguments):
        try:
            result = getattr(tenant.s3, name)(Bucket=bucket, **arguments)
        except ClientError as error:
            result = error.response
        metadata = result.pop("ResponseMetadata")
        headers = {
            name: text for name, text in metadata["HTTPHeaders"].items() if name not in PASSING_HEADERS
        }
        observed = headers, comparable(result)
        seen.append(
            (name, metadata["HTTPStatusCode"], *(map(steady_on_garage, observed) if garage else observed))
        )
        return result

    # Garage gets the signature of a header with two spaces wrong, also without the proxy.
    words = "two words" if garage else "two  words"
    described = {"ContentType": "text/plain", "CacheControl": "no-cache", "Metadata": {"by": words}}
    call("head_bucket")
    call("get_bucket_location")
    call("get_bucket_versioning")
    etag = call("put_object", Key="a/small", Body=b"0123456789", Tagging="k=v", **described)["ETag"]
    call("put_object", Key="a/empty", Body=b"")
    call("put_object", Key="a/b/large", Body=content(MIB), ContentEncoding="gzip")
    if not garage:  # which would overwrite it
        call("put_object", Key="a/small", Body=b"again", IfNoneMatch="*")
    for key in ("a/small", "a/empty", "a/b/large", "absent"):
        call("head_object", Key=key, ChecksumMode="ENABLED")
        call("get_object", Key=key)
    for span in ("2-4", "-3", "7-", "50-60"):
        call("get_object", Key="a/small", Range=f"bytes={span}")
    call("get_object", Key="a/b/large", Range="bytes=1000-900000")
    for condition in ({"IfMatch": etag}, {"IfMatch": '"other"'}, {"IfNoneMatch": etag}):
        call("get_object", Key="a/small", **condition)
    call("get_object", Key="a/small", IfUnmodifiedSince="2001-01-01")
    call("get_object", Key="a/small", ResponseContentDisposition='attachment; filename="a b.txt"')
    call("get_object_attributes", Key="a/small", ObjectAttributes=["ETag", "ObjectSize"])
    call("get_object_tagging", Key="a/small")
    call("put_object_tagging", Key="a/small", Tagging={"TagSet": [{"Key": "k", "Value": "new"}]})
    call("get_object_tagging", Key="a/small")
    call("delete_object_tagging", Key="a/small")
    source = {"Bucket": bucket, "Key": "a/small"}
    call("copy_object", Key="copy", CopySource=source, MetadataDirective="REPLACE", Metadata={"by": "copy"})
    call("copy_object", Key="no-copy", CopySource=source, CopySourceIfMatch='"other"')
    call("get_object", Key="copy")

    upload = {"Key": "parts", "UploadId": call("create_multipart_upload", Key="parts")["UploadId"]}
    first = call("upload_part", PartNumber=1, Body=content(5 * MIB), **upload)
    large = source | {"Key": "a/b/large"}
    second = call("upload_part_copy", PartNumber=2, CopySource=large, CopySourceRange="bytes=0-4", **upload)
    call("list_parts", **upload)
    call("list_multipart_uploads", Prefix="parts")
    etags = [first["ETag"], second["CopyPartResult"]["ETag"]]
    parts = [{"PartNumber": number, "ETag": each} for number, each in enumerate(etags, 1)]
    call("complete_multipart_upload", MultipartUpload={"Parts": parts}, **upload)
    call("get_object", Key="parts")
    call("head_object", Key="parts", PartNumber=2)
    upload = {"Key": "dropped", "UploadId": call("create_multipart_upload", Key="dropped")["UploadId"]}
    call("abort_multipart_upload", **upload)
    call("upload_part", PartNumber=1, Body=b"late", **upload)
    if garage:  # which hangs up, unannounced, after refusing a body that it has not read
        tenant.s3.close()

    call("list_objects", Prefix="a/", Delimiter="/")
    token = call("list_objects_v2", MaxKeys=2)["NextContinuationToken"]
    call("list_objects_v2", ContinuationToken=token)
    call("list_object_versions", Prefix="copy")
    call("delete_object", Key="copy")
    call("delete_objects", Delete={"Objects": [{"Key": "a/small"}, {"Key": "absent"}]})
    call("list_objects_v2")
    return seen


def test_ordinary_use_gives_the_same_results_as_the_store_itself(site, either):
    directly = ordinary_use(site.tenant(either.store, either.server).direct)
    for proxied, direct in zip(ordinary_use(either), directly, strict=True):
        direct[2].pop("access-control-allow-origin", None)  # Garage's own, which the proxy must remove
        assert proxied == direct
    assert {status for _, status, _, _ in directly} >= {200, 204, 206, 304, 404, 412, 416}


def test_boto3_moves_a_large_file_in_parallel_parts(either):
    data, config = content(11 * MIB), TransferConfig(5 * MIB, multipart_chunksize=5 * MIB)
    either.s3.upload_fileobj(io.BytesIO(data), either.bucket, "large", Config=config)
    either.s3.download_fileobj(either.bucket, "large", back := io.BytesIO(), Config=config)
    assert sha256(back.getvalue()) == sha256(either.direct.get("large")) == sha256(data)


def test_a_finished_upload_is_located_at_the_proxy(app):
    upload = {"Bucket": app.bucket, "Key": "a b&c"}
    upload["UploadId"] = app.s3.create_multipart_upload(**upload)["UploadId"]
    part = {"PartNumber": 1, "ETag": app.s3.upload_part(PartNumber=1, Body=b"x", **upload)["ETag"]}
    done = app.s3.complete_multipart_upload(MultipartUpload={"Parts": [part]}, **upload)
    assert done["Location"] == f"{app.server.url}/{app.bucket}/a%20b%26c"
    assert str(app.store.port) not in done["ResponseMetadata"]["HTTPHeaders"].get("location", "")


def test_keys_arrive_byte_for_byte(app):
    keys = [
        "test%2F.txt",
        "test file",
        "a+b",
        "a%20b",
        "100%",
        "q?x=1&y#z",
        "naïve/日本語/🙂",
        "e\u0301",
        "é",
    ]
    keys += ["~!*'()$,;:@=[]{}|^`\"<>", "a..b/...", "tab\there", " edge ", "UPPER", "upper", "x" * 200]
    for key in keys:
        app.s3.put_object(Bucket=app.bucket, Key=key, Body=key.encode())
        app.s3.copy_object(Bucket=app.bucket, Key="copy", CopySource={"Bucket": app.bucket, "Key": key})
        assert app.direct.get(quote(key)) == app.get("copy") == key.encode()
        assert app.s3.get_object(Bucket=app.bucket, Key=key)["Body"].read() == key.encode()
    assert sorted(app.stored()) == sorted([*keys, "copy"])
    app.s3.delete_objects(Bucket=app.bucket, Delete={"Objects": [{"Key": key} for key in keys]})
    assert app.stored() == ["copy"]


@pytest.mark.parametrize("key", ["key./././name", "a//b", "/lead", "folder/", "back\\slash", "new\nline"])
def test_a_key_that_stores_treat_specially_fares_as_it_does_directly(site, app, key):
    def fate(tenant):
        outcome = answer(tenant.s3.put_object, Bucket=tenant.bucket, Key=key, Body=b"")
        return outcome, tenant.stored()

    assert fate(app) == fate(site.tenant(app.store, app.server).direct)


@pytest.mark.parametrize("kind", CHUNKED)
def test_chunks_are_stored_without_their_framing(app, kind):
    for size in [0, *SIZES]:
        assert app.put_chunks("k", content(size), kind) == 200
        assert app.direct.get("k") == content(size)
        assert "Content-Encoding" not in app.request("HEAD", app.path("k")).headers


@pytest.mark.parametrize("size", SIZES)
def test_a_tampered_body_is_never_stored(app, size):
    data = content(size)

    def flipped(body):
        at = body.rindex(data[-7:])
        return body[:at] + bytes([body[at] ^ 1]) + body[at + 1 :]

    assert app.put("k", b"before") == 200
    tampered = app.request("PUT", app.path("k"), body=flipped(data), payload=sha256(data))
    assert tampered.outcome == "XAmzContentSHA256Mismatch"
    assert app.put("k", flipped(data), {"x-amz-checksum-crc32": wire.crc32(data)}) == "BadDigest"
    md5 = base64.b64encode(hashlib.md5(data).digest()).decode()
    assert app.put("k", flipped(data), {"Content-MD5": md5}) == (
        "InvalidDigest" if isinstance(app.store, Garage) else "BadDigest"
    )
    assert app.put_chunks("k", data, wire.UNSIGNED_CHUNKS, flipped) == "BadDigest"
    assert app.put_chunks("k", data, wire.SIGNED_CHUNKS, flipped) == "SignatureDoesNotMatch"
    assert app.put_chunks("k", data, wire.SIGNED_CHUNKS_AND_TRAILER, checksum="AAAAAA==") == "BadDigest"
    assert app.direct.get("k") == b"before"


@pytest.mark.parametrize("size", [7, 6 * MIB])
def test_a_form_uploads_a_file(app, size):
    fields = {"Content-Type": "image/jpeg", "x-amz-meta-by": "me"}
    conditions = [{name: value} for name, value in fields.items()]
    form = app.s3.generate_presigned_post(app.bucket, "in/${filename}", fields, conditions)
    reply = wire.post_form(app.server, form, content(size))
    stored = app.direct.request("GET", app.path("in/photo.jpg"))
    assert (reply.status, reply.headers["ETag"]) == (204, stored.headers["ETag"])
    assert sha256(stored.body) == sha256(content(size))
    assert {name: stored.headers[name] for name in fields} == fields


def test_no_spelling_reaches_a_neighbour(site, app):
    neighbour = site.tenant(app.store, app.server)
    assert neighbour.put("secret", b"theirs") == 200
    own, other = app.bucket, neighbour.bucket
    upload = app.s3.create_multipart_upload(Bucket=own, Key="loot")["UploadId"]
    climbs = ["..", "%2e%2e", "%2E.", "%252e%252e", "x/../..", "x%2F..%2F..", "x%5C..%5C..", "./..", "..%20"]
    spellings = [f"/{other}/secret", f"/{other.upper()}/secret", f"//{other}/secret", f"/./{other}/secret"]
    spellings += [f"/{own}/{climb}/{other}/secret" for climb in climbs]
    spellings += [f"/{own}%2F..%2F{other}/secret", f"/{own}/..%2F{other}%2Fsecret", f"/{own}%00/../{other}"]
    for path in spellings:
        for method in ("GET", "PUT", "DELETE"):
            assert app.request(method, path).outcome in ("AccessDenied", "InvalidBucketName"), (method, path)
        for source in (path, path[1:]):
            for target in ("loot", f"loot?partNumber=1&uploadId={upload}"):
                outcome = app.put(target, b"", {"x-amz-copy-source": source})
                assert outcome in ("AccessDenied", "InvalidArgument"), source
    climbing = f"../{other}/secret"
    assert (
        answer(app.s3.delete_objects, Bucket=own, Delete={"Objects": [{"Key": climbing}]}) == "AccessDenied"
    )
    assert answer(app.s3.list_objects_v2, Bucket=own, Prefix=f"../{other}/") == "AccessDenied"
    for bucket, key in ((own, climbing), (other, "secret")):
        form = app.s3.generate_presigned_post(bucket, key)
        assert wire.post_form(app.server, form, b"mine").outcome == "AccessDenied"
    for name in ("Host", "X-Forwarded-Host"):  # MinIO itself would take this for the bucket
        assert app.request("GET", app.path("secret"), {name: f"{other}.localhost"}).outcome == "NoSuchKey"
    assert (neighbour.stored(), neighbour.get("secret"), app.stored()) == (["secret"], b"theirs", [])


async def test_a_neighbours_unfinished_uploads_are_neither_listed_nor_counted(site, app):
    neighbour = site.tenant(app.store, app.server, hard_quota=4)
    for tenant, key in ((app, "a b+&é"), (neighbour, "theirs")):
        upload = {"Bucket": tenant.bucket, "Key": key}
        upload["UploadId"] = tenant.s3.create_multipart_upload(**upload)["UploadId"]
        tenant.s3.upload_part(PartNumber=1, Body=b"12", **upload)
    assert [each["Key"] for each in app.s3.list_multipart_uploads(Bucket=app.bucket)["Uploads"]] == ["a b+&é"]
    assert len(app.s3.list_multipart_uploads(Bucket=app.bucket, EncodingType="url")["Uploads"]) == 1
    assert (neighbour.put("k", b"123"), neighbour.put("k", b"12")) == ("EntityTooLarge", 200)
    async with aiohttp.ClientSession() as session:  # the operator, which aborts these to delete a bucket
        admin = AdminClient(session, app.store.endpoint)
        assert [upload.key for upload in await admin.uploads(app.bucket)] == ["a b+&é"]


def test_the_quota_counts_objects_parts_and_copies_and_is_freed_by_deletes(site, store, proxy):
    app = site.tenant(store, proxy, hard_quota=1000)
    assert app.put("a", bytes(400)) == 200
    upload = {"Bucket": app.bucket, "Key": "in parts+"}
    upload["UploadId"] = app.s3.create_multipart_upload(**upload)["UploadId"]
    app.s3.upload_part(PartNumber=1, Body=bytes(300), **upload)
    refused = app.request("PUT", app.path("b"), body=bytes(301))
    assert (refused.status, refused.outcome) == (507, "EntityTooLarge")
    assert app.put("b", b"", {"x-amz-copy-source": app.path("a")}) == "EntityTooLarge"
    app.s3.abort_multipart_upload(**upload)
    assert app.put("b", b"", {"x-amz-copy-source": app.path("a")}) == 200
    assert (app.put("c", bytes(200)), app.put("d", b"1")) == (200, "EntityTooLarge")
    app.s3.delete_object(Bucket=app.bucket, Key="a")
    assert (app.put("d", bytes(401)), app.put("d", bytes(400))) == ("EntityTooLarge", 200)
