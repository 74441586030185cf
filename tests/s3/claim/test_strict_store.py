"""What Amazon S3 and Ceph refuse and MinIO does not, from a stand-in that follows their documentation."""

from types import SimpleNamespace

import pytest
from aiohttp import web

from sutler.sandbox.processes import free_port
from tests.s3.claim.rig import ask, claim, delivered, edit, refused
from tests.support.background import Background

pytestmark = pytest.mark.usefixtures("operator")

OF_OTHER_ACCOUNTS = {"forbidden": 403, "in-another-region": 301, "in-an-opt-in-region": 400}


class StrictStore(Background):
    def __init__(self):
        self.port, self.buckets = free_port(), ["first", "second", "third"]

    async def _start(self):
        self._runner = web.ServerRunner(web.Server(self._answer))
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()

    async def _stop(self):
        await self._runner.cleanup()

    async def _answer(self, request):
        bucket = request.path.strip("/")
        if "Content-Type" in request.headers and "content-type" not in request.headers["Authorization"]:
            return web.Response(status=403)
        if not bucket:
            return self._page(request.query)
        if "uploads" in request.query:
            return web.Response(status=403)
        if request.method == "PUT":
            self.buckets.append(bucket)
        return web.Response(status=OF_OTHER_ACCOUNTS.get(bucket, 200 if bucket in self.buckets else 404))

    def _page(self, query):
        if "max-buckets" not in query:
            return web.Response(status=400)
        at = int(query.get("continuation-token", 0))
        more = f"<ContinuationToken>{at + 1}</ContinuationToken>" if self.buckets[at + 1 :] else ""
        page = f"<Buckets><Bucket><Name>{self.buckets[at]}</Name></Bucket></Buckets>{more}"
        return web.Response(text=f"<ListAllMyBucketsResult>{page}</ListAllMyBucketsResult>")


@pytest.fixture(scope="module")
def backend(site, operator):
    with StrictStore() as store:
        url = f"http://127.0.0.1:{store.port}"
        yield site.backend(SimpleNamespace(url=url, access_key_id="id", secret_access_key="not a real key"))


def test_buckets_are_listed_in_pages_and_made_with_a_signed_content_type(site, backend, kube):
    assert site.home.get("S3Backend", backend)["status"]["bucketCount"] == 3
    assert claim(kube, backend)["BUCKET_NAME"] == f"{kube.namespace}-data"


def test_a_name_that_another_account_holds_is_reported_as_taken(backend, kube):
    for name in OF_OTHER_ACCOUNTS:
        ask(kube, backend, name, bucketName=name)
        refused(kube, name, "BucketNameTaken", "prefix")


def test_a_hard_quota_that_the_admin_key_cannot_measure_is_reported(backend, kube):
    ask(kube, backend, quota={"hard": "1Mi"})
    refused(kube, "data", "BackendError", "ListMultipartUploads")
    edit(kube, quota=None)
    delivered(kube)
