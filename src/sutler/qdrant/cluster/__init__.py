"""QdrantCluster: the servers, their keys and their volumes."""
