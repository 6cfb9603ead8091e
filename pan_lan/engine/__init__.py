"""The rules, as pure functions over immutable state."""
