"""The walk of test_secrets.py, in Persona and the Dodecaedro."""

from dataclasses import replace

import pytest

from campaign.catalogues.persona.catalogues import ENEMIES, SKILLS
from campaign.core.models import Membership
from rules.persona.tables import Affinity, Element, Stat
from tests.builders import Faces
from tests.web.bodies import body
from tests.web.pages import board_and_log
from tests.web.walking import MARKER, OutsideSecrets, is_a_page, leaks, replies, urls

PRIVATE = ("The Long Road", "Anabel", "Public words", "Public person", "Public caption", "Public foe", "Public post")
SHARED = {"token", "notes", "inline", "block", "removed", "plot", "hook", "undone", "whisper"}
SHARED |= {"behind", "retracted", "confided", "hushed", "stranger"}


@pytest.mark.parametrize("who", ["ana", "reader"])
def test_no_route_shows_a_secret_to_a_member(other_game, who):
    seen = list(replies(getattr(other_game, who), other_game.values))

    assert [(url, leaks(text)) for url, text in seen if leaks(text)] == []
    assert all(any(words in text for _, text in seen) for words in PRIVATE)


@pytest.mark.parametrize("who", ["outsider", "visitor"])
def test_no_route_shows_anything_to_an_outsider_or_a_visitor(other_game, who):
    before = (other_game.state, list(Membership.objects.values()))

    seen = list(replies(getattr(other_game, who), other_game.values))

    assert [url for url, text in seen if leaks(text) or any(words in text for words in PRIVATE)] == []
    assert (other_game.state, list(Membership.objects.values())) == before


def test_the_gm_sees_every_marker_only_inside_data_secret_and_none_as_a_player(other_game):
    def pages():
        return {url: body(other_game.gm.client.get(url)) for url in urls(other_game.values)}

    own = pages()
    other_game.gm.post("preview", on=1)

    assert {
        leak.removeprefix(MARKER).strip() for page in own.values() for leak in leaks(page)
    } >= SHARED | other_game.markers
    assert [url for url, page in own.items() if is_a_page(url) and leaks(OutsideSecrets(page).text)] == []
    assert [url for url, page in pages().items() if leaks(page)] == []


def test_a_players_board_does_not_depend_on_an_enemys_stats_or_untried_affinities(heroes):
    def board(figure, affinity):
        stats = dict.fromkeys(Stat, figure) | {Stat.AGILITY: figure // 10}
        enemy = replace(ENEMIES.starters[0], name="Twin", stats=stats, affinities={Element.FIRE: Affinity(affinity)})
        heroes.campaign.catalogue.filter(kind="enemies").delete()
        ENEMIES.add(heroes.campaign, [enemy])
        heroes.gm.do("fight.begin", typed="twin")
        heroes.gm.do("fight.ailment", character="A", ailment="poison", turns=figure)
        heroes.ana.do("fight.attack", Faces(50, 10, 50), character=heroes.ana.hero, target="A")
        page = board_and_log(heroes.ben)
        heroes.gm.do("fight.end", ending="called_off")
        return page

    assert heroes.listed(SKILLS, "Match flare") in board(11, "weak") == board(12, "repel")


def test_a_players_board_does_not_depend_on_a_secret_groups_figures(company):
    def board(parry):
        company.gm.do("fight.begin", name="Guards", count=3, skills=f"Parry {parry}", secret=True, counters="Wounds")
        company.ana.do("check", Faces(11, 5), roller=f"{company.ana.hero}:Attack", against="A:Parry")
        revision = company.ben.revision()
        company.gm.do("fight.mark", who=[f"A{parry}"], add="Wounds", amount=parry)
        seen = board_and_log(company.ben), company.ben.revision() - revision
        company.gm.do("fight.end", ending="called_off")
        return seen

    assert board(1) == board(3)
