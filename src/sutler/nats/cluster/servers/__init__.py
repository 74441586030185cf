"""The state of the servers: their Kubernetes objects, their volumes, and what they report."""
