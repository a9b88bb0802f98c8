"""Editing a catalogue's entries, the effects typed into them, copying, and the house rules."""

from dataclasses import fields

import pytest
from django.utils import translation

from campaign.catalogues import spreadsheet
from campaign.catalogues.ryuutama import effects
from campaign.catalogues.ryuutama.catalogues import GOODS, HERBS, MONSTERS, SPELLS
from campaign.core.games import installed_games
from campaign.core.undo import undoable
from campaign.core.wording import all_words, word
from campaign.table import campaigns
from rules.frozen import replace
from rules.ryuutama.effect_kinds import RollKind
from rules.ryuutama.effect_limits import TIMED
from rules.ryuutama.effects import Span
from rules.ryuutama.starters.shorthand import afflict, cure, damage, guard, heal, shift
from rules.ryuutama.tables import DEFAULT_RULES, Condition, HouseRules, Stat
from rules.words import Refused, fold
from tests.web.casts import PICKS, Person, seat
from tests.web.deeds import undo
from tests.web.pages import form_with, text_of


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_effect_reads_back_as_it_is_shown(language):
    starters = (*SPELLS.starters, *HERBS.starters, *MONSTERS.starters)
    every = [effect for entry in starters for effect in entry.effects]
    every += [effect for effect, _meaning in effects.legend()["examples"] if not effect.stands]
    every += [shift(kind, -1, span, 2 * (span in ("rounds", "hours", "days"))) for kind in RollKind for span in TIMED]

    with translation.override(language):
        assert [effects.parse(word(effect.label))[0] for effect in every] == every


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("Daño esp + 2; ENVENENADA 6", [damage(Stat.SPI, bonus=2), afflict(Condition.POISONED, 6)]),
        ("2d6 de daño", [damage(6, 6)]),
        ("d8+1 damage", [damage(8, bonus=1)]),
        ("curar 1d6 PG", [heal(6)]),
        ("curar", [cure()]),
        ("veneno 6", [afflict(Condition.POISONED, 6)]),
        ("+2 a la defensa durante 2 asaltos", [guard(2, Span.ROUNDS, 2)]),
        ("damage +2 (this fight)", [shift(RollKind.DAMAGE, 2, Span.FIGHT)]),
    ],
)
def test_effects_as_people_type_them(typed, meaning):
    assert list(effects.parse(typed)) == meaning


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("fly", "effect"),
        ("damage", "effect"),
        ("defence +1", "lasts"),
        ("heal 3 (1 hour)", "instant"),
        ("heal d7", "die"),
    ],
)
def test_effects_that_cannot_be_read(typed, problem):
    with pytest.raises(Refused) as refusal:
        effects.parse(typed)

    assert refusal.value.reason.code == f"notation.{problem}"


def opened(person, kind, uuid=None, /, **typed):
    """Opens an entry's page, or a new one's, and types. Returns the function that saves."""
    page = person.read("edit_listed", kind, uuid) if uuid else person.read("new_listed", kind)
    action, data = form_with(page, "Save")
    return lambda: person.client.post(action, data | typed)


def save(person, kind, uuid=None, /, **typed):
    return opened(person, kind, uuid, **typed)()


def send_again(person, reply):
    return person.client.post(*form_with(reply.text, "Save"))


SHELVES = [
    (name, shelf) for name, game in installed_games().items() for shelf in game.catalogues.values() if shelf.starters
]
every_shelf = pytest.mark.parametrize(("game", "shelf"), SHELVES, ids=[shelf.kind for _game, shelf in SHELVES])


