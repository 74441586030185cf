"""Shared by all credentials: rotation, the Secret writer, status, and restarting their consumers."""
