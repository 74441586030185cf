"""What can be worked out about a cluster from outside the operator, with the caller's own rights."""
