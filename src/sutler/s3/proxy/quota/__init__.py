"""Keeps buckets within their quotas. For a hard one, all workers share one tally in a Lease."""
