"""Who in a cast a route may let in. Whatever a route names is Ana's if a player can own it."""

NOBODY = frozenset()
AUTHOR = frozenset({"ana"})
GM = frozenset({"gm"})
OWNER = GM | AUTHOR
PLAYERS = OWNER | {"ben"}
MEMBERS = PLAYERS | {"reader"}
USERS = MEMBERS | {"outsider"}
ANYONE = USERS | {"visitor"}

IN = "/c/<campaign_id>/"
