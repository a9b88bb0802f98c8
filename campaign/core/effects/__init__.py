"""Lists of effects as a GM enters them, in any game: typed as sentences, or put together from pickers."""
