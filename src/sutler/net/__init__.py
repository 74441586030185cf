"""The rules that every network client follows. Knows nothing of Kubernetes' API."""
