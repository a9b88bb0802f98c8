"""The designer's pages, used as a browser would use them."""

import re

import pytest
from django.utils import translation

from campaign.games.homebrew.design.presets import PRESETS
from campaign.games.homebrew.starters import STARTERS, cloud_post
from rules.frozen import replace
from rules.homebrew import redesign
from rules.homebrew.definition import Effect, Enemy, Gear, Holder, SheetChange
from rules.homebrew.figures import Figures
from rules.homebrew.sheets import Sheet
from rules.words import Refused
from tests.builders import Always
from tests.games.homebrew.deeds import company_of, define, figure
from tests.web.adventuring import prepare_fight
from tests.web.casts import Person, seat
from tests.web.deeds import undo
from tests.web.inputs import picture
from tests.web.pages import form_with
from tests.web.walking import MARKER, OutsideSecrets, leaks


@pytest.fixture
def blank(db):
    cast = seat("homebrew")
    cast.gm.tap("A blank game", "design")
    return cast


@pytest.fixture
def clouds(db):
    with translation.override("en"):
        return company_of(cloud_post.game())


def opened(person, kind, path, words="Save", **query):
    return form_with(person.read("design_part", kind, path, **query), words)


def send(person, form, **typed):
    return person.client.post(form[0], form[1] | typed, headers={"HX-Request": "true"})


def save(cast, kind, path, query=None, **typed):
    return send(cast.gm, opened(cast.gm, kind, path, **(query or {})), **typed)


def tried(cast, kind, path, **typed):
    page = cast.gm.client.post(cast.gm.url("design_part", kind, path), opened(cast.gm, kind, path)[1] | typed).text
    return page[page.index('id="sample"') :]


def test_a_game_is_made_from_a_blank_page_and_played(blank):
    save(blank, "field", "new", {"field_kind": "number", "section": "stats"}, label="Força, Wit", start="1")
    save(blank, "field", "new", {"field_kind": "pool"}, label="Hit points", top="4 + 2 * força")
    blank.gm.tap("A sum against bands", "design_tab", "rolls")
    save(blank, "field", "new", {"field_kind": "number", "section": "stats"}, label="Luck")
    hurt = {"effects-0-what": "harm", "effects-0-subject": "hit_points", "effects-0-amount": "max(1, 7 - total)"}
    save(blank, "outcome", "try_it.failure", **hurt)
    ana = blank.ana.do("character.create", name="Ana", **{"v-forca": 2, "v-wit": 0, "v-luck": 0}).new_id
    blank.ana.do("check", Always(1), character=ana, tap="try_it|forca")

    assert blank.state.definition.check["try_it"].asks[0].among == ("forca", "wit", "luck")
    assert figure(blank, ana, "hit_points") == 8 - 3


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ("Maña, Bigotes y Coraje", ["Maña", "Bigotes", "Coraje"]),
        ("Might, Wits, and Heart", ["Might", "Wits", "Heart"]),
        ("Capa y espada", ["Capa y espada"]),
    ],
)
def test_several_fields_are_named_as_a_list_is_written(blank, typed, labels):
    save(blank, "field", "new", {"field_kind": "number"}, label=typed)

    assert [one.label for one in blank.state.definition.fields] == labels


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("starter", ["blank", "salt_and_rust", "cloud_post"])
def test_every_kind_of_roll_fits_any_game_with_no_gap(db, starter, preset):
    cast = seat("homebrew")
    cast.gm.do("design.start", starter=starter)
    page = cast.gm.client.get(cast.gm.do("design.preset", preset=preset).destination).text

    assert "no outcome" not in page
    assert ('class="plot"' in page) == (preset != "rest")


@pytest.mark.parametrize(("starter", "language"), list(zip(STARTERS, ("es", "en", "es"), strict=True)))
def test_saving_any_form_as_it_opens_changes_nothing(db, starter, language):
    cast = seat("homebrew")
    with translation.override(language):
        define(cast, game := STARTERS[starter]())
    cast.gm.client.cookies["django_language"] = language
    lists = {"section": game.sections, "field": game.fields, "check": game.checks, "condition": game.conditions}
    parts = [
        (kind, one.key) for kind, own in (lists | {"gear": game.gear, "enemy": game.enemies}).items() for one in own
    ]
    for check in game.checks:
        parts += [("ask", f"{check.key}.{one.key}") for one in check.asks]
        parts += [("outcome", f"{check.key}.{one.key}") for one in check.outcomes]

    for kind, path in [*parts, ("game", "game")]:
        reply = send(cast.gm, opened(cast.gm, kind, path, "Save" if language == "en" else "Guardar"))
        assert "HX-Redirect" in reply, (kind, path, reply.text)
        assert cast.state.definition == game, (kind, path)


