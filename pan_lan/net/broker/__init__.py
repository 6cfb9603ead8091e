"""The brokers that a host can run or use."""
