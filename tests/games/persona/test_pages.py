"""A Persona campaign, through its pages."""

import re
from decimal import Decimal

import pytest

from campaign.catalogues.persona.catalogues import ENEMIES, ITEMS, SKILLS, find_skills
from campaign.characters.persona.offers import skill_facts
from campaign.core.log import notes_of
from campaign.core.wording import word, wordings
from rules.frozen import replace
from rules.persona.fighters import Skill, Use
from rules.persona.formula_words import plain
from rules.persona.tables import Element, HouseRules, Stance
from tests.builders import Always, Faces
from tests.games.persona.deeds import burn, hero_picks
from tests.web.casts import seat
from tests.web.deeds import post_of, undo
from tests.web.diary import shown
from tests.web.maps import make_map, make_pin
from tests.web.pages import errors, hidden_fields, text_of
from tests.web.test_printing import paper


def test_creation_offers_every_arcana_and_its_defaults_add_up(heroes):
    picks = {key: value for key, value in hero_picks(heroes, "Cora").items() if not isinstance(value, int)}

    response = heroes.ana.tap("Join the party", "create_character", **picks)

    assert heroes.ana.read("create_character").count('name="arcana"') == 21
    assert (response.status_code, [hero.name for hero in heroes.state.party]) == (200, ["Anabel", "Benito", "Cora"])


def test_only_a_gm_enters_a_hero_beyond_the_limits(heroes):
    picks = hero_picks(heroes, "Old hand") | {"magic": 30, "unbound": "on", "level": 12}

    assert errors(heroes.ana.send("character.create", **picks)) == {
        "stats": "Points to share out: exactly 25. These are 50."
    }
    heroes.gm.do("character.create", **picks)
    assert (heroes.state.party[-1].level, heroes.state.party[-1].max_sp) == (12, 310)


def test_the_sheet_shows_a_pending_modifier(heroes):
    heroes.ana.do("check", Faces(1), character=heroes.ana.character, attribute="attribute.wits")

    assert "Wits d100−10 with −10" in text_of(heroes.ana.read("sheet", heroes.ana.character))


def test_a_level_is_offered_once_and_taken_once(heroes):
    heroes.gm.tap("Give", "table", xp=100)
    skill = heroes.listed(SKILLS, "Hush")

    assert errors(heroes.ana.tap("Level up", "sheet", heroes.ana.character, magic=3)) == {"skills": "Pick 1 skill."}
    heroes.ana.tap("Level up", "sheet", heroes.ana.character, magic=3, skills=skill)
    again = heroes.ana.send("character.level_up", character=heroes.ana.character, level=2, luck=3)

    grown = heroes.state.character(heroes.ana.character)
    assert (grown.level, grown.max_sp, skill in grown.skills, again.status_code) == (2, 90, True, 409)


def test_an_item_is_given_and_used_outside_a_fight(heroes):
    ana, ben = heroes.ana, heroes.ben
    ana.do("item.add", character=ana.character, item=heroes.listed(ITEMS, "Rice ball"), count=1)
    ana.do("sheet.set", character=ana.character, figure="hp", value=5)

    ana.tap("Give to Benito", "sheet", ana.character)
    ben.tap("Anabel", "sheet", ben.character, within="Rice ball")

    assert [(hero.hp, hero.items) for hero in heroes.state.party] == [(35, {}), (60, {})]


def test_an_attack_is_its_fold_and_its_target(heroes):
    heroes.gm.do("fight.begin", typed="2 late homework")

    heroes.ana.tap("Late homework B", "table", within="Match flare")

    assert "Anabel uses Match flare on Late homework B." in heroes.ben.read("fight")
    assert ("skill.use" in heroes.ana.read("fight"), "skill.use" in heroes.ben.read("fight")) == (False, True)


def test_the_gm_reads_the_whole_sum_and_a_player_only_what_happened(heroes):
    heroes.gm.do("fight.begin", typed="late homework")
    assert "Weak" not in text_of(heroes.ben.read("fight"))

    burn(heroes, heroes.ana, "A", 20, 1, 6)

    gms, players = (text_of(person.read("fight")) for person in (heroes.gm, heroes.ben))
    assert "(magic 5 − endurance 2) × 1.5 + d10 (6) = 10.5 ×2 (weak) = 21 Late homework A: HP 30 → 9" in gms
    assert "Late homework A is weak to fire! Late homework A goes down." in players
    assert ("Fire: Weak" in players, "Resistant" in players, "endurance 2" in players) == (True, False, False)


