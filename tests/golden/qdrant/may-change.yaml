# Generated keys outlive their cluster, as its volumes do.
- Secret apps/qdrant-*-generated-keys metadata ownerReferences
