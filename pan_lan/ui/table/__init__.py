"""The screen of an evening: lobby, game, result and podium."""
