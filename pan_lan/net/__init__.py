"""Sockets, brokers, and the loops that drive the host and the client."""