@pytest.mark.parametrize(("language", "button"), [("en", "Save"), ("es", "Guardar")])
@every_shelf
def test_saving_an_entry_changes_nothing_that_was_not_typed(db, game, shelf, language, button):
    gm = seat(game).gm
    gm.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    before = shelf.read(gm.campaign)

    pages = [gm.read("edit_listed", shelf.kind, uuid) for uuid in list(before)[:: len(before) // 3]]
    replies = [gm.client.post(*form_with(page, button)) for page in pages]

    assert ({reply.status_code for reply in replies}, shelf.read(gm.campaign)) == ({302}, before)
    assert {name for group in shelf.form.GROUPS for name in group.names} >= set(shelf.form(None, None).fields)


@every_shelf
def test_a_row_of_the_csv_file_is_pasted_with_or_without_its_headings(db, game, shelf):
    gm, entry = seat(game).gm, shelf.starters[-1]
    headings, row = spreadsheet.write(shelf, [entry]).decode("utf-8-sig").split("\r\n", 1)

    for pasted in (row, f"{headings}\r\n{row}"):
        shelf.mark_removed(gm.campaign, shelf.read(gm.campaign))
        filled = save(gm, shelf.kind, pasted=pasted)
        assert shelf.read(gm.campaign) == {}
        send_again(gm, filled)

        assert [spreadsheet.differences(shelf, entry, new) for new in shelf.read(gm.campaign).values()] == [[]]


def test_a_paste_is_read_as_an_import_is_and_leaves_other_fields_as_typed(cast):
    pasted = "Nombre\tPG\tDaño\tInmune a\nSapo\t14\td8+1\tenfermo"

    send_again(cast.gm, save(cast.gm, "monsters", pasted=pasted, description="Warty"))

    toad = MONSTERS.read(cast.campaign)[cast.listed(MONSTERS, "Sapo")]
    assert (toad.max_hp, toad.damage_die, toad.damage_bonus) == (14, 8, 1)
    assert (toad.immunities, toad.description) == ((Condition.SICK,), "Warty")


@pytest.mark.parametrize(
    ("pasted", "problem"),
    [
        ("", "Paste a row first"),
        ("just words", "No row names the columns"),
        ("name,price\nRue,1\nMoly,2", "Paste one entry here"),
        ("name,grows in\nRue,moon", "is none of these"),
    ],
)
def test_a_paste_that_cannot_be_read_is_kept_with_its_problem(cast, pasted, problem):
    page = save(cast.gm, "herbs", name="Typed", pasted=pasted, paste=1).text

    assert (problem in page, f">{pasted}</textarea>" in page, 'value="Typed"' in page) == (True, True, True)


def test_an_entry_that_is_sent_twice_is_added_once(cast):
    send = opened(cast.gm, "spells", name="Hail", season="winter", effects="damage d6")

    assert [send().status_code for _ in range(2)] == [302, 302]

    spells = SPELLS.read(cast.campaign)
    assert (len(spells), spells[cast.listed(SPELLS, "Hail")].effects) == (len(SPELLS.starters) + 1, (damage(6),))


def test_an_entry_is_duplicated_removed_and_restored(cast):
    wolf = cast.listed(MONSTERS, "Wolf")

    cast.gm.client.post(*form_with(cast.gm.read("new_listed", "monsters", copy=wolf), "Save"))
    cast.gm.tap("Remove", "edit_listed", "monsters", wolf)
    assert wolf not in MONSTERS.read(cast.campaign)
    cast.gm.tap("Restore", "catalogue", "monsters")

    monsters = MONSTERS.read(cast.campaign)
    assert monsters[cast.listed(MONSTERS, "Wolf (copy)")] == replace(monsters[wolf], name="Wolf (copy)")


def test_an_entry_has_its_own_versions(cast):
    darning, coat = (cast.listed(SPELLS, name) for name in ("Darning", "Bark coat"))
    for uuid in (darning, coat):
        save(cast.gm, "spells", uuid, cost=9)

    page = cast.gm.read("catalogue_versions", "spells", entry=darning)

    assert ("Darning" in page, "Bark coat" in page) == (True, False)


@pytest.mark.parametrize(
    ("kind", "typed", "problem"),
    [
        ("spells", {"name": "Hail", "effects": "hail a lot"}, "is not an effect"),
        ("spells", {"name": "ZURCIDO"}, "There is already"),
        ("spells", {"cost": 5}, "is required"),
        ("herbs", {"name": "Moly", "habitats": "moon"}, "Select a valid choice"),
        ("goods", {"name": "Clogs", "kind": "shoes"}, "suit a terrain"),
    ],
)
def test_a_bad_entry_saves_nothing_and_loses_nothing(cast, kind, typed, problem):
    before = list(cast.campaign.catalogue.values())

    page = save(cast.gm, kind, text="Many words", **typed).text

    assert (problem in page, "Many words" in page, list(cast.campaign.catalogue.values())) == (True, True, before)


def test_two_gms_keep_each_others_fields_and_are_told_of_a_clash(cast):
    darning = cast.listed(SPELLS, "Darning")
    edits = ({"cost": 7, "ritual": ""}, {"text": "Theirs"}, {"cost": 9, "name": "Mending"})
    first, second, third = [send() for send in [opened(cast.gm, "spells", darning, **typed) for typed in edits]]

    assert (first.status_code, second.status_code, "Someone changed this too, to “7”" in third.text) == (302, 302, True)
    assert SPELLS.read(cast.campaign)[darning].cost == 7
    send_again(cast.gm, third)
    spell = SPELLS.read(cast.campaign)[darning]
    assert (spell.name, spell.cost, spell.text, spell.ritual) == ("Mending", 9, "Theirs", False)


def test_saving_what_another_gm_has_removed_brings_it_back(cast):
    darning = cast.listed(SPELLS, "Darning")
    send = opened(cast.gm, "spells", darning, cost=7)
    cast.gm.post("remove_listed", "spells", darning)

    send()

    assert SPELLS.read(cast.campaign)[darning].cost == 7


def test_a_good_needs_only_a_name_and_reaches_the_shop_unless_it_is_secret(cast):
    save(cast.gm, "goods", name="Kettle", price="1.200")
    save(cast.gm, "goods", name="Crown", unlisted="on")

    shop = cast.ana.read("shop")
    assert (GOODS.read(cast.campaign)[cast.listed(GOODS, "Kettle")].price, "Kettle" in shop, "Crown" in shop) == (
        1_200,
        True,
        False,
    )


def test_a_gm_copies_from_their_own_campaigns_and_no_others(cast):
    save(cast.gm, "spells", name="Hail")
    save(cast.gm, "spells", cast.listed(SPELLS, "Darning"), cost=9)
    own, theirs = (
        Person(campaigns.create_campaign("New", p.user, "ryuutama"), p.user.username) for p in (cast.gm, cast.ana)
    )

    def costs(**options):
        own.post("copy_catalogue", "spells", source=cast.campaign.id, **options)
        return [spell.cost for spell in SPELLS.read(own.campaign).values() if word(spell.name) in ("Darning", "Hail")]

    assert (costs(), costs(replace="on")) == ([3, 2], [9, 2])
    assert theirs.post("copy_catalogue", "spells", source=cast.campaign.id).status_code == 404


def test_the_untouched_starters_can_be_cleared_away(cast):
    save(cast.gm, "herbs", cast.listed(HERBS, "Knitleaf"), price=1)

    cast.gm.post("remove_starters", "herbs")

    assert [word(herb.name) for herb in HERBS.read(cast.campaign).values()] == ["Knitleaf"]


def test_the_house_rules_page_has_every_rule_and_saves_them_as_they_were(cast):
    _action, data = form_with(cast.gm.read("house_rules"), "Save")
    events = cast.campaign.events.count()

    assert cast.gm.post("house_rules", **data).status_code == 302

    assert (cast.state.house, cast.campaign.events.count()) == (DEFAULT_RULES, events)
    assert {f"house.{field.name}" for field in fields(HouseRules)} <= set(all_words())


def test_house_rules_reach_the_game_and_the_log_and_are_outside_undo(cast):
    last = undoable(cast.campaign)

    cast.set_house_rules(starting_gold=2_000, least_damage="on", meal_prices_4=999, waterskin_price=10)

    newcomer = cast.ana.do("traveller.create", name="Carmen", **PICKS).new_id
    assert (cast.state.traveller(newcomer).gold, cast.state.house.least_damage) == (2_000 - 250 + 4 * 20, 1)
    assert "999 G" in cast.ana.read("town")
    assert "Starting gold: 1000 → 2000" in cast.ana.read("log")
    undo(cast)
    assert undoable(cast.campaign) == last


def test_a_section_of_house_rules_says_what_differs_and_goes_back_alone(cast):
    assert text_of(cast.ana.read("house_rules")).count("All as usual") == 7
    cast.set_house_rules(day_km=40, sale_percent=10, meal_prices_4=999, waterskin_price=10)

    page = text_of(cast.ana.read("house_rules"))
    assert ("40 (usually 30)" in page, "1, 5, 15, 60, 999 (usually 1, 5, 15, 60, 200)" in page) == (True, True)
    for section in ("Towns", "Goods"):
        sent = form_with(cast.gm.read("house_rules"), "back as usual", within=section)[1]
        cast.gm.post("house_rules", **sent, confirmed="yes")

    assert cast.state.house == replace(DEFAULT_RULES, day_km=40)
    assert text_of(cast.gm.read("house_rules")).count("All as usual") == 6


def test_two_gms_keep_each_others_house_rules(cast):
    _action, data = form_with(cast.gm.read("house_rules"), "Save")
    cast.set_house_rules(day_km=40, least_damage="on")

    clash = cast.gm.post("house_rules", **data | {"day_km": 50})
    cast.gm.post("house_rules", **data | {"starting_gold": 5})

    assert "Someone changed this too, to “40”" in clash.text
    assert cast.state.house == replace(DEFAULT_RULES, day_km=40, least_damage=1, starting_gold=5)


def test_bad_house_rules_are_not_saved_and_players_only_read_them(cast):
    assert "above the one before" in cast.set_house_rules(day_km=40, ryuujin_told_2=1).text
    assert ("disabled" in cast.ana.read("house_rules"), cast.ana.post("house_rules").status_code) == (True, 403)
    assert cast.state.house == DEFAULT_RULES


def test_a_catalogue_is_in_each_readers_own_order(cast):
    def names(language):
        with translation.override(language):
            return [fold(word(herb.label)) for herb in HERBS.read(cast.campaign).values()]

    english, spanish = names("en"), names("es")

    assert (english, spanish) == (sorted(english), sorted(spanish))
    assert english != spanish
