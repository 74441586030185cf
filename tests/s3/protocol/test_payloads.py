"""Chunks, checksums and forms, however the network happens to cut them."""

import asyncio
import io
import itertools
from contextlib import suppress

import pytest
from botocore.httpchecksum import AwsChunkedWrapper, Crc32Checksum, Sha1Checksum, Sha256Checksum
from hypothesis import given, settings
from hypothesis import strategies as st
from urllib3 import encode_multipart_formdata

from sutler.s3.protocol.checksums import CHECKSUMS
from sutler.s3.protocol.chunks import SignatureChain
from sutler.s3.protocol.errors import S3Error
from sutler.s3.protocol.form import Form
from sutler.s3.protocol.payload import SIGNED_CHUNKS, UNSIGNED_CHUNKS, Payload
from sutler.s3.protocol.sigv4 import signing_key
from tests.s3.chunking import signed_chunks

# The example in "Signature calculations for trailing headers" of the Amazon S3 API reference.
SECRET = "wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY"
TIME, SCOPE = "20130524T000000Z", "20130524/us-east-1/s3/aws4_request"
SEED = "106e2a8a18243abcf37539882f36619c00e2dfc72633413f02d3b74544bfeb8e"
TRAILER_SIGNATURE = b"d81f82fc3505edab99d459891051a732e8730629a2e4a59689829ca17fe2e435"

ORACLES = {"crc32": Crc32Checksum, "sha1": Sha1Checksum, "sha256": Sha256Checksum}

seeded = settings(derandomize=True, deadline=None, max_examples=200)
contents = st.lists(st.binary(max_size=40) | st.sampled_from([b"\r\n", b"0\r\n\r\n"])).map(b"".join)
cuts = st.lists(st.integers(1, 200), min_size=1, max_size=5)


def pieces(data, sizes):
    stream = io.BytesIO(data)
    return itertools.takewhile(bool, (stream.read(size) for size in itertools.cycle(sizes)))


def decode(body, length, kind, trailer="", sizes=(1000,)):
    headers = {
        "x-amz-content-sha256": kind,
        "x-amz-decoded-content-length": str(length),
        "x-amz-trailer": trailer,
    }
    payload = Payload(headers, None, SignatureChain(signing_key(SECRET, SCOPE), TIME, SCOPE, SEED))
    decoded = b"".join(payload.feed(piece) for piece in pieces(body, sizes))
    payload.finish()
    return decoded


@st.composite
def encodings(draw):
    """Content, its encoding, and the headers that go with that."""
    content, size = draw(contents), draw(st.integers(1, 100))
    kind = draw(st.sampled_from([UNSIGNED_CHUNKS, *SIGNED_CHUNKS]))
    algorithm = draw(st.sampled_from(sorted(ORACLES)))
    name = f"x-amz-checksum-{algorithm}" if kind.endswith("TRAILER") else ""
    if kind == UNSIGNED_CHUNKS:
        body = AwsChunkedWrapper(io.BytesIO(content), ORACLES[algorithm], name, size).read()
    else:
        trailer = name and f"{name}:{ORACLES[algorithm]().handle(content)}"
        body = signed_chunks(SECRET, TIME, SEED, pieces(content, [size]), trailer)
    return content, body, kind, name


@seeded
@given(encodings(), cuts)
def test_chunks_decode(encoding, sizes):
    content, body, kind, trailer = encoding
    assert decode(body, len(content), kind, trailer, sizes) == content
    for wrong_length in (len(content) + 1, len(content) - 1):
        with pytest.raises(S3Error):
            decode(body, wrong_length, kind, trailer, sizes)


@settings(seeded, max_examples=500)
@given(encodings(), cuts, st.integers(0, 10_000), st.sampled_from([0, 1, 2, 10_000]), st.binary(max_size=2))
def test_damage_never_gives_other_content(encoding, sizes, position, removed, added):
    content, body, kind, trailer = encoding
    start = position % len(body)
    damaged = body[:start] + added + body[start + removed :]
    with suppress(S3Error):
        assert decode(damaged, len(content), kind, trailer, sizes) == content


def test_amazons_example():
    body = signed_chunks(SECRET, TIME, SEED, [b"a" * 65536, b"a" * 1024], "x-amz-checksum-crc32c:sOO8/Q==")
    assert TRAILER_SIGNATURE in body
    assert decode(body, 66560, SIGNED_CHUNKS[1], "x-amz-checksum-crc32c") == b"a" * 66560
    with pytest.raises(S3Error, match="the trailer"):
        decode(body.replace(TRAILER_SIGNATURE, b"0" * 64), 66560, SIGNED_CHUNKS[1], "x-amz-checksum-crc32c")


@pytest.mark.parametrize(
    ("name", "check"), [("crc32", "cbf43926"), ("crc32c", "e3069283"), ("crc64nvme", "ae8b14860a799888")]
)
def test_crcs_give_their_standard_check_values(name, check):
    digest = CHECKSUMS[f"x-amz-checksum-{name}"]()
    for piece in (b"1234", b"", b"56789"):
        digest.update(piece)
    assert digest.digest().hex() == check


async def read_form(content_type, body, sizes):
    arriving = pieces(body, sizes)

    async def read():
        return next(arriving, b"")

    form, content = Form(content_type, read), b""
    await form.read_fields()
    while data := await form.read_file():
        content += data
    return form.fields, form.filename, content


@seeded
@given(
    st.dictionaries(st.text("abc-", min_size=1), st.text()),
    st.lists(st.binary(max_size=9) | st.sampled_from([b"\r\n--", b"\r\n--boundar"])).map(b"".join),
    cuts,
)
def test_forms_decode_and_a_cut_one_does_not(fields, content, sizes):
    parts = [*fields.items(), ("file", ("dir/é.txt", content)), ("submit", "Upload")]
    body, content_type = encode_multipart_formdata(parts, "boundary")
    assert asyncio.run(read_form(content_type, body, sizes)) == (fields, "é.txt", content)
    end_of_file = body.rindex(b"\r\n--boundary\r\n")
    with pytest.raises(S3Error, match="ends early"):
        asyncio.run(read_form(content_type, body[: end_of_file + 5], sizes))
