"""The controller of a BarbicanSecretStore, and the rule that a Barbican has only one."""
