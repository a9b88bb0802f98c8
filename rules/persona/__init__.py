"""A home-made Persona game, made for play by post. Its rules are numbered P1 to P39 in docs/persona.md."""
