"""The NATS servers that trust an operator, as seen over its system connections."""
