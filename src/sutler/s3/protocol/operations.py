"""The operations that a key may use, and the query parameters of each. Everything else is refused."""

from collections import defaultdict
from dataclasses import dataclass

from sutler.s3.protocol.errors import S3Error, denied, shown
from sutler.s3.protocol.grants import Action
from sutler.s3.protocol.target import Target, check_inside, check_key


@dataclass(frozen=True)
class Operation:
    name: str
    method: str
    on: str
    """`service`, `bucket` or `object`."""
    selector: str = ""
    """The query parameter that tells it from the others of its method."""
    parameters: frozenset[str] = frozenset()
    copies: bool = False
    public: bool = False
    """Open to anonymous readers."""

    @property
    def action(self) -> Action:
        """What a restricted key needs on the object. Whoever may upload may also abort an upload."""
        if self.method in ("GET", "HEAD"):
            return Action.READ
        return Action.DELETE if self.method == "DELETE" and self.selector != "uploadId" else Action.WRITE


def _operation(name: str, form: str, parameters: str = "", **traits: bool) -> Operation:
    method, on, *selector = form.split()
    return Operation(name, method, on, "".join(selector), frozenset(selector + parameters.split()), **traits)


_LISTING = "prefix delimiter encoding-type "
_READING = """partNumber versionId response-cache-control response-content-disposition response-expires
    response-content-encoding response-content-language response-content-type"""

OPERATIONS = (
    _operation("ListBuckets", "GET service", "prefix max-buckets continuation-token bucket-region"),
    _operation("HeadBucket", "HEAD bucket", public=True),
    _operation("CreateBucket", "PUT bucket"),
    _operation("GetBucketLocation", "GET bucket location"),
    _operation("GetBucketAcl", "GET bucket acl"),
    _operation("GetBucketVersioning", "GET bucket versioning"),
    _operation(
        "ListObjectVersions",
        "GET bucket versions",
        _LISTING + "max-keys key-marker version-id-marker metadata",
    ),
    _operation(
        "ListMultipartUploads", "GET bucket uploads", _LISTING + "max-uploads key-marker upload-id-marker"
    ),
    _operation(
        "ListObjects",
        "GET bucket",
        _LISTING + "max-keys marker list-type continuation-token start-after fetch-owner metadata",
        public=True,
    ),
    _operation("DeleteObjects", "POST bucket delete"),
    _operation("PostObject", "POST bucket"),
    _operation("ListParts", "GET object uploadId", "max-parts part-number-marker encoding-type"),
    _operation("GetObjectTagging", "GET object tagging", "versionId"),
    _operation("GetObjectAcl", "GET object acl", "versionId"),
    _operation("GetObjectAttributes", "GET object attributes", "versionId"),
    _operation("GetObject", "GET object", _READING, public=True),
    _operation("HeadObject", "HEAD object", _READING, public=True),
    _operation("UploadPartCopy", "PUT object uploadId", "partNumber", copies=True),
    _operation("UploadPart", "PUT object uploadId", "partNumber"),
    _operation("PutObjectTagging", "PUT object tagging", "versionId"),
    _operation("PutObjectAcl", "PUT object acl", "versionId"),
    _operation("CopyObject", "PUT object", copies=True),
    _operation("PutObject", "PUT object"),
    _operation("CreateMultipartUpload", "POST object uploads"),
    _operation("CompleteMultipartUpload", "POST object uploadId"),
    _operation("AbortMultipart", "DELETE object uploadId"),
    _operation("DeleteObjectTagging", "DELETE object tagging", "versionId"),
    _operation("DeleteObject", "DELETE object", "versionId"),
)

_CANDIDATES: defaultdict[tuple[str, str], list[Operation]] = defaultdict(list)
for _each in OPERATIONS:
    _CANDIDATES[_each.method, _each.on].append(_each)

_OF_THE_CLIENT = frozenset({"x-id", "AWSAccessKeyId", "Signature", "Expires", "content-type", "content-md5"})
# Answering one of these with the object itself would mislead. Unknown ones, as in ?v=2, are dropped.
_OBJECT_SUBRESOURCES = frozenset(
    """acl attributes legal-hold policy restore retention select tagging torrent uploadId uploads versions
    accelerate analytics cors delete encryption inventory lifecycle location logging metrics notification
    object-lock replication requestPayment versioning website""".split()  # noqa: SIM905
)


def classify(method: str, target: Target, copies: bool) -> Operation:
    on = "object" if target.key else "bucket" if target.bucket else "service"
    for operation in _CANDIDATES.get((method, on), ()):
        if (not operation.selector or operation.selector in target.query) and operation.copies == copies:
            return operation
    what = " with x-amz-copy-source" if copies else ""
    raise denied(f"{method} on this {on}{what} is not an operation that keys may use.", "op-not-allowed")


def parameters_for(operation: Operation, target: Target, anonymous: bool) -> dict[str, str]:
    """Returns the query parameters to forward."""
    if target.key:
        check_key(target.key)
    kept = {}
    for name, value in target.query.items():
        if name in operation.parameters:
            kept[name] = _checked(name, value, anonymous)
        elif name in _OF_THE_CLIENT or name.lower().startswith("x-amz-"):
            continue
        elif operation.name not in ("GetObject", "HeadObject") or name in _OBJECT_SUBRESOURCES:
            message = f"Keys may not use {shown(name)} with {operation.method} on this {operation.on}."
            raise denied(message, "subresource-not-allowed")
    # A store that saw no part number could take the request for a write of the whole object.
    if operation.name.startswith("UploadPart") and "partNumber" not in kept:
        raise S3Error(400, "InvalidArgument", "An upload of a part needs partNumber.")
    return kept


def _checked(name: str, value: str, anonymous: bool) -> str:
    if anonymous and (name in ("versionId", "metadata") or name.startswith("response-")):
        raise denied(f"Only a signed request may use {name}.", "subresource-not-allowed")
    if name == "uploadId" and not value:
        raise S3Error(400, "InvalidArgument", "uploadId is empty.")
    if name == "partNumber" and not (value.isascii() and value.isdigit()):
        raise S3Error(400, "InvalidArgument", "partNumber must be a number from 1 to 10000.")
    if name in ("prefix", "uploadId", "versionId"):
        check_inside(value)
    return value
