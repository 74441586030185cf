"""Builds the inputs of the pure plans."""

from datetime import UTC, datetime, timedelta

from sutler.s3 import contract, records
from sutler.s3.api.backend import S3Backend
from sutler.s3.api.claim import BucketClaim
from sutler.s3.claim.keys import AccessKey

NOW, MINUTE = datetime(2030, 1, 1, tzinfo=UTC), timedelta(minutes=1)
BUCKET = "shop-data"
OWN, EARLIER, FOREIGN = "BucketClaim/shop/data/uid", "BucketClaim/shop/data/old", "BucketClaim/bank/data/uid"
_CREATED = {
    "type": "BucketCreated",
    "status": "True",
    "reason": "R",
    "message": "",
    "lastTransitionTime": NOW,
}
BOUND = {"bucketName": BUCKET, "accessKeyId": "a", "conditions": [_CREATED]}


def claim(metadata=None, status=None, **spec):
    metadata = {"namespace": "shop", "name": "data", "uid": "uid"} | (metadata or {})
    spec = {"backendRef": {"name": "b"}} | spec
    return BucketClaim.model_validate({"metadata": metadata, "spec": spec, "status": status or {}})


def backend(annotations=None, **spec):
    spec = {"endpoint": "http://s3", "adminCredentialsSecretRef": {"name": "a", "namespace": "n"}} | spec
    return S3Backend.model_validate(
        {"metadata": {"name": "b", "annotations": annotations or {}}, "spec": spec}
    )


def key(id_, generation=0, expires_at=None, bucket=BUCKET):
    credential = contract.Credential(id_, "s", "b", (contract.Scope(bucket),), expires_at=expires_at)
    return AccessKey(credential, generation)


def record(owner=OWN, origin="Created", bucket=BUCKET, annotations=None, **metadata):
    annotations = {"sutler.dev/owner": owner, records.ORIGIN: origin} | (annotations or {})
    metadata |= {"labels": {contract.BUCKET: bucket}, "annotations": annotations}
    return records.Record.of({"metadata": metadata})
