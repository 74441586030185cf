"""Moving JetStream data: balancers, stream transfers and cluster evacuation."""
