"""The S3 proxy: checks each request against its key, then signs it anew for the store."""
