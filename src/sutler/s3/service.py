"""The S3 service: bucket claims, served through Sutler's proxy."""

from sutler.runtime.service import Service
from sutler.s3.access.controller import BucketAccessController
from sutler.s3.api.access import BucketAccess
from sutler.s3.api.claim import BucketClaim
from sutler.s3.backend.controller import S3BackendController
from sutler.s3.check import check
from sutler.s3.claim.controller import BucketClaimController
from sutler.s3.proxy.rbac import RBAC

SERVICE = Service(
    name="s3",
    groups={"s3": (S3BackendController, BucketClaimController, BucketAccessController)},
    check=check,
    edit_kinds=(BucketClaim, BucketAccess),
    proxy_rbac=RBAC,
)
