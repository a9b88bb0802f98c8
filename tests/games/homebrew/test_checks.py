"""Sheets' figures, and what checks do to them."""

import pytest

from campaign.games.homebrew.starters import cloud_post, lantern_keepers, salt_and_rust
from rules.frozen import replace
from rules.homebrew import checks
from rules.homebrew.attempts import questions
from rules.homebrew.belongings import enemy_sheet, with_gear
from rules.homebrew.definition import Check, Effect, Field, FieldKind, SheetChange
from rules.homebrew.figures import Figures
from rules.homebrew.sheets import Sheet
from rules.notes import Audience
from rules.odds import first_roll
from rules.words import Refused
from tests.builders import Always, Faces
from tests.games.homebrew.designs import game, table_of

CLOUDS, SALT, LANTERNS = cloud_post.game(), salt_and_rust.game(), lantern_keepers.game()


def carrying(definition, *keys, **values):
    return with_gear(Sheet(values), *(gear for gear in definition.gear if gear.key in keys))


def crab(**values):
    sheet = enemy_sheet(SALT, SALT.enemies[0])
    return replace(sheet, values=sheet.values | values)


def test_derived_values_follow_dice_items_and_conditions():
    sheet = carrying(CLOUDS, "jacket", "satchel", wits=10, heart=8, daring=6)
    figures, giddy = Figures(CLOUDS, sheet), Figures(CLOUDS, replace(sheet, conditions=("dizzy", "spinning")))

    assert (figures.value("dodge"), figures.gauge("pluck").maximum, figures.loads[0][1:]) == (9, 12, (4, 6))
    assert (giddy.value("wits"), giddy.base("wits"), giddy.value("dodge")) == (8, 10, 6)


def test_a_value_of_the_wrong_sort_is_read_as_the_start_and_kept():
    figures = Figures(
        game(
            Field("luck", "Luck", start="3"),
            Field("inverse", "Inverse", FieldKind.DERIVED, formula="6 / (@{luck} - 3)"),
        ),
        Sheet({"luck": "much"}),
    )

    assert (figures.value("luck"), figures.value("inverse"), figures.sheet.values) == (3, 0, {"luck": "much"})


@pytest.mark.parametrize(
    ("faces", "breath", "brawn", "out"),
    [
        pytest.param((1,), 3, 8, False, id="armour takes it all"),
        pytest.param((4,), 0, 8, False, id="the first meter takes it exactly, with no save"),
        pytest.param((7, 5), 0, 5, False, id="it overflows, and the save is against what is left"),
        pytest.param((7, 6), 0, 5, True, id="the save fails"),
    ],
)
def test_damage_less_armour_overflows_and_calls_for_a_save(faces, breath, brawn, out):
    dice = Faces(*faces)
    after = checks.perform(table_of(SALT, carrying(SALT, "harpoon"), crab()), "strike", "ana", {}, dice, "A").state

    figures = after.figures("A")
    assert (figures.value("breath"), figures.value("brawn"), figures.is_out, list(dice.faces)) == (
        breath,
        brawn,
        out,
        [],
    )


def test_a_secret_enemys_figures_stay_out_of_public_notes():
    start = table_of(SALT, carrying(SALT, "harpoon"), crab(**{"brawn.max": 7_777}), secret=True)
    notes = checks.perform(start, "strike", "ana", {}, Faces(7, 5), "A").notes
    public = [one for one in notes if one.audience is Audience.EVERYONE]

    assert "777" in repr(notes)
    assert "777" not in repr(public)
    assert "Armour" not in repr(public)


def test_odds_against_a_secret_enemy_are_secret():
    start = table_of(CLOUDS, secret=True)

    assert first_roll(lambda dice: checks.perform(start, "swoop", "ana", {}, dice, "A")).secret
    assert checks.perform(start, "swoop", "ana", {}, Faces(1, 2), "A").notes[0].roll.target is None


def test_an_item_reads_its_owner():
    start = table_of(CLOUDS, carrying(CLOUDS, "umbrella", daring=12))
    after = checks.perform(start, "swoop", "ana", {}, Faces(12, 1, 2), "A").state

    assert after.figures("A").value("pluck") == 10 - (2 + 3)