@pytest.mark.parametrize(
    "label", ["Fight", "d6", "max", "2", "Days; “odd” (a.k.a. b), c}", "<b>x</b>", "Daring + 1", "力"]
)
def test_a_rename_to_anything_breaks_no_formula_or_effect(clouds, label):
    before = clouds.state
    assert "HX-Redirect" in save(clouds, "field", "pluck", label=label)
    assert "HX-Redirect" in save(clouds, "field", "wits", label=f"{label}!")
    effect = Effect(SheetChange.HEAL, "pluck", "min(@{pluck.max}, @{wits}) + @{pluck}")
    define(clouds, checks=(*before.definition.checks[:2], replace(before.definition.checks[2], effects=(effect,))))
    renamed = clouds.state.definition
    for kind, path in (("field", "dodge"), ("check", "tea"), ("outcome", "swoop.square"), ("game", "game")):
        assert "HX-Redirect" in save(clouds, kind, path), (kind, path)

    assert (clouds.state.definition, clouds.state.characters) == (renamed, before.characters)
    assert "<b>x</b>" not in clouds.gm.read("design") + clouds.gm.read("design_part", "check", "tea")


def test_a_change_to_sheets_is_previewed_and_can_be_undone(clouds):
    dodge = figure(clouds, clouds.ana, "dodge")
    asked = save(clouds, "field", "dodge", formula="20")
    assert f"Anabel: Swerve {dodge} → 20" in asked.text
    assert figure(clouds, clouds.ana, "dodge") == dodge

    save(clouds, "field", "dodge", formula="20", confirmed="yes")
    assert figure(clouds, clouds.ana, "dodge") == 20
    undo(clouds)
    assert figure(clouds, clouds.ana, "dodge") == dodge


def test_a_removed_field_comes_back_with_its_values(clouds):
    clouds.ana.do("sheet.set", character=clouds.ana.character, figure="mount", value="balloon")
    assert (
        "no longer shows What you fly (A kettle balloon)"
        in clouds.gm.tap("Remove", "design_part", "field", "mount").text
    )
    clouds.gm.do("design.remove", kind="field", part="mount")
    clouds.gm.do("design.bring_back", part="mount")
    save(clouds, "field", "mount", options="A patched kite\nA giant heron\nA teapot")

    assert "A teapot" in clouds.ana.read("sheet", clouds.ana.character)
    assert figure(clouds, clouds.ana, "mount") == "balloon"


def test_a_text_becomes_a_choice_and_a_text_again_with_what_was_written(clouds):
    save(clouds, "field", "new", {"field_kind": "text"}, label="Oficio", confirmed="yes")
    sheet = Sheet({"oficio": "maga del río"})
    save(clouds, "field", "oficio", {"field_kind": "choice"}, options="Pastor\nMaga del Río", confirmed="yes")
    assert Figures(clouds.state.definition, sheet).value("oficio") == "maga_del_rio"

    save(clouds, "field", "oficio", {"field_kind": "text"}, confirmed="yes")
    game = clouds.state.definition
    assert Figures(game, Sheet({"oficio": "maga_del_rio"})).value("oficio") == "Maga del Río"
    assert Figures(game, sheet).value("oficio") == "maga del río"


@pytest.mark.parametrize(
    ("change", "what"), [("gain", "umbrella"), ("use_up", "umbrella"), ("restore", "section.stats")]
)
def test_gear_and_sections_are_picked_for_effects_and_then_needed(clouds, change, what):
    save(clouds, "check", "new", label="Rummage", **{"effects-0-what": change, "effects-0-subject": what})
    kind, _dot, key = what.rpartition(".")

    assert clouds.state.definition.check["rummage"].effects == (Effect(SheetChange(change), what),)
    with pytest.raises(Refused, match="in_use"):
        redesign.remove(clouds.state.definition, redesign.Address(kind or "gear", key))


def test_what_a_formula_needs_is_not_removed(clouds):
    refused = clouds.gm.tap("Remove", "design_part", "field", "damage")

    assert "First change the roll or action “Swoop” › the outcome “Square on” › its effects" in refused.text


def test_two_gms_overwrite_nothing(clouds):
    other = Person(clouds.campaign, "second", "gm")
    roll, outcome, same = (
        opened(other, "check", "swoop"),
        *(opened(one, "outcome", "swoop.hit") for one in (clouds.gm, other)),
    )
    send(clouds.gm, outcome, label="Thwack")
    send(other, roll, label="Dive")

    assert send(other, same, text="Mine").status_code == 409
    swoop = clouds.state.definition.check["swoop"]
    assert (swoop.label, swoop.outcomes[1].label, swoop.outcomes[1].text) == ("Dive", "Thwack", "")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("3 + Witz", "“Witz” is not a name"),
        ("Wits Heart", "Wits ▸Heart"),
        ("d6", "cannot have dice"),
        ("Swerve + 1", "in a circle: Swerve → Swerve"),
        ("999999 * 999999", "which is the limit"),
        ("(" * 30 + "1" + ")" * 30, "deep at most"),
    ],
)
def test_a_bad_formula_is_explained(clouds, typed, message):
    refused = save(clouds, "field", "dodge", formula=typed)

    assert (refused.status_code, message in refused.text) == (422, True), refused.text
    assert message in tried(clouds, "field", "dodge", formula=typed)


