"""A GM enters effects and a monster's abilities, and the table plays them."""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.utils import translation

from campaign.catalogues import spreadsheet
from campaign.catalogues.ryuutama.abilities import Abilities
from campaign.catalogues.ryuutama.catalogues import GOODS, MONSTERS
from campaign.catalogues.ryuutama.effects import language
from campaign.core import codec
from campaign.core.effects.language import Clause, Part
from campaign.core.wording import word
from rules.effects import COUNTED
from rules.ryuutama.effect_kinds import EffectKind
from rules.ryuutama.effect_limits import Holder
from rules.ryuutama.effects import Effect
from rules.words import Refused
from tests.builders import Faces
from tests.web.by_post import declare

WITCH = """Call | caster, no roll, 1 use, besides its action | summon 1 × “Wolf”
Baffle | 2 MP, any area | lose turns (1 round)
Mend | each round: heal 2; immune to fire"""


def any_clause(speech, pick):
    def part(what):
        subject = "Ñu (gris); día" if what.named else pick.choice([*what.subjects] or [""])
        return Part(what.key, subject, what.amount and pick.choice([what.amount] * 3 + ["SPI+d4-1", "half as much"]))

    span = pick.choice([None] * 5 + list(speech.spans))
    when, whom = (pick.choice([listed[0], pick.choice(listed)]) for listed in (speech.whens, speech.whoms))
    options = tuple(map(part, pick.sample(speech.options, pick.choice([0, 0, 1, 2]))))
    return Clause(part(pick.choice(speech.whats)), when, whom, span, 2 * (span in COUNTED), options)


@pytest.mark.parametrize("holder", Holder)
def test_whatever_the_pickers_make_reads_back_in_both_languages_and_is_stored_whole(holder):
    speech, pick, kinds = language(holder), random.Random(1), set()
    for clause in (any_clause(speech, pick) for _ in range(900)):
        try:
            effect = speech.build(clause, "")
        except Refused:
            continue
        for code in ("en", "es") if effect else ():
            with translation.override(code):
                assert speech.parse(speech.text_of([effect])) == speech.parse(word(effect.label)) == (effect,)
            assert codec.parse(Effect, codec.dump(effect)) == effect
            kinds.add(effect.kind)

    assert len(kinds) > 0.8 * len(EffectKind)


@pytest.mark.parametrize(
    ("holder", "typed", "code"),
    [
        ("use", "each round: heal 2", "notation.lasts"),
        ("use", "defence +1 (while worn)", "effect.not_here"),
        ("item", "defence +1", "notation.lasts"),
        ("item", "to hit +1, only by night (while worn)", "notation.passive"),
        ("monster", "sleep", "notation.lasts"),
        ("trait", "heal 2", "notation.trait"),
        ("use", "sleep, STR+SPI 8 halves it (2 rounds)", "notation.option"),
        ("use", "heal 2, of fire", "notation.option"),
    ],
)
def test_an_effect_that_could_do_nothing_is_refused(holder, typed, code):
    with pytest.raises(Refused) as refusal:
        language(holder).parse(typed)

    assert refusal.value.reason.code == code


@pytest.mark.parametrize("code", ["en", "es"])
def test_abilities_go_to_a_file_and_come_back(code):
    for monster in (one for one in MONSTERS.starters if one.abilities):
        with translation.override(code):
            cell = spreadsheet.shown(MONSTERS.form(None, monster)["abilities"])
        assert Abilities().clean(cell) == monster.abilities


def as_sent(page):
    """What a browser without JavaScript would post from an entry's page."""
    form = BeautifulSoup(page, "html.parser").select_one("#catalogue-entry")
    fields = [
        one
        for one in form.select("input[name]:not([type=file])")
        if one.get("type") != "checkbox" or one.has_attr("checked")
    ]
    data = {}
    for one in fields:
        data.setdefault(one["name"], []).append(one.get("value", "on" if one.get("type") == "checkbox" else ""))
    data |= {s["name"]: (s.select_one("[selected]") or s.option)["value"] for s in form.select("select")}
    return data | {text["name"]: text.text.strip() for text in form.select("textarea")}


def stag_of(cast):
    return next((key, one) for key, one in MONSTERS.read(cast.campaign).items() if word(one.name) == "Orchard stag")


def test_without_javascript_an_ability_is_added_from_pickers_and_the_others_stay_as_they_were(cast):
    key, old = stag_of(cast)
    picks = {"name": "Thorns", "effects-0-what": "piercing", "effects-0-when": "being_hit", "uses": "3"}
    form = as_sent(cast.gm.read("edit_listed", "monsters", key)) | {f"abilities-3-{k}": v for k, v in picks.items()}

    unfinished = cast.gm.post("edit_listed", "monsters", key, **form).content.decode()
    assert stag_of(cast)[1] == old
    cast.gm.post("edit_listed", "monsters", key, **as_sent(unfinished) | {"abilities-3-effects-0-amount": "d4"})

    new = stag_of(cast)[1]
    assert new.all_abilities[:3] == old.all_abilities
    assert Abilities().prepare_value(new.all_abilities[3:]) == "Thorns | 3 uses | on being hit: piercing damage d4"


def test_a_page_that_is_saved_untouched_changes_no_effect(cast):
    before = dict(MONSTERS.read(cast.campaign))
    for key in [key for key, monster in before.items() if monster.all_abilities]:
        reply = cast.gm.post("edit_listed", "monsters", key, **as_sent(cast.gm.read("edit_listed", "monsters", key)))
        assert reply.status_code in (302, 303)

    assert MONSTERS.read(cast.campaign) == before


