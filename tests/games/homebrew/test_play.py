"""Rolls, called checks, fights and declared turns, through the commands and the pages."""

from collections import defaultdict

import pytest

from campaign.games.homebrew.starters import STARTERS
from campaign.journal import drafts
from rules.homebrew import turns
from rules.homebrew.state import PARTY
from tests.builders import Always, Faces
from tests.games.homebrew.deeds import company_of, define, figure, values
from tests.web.adventuring import prepare_fight
from tests.web.archiving import exported, imported
from tests.web.by_post import declare, played, rolling, waited
from tests.web.casts import new_cast
from tests.web.deeds import undo
from tests.web.diary import save_entry
from tests.web.pages import hidden_fields, text_of
from tests.web.test_correcting_fights import correcting
from tests.web.test_odds import told
from tests.web.walking import OutsideSecrets, leaks


@pytest.fixture
def post(db):
    return new_cast("homebrew")


def due(cast):
    names = {cast.ana.character: "Ana", cast.ben.character: "Ben"}
    return [names.get(who, who) for who in turns.due(cast.state)]


def attack(person, target, dice=None, tap="swoop", **more):
    return person.do("fight.attack", dice, character=person.character, tap=tap, target=target, **more)


def test_a_tap_rolls_with_the_answers_to_its_own_questions(post):
    answers = {"ask:feat:trick": "tricks:Diving", "ask:feat:sky": "storm", "ask:swoop:advantage": "1"}
    roll = {"character": post.ana.character, "tap": "feat|wits", **answers}
    assert told(post.ana, "check", **roll).startswith("65%")  # d10 + d6 reach 8 in 39 ways of 60

    event = post.ana.do("check", Faces(5, 3), **roll).event

    assert "+2 Diving = 10 vs 10 Success" in text_of(post.reader.read("log"))
    assert "ask:swoop:advantage" not in event.args


def test_an_action_needs_no_dice_and_is_paid_for(post):
    post.ben.do("meter.change", who=post.ben.character, take="pluck", amount=4)
    post.ben.do("meter.change", who=PARTY, take="tailwind", amount=4)

    post.ana.tap("Stop for tea", "table")

    assert (figure(post, post.ben, "pluck"), figure(post, PARTY, "tailwind")) == (10, 0)
    assert post.ana.tap("Stop for tea", "table").status_code == 422


def test_a_secret_roll_changes_the_sheet_as_it_stands_when_released(post):
    revision = post.ben.revision()
    post.ana.do("check", Faces(1, 1), character=post.ana.character, tap="feat", blind=True)
    assert (figure(post, post.ana, "fluster"), post.ben.revision()) == (0, revision)

    post.ana.do("meter.change", who=post.ana.character, add="fluster")
    post.gm.do("roll.release", roll=post.state.held_rolls[0].id)

    assert (figure(post, post.ana, "fluster"), "Tailspin" in post.ana.read("log")) == (3, False)


def test_a_called_check_takes_the_gms_answers_and_leaves_the_rest_to_its_roller(post):
    with rolling(Faces(4, 3)):
        post.gm.tap("Call for it", "table", tap="feat|heart", **{"ask:feat:sky": "storm"})
        call = post.ana.read("table").partition('class="panel step call"')[2].partition("</section>")[0]
        post.ana.tap("Roll for Anabel", "table", **{"ask:feat:sky": "fair", "ask:feat:trick": "tricks:Diving"})

    assert ["A tempest" in call, "ask:feat:trick" in call, "ask:feat:sky" in call] == [True, True, False]
    assert "= 9 vs 10 Failure" in text_of(post.ben.read("log"))


def test_the_form_of_a_call_follows_the_game(post):
    assert "feat|wits" in post.gm.read("table")

    define(post, STARTERS["lantern_keepers"]())

    assert [tap in post.gm.read("table") for tap in ("feat|wits", "venture|lore")] == [False, True]


def test_turns_by_a_roll_take_in_a_latecomer_and_an_attack_ends_one(post):
    with rolling(Faces(2, 2, 5, 5, 3, 3, 4, 4)):
        post.gm.send("fight.begin", count_magpie=1)
        post.gm.send("fight.reinforce", made_up="Gull")
    assert post.state.battle.order == (post.ben.character, "B", "A", post.ana.character)
    early = {"character": post.ana.character, "tap": "swoop", "target": "A", "ask:swoop:@target": "A"}
    assert [post.ana.send(command, **early).status_code for command in ("fight.attack", "check")] == [422, 422]

    attack(post.ben, "A", Faces(6, 5, 3), go_on=True)
    assert (due(post), figure(post, "A", "pluck")) == (["Ben"], 2)
    attack(post.ben, "A", Faces(6, 5, 3))

    assert (due(post), post.state.battle.out) == (["B"], ("A",))
    assert "Benito brought down the stamp magpie." in drafts.draft(post.campaign).text


