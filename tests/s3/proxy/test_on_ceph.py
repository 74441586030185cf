"""The tests of what must hold whatever the store, on Ceph 16, and where that store differs."""

import pytest

from tests.s3.ceph import Ceph
from tests.s3.proxy import wire
from tests.s3.proxy.rig import MIB, content
from tests.s3.proxy.test_core import *  # noqa: F403

pytestmark = pytest.mark.scheduled


@pytest.fixture(scope="module")
def store(site):
    return site.backend(Ceph(site.processes.directory))


@pytest.fixture(scope="module")
def proxy_args():
    return ["--no-store-checksums"]


def test_by_default_the_store_refuses_a_large_body_with_a_trailer(site, store):
    app = site.tenant(store, site.proxy())
    assert app.put_chunks("k", content(MIB), wire.UNSIGNED_CHUNKS) == "MissingContentLength"
    assert app.stored() == []


def test_an_upload_whose_key_needs_encoding_is_listed_and_counted(site, store, proxy):
    app = site.tenant(store, proxy)
    upload = {"Bucket": app.bucket, "Key": "a b+&é"}
    upload["UploadId"] = app.direct.s3.create_multipart_upload(**upload)["UploadId"]
    app.direct.s3.upload_part(PartNumber=1, Body=b"12", **upload)
    limited = site.tenant(store, proxy, app.bucket, hard_quota=4)
    assert (limited.put("k", b"123"), limited.put("k", b"12")) == ("EntityTooLarge", 200)
    assert len(app.s3.list_multipart_uploads(Bucket=app.bucket, EncodingType="url")["Uploads"]) == 1


def test_the_store_completes_an_upload_with_an_empty_etag(app):
    s3, upload = app.direct.s3, {"Bucket": app.bucket, "Key": "k"}
    upload["UploadId"] = s3.create_multipart_upload(**upload)["UploadId"]
    part = {"PartNumber": 1, "ETag": s3.upload_part(PartNumber=1, Body=b"x", **upload)["ETag"]}
    assert s3.complete_multipart_upload(MultipartUpload={"Parts": [part]}, **upload)["ETag"] == ""
