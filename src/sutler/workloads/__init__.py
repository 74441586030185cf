"""The parts that every service needs to run servers: pods, Jobs, volumes, TLS and the objects around them."""
