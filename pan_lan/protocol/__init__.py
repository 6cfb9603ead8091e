"""What travels between laptops, as docs/protocol.md sets it out."""
