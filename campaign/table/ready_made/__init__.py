"""What a game brings for a first evening: an adventure, its world and characters to take."""