def test_a_summoner_uses_what_it_summons_and_follows_its_new_name(cast):
    runner, marshal = (cast.listed(MONSTERS, name) for name in ("Thistle runner", "Straw marshal"))
    page = cast.gm.read("edit_listed", "monsters", runner)
    assert "A change applies at once to: Straw marshal." in page

    cast.gm.post("edit_listed", "monsters", runner, **as_sent(page) | {"name": "Tumbler"})

    assert MONSTERS.read(cast.campaign)[marshal].abilities[0].effects[0].name == "Tumbler"


def test_a_monsters_page_has_one_list_of_abilities_and_a_pasted_row_joins_it(cast):
    row = "Name\tEffects\tWhen\tFurther abilities\nAsp\tpoisoned 6\thit\tHide | dodge 9"
    blank = as_sent(cast.gm.read("new_listed", "monsters"))

    page = cast.gm.post("new_listed", "monsters", **blank | {"pasted": row, "paste": "1"}).content.decode()
    cast.gm.post("new_listed", "monsters", **as_sent(page))

    asp = MONSTERS.read(cast.campaign)[cast.listed(MONSTERS, "Asp")]
    assert not {"effects", "trigger", "ability_cost"} & set(blank)
    assert [word(one.effects[0].label) for one in asp.all_abilities] == ["on a hit: poisoned 6", "dodge 9"]


def test_a_mistyped_summon_is_pointed_out_when_it_is_saved(cast):
    key, _ = stag_of(cast)
    form = as_sent(cast.gm.read("edit_listed", "monsters", key))

    cast.gm.post("edit_listed", "monsters", key, **form | {"abilities": "Howl | summon 1 × “Wlof”; summon 1 × “Lobo”"})

    for page in (cast.gm.read("catalogue", "monsters"), cast.gm.read("edit_listed", "monsters", key)):
        assert re.findall("The bestiary has no “(.+?)”", page) == ["Wlof"]


def test_a_side_job_is_chosen_among_the_skills_that_are_rolled(cast):
    page = BeautifulSoup(cast.gm.read("sheet", cast.ana.traveller), "html.parser")

    offered = {option["value"] for option in page.select("select[name=side_job] option")}

    assert "hunt" in offered
    assert not offered & {"side_job", "animal_keeper", "weapon_training"}


def test_the_pickers_are_drawn_again_with_their_sentence(cast):
    picks = {"effects-0-what": "dodge", "effects-0-amount": "9", "effects-0-span": "worn"}

    reply = cast.gm.post("effect_pickers", field="effects", language="item", **picks)

    assert BeautifulSoup(reply.content, "html.parser").summary.text.strip() == "Dodge 9 (while worn)"


def test_a_monster_summons_from_the_bestiary_and_then_takes_a_travellers_turn_away(cast):
    key, _ = stag_of(cast)
    form = as_sent(cast.gm.read("edit_listed", "monsters", key))
    cast.gm.post("edit_listed", "monsters", key, **form | {"name": "Witch", "initiative": 40, "abilities": WITCH})
    cast.fight("Witch")

    cast.gm.do("fight.ability", ability=0)
    cast.gm.do("fight.ability", Faces(6, 6), ability=1, target=cast.ana.traveller)

    assert [word(c.monster.name) for c in cast.state.battle.combatants if c.monster] == ["Witch", "Wolf"]
    assert cast.state.battle.current.id != cast.ana.traveller
    assert "Baffle" in cast.gm.read("fight")
    assert [name for name in ("Baffle", "Mend", "Witch") if name in cast.ana.read("fight") + cast.ana.read("log")] == []


def test_a_gm_declares_which_ability_a_monster_will_use(cast):
    key, _ = stag_of(cast)
    form = as_sent(cast.gm.read("edit_listed", "monsters", key))
    slow = {"name": "Witch", "initiative": 0, "abilities": "Glare | no roll | shocked 5\nSpit | no roll | poisoned 9"}
    cast.gm.post("edit_listed", "monsters", key, **form | slow)
    cast.fight("Witch")

    declare(cast.gm, "A", move="ability:1", target=cast.ana.traveller, fallback="-")
    for _ in cast.state.party:
        cast.gm.do("fight.act", action="pass")

    assert cast.state.traveller(cast.ana.traveller).conditions == {"poisoned": 9}


def test_an_item_is_either_worn_or_used_up():
    def errors(kind, effects):
        return GOODS.form({"name": "Ring", "kind": kind, "price": 1, "size": 1, "effects": effects}, None).errors

    assert not errors("other", "defence +1 (while worn)")
    assert not errors("blade", "on a hit: poisoned 6")
    assert "effects" in errors("blade", "heal 2")
    assert "effects" in errors("other", "heal 2; defence +1 (while worn)")


def test_every_example_in_the_manual_can_be_typed():
    tables = (Path(__file__).parents[2] / "docs/effects.md").read_text(encoding="utf-8").partition("## When")[0]
    rows = [row.split("|")[1:3] for row in tables.splitlines() if row.startswith("| `")]

    def read(typed):
        with suppress(Refused):
            return language("use").parse(typed)
        return language("use").parse(f"{typed} (2 rounds)")

    for english, spanish in ([re.findall("`(.+?)`", cell) for cell in row] for row in rows):
        assert [read(one)[0].kind for one in english][: len(spanish)] == [read(one)[0].kind for one in spanish]
    assert len(rows) > 30
