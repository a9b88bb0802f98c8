"""What a player's pages must not give away, even indirectly."""

from tests.builders import Faces
from tests.games.ryuutama.planting import secret_monster
from tests.web.pages import board_and_log


def test_a_players_pages_do_not_depend_on_a_secret_monsters_figures(cast):
    """What gives a figure away indirectly, such as a target, a sum or a retreat button, would differ here."""

    def board(name, **figures):
        cast.gm.post("new_listed", "monsters", **secret_monster(name, **figures))
        cast.fight(f"3 {name}")
        cast.ana.do("fight.act", Faces(5, 5, 4), action="attack", target="A")
        page = board_and_log(cast.ben)
        cast.gm.do("fight.end", ending="called_off")
        return page

    assert board("weakling", initiative=1, defence=0, max_hp=5) == board("brute", initiative=8, defence=9, level=9)
