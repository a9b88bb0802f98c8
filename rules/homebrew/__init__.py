"""A game that its GM defines: the definition, and the engine that interprets it."""
