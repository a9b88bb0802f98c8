"""The catalogues' grid, the effects typed into it, copying, and the house rules."""

from dataclasses import fields

import pytest
from django.utils import translation

from campaign.catalogues.ryuutama import effects
from campaign.catalogues.ryuutama.catalogues import GOODS, HERBS, MONSTERS, SPELLS
from campaign.core.games import installed_games
from campaign.core.undo import undoable
from campaign.core.wording import all_words, word
from campaign.table import campaigns
from rules.ryuutama.effects import RollKind, Span
from rules.ryuutama.starters.shorthand import afflict, cure, damage, guard, heal, shift
from rules.ryuutama.tables import DEFAULT_RULES, Condition, HouseRules, Stat
from rules.words import Refused, fold
from tests.web.casts import PICKS, Person
from tests.web.deeds import undo
from tests.web.pages import form_with


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_effect_reads_back_as_it_is_shown(language):
    starters = (*SPELLS.starters, *HERBS.starters, *MONSTERS.starters)
    every = [effect for entry in starters for effect in entry.effects]
    every += [effect for effect, _meaning in effects.legend()["examples"]]
    every += [shift(kind, -1, span, 2 * (span in ("rounds", "hours", "days"))) for kind in RollKind for span in Span]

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


def grid(person, kind, *new, **edits):
    """The grid as it was opened, with new rows typed in, and edits by the row's id."""
    action, data = form_with(person.read("catalogue", kind), "Save")
    for uuid, cells in (*zip(data["row"], new, strict=False), *edits.items()):
        data |= {f"{uuid}-{name}": value for name, value in cells.items()}
    return lambda: person.client.post(action, data)


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(
    "shelf", installed_games()["ryuutama"].catalogues.values(), ids=installed_games()["ryuutama"].catalogues
)
def test_saving_every_row_changes_nothing_that_was_not_typed(cast, shelf, language):
    cast.gm.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    before = shelf.read(cast.campaign)
    action, data = form_with(cast.gm.read("catalogue", shelf.kind), {"en": "Save", "es": "Guardar"}[language])

    response = cast.gm.client.post(action, data | {f"{uuid}-was": "touched" for uuid in before})

    assert (response.status_code, shelf.read(cast.campaign)) == (302, before)


def test_rows_are_added_edited_and_removed_in_one_save_and_saving_twice_adds_once(cast):
    darning, spark = (cast.listed(SPELLS, name) for name in ("Darning", "Hearth spark"))
    new = ({"name": "Hail", "season": "winter", "effects": "damage d6"}, {"name": "Whistle"})
    save = grid(cast.gm, "spells", *new, **{darning: {"cost": 9}, spark: {"remove": "on"}})

    assert [save().status_code for _ in range(2)] == [302, 302]

    spells = SPELLS.read(cast.campaign)
    assert (len(spells), spells[darning].cost, spells[cast.listed(SPELLS, "Hail")].effects) == (37, 9, (damage(6),))
    cast.gm.tap("Restore", "catalogue", "spells")
    assert spark in SPELLS.read(cast.campaign)


@pytest.mark.parametrize(
    ("kind", "row", "problem"),
    [
        ("spells", {"name": "Hail", "effects": "hail a lot"}, "is not an effect"),
        ("spells", {"name": "ZURCIDO"}, "There is already"),
        ("spells", {"cost": 5}, "is required"),
        ("herbs", {"name": "Moly", "habitats": "bosque, moon"}, "is none of these"),
        ("goods", {"name": "Clogs", "kind": "shoes"}, "suit a terrain"),
        ("monsters", {"name": "Wolf"}, "There is already"),
    ],
)
def test_a_bad_row_saves_nothing_and_loses_nothing(cast, kind, row, problem):
    before = list(cast.campaign.catalogue.values())

    page = grid(cast.gm, kind, {"name": "A good one"}, row)().text

    assert (problem in page, 'value="A good one"' in page, list(cast.campaign.catalogue.values())) == (
        True,
        True,
        before,
    )


def test_two_gms_keep_each_others_rows_and_are_told_of_a_clash(cast):
    darning, coat = (cast.listed(SPELLS, name) for name in ("Darning", "Bark coat"))
    saves = [
        grid(cast.gm, "spells", **{uuid: {"cost": cost}}) for uuid, cost in ((darning, 7), (coat, 8), (darning, 9))
    ]

    assert ["Someone changed this row too" in save().text for save in saves] == [False, False, True]
    assert [SPELLS.read(cast.campaign)[uuid].cost for uuid in (darning, coat)] == [7, 8]


def test_a_good_needs_only_a_name_and_reaches_the_shop_unless_it_is_secret(cast):
    grid(cast.gm, "goods", {"name": "Kettle", "price": "1.200"}, {"name": "Crown", "unlisted": "on"})()

    shop = cast.ana.read("shop")
    assert (GOODS.read(cast.campaign)[cast.listed(GOODS, "Kettle")].price, "Kettle" in shop, "Crown" in shop) == (
        1_200,
        True,
        False,
    )


def test_a_gm_copies_from_their_own_campaigns_and_no_others(cast):
    grid(cast.gm, "spells", {"name": "Hail"}, **{cast.listed(SPELLS, "Darning"): {"cost": 9}})()
    own, theirs = (
        Person(campaigns.create_campaign("New", p.user, "ryuutama"), p.user.username) for p in (cast.gm, cast.ana)
    )

    def costs(**options):
        own.post("copy_catalogue", "spells", source=cast.campaign.id, **options)
        return [spell.cost for spell in SPELLS.read(own.campaign).values() if word(spell.name) in ("Darning", "Hail")]

    assert (costs(), costs(replace="on")) == ([3, 2], [9, 2])
    assert theirs.post("copy_catalogue", "spells", source=cast.campaign.id).status_code == 404


def test_the_untouched_starters_can_be_cleared_away(cast):
    grid(cast.gm, "herbs", **{cast.listed(HERBS, "Knitleaf"): {"price": 1}})()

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
