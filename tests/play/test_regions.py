"""Over random games, a page that is kept up by partial replies is the page that a fresh request draws."""

from collections import Counter

from campaign.core.dice import ServerDice
from campaign.core.templatetags import fragments
from campaign.core.undo import undoable
from campaign.table import commands
from tests.play import untidy
from tests.web.regions import OpenPage, comparable, live_routes

ACTIONS = 42


def as_sent(args):
    """A form leaves out a tick that is off, and an empty field."""
    return {name: value for name, value in args.items() if value is not None and value is not False}


def next_command(cast, player):
    chance, table = player.random, cast.state
    if not chance.randrange(8) and undoable(cast.campaign).command != cast.kit.create:
        return "undo", {"event": undoable(cast.campaign).uuid}
    if not chance.randrange(8):
        return chance.choice(list(untidy.mishaps(cast, table, chance)))
    if not chance.randrange(10):  # most of a random game is the GM's, and a player can always do this
        return "dice", {"dice": "2d6"}
    return player.next_command(table)


def test_the_page_after_a_partial_reply_is_the_page_fetched_afresh(any_cast, monkeypatch):
    cast = any_cast
    player, seen = cast.kit.random_player(cast, 1), Counter()
    monkeypatch.setattr(commands, "ServerDice", lambda: ServerDice(player.random))
    cast.gm.do("dice", dice="1d6")
    pages = [[OpenPage(person, person.url(*route)) for person in (cast.ana, cast.gm)] for route in live_routes(cast)]

    for number in range(ACTIONS):
        # The other pages fall behind meanwhile, as those in a hidden tab do.
        (anas_page, gms_page), (name, args) = pages[number % len(pages)], next_command(cast, player)
        if anas_page.send(name, **as_sent(args)).status_code == 200:
            sender, other = anas_page, gms_page
        elif gms_page.send(name, **as_sent(args), confirmed="yes").status_code == 200:
            sender, other = gms_page, anas_page
        else:
            continue
        other.refresh()
        if number % 5 == 0:
            fragments._slot.cache_clear()  # so that the fresh page is drawn whole, as by another worker
        for page in (sender, other) if sender.merged else (other,):
            assert comparable(page.unfolded()) == comparable(page.afresh()), (name, page.url)
            seen.update(sent=len(page.sent), kept=len(page.held) - len(page.sent))
        seen[sender.person] += sender.merged

    assert min(seen[cast.ana], seen[cast.gm]) >= 4
    assert min(seen["kept"], seen["sent"]) > ACTIONS
