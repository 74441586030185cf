"""NatsCluster. `controller` reads and acts; `target`, `verdict`, `guards` and `rollout` decide."""
