"""Finding an upload's key, however the store's listing spells it."""

from types import SimpleNamespace

import pytest

from sutler.s3.protocol.documents import parse
from sutler.s3.proxy.uploads import key_in

SAYS_ENCODED = "<EncodingType>url</EncodingType>"


class StoreWithOneUpload:
    """A stand-in that answers ListParts."""

    def __init__(self, key):
        self.upload = ("own", key, "1")

    async def fetch(self, method, bucket, key, query):
        return SimpleNamespace(status=200 if (bucket, key, query["uploadId"]) == self.upload else 404), b""


@pytest.mark.parametrize(
    ("says", "written"),
    [("", "a b+%41"), (SAYS_ENCODED, "a+b%2B%2541"), (SAYS_ENCODED, "a b+%41"), ("", "a%20b%2B%2541")],
    ids=["plain", "encoded", "only said to be encoded", "encoded without saying so"],
)
async def test_an_upload_is_found_in_its_own_bucket_alone(says, written):
    page = parse(f"<R>{says}<Upload><Key>{written}</Key><UploadId>1</UploadId></Upload></R>".encode())
    store, upload = StoreWithOneUpload("a b+%41"), page.find("Upload")
    assert await key_in(store, "own", page, upload) == "a b+%41"
    assert await key_in(store, "other", page, upload) is None
