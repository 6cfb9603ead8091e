"""What is said, in the player's language. The screen and the plain mode share it."""
