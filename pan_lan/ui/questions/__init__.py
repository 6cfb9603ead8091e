"""What a player can choose at each moment, as data that the screen and the plain mode share."""
