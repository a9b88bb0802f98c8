"""Who is let in by each route that only Ryuutama has: for a GET, then for a POST."""

from tests.web.roles import GM, MEMBERS, NOBODY, OWNER, PLAYERS

ACCESS = {
    "party/new/preview/": (PLAYERS, NOBODY),
    "party/enter/": (GM, NOBODY),
    "party/<character_id>/growth/": (OWNER, NOBODY),
    "party/<character_id>/pick/": (NOBODY, OWNER),
    "journey/": (MEMBERS, NOBODY),
    "journey/plan/": (GM, NOBODY),
    "journey/reroute/": (GM, NOBODY),
    "journey/forecast/": (GM, GM),
    "journey/forecast/<forecast_id>/": (GM, NOBODY),
    "journey/forecast/players/": (NOBODY, GM),
    "provisions/": (MEMBERS, NOBODY),
    "shop/": (MEMBERS, NOBODY),
    "shop/basket/": (NOBODY, MEMBERS),
    "shop/sell/": (MEMBERS, NOBODY),
    "shop/markets/<topic_id>/": (GM, NOBODY),
    "town/": (MEMBERS, NOBODY),
    "adventures/close/": (GM, NOBODY),
    "adventures/<adventure_id>/scenes/<scene_id>/journey/": (GM, GM),
    "ryuujin/": (MEMBERS, NOBODY),
    "ryuujin/history/": (GM, NOBODY),
    "ryuujin/gifts/<gift_id>/history/": (GM, NOBODY),
    "import/travellers/": (PLAYERS, PLAYERS),
}
