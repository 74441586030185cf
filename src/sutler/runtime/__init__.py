"""Runs controllers: queues, tracked reads, status, finalizers, election and health."""