def test_a_skill_is_chosen_by_name_and_a_full_track_gives_its_condition():
    sheet = Sheet({"fluster": 3}, {"tricks": {"Knots": 2}})
    result = checks.perform(
        table_of(CLOUDS, sheet), "feat", "ana", {"stat": "wits", "trick": "tricks:Knots"}, Faces(1, 2)
    )

    assert [value for value, _label in questions(CLOUDS, CLOUDS.check["feat"], sheet)[1].options] == [
        "tricks:Knots",
        "tricks:",
    ]
    assert (result.notes[0].roll.total, result.state.character("ana").sheet.conditions) == (5, ("dizzy",))


def test_an_action_is_paid_for_once_and_reaches_the_whole_party():
    start = table_of(LANTERNS, gloom=5)
    after = checks.perform(start, "gather", "teo", {}, Faces()).state

    assert (after.figures("ana").value("gloom"), after.shared.values) == (2, {"oil": 7})
    with pytest.raises(Refused, match="short"):
        checks.perform(replace(start, shared=Sheet({"oil": 0})), "gather", "teo", {}, Faces())


def test_a_condition_shifts_a_checks_total():
    start = table_of(LANTERNS, Sheet({"nerve": 1}, conditions=("soaked",)))
    result = checks.perform(start, "venture", "ana", {"modifier": "+2"}, Faces(3, 4))

    assert (result.notes[0].roll.total, result.notes[0].roll.verdict.params) == (9, {"label": "It flickers"})


@pytest.mark.parametrize(
    "answers",
    [{"stat": "menace"}, {"stat": "nerve:Knots"}, {"modifier": "lots"}, {"modifier": "99999"}, {"advantage": "7"}],
)
def test_an_answer_that_was_not_offered_is_refused(answers):
    with pytest.raises(Refused):
        checks.perform(table_of(LANTERNS), "venture", "ana", answers, Always(3))


def test_checks_that_call_one_another_come_to_a_stop():
    again = Check("again", "Again", dice="d6", effects=(Effect(SheetChange.ROLL, "again"),) * 2)
    notes = checks.perform(table_of(game(checks=(again,))), "again", "ana", {}, Always(1)).notes

    assert (len(notes), notes[-1].text.code) == (checks.MAX_FOLLOW_UPS + 2, "homebrew.too_many_checks")


def with_feat(*effects, **changes):
    return replace(CLOUDS, checks=(replace(CLOUDS.check["feat"], outcomes=(), effects=effects, **changes),))


def test_an_effect_steps_the_chosen_die_and_raises_the_chosen_skill():
    definition = with_feat(Effect(SheetChange.HARM, "ask.stat", "1"), Effect(SheetChange.RAISE, "ask.trick", "5"))
    start = table_of(definition, Sheet({"wits": 10}, {"tricks": {"Knots": 2}}))
    after = checks.perform(start, "feat", "ana", {"stat": "wits", "trick": "tricks:Knots"}, Always(3)).state

    assert after.character("ana").sheet == Sheet({"wits": 8, "wits.full": 10}, {"tricks": {"Knots": 3}})


def test_a_cost_that_comes_after_the_dice_takes_what_there_is():
    start = table_of(with_feat(Effect(SheetChange.SPEND, "tailwind", "@{roll.total}")))

    assert checks.perform(start, "feat", "ana", {}, Always(6)).state.shared.values == {"tailwind": 0}


def test_a_roll_under_its_target_shows_how_far_under():
    under = game(checks=(Check("save", "Save", dice="d20", against="8", low_is_good=True),))

    assert checks.perform(table_of(under), "save", "ana", {}, Always(5)).notes[0].roll.margin == 3


def test_a_margin_does_not_give_away_a_secret_target():
    definition = with_feat(Effect(SheetChange.HARM, "pluck", "d4 + @{roll.margin}"), against="@{target.dodge}")
    notes = checks.perform(table_of(definition, secret=True), "feat", "ana", {}, Always(4), "A").notes

    assert [one.audience for one in notes if one.text.code == "homebrew.amount"] == [Audience.GMS]
