"""What every credential shares: its schedule, its overlap, its status, and the workloads that use it."""
