"""The BucketClaim controller."""
