"""Who is let in by each route: for a GET, then for a POST. No route takes any other method.

Whatever a route names is public, and is Ana's if a player can own it. Ben is the other player.
"""

NOBODY = frozenset()
AUTHOR = frozenset({"ana"})
GM = frozenset({"gm"})
OWNER = GM | AUTHOR
PLAYERS = OWNER | {"ben"}
MEMBERS = PLAYERS | {"reader"}
USERS = MEMBERS | {"outsider"}
ANYONE = USERS | {"visitor"}

IN = "/c/<campaign_id>/"
BOOK = ("", "party/", "route/", "entries/<entry_number>/", "appendix/", "copies/", "whole/")
BOOK += ("book.html", "book.md", "book.zip", "pictures/<code>/", "portraits/<character_id>/")

OF_THE_SITE = {
    "/": (USERS, USERS),
    "/campaigns/import/": (USERS, USERS),
    "/campaigns/<campaign_id>/": (GM, GM),
    "/start/": (USERS, NOBODY),
    "/waiting/": (USERS, NOBODY),
    "/healthz": (ANYONE, NOBODY),
    "/poll/<token>/": (ANYONE, NOBODY),
    "/join/<token>/": (ANYONE, ANYONE),
    "/guide/players/": (ANYONE, NOBODY),
    "/guide/gms/": (ANYONE, NOBODY),
    "/accounts/login/": (ANYONE, ANYONE),
    "/accounts/logout/": (NOBODY, USERS),
    "/accounts/signup/": (ANYONE, ANYONE),
    "/accounts/signup/<token>/": (ANYONE, ANYONE),
    "/accounts/invite/": (USERS, USERS),
    "/tv/<token>/": (ANYONE, NOBODY),
    "/tv/<token>/portraits/<picture_id>/": (ANYONE, NOBODY),
    "/accounts/forgotten/": (ANYONE, ANYONE),
    "/accounts/reset/<token>/": (ANYONE, ANYONE),
    "/accounts/password/": (USERS, USERS),
    "/accounts/language/": (NOBODY, ANYONE),
    "/accounts/delete/": (USERS, USERS),
    "/accounts/mail/": (USERS, USERS),
    "/accounts/mail/remove/": (NOBODY, USERS),
    "/accounts/mail/confirm/<token>/": (ANYONE, ANYONE),
    "/accounts/mail/stop/<token>/": (ANYONE, ANYONE),
    **{f"/book/<book_token>/{page}": (ANYONE, NOBODY) for page in BOOK},
}

