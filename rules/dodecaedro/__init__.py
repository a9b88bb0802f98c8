"""The Sistema del Dodecaedro. Its rules are numbered D1 to D8 in docs/dodecaedro.md."""
