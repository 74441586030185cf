"""Other clusters, in which a Barbican with targetClusterRef has its objects."""