def test_a_condition_lasts_to_the_end_of_its_holders_next_turn_or_of_the_fight(post):
    post.kit.fight(post)
    for person in (post.ana, post.ben):
        person.do("sheet.condition", character=person.character, give="spinning")

    for person in (post.ana, post.ben):
        person.do("fight.end_turn")

    assert [one.sheet.conditions for one in post.state.party] == [("spinning",), ()]
    post.gm.do("fight.end", ending="parley")
    assert post.state.sheet_of(post.ana.character).conditions == ()


def test_a_side_acts_in_any_order_and_the_gm_can_end_its_turn(db):
    cast = company_of(STARTERS["salt_and_rust"]())
    cast.gm.do("fight.begin", count_crab=2)
    assert waited(cast) == ["Anabel: a turn in round 1", "Benito: a turn in round 1"]

    cast.ben.tap("End the turn", "table")
    cast.ana.tap("End the turn", "table")
    cast.gm.do("fight.step_forward", who="B")
    assert (due(cast), waited(cast)) == (["B", "A"], ["GM: the enemies' turn"])
    assert cast.ana.send("fight.end_turn", everyone="A").status_code == 403

    cast.gm.tap("End this side's turn", "table")
    assert (due(cast), cast.state.battle.round) == (["Ana", "Ben"], 2)


def test_with_no_order_anyone_acts_as_often_as_the_story_has_them(db):
    cast = company_of(STARTERS["lantern_keepers"]())
    cast.gm.do("fight.begin", count_snuffer=1)

    for _ in range(2):
        attack(cast.ben, "A", Always(5), tap="drive_back")
    cast.gm.do("fight.attack", character="A", tap="loom", target=cast.ana.character)

    assert (figure(cast, "A", "gloom"), figure(cast, cast.ana, "gloom"), due(cast)) == (6, 2, ["Ana"])


def test_a_declared_attack_runs_when_its_turn_comes_and_is_undone_with_its_cause(post):
    post.kit.fight(post)
    declare(post.ben, move="check:swoop|satchel_1", target="A")
    before = post.state

    post.ana.do("fight.end_turn")

    assert (played(post, 1), due(post)) == ([("ben", "fight.attack", "declared")], ["A"])
    undo(post)
    assert post.state == before


def test_a_declared_turn_keeps_its_answers_and_takes_them_through_an_archive(post):
    post.kit.fight(post)
    feat = {"move": "check:feat|wits", "ask:feat:sky": "storm"}
    assert declare(post.ben, **feat, **{"ask:feat:modifier": "lots"}).status_code == 422
    for _ in range(2):
        declare(post.ben, **feat, **{"ask:feat:modifier": "2"})
    assert "Difficulty: A tempest" in text_of(post.ben.read("table"))
    assert '<option value="storm" selected>' in post.ben.read("declare", post.ben.character)
    assert imported(exported(post.campaign), post.gm.user).orders.get().plan == post.campaign.orders.get().plan

    post.ana.do("fight.end_turn")

    assert "+2 Modifier = 10 vs 10" in text_of(post.reader.read("log"))


def test_a_prepared_fight_whose_enemy_was_removed_says_so(post):
    fight = prepare_fight(post, "Ambush", count_magpie=1, count_thunderhead=1)
    post.gm.do("design.remove", kind="enemy", part="magpie")
    assert "no longer in the game" in post.gm.tap("Ambush", "table").text

    post.gm.tap("Save", "prepare_fight", fight)
    post.gm.tap("Ambush", "table")

    assert [foe.species for foe in post.state.foes] == ["Sulking thunderhead"]


def test_the_book_and_the_printed_sheet_name_the_game_and_a_draft_leaves_out_enemies_conditions(post):
    post.kit.fight(post)
    for who in ("A", post.ana.character):
        post.gm.do("sheet.condition", character=who, give="dizzy")
    save_entry(post.gm)

    for page in (post.ana.read("book"), post.ana.read("print_sheet", post.ana.character)):
        assert ("The Cloud Post" in page, "Your own game" in page) == (True, False)
    assert drafts.draft(post.campaign).text.count("Giddy") == 1