def test_the_all_out_attack_is_offered_exactly_when_it_is_legal(heroes):
    def offered():
        return ["fight.all_out" in person.read("fight") for person in (heroes.ana, heroes.ben, heroes.reader)]

    heroes.gm.do("fight.begin", typed="2 late homework")
    burn(heroes, heroes.ana, "A")
    assert offered() == [False] * 3
    burn(heroes, heroes.ben, "B")
    assert offered() == [True, True, False]

    before = heroes.state
    heroes.ana.tap("All-out attack!", "fight")
    assert offered() == [False] * 3
    undo(heroes)
    assert heroes.state == before


def test_a_tap_meant_for_an_earlier_turn_is_refused(heroes):
    heroes.gm.do("fight.begin", typed="late homework")
    at = re.search(r'name="at" value="([^"]+)"', heroes.ana.read("fight"))[1]
    for who in (heroes.ana.character, heroes.ben.character, "A"):
        heroes.gm.do("fight.pass", character=who)

    assert heroes.ana.send("fight.attack", character=heroes.ana.character, target="A", at=at).status_code == 409


def test_a_player_with_their_own_dice_is_asked_only_for_the_first(heroes):
    """Being asked for damage would tell them that they had hit, while they could still walk away."""
    heroes.gm.do("fight.begin", typed="late homework")

    asked = heroes.ana.send("fight.attack", character=heroes.ana.character, target="A", by_hand=1)
    done = heroes.ana.send("fight.attack", **hidden_fields(asked), face=100)

    assert (done.status_code, heroes.state.fighter("A").hp < 30) == (303, True)


def test_a_round_or_a_fight_is_copied_as_the_players_saw_it(heroes):
    heroes.gm.do("fight.begin", typed="2 late homework")
    burn(heroes, heroes.ana, "A")
    heroes.ben.do("fight.pass", character=heroes.ben.character, text="[b]shouts[/b] *loudly*")
    heroes.gm.do("fight.attack", Always(50), character="B", target=heroes.ana.character)
    heroes.ana.do("fight.pass", character=heroes.ana.character, text="Taken back")
    undo(heroes)

    whole, bbcode = post_of(heroes.gm), post_of(heroes.gm, style="bbcode", round=1)

    assert whole == post_of(heroes.ben)
    assert "### Round 1\n\nAnabel uses Match flare on Late homework A. Anabel: SP 60 → 56." in whole
    assert "**Late homework A is weak to fire!**" in whole
    assert "### Round 2\n\n- Anabel: HP 52/60, SP 56/60\n- Benito: HP 60/60, SP 60/60\n" in whole
    assert whole.endswith("- Late homework B: unhurt")
    assert r"\[b\]shouts\[/b\] \*loudly\*" in whole
    typed = "[\u200bb]shouts[\u200b/b]"
    assert ("[b][u]Round 1[/u][/b]" in bbcode, typed in bbcode, "Round 2" in bbcode) == (True, True, False)
    assert [word for word in ("endurance", "luck", "HP 30", "Taken back") if word in whole] == []


def test_an_earlier_fight_can_still_be_copied_and_ends_where_it_ended(heroes):
    first = heroes.gm.do("fight.begin", typed="rumour").event
    heroes.gm.do("fight.end", ending="victory")
    heroes.ana.do("check", character=heroes.ana.character, attribute="attribute.wits")
    heroes.gm.do("fight.begin", typed="deadline")

    text = post_of(heroes.ana, first.uuid)

    assert (text.endswith("40 XP for Anabel and Benito."), "Deadline" in text) == (True, False)


@pytest.mark.parametrize(
    ("cells", "problem"),
    [
        ({"use": "attack", "element": ""}, "An attack has a damage type."),
        ({"use": "attack", "element": "dark"}, "need the probability that they kill"),
        ({"use": "afflict"}, "Pick the ailment"),
        ({"use": "heal"}, "Give it an amount"),
    ],
)
def test_a_skill_that_could_not_work_is_refused(heroes, cells, problem):
    form = SKILLS.form({"name": "New", "level": 1, "cost": 3} | cells, old=None)

    assert problem in form.errors.as_text()


