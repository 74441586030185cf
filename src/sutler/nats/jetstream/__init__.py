"""The controllers of streams, consumers, key-value buckets and object stores."""
