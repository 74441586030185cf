"""Renders the servers' config and Kubernetes objects from the spec. Nothing here reads or writes."""
