"""The controllers of S3Backend and BucketClaim."""
