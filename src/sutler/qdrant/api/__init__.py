"""The kinds of qdrant.io/v1alpha1."""
