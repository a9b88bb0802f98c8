"""Making a character, and changing a sheet by hand."""

import pytest

from campaign.games.homebrew.starters import STARTERS
from rules.frozen import replace
from rules.homebrew.definition import Definition, Field, FieldKind, Section
from rules.homebrew.state import PARTY
from tests.builders import Always, Faces
from tests.games.homebrew.deeds import company_of, define, figure, values
from tests.web.casts import new_cast, seat
from tests.web.deeds import undo
from tests.web.pages import text_of


@pytest.fixture
def post(db):
    return new_cast("homebrew")


def refusal(reply):
    assert reply.status_code == 422
    return text_of(reply.text)


def test_nobody_makes_a_character_until_the_game_is_chosen(db):
    cast = seat("homebrew")

    assert "Set up the game" in cast.gm.read("table")
    assert all("has not set up" in cast.ana.read(page) for page in ("table", "create_character", "house_rules"))
    assert "has not set up" in refusal(cast.ana.send("character.create", name="Early"))


def test_what_is_rolled_at_creation_is_rolled_in_the_open(db):
    cast = seat("homebrew")
    define(cast, STARTERS["salt_and_rust"]())
    dice = Faces(3, 4, 6, 6, 1, 1, 2, 1, 2, 3, 3)

    who = cast.ana.do("character.create", dice, name="Ana", gear=["coat"], **values(brawn_max=99)).new_id

    rolled = [figure(cast, who, key) for key in ("brawn", "knack", "grit", "breath", "coins", "past", "armour")]
    assert rolled == [11, 16, 6, 4, 6, "smuggler", 1]
    assert "Ana · Before this: Smuggler" in text_of(cast.ben.read("log"))


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        (values(daring=10, wits=10), "Use each of these once: 10, 8 and 6."),
        ({"gear": ["umbrella", "jacket", "spyglass"]}, "Pick 2 at most."),
        ({"gear": ["hail"]}, "not one of the available choices"),
        (values(tricks="Diving 9"), "less than or equal to 3"),
    ],
)
def test_an_unfair_character_is_refused(post, typed, problem):
    assert problem in refusal(post.ana.send("character.create", name="Eva", **post.kit.picks(post) | typed))


def test_points_are_shared_out_and_skills_can_be_dice(db):
    fields = (
        *(Field(key, key.title(), section="stats", minimum=0) for key in ("hot", "cold")),
        Field("arts", "Arts", FieldKind.SKILLS, steps=(4, 6, 8)),
    )
    cast = company_of(Definition(name="Mine", sections=(Section("stats", "Stats", points=5),), fields=fields))

    assert "adds up to 6" in refusal(cast.ana.send("character.create", name="Eva", **values(hot=3, cold=3)))
    who = cast.ana.do("character.create", name="Eva", **values(hot=3, cold=2, arts="Sing d8, Hide d4")).new_id
    cast.ana.do("dice", Always(7), character=who, dice="Sing + Hot")

    assert "= 10" in text_of(cast.ben.read("log"))


def test_every_kind_of_value_is_edited_and_undone(post):
    ana, before = post.ana, post.state
    edits = {"daring": 12, "mount": "heron", "badge": 1, "fluster.max": 6}

    for key, value in edits.items():
        assert ana.send("sheet.set", character=ana.character, figure=key, value=value).status_code == 303
    ana.do("sheet.skill", character=ana.character, figure="tricks", skill="diving", value="")

    assert {key: post.state.figures(ana.character).base(key) for key in edits} == edits
    assert post.state.figures(ana.character).skills("tricks") == {}
    assert "What you fly: A patched kite → A giant heron" in text_of(post.ben.read("log"))
    for _ in range(5):
        undo(post)
    assert post.state == before


@pytest.mark.parametrize(("key", "value"), [("daring", 7), ("dodge", 1), ("letter", "x"), ("tailwind", 1), ("no", 1)])
def test_a_value_that_cannot_be_typed_is_refused(post, key, value):
    assert refusal(post.ana.send("sheet.set", character=post.ana.character, figure=key, value=value))


def test_an_edit_of_a_figure_that_has_changed_is_stale(post):
    edit = {"character": post.ana.character, "figure": "daring", "was": 8}
    post.gm.do("sheet.set", value=4, **edit)

    assert post.ana.send("sheet.set", value=12, **edit).status_code == 409


def test_a_full_track_gives_its_condition_which_steps_a_die_down(post):
    post.ana.do("meter.change", who=post.ana.character, add="fluster", amount=9)

    assert (figure(post, post.ana, "fluster"), figure(post, post.ana, "daring")) == (4, 6)
    assert "d6 (d8)" in text_of(post.ben.read("sheet", post.ana.character))
    post.ana.do("sheet.condition", character=post.ana.character, lift="dizzy")
    assert figure(post, post.ana, "daring") == 8


def test_any_player_spends_what_the_party_shares(post):
    post.ben.tap("−", "party")

    assert figure(post, PARTY, "tailwind") == 4
    assert post.reader.send("meter.change", who=PARTY, take="tailwind").status_code == 403


def test_items_stack_weigh_protect_and_change_hands(post):
    ana, ben = post.ana.character, post.ben.character
    for name in ("quilted JACKET", "Quilted jacket", "Pebble"):
        post.ana.do("item.add", character=ana, name=name)
    satchel, jackets, _pebble = post.state.sheet_of(ana).items
    post.ana.do("sheet.set", character=ana, item=satchel.key, figure="damage", value="d6 + wits")
    assert "Damage d6 + Wits" in text_of(post.ben.read("sheet", ana))

    post.ana.do("item.change", character=ana, item=jackets.key, change="give", to=ben)
    post.ana.do("item.change", character=ana, item=jackets.key, change="put_away")

    assert [(used, most) for who in (ana, ben) for _, used, most in post.state.figures(who).loads] == [(5, 8), (4, 10)]
    assert (figure(post, ana, "dodge"), figure(post, ben, "dodge")) == (8, 8)
    assert refusal(post.ana.send("sheet.set", character=ana, item=satchel.key, figure="damage", value="d6 + nothing"))


def test_a_player_edits_a_text_around_the_gms_secret(post):
    part = {"character": post.ana.character, "part": "text-letter"}
    post.gm.do("sheet.write", text="For the mayor. {{It is blank.}}", **part)

    post.ana.tap("Save", "sheet", post.ana.character, within="Edit", text="For the baker.")

    assert all("It is blank" not in post.ana.read(page, post.ana.character) for page in ("sheet", "print_sheet"))
    assert all(words in figure(post, post.ana, "letter") for words in ("For the baker.", "It is blank."))


def test_a_gms_labels_stay_text(post):
    game, sly = post.state.definition, "<b>%(who)s {x}</b>"
    named = {kind: tuple(replace(one, label=sly) for one in getattr(game, kind)) for kind in ("fields", "checks")}
    define(post, enemies=tuple(replace(one, label=sly) for one in game.enemies), **named)
    post.kit.fight(post)
    post.ana.do("fight.attack", character=post.ana.character, tap="swoop", target="A")

    pages = [post.gm.read(page) for page in ("table", "party", "log", "house_rules", "create_character")]
    pages += [post.gm.read(page, post.ana.character) for page in ("sheet", "print_sheet")]

    assert [("<b>%" in page, "&lt;b&gt;%(who)s {x}" in page) for page in pages] == [(False, True)] * 7
