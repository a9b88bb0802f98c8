"""The walk of test_secrets.py, in Persona and the Dodecaedro."""

import re
from dataclasses import replace

import pytest

from campaign.catalogues.persona.catalogues import ENEMIES, SKILLS
from campaign.core.models import Membership
from campaign.forecasts.models import Forecast
from rules.persona.tables import Affinity, Element, Stat
from tests.builders import Always, Faces
from tests.web.bodies import body
from tests.web.forecasting import forecast
from tests.web.test_commands import undo
from tests.web.walking import MARKER, OutsideSecrets, is_a_page, leaks, plant_what_every_game_has, replies, urls

PRIVATE = ("The Long Road", "Anabel", "Public words", "Public person", "Public caption", "Public foe", "Public post")
SHARED = {"token", "notes", "inline", "block", "removed", "plot", "hook", "undone", "whisper"}
SHARED |= {"behind", "retracted", "confided", "hushed", "stranger"}


def plant_persona(cast):
    """An enemy that nobody has met, and one in the fight whose text, XP and HP are the GM's."""
    plain = ENEMIES.starters[0]
    met = replace(plain, name="Public foe", text=f"{MARKER} text", xp=8_731, stats=plain.stats | {Stat.ENDURANCE: 999})
    ENEMIES.add(cast.campaign, [met, replace(plain, name=f"{MARKER} unmet")])
    begun = cast.gm.do("fight.begin", typed="2 public foe").event
    cast.gm.do("sheet.set", character="A", figure="hp", value=8_730)
    cast.ana.do("fight.attack", Always(50), character=cast.ana.hero, target="B")
    for person, word in ((cast.gm, "undone"), (cast.ben, "whisper")):
        secret = {"modifier": 1, "reason": f"{MARKER} {word}", "private": True}
        person.do("check", character=cast.ben.hero, attribute="attribute.wits", **secret)
        if word == "undone":
            undo(cast)
    forecast(cast.gm, "fight", typed=f"{MARKER} unmet")
    values = {"begun_id": [begun.uuid], "listed_id": [cast.listed(ENEMIES, "Public foe")]}
    values["forecast_id"] = [Forecast.objects.get().uuid]
    return values, {"text", "unmet", "8730", "8731"}


def plant_dodecaedro(cast):
    cast.gm.do("fight.begin", name="Public foe", count=3, skills="Parry 4", secret=True, counters="Wounds")
    cast.gm.do("check", roller="A:Parry", modifier_0=2, reason_0=f"{MARKER} reason")
    for person, word in ((cast.gm, "undone"), (cast.ben, "whisper")):
        person.do("check", roller=f"{cast.ben.hero}:", modifier_0=1, reason_0=f"{MARKER} {word}", private=True)
        if word == "undone":
            undo(cast)
    return {}, {"reason"}


@pytest.fixture(params=[("heroes", plant_persona), ("company", plant_dodecaedro)], ids=lambda param: param[0])
def planted(request):
    fixture, plant = request.param
    cast = request.getfixturevalue(fixture)
    shared = plant_what_every_game_has(cast, cast.ana.hero)
    own, cast.markers = plant(cast)
    cast.values = shared | own
    return cast


@pytest.mark.parametrize("who", ["ana", "reader"])
def test_no_route_shows_a_secret_to_a_member(planted, who):
    seen = list(replies(getattr(planted, who), planted.values))

    assert [(url, leaks(text)) for url, text in seen if leaks(text)] == []
    assert all(any(words in text for _, text in seen) for words in PRIVATE)


@pytest.mark.parametrize("who", ["outsider", "visitor"])
def test_no_route_shows_anything_to_an_outsider_or_a_visitor(planted, who):
    before = (planted.state, list(Membership.objects.values()))

    seen = list(replies(getattr(planted, who), planted.values))

    assert [url for url, text in seen if leaks(text) or any(words in text for words in PRIVATE)] == []
    assert (planted.state, list(Membership.objects.values())) == before


def test_the_gm_sees_every_marker_only_inside_data_secret_and_none_as_a_player(planted):
    def pages():
        return {url: body(planted.gm.client.get(url)) for url in urls(planted.values)}

    own = pages()
    planted.gm.post("preview", on=1)

    assert {
        leak.removeprefix(MARKER).strip() for page in own.values() for leak in leaks(page)
    } >= SHARED | planted.markers
    assert [url for url, page in own.items() if is_a_page(url) and leaks(OutsideSecrets(page).text)] == []
    assert [url for url, page in pages().items() if leaks(page)] == []


def board_and_log(person):
    page = person.read("fight")
    page = page[page.index("<main") : page.index("A fight begins")]
    return re.sub(
        r'(name="(key|at|csrfmiddlewaretoken)" value|data-key)="[^"]*"|<time.*?</time>|/events/[^/]*', "", page
    )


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
