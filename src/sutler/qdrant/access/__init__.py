"""QdrantAccessKey: a signed token in a Secret."""