def test_gaps_and_overlaps_are_pointed_out_before_saving(blank):
    blank.gm.do("design.preset", preset="bands")

    assert "have no outcome, with a total of 8…9" in tried(blank, "outcome", "try_it.partial", when1_value="7")
    assert "overlap, with a total of 10" in tried(blank, "outcome", "try_it.partial", when1_value="10")
    assert "“Success at a price” never happens" in tried(blank, "outcome", "try_it.success", when0_value="7")


def test_the_plot_has_the_exact_chances_across_the_stat(blank):
    blank.gm.do("design.preset", preset="bands")
    rows = blank.gm.get("design_part", "check", "try_it").context["chances"]["finding"].rows

    assert [re.sub(r"\s", "", "|".join(row)) for row in (rows[0], rows[-1])] == ["−2|3%|25%|72%", "3|58%|33%|8%"]


def test_players_are_not_told_of_enemies_or_their_gear(clouds):
    save(clouds, "enemy", "new", label="Hidden horror")
    save(clouds, "gear", "new", label="Hidden fang")
    save(clouds, "field", "new", {"field_kind": "tick", "holder": Holder.ITEMS}, label="Fragile")

    log = clouds.ana.read("log")
    assert ("Hidden" in log, "Fragile" in log) == (False, True)


def test_players_are_not_told_of_what_only_enemies_have(clouds):
    save(clouds, "field", "new", {"field_kind": "number"}, label="Venom", holder="enemies")
    save(clouds, "check", "new", label="Sting", dice="d6", holder="enemies")
    save(clouds, "outcome", "sting.new", label="Swelling", when0_value="4")
    save(clouds, "check", "new", label="Whistle", dice="d6")

    told = [
        [one in who.read("log") for one in ("Venom", "Sting", "Swelling", "Whistle")] for who in (clouds.gm, clouds.ana)
    ]
    assert told == [[True] * 4, [False, False, False, True]]


def test_an_enemy_takes_its_picture_into_a_fight_and_not_into_the_file(clouds):
    save(clouds, "enemy", "magpie", **{"picture-upload": picture((8, 8))})
    clouds.gm.do("fight.begin", count_magpie=1)
    code = clouds.state.foes[0].picture

    assert clouds.ana.get("illustration", code).status_code == 200
    assert code not in clouds.gm.read("design_file")


def test_removing_an_enemy_names_the_fights_that_count_on_it(clouds):
    assert "Before you go on" not in clouds.gm.tap("Remove", "design_part", "enemy", "thunderhead").text
    prepare_fight(clouds, "Ambush", count_magpie=2)

    assert "is in the prepared fight “Ambush”" in clouds.gm.tap("Remove", "design_part", "enemy", "magpie").text


@pytest.mark.parametrize("starter", ["blank", "salt_and_rust", "lantern_keepers"])
def test_changing_the_whole_game_mid_fight_leaves_every_page_and_undoes(clouds, starter):
    clouds.gm.do("fight.begin", count_magpie=2)
    clouds.gm.do("check.call", who=[clouds.ana.character], **clouds.kit.called_check)
    before = clouds.state
    clouds.gm.do("design.start", starter=starter)
    for person in (clouds.gm, clouds.ana):
        for page in (("table",), ("fight",), ("party",), ("sheet", clouds.ana.character), ("house_rules",), ("log",)):
            assert person.client.get(person.url(*page), follow=True).status_code == 200
    undo(clouds)

    assert clouds.state == before


def test_the_designers_pages_mark_what_is_secret(clouds):
    claw, horror = Gear("claw", f"{MARKER} claw"), Enemy("unmet", f"{MARKER} unmet", gear=("claw",))
    define(clouds, gear=(claw,), enemies=(horror,))
    pages = [clouds.gm.read("design_tab", tab) for tab in ("sheet", "rolls", "gear", "enemies", "game", "start")]
    pages += [clouds.gm.read("design_part", *part) for part in (("enemy", "unmet"), ("enemy", "new"), ("gear", "claw"))]

    assert [leak for page in pages for leak in leaks(OutsideSecrets(page).text)] == []
    assert leaks(pages[-1])


def test_a_plot_keeps_the_columns_that_can_be_counted(blank):
    blank.gm.do("design.preset", preset="successes")
    save(blank, "check", "try_it", dice="(Stat * 3)d10")
    page = tried(blank, "outcome", "try_it.critical", when0="roll.matching")

    assert ('class="plot"' in page, "The plot stops here" in page) == (True, True)


def test_a_ready_made_attack_can_be_fought_with_at_once(blank):
    blank.gm.do("design.preset", preset="damage")
    save(blank, "enemy", "new", label="Rat", value_vigour=2, value_armour=1)
    ana = blank.ana.do("character.create", name="Ana", **{"v-armour": 0}).new_id
    blank.gm.do("fight.begin", count_rat=1)
    blank.ana.do("fight.attack", Always(6), character=ana, tap="strike_a_blow", target="A")

    assert (figure(blank, "A", "vigour"), figure(blank, "A", "life_force")) == (0, 7)
