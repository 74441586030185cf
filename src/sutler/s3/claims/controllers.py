from sutler.s3.claims.backend import S3BackendController
from sutler.s3.claims.claim import BucketClaimController

CONTROLLERS = (S3BackendController, BucketClaimController)
