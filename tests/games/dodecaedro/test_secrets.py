"""What a player's pages must not give away, even indirectly."""

from tests.builders import Faces
from tests.web.pages import board_and_log
from tests.web.test_odds import told


def test_a_players_board_does_not_depend_on_a_secret_groups_figures(company):
    def board(parry):
        company.gm.do("fight.begin", name="Guards", count=3, skills=f"Parry {parry}", secret=True, counters="Wounds")
        company.ana.do("check", Faces(11, 5), roller=f"{company.ana.character}:Attack", against="A:Parry")
        revision = company.ben.revision()
        company.gm.do("fight.mark", who=[f"A{parry}"], add="Wounds", amount=parry)
        seen = board_and_log(company.ben), company.ben.revision() - revision
        company.gm.do("fight.end", ending="called_off")
        return seen

    assert board(1) == board(3)


def test_nobody_is_told_the_odds_of_a_roll_that_is_not_theirs(company):
    company.gm.do("fight.begin", name="Guards", count=3, skills="Parry 4", secret=True)

    def odds(person):
        return [told(person, "check", roller=roller, against=12) for roller in ("A:Parry", company.ana.character)]

    assert odds(company.ben) == ["", ""]
    assert all(odds(company.gm))
    assert company.reader.post("odds", questions="[]").status_code == 403
