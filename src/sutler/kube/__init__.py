"""Kubernetes as Sutler needs it: a client, a watch cache, and models that become CRDs."""
