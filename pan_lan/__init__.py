"""Pan, t'es mort ! for a room full of laptops."""
