"""Games that are over: stepping through one, and judging it."""