def test_a_draft_calls_a_renamed_character_by_their_present_name(post):
    post.ana.do("sheet.write", character=post.ana.character, part="name", text="Nela")

    assert drafts.draft(post.campaign).text == "Nela and Benito joined the party."


def test_with_a_side_out_standing_orders_stop(post):
    post.kit.fight(post)
    for person in (post.ana, post.ben):
        declare(person, move="pass", repeat="always")

    post.gm.do("fight.mark", who="A", out=True)

    assert (post.state.battle.round, waited(post)) == (2, ["GM: the end of the fight"])


def test_an_enemys_figures_and_the_odds_against_it_are_secret_until_the_gm_shows_them(post):
    post.kit.fight(post, count=2)
    correcting(post)(gear=["hail"], **values(pluck_max=731, pluck=730, dodge=7))
    aim = {"character": post.ana.character, "tap": "swoop", "target": "A"}
    assert ("731" in text_of(post.ana.read("fight")), told(post.ana, "fight.attack", **aim)) == (False, "")

    post.gm.do("fight.reveal", who="B")

    assert all(words in text_of(post.ana.read("fight")) for words in ("730 /731", "Hailstones"))
    assert told(post.ana, "fight.attack", **aim).startswith("69%")  # d8 + d6 reach 7 in 33 ways of 48


def test_the_planted_secrets_are_only_on_the_gms_pages_and_marked_there(post):
    post.values = defaultdict(list)
    post.kit.plant(post)
    post.gm.do("fight.move", who="A", place=1)
    for _ in range(2):
        post.gm.do("fight.end_turn")

    def pages(person):
        named = [(name,) for name in ("table", "party", "log", "house_rules")] + [("sheet", post.ana.character)]
        return "".join(person.read(*page) for page in named)

    assert leaks(pages(post.ana)) == leaks(pages(post.reader)) == leaks(OutsideSecrets(pages(post.gm)).text) == []
    assert leaks(pages(post.gm))


def test_a_player_throws_an_attack_by_hand_but_not_what_would_tell_of_a_secret(post):
    post.kit.fight(post)
    aim = {"character": post.ana.character, "tap": "swoop", "target": "A", "by_hand": 1}

    asked = hidden_fields(post.ana.send("fight.attack", **aim))
    post.ana.send("fight.attack", **asked, face=[8, 6])

    assert ("thrown by hand" in post.ben.read("log"), figure(post, "A", "pluck") < 5) == (True, True)


@pytest.mark.parametrize("starter", ["salt_and_rust", "blank"])
def test_everything_goes_on_when_the_game_is_replaced_in_the_middle_of_a_fight(post, starter):
    post.kit.fight(post, count=2)
    post.ana.do("check", Faces(1, 1), character=post.ana.character, tap="feat", private=True)
    post.ana.do("meter.change", who=post.ana.character, add="fluster", amount=4)
    declare(post.ben, move="check:swoop|satchel_1", target="A")
    post.gm.do("check.call", who=[post.ana.character], **post.kit.called_check)
    before = post.state

    post.gm.do("design.start", starter=starter)

    for person in (post.gm, post.ana):
        assert all(person.read(page) for page in ("table", "party", "log", "house_rules", "create_character"))
        assert all(person.read(page, post.ana.character) for page in ("sheet", "print_sheet"))
    assert post.gm.read("correct_enemy", who="A")
    post.gm.do("roll.release", roll=post.state.held_rolls[0].id)
    for _ in range(2):
        undo(post)
    assert post.state == before


def test_only_a_gm_gets_the_figures_of_an_enemys_gear_by_typing_its_name(post):
    for person in (post.ana, post.gm):
        person.do("item.add", character=post.ana.character, name="hailstones")

    typed, given = post.state.sheet_of(post.ana.character).items[-2:]
    assert (typed.name, typed.values, given.values["damage"]) == ("hailstones", {}, "d6 + 1")


def test_search_reads_a_sheets_texts_without_their_secrets(post):
    post.gm.do("sheet.write", character=post.ana.character, part="text-letter", text="A postcard. {{Forged.}}")

    def finds(person):
        return ["Anabel" in person.read("search", q=typed) for typed in ("postcard", "diving", "satchel", "forged")]

    assert (finds(post.reader), finds(post.gm)) == ([True, True, True, False], [True] * 4)