def test_every_starter_enemy_has_its_skills(heroes):
    heroes.gm.do("fight.begin", **{f"count_{key}": 1 for key in ENEMIES.read(heroes.campaign)})

    assert [len(foe.skills) for foe in heroes.state.foes] == [
        len(e.skills) for e in ENEMIES.read(heroes.campaign).values()
    ]


def test_the_gm_names_the_attributes_and_a_sheet_keeps_its_points(heroes):
    heroes.set_house_rules(attributes="Temple, Labia")

    page = text_of(heroes.ana.read("sheet", heroes.ana.character))

    assert ("Temple d100" in page, "Athletics d100+45" in page, "Charm" in page) == (True, True, False)


def test_a_sum_below_zero_is_shown_as_it_comes_out(heroes):
    heroes.gm.do("fight.begin", typed="lost umbrella")
    heroes.gm.do("sheet.set", character="A", figure="endurance", value=10)

    burn(heroes, heroes.ana, "A", 20, 1, 1)

    assert "× 1.5 + d10 (1) = −6.5 Damage is never below 0." in text_of(heroes.gm.read("fight"))


def test_the_gm_sees_an_enemys_ailment_once_and_only_they_its_countdown(heroes):
    heroes.gm.do("fight.begin", typed="lost umbrella")

    heroes.gm.do("fight.ailment", character="A", ailment="silence", turns=7)

    assert [shown(person, ".enemies .chips", "fight") for person in (heroes.gm, heroes.ana)] == [
        ["Unhurt Silence 7"],
        ["Unhurt Silence"],
    ]


def test_every_fault_of_a_new_hero_is_told_at_once_with_or_without_scripts(heroes):
    picks = hero_picks(heroes, "", skills=()) | {"weapon": "", "magic": 6, "attribute_1": 2, "weakness": "fire"}

    told = errors(heroes.ana.send("character.create", **picks))
    page = heroes.ana.send("character.create", htmx=False, **picks).text

    assert set(told) == {"name", "weapon", "attributes", "stats", "resistance", "skills"}
    assert [message for message in told.values() if message not in page] == []


def test_a_level_tells_its_points_and_its_skill_together(heroes):
    heroes.gm.do("xp.award", xp=100, earners=[heroes.ana.character])

    assert set(errors(heroes.ana.tap("Level up", "sheet", heroes.ana.character))) == {"stats", "skills"}


def test_the_form_says_whom_you_already_play(heroes):
    page = heroes.ana.read("create_character")

    assert ("You already play Anabel." in page, "You already play Benito." in page) == (True, False)


@pytest.mark.parametrize(
    ("number", "english", "spanish"), [("1.5", "1.5", "1,5"), ("-0.25", "−0.25", "−0,25"), ("10", "10", "10")]
)
def test_a_decimal_has_the_readers_mark(number, english, spanish):
    assert wordings(plain(Decimal(number))) == {english, spanish}


def test_a_late_arrival_is_told_why_they_have_no_turn(heroes):
    heroes.gm.do("fight.begin", typed="late homework")
    cora = heroes.ben.do("character.create", **hero_picks(heroes, "Cora")).new_id
    assert ["Cora is not in" in person.read("table") for person in (heroes.ben, heroes.ana)] == [True, False]

    heroes.gm.tap("Cora joins the fight", "table")

    assert (cora in heroes.state.battle.heroes, "Cora is not in" in heroes.ben.read("table")) == (True, False)


def test_a_multiplier_is_shown_with_the_readers_decimal_mark(heroes):
    uuid = next(key for key, skill in SKILLS.read(heroes.campaign).items() if skill.multiplier == 1.5)
    page = heroes.gm.client.get(heroes.gm.url("edit_listed", "skills", uuid), headers={"Accept-Language": "es"}).text

    assert ('value="1,5' in page, 'value="1.5' in page) == (True, False)


@pytest.mark.parametrize(("figure", "limits"), [("hp", "0 to 60"), ("level", "1 to 99")])
def test_a_figure_out_of_range_is_told_its_limits(heroes, figure, limits):
    reply = heroes.ana.send("sheet.set", character=heroes.ana.character, figure=figure, value=100)

    assert errors(reply) == {"value": f"Enter a number from {limits}."}


@pytest.mark.parametrize(
    ("use", "element", "facts"),
    [
        (Use.ATTACK, Element.FIRE, ["fire", "×2"]),
        (Use.HEAL, None, ["heal HP", "×2", "+30"]),
        (Use.REVIVE, None, ["revive", "30 per cent of HP"]),
        (Use.CURE, None, ["cure ailments"]),
    ],
)
def test_a_skill_shows_only_the_figures_that_it_acts_on(use, element, facts):
    skill = Skill("it", use, element, multiplier=Decimal(2), amount=30)

    assert [word(fact) for fact in skill_facts(HouseRules(), skill)] == facts


