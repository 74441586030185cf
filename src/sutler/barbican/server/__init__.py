"""The controller of a Barbican: its config, database, pods and clean-up."""