OF_A_CAMPAIGN = {
    "": (MEMBERS, NOBODY),
    "party/new/": (PLAYERS, NOBODY),
    "party/new/preview/": (PLAYERS, NOBODY),
    "party/enter/": (GM, NOBODY),
    "party/": (MEMBERS, NOBODY),
    "party/<character_id>/": (MEMBERS, NOBODY),
    "party/<character_id>/growth/": (OWNER, NOBODY),
    "party/<character_id>/notes/": (NOBODY, OWNER),
    "party/<character_id>/secret-notes/": (NOBODY, GM),
    "party/<character_id>/notes/history/": (MEMBERS, NOBODY),
    "party/<character_id>/secret-notes/history/": (GM, NOBODY),
    "party/<character_id>/history/<part>/": (MEMBERS, NOBODY),
    "party/<character_id>/portrait/": (NOBODY, OWNER),
    "party/<character_id>/player/": (NOBODY, GM),
    "journey/": (MEMBERS, NOBODY),
    "journey/plan/": (GM, NOBODY),
    "journey/reroute/": (GM, NOBODY),
    "journey/forecast/": (GM, GM),
    "journey/forecast/<forecast_id>/": (GM, NOBODY),
    "journey/forecast/players/": (NOBODY, GM),
    "calendar/": (GM, NOBODY),
    "provisions/": (MEMBERS, NOBODY),
    "fight/": (MEMBERS, NOBODY),
    "fight/new/": (GM, NOBODY),
    "fight/prepare/": (GM, GM),
    "fight/prepare/<fight_id>/": (GM, GM),
    "fight/prepare/<fight_id>/remove/": (NOBODY, GM),
    "fight/pick/": (NOBODY, GM),
    "fight/correct/": (GM, NOBODY),
    "fight/forecast/": (NOBODY, GM),
    "fight/forecast/<forecast_id>/": (GM, NOBODY),
    "fight/post/": (MEMBERS, NOBODY),
    "fight/post/<begun_id>/": (MEMBERS, NOBODY),
    "bestiary/": (GM, NOBODY),
    "bestiary/new/": (GM, GM),
    "bestiary/<monster_id>/": (GM, GM),
    "bestiary/<monster_id>/remove/": (NOBODY, GM),
    "shop/": (MEMBERS, NOBODY),
    "shop/basket/": (NOBODY, MEMBERS),
    "shop/sell/": (MEMBERS, NOBODY),
    "town/": (MEMBERS, NOBODY),
    "places/": (MEMBERS, NOBODY),
    "places/new/": (NOBODY, PLAYERS),
    "places/<place_id>/": (MEMBERS, NOBODY),
    "places/<place_id>/rename/": (NOBODY, PLAYERS),
    "places/<place_id>/remove/": (NOBODY, GM),
    "places/<place_id>/lines/": (NOBODY, PLAYERS),
    "places/<place_id>/lines/<line_id>/": (NOBODY, OWNER),
    "places/<place_id>/lines/<line_id>/history/": (MEMBERS, NOBODY),
    "adventures/": (MEMBERS, NOBODY),
    "adventures/new/": (GM, GM),
    "adventures/sample/": (NOBODY, GM),
    "adventures/close/": (GM, NOBODY),
    "adventures/<adventure_id>/": (MEMBERS, NOBODY),
    "adventures/<adventure_id>/edit/": (GM, GM),
    "adventures/<adventure_id>/remove/": (NOBODY, GM),
    "adventures/<adventure_id>/scenes/new/": (GM, GM),
    "adventures/<adventure_id>/scenes/<scene_id>/": (GM, GM),
    "adventures/<adventure_id>/scenes/<scene_id>/remove/": (NOBODY, GM),
    "adventures/<adventure_id>/scenes/<scene_id>/journey/": (GM, GM),
    "adventures/<adventure_id>/scenes/<scene_id>/fight/": (GM, GM),
    "adventures/<adventure_id>/history/": (GM, NOBODY),
    "adventures/<adventure_id>/scenes/<scene_id>/history/": (GM, NOBODY),
    "ryuujin/": (MEMBERS, NOBODY),
    "ryuujin/history/": (GM, NOBODY),
    "ryuujin/gifts/<gift_id>/history/": (GM, NOBODY),
    "versions/<version_id>/hide/": (NOBODY, GM),
    "do/<name>/": (NOBODY, PLAYERS),
    "television/": (MEMBERS, GM),
    "odds/": (NOBODY, PLAYERS),
    "declare/<who>/": (OWNER, OWNER),
    "declare/<who>/withdraw/": (NOBODY, OWNER),
    "orders/resume/": (NOBODY, PLAYERS),
    "deadline/": (NOBODY, GM),
    "calls/<event_id>/close/": (NOBODY, GM),
    "caught-up/": (NOBODY, MEMBERS),
    "members/": (MEMBERS, NOBODY),
    "members/<member_id>/role/": (NOBODY, GM),
    "members/<member_id>/remove/": (NOBODY, OWNER),
    "invitations/": (NOBODY, GM),
    "invitations/<token>/revoke/": (NOBODY, GM),
    "settings/": (GM, GM),
    "settings/discord/": (GM, GM),
    "settings/discord/remove/": (NOBODY, GM),
    "preview/": (NOBODY, MEMBERS),
    "own-dice/": (NOBODY, PLAYERS),
    "log/": (MEMBERS, NOBODY),
    "log/<before>/": (MEMBERS, NOBODY),
    "events/<event_id>/": (MEMBERS, NOBODY),
    "pictures/<picture_id>/": (MEMBERS, NOBODY),
    "export/": (MEMBERS, MEMBERS),
    "deleted/": (PLAYERS, NOBODY),
    "party/<character_id>/print/": (MEMBERS, NOBODY),
    "import/diary/": (GM, GM),
    "import/travellers/": (PLAYERS, PLAYERS),
    "import/<kind>/": (GM, GM),
    "search/": (MEMBERS, NOBODY),
    "diary/": (MEMBERS, NOBODY),
    "diary/new/": (PLAYERS, PLAYERS),
    "diary/<entry_id>/": (MEMBERS, NOBODY),
    "diary/<entry_id>/edit/": (OWNER, OWNER),
    "diary/<entry_id>/remove/": (NOBODY, OWNER),
    "diary/<entry_id>/history/": (MEMBERS, NOBODY),
    "diary/featured/": (MEMBERS, NOBODY),
    "diary/pictures/<code>/": (MEMBERS, NOBODY),
    "diary/hooks/": (MEMBERS, NOBODY),
    "diary/people/": (MEMBERS, NOBODY),
    "diary/pages/new/": (PLAYERS, PLAYERS),
    "diary/pages/<topic_id>/": (MEMBERS, NOBODY),
    "diary/pages/<topic_id>/edit/": (PLAYERS, PLAYERS),
    "diary/pages/<topic_id>/state/": (NOBODY, PLAYERS),
    "diary/pages/<topic_id>/remove/": (NOBODY, OWNER),
    "diary/pages/<topic_id>/history/": (MEMBERS, NOBODY),
    "diary/book/publishing/": (GM, NOBODY),
    "diary/book/publish/": (NOBODY, GM),
    "diary/book/unpublish/": (NOBODY, GM),
    "catalogues/<kind>/": (GM, GM),
    "catalogues/<kind>/csv/": (GM, NOBODY),
    "catalogues/<kind>/versions/": (GM, GM),
    "catalogues/<kind>/copy/": (NOBODY, GM),
    "catalogues/<kind>/clear/": (NOBODY, GM),
    "catalogues/<kind>/<listed_id>/restore/": (NOBODY, GM),
    "house-rules/": (MEMBERS, GM),
    "scenes/": (MEMBERS, NOBODY),
    "scenes/new/": (NOBODY, PLAYERS),
    "scenes/read/": (NOBODY, MEMBERS),
    "scenes/<thread_id>/": (MEMBERS, PLAYERS),
    "scenes/<thread_id>/read/": (NOBODY, MEMBERS),
    "scenes/<thread_id>/rename/": (NOBODY, OWNER),
    "scenes/<thread_id>/close/": (NOBODY, OWNER),
    "scenes/<thread_id>/table/": (NOBODY, GM),
    "scenes/posts/<post_id>/": (MEMBERS, NOBODY),
    "scenes/posts/<post_id>/edit/": (AUTHOR, AUTHOR),
    "scenes/posts/<post_id>/history/": (MEMBERS, NOBODY),
    "scenes/posts/<post_id>/remove/": (NOBODY, OWNER),
    **{f"diary/book/{page}": (MEMBERS, NOBODY) for page in BOOK},
}

ACCESS = OF_THE_SITE | {IN + route: access for route, access in OF_A_CAMPAIGN.items()}

# The commands that a player may send. Every other is the GM's.
PLAYERS_COMMANDS = {
    "ryuutama": """
        dice check check.answer traveller.import
        traveller.create sheet.set sheet.describe condition.add condition.cure item.add
        item.move item.equip item.drop item.give item.rename item.set item.use gold.give traveller.carry
        traveller.choose traveller.level_up skill.use skill.learn_song skill.abandon spell.cast spell.learn shop.buy
        shop.sell town.serve town.treat town.repair day.roll day.choose day.supper day.eat provisions.set
        provisions.fill fight.join fight.initiative fight.place fight.props fight.study fight.act fight.retreat
    """,
    "persona": """
        dice character.create character.level_up check check.answer sheet.set sheet.attribute sheet.describe
        sheet.wield skill.use item.add item.give item.use fight.attack fight.help fight.pass fight.all_out
        fight.waive
    """,
    "dodecaedro": """
        dice character.create sheet.write sheet.skills check check.answer fight.attack fight.end_turn fight.mark
    """,
}