def test_a_hero_deleted_in_a_fight_comes_back_on_their_feet(heroes):
    heroes.gm.do("fight.begin", typed="late homework")
    heroes.gm.do("fight.stance", character=heroes.ben.character, stance="down")
    assert heroes.state.character(heroes.ben.character).stance is Stance.DOWN
    heroes.gm.do("character.remove", character=heroes.ben.character)

    heroes.gm.do("character.restore", character=heroes.ben.character)

    assert heroes.state.character(heroes.ben.character).stance is Stance.UP


def test_one_bad_row_stops_all_and_keeps_what_was_pasted(heroes):
    pasted, before = "name,skills\nGood,Hush\nBad,Yodel", heroes.campaign.catalogue.count()

    reply = heroes.gm.post("import_catalogue", "enemies", pasted=pasted, confirm=1)

    assert reply.status_code == 422
    assert reply.context["problems"] == ["Row 3, column B (skills): The catalogue has no “Yodel”."]
    assert pasted in reply.text
    assert heroes.campaign.catalogue.count() == before
    assert heroes.gm.get("import_travellers").status_code == 404


def test_a_skills_description_is_whole(heroes):
    text = "word " * 60 + "The end."
    SKILLS.add(heroes.campaign, [replace(SKILLS.starters[0], name="Long tale", text=text)])
    heroes.gm.do("skill.set", character=heroes.ana.character, skill=heroes.listed(SKILLS, "Long tale"), known=True)

    assert text in paper(heroes.ana, heroes.ana.character)


def test_an_answered_check_folds_once_the_table_has_moved_on(heroes):
    heroes.gm.do("check.call", who=[heroes.ana.character, heroes.ben.character], attribute="attribute.wits")
    heroes.ana.tap("Roll for Anabel", "table")
    assert "call past" not in heroes.ana.read("table")

    heroes.gm.do("fight.begin", typed="late homework")

    assert ["call past" in person.read("table") for person in (heroes.ana, heroes.ben)] == [True, False]


def test_a_confused_hero_is_told_whom_they_would_hit(heroes):
    heroes.gm.do("fight.begin", typed="late homework")
    assert "your own side" not in heroes.ana.read("fight")

    heroes.gm.do("fight.ailment", character=heroes.ana.character, ailment="confusion", turns=2)

    assert "Hits your own side: Benito" in text_of(heroes.ana.read("fight"))


def test_too_many_enemies_are_refused_with_the_limit(heroes):
    heroes.kit.fight(heroes)

    reply = heroes.gm.send("fight.reinforce", typed="999 late homework")

    assert "50" in str(errors(reply))


def test_an_enemys_skill_is_the_exact_one_or_else_the_like_one():
    skills = {name: replace(SKILLS.starters[0], name=name) for name in ("Peña", "Pena", "Dragón")}

    assert find_skills(skills, ["pena", "PEÑA", "dragon", "Yodel"]) == (("Pena", "Peña", "Dragón"), ("Yodel",))


def test_a_blank_map_has_trees_only_where_the_gm_puts_a_forest(db):
    cast = seat("persona")
    city, grown = make_map(cast.campaign), r'href="#scenery-(\w+)" transform="translate\(\d{3,} '
    assert not re.search(grown, cast.ana.read("map", city.uuid))

    make_pin(city, "The park", 3000, 2000, symbol="forest")

    assert "woods" in re.findall(grown, cast.ana.read("map", city.uuid))


def test_a_typed_attribute_adds_what_its_button_adds_and_leaves_the_next_rolls_ten_alone(heroes):
    ana, who = heroes.ana, heroes.ana.character
    heroes.gm.do("sheet.attribute", character=who, attribute="attribute.courage", value=4)

    def total(command, face, **fields):
        return notes_of(ana.do(command, Faces(face), character=who, **fields).event)[0].roll.total

    assert total("dice", 50, dice="d100+Courage") == total("check", 50, attribute="attribute.courage") == 62
    total("check", 100, attribute="attribute.courage")
    assert (total("dice", 50, dice="d100+Courage"), total("check", 50, attribute="attribute.courage")) == (62, 72)
