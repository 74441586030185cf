"""Reads and checks what a spec refers to: its operator, its hubs and its certificates."""
