"""A game of one's own has no rules but its GM's, and so no worked examples."""

ADAPTERS = ()
