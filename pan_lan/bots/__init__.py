"""Strategies: a view in, a move out."""
