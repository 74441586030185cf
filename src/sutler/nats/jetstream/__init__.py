"""Streams, consumers, key-value buckets and object stores: one lifecycle, four shapes."""
