"""BucketAccess: a key to other claims' buckets, limited by mode and prefix."""
