"""A real Kubernetes node in private namespaces, so that pods run without Docker or a registry."""
