"""NatsBalancer and NatsSystemBalancer: spread leaders and replicas evenly over the servers."""
