"""The pages on which a GM designs their own game, and its file."""
