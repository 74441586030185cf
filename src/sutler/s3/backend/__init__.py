"""The S3Backend controller."""
