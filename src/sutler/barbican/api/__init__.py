"""The two kinds: Barbican and BarbicanSecretStore."""
