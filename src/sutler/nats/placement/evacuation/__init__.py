"""NatsClusterEvacuation: moves every stream out of a cluster."""
