import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.prose import diffs
from campaign.prose.merging import Clash, merge

BASE = "We left at dawn. The ford was high.\n\nOdo fed us.\n\nWe slept."
PIECES = st.sampled_from(["One.", "Two!", " ", "\n", "\n\n", "a word", "{{hush. hush}}", "雨。", "“Go.”", "…"])
TEXTS = st.lists(PIECES, max_size=12).map("".join).map(str.strip)


def joined(base, mine, theirs):
    """Each clash as <mine|theirs>."""
    passages = merge(base, mine, theirs)
    return "".join(p if isinstance(p, str) else f"<{p.mine.strip()}|{p.theirs.strip()}>" for p in passages).strip()


def edited(*pairs):
    text = BASE
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize(
    ("mine", "theirs", "result"),
    [
        pytest.param(("dawn", "noon"), ("slept", "sang"), ("dawn", "noon", "slept", "sang"), id="two paragraphs"),
        pytest.param(("dawn", "noon"), ("high", "low"), ("dawn", "noon", "high", "low"), id="neighbouring sentences"),
        pytest.param(("dawn", "noon"), ("dawn", "noon"), ("dawn", "noon"), id="the same change"),
        pytest.param(
            ("dawn", "noon", "high", "low"),
            ("dawn", "noon"),
            ("dawn", "noon", "high", "low"),
            id="sent again, with more",
        ),
        pytest.param(
            ("We left", "A prologue.\n\nWe left"),
            ("dawn", "noon"),
            ("We left at dawn", "A prologue.\n\nWe left at noon"),
            id="a new first paragraph",
        ),
        pytest.param(
            ("slept.", "slept.\n\nIt rained."),
            ("slept.", "slept.\n\nA wolf howled."),
            ("slept.", "slept.\n\nA wolf howled.\n\nIt rained."),
            id="both add to the end",
        ),
        pytest.param(
            ("slept.", "slept. Badly."),
            ("slept.", "slept.\n\nMorning came."),
            ("slept.", "slept. Badly.\n\nMorning came."),
            id="one goes on and one begins a paragraph",
        ),
        pytest.param(
            ("slept.", "slept. It rained. Hard."),
            ("slept.", "slept. It rained."),
            ("slept.", "slept. It rained. Hard."),
            id="an addition that was saved already is not doubled",
        ),
        pytest.param(
            ("fed us.", "fed us. {{He lies. A lot.}}"),
            ("fed", "housed"),
            ("fed us.", "housed us. {{He lies. A lot.}}"),
            id="a secret beside a changed sentence",
        ),
        pytest.param(("\n\nOdo fed us.", ""), ("slept", "sang"), ("\n\nOdo fed us.", "", "slept", "sang"), id="a cut"),
    ],
)
def test_edits_to_different_parts_merge(mine, theirs, result):
    assert joined(BASE, edited(*mine), edited(*theirs)) == edited(*result)


@pytest.mark.parametrize(
    ("mine", "theirs", "clash"),
    [
        pytest.param(("fed", "robbed"), ("fed", "housed"), "<Odo robbed us.|Odo housed us.>", id="one sentence"),
        pytest.param(("fed", "robbed"), ("\n\nOdo fed us.", ""), "<Odo robbed us.|>", id="changed and cut"),
        pytest.param(
            ("fed", "robbed"), ("Odo fed us.", "{{Odo fed us.}}"), "<Odo robbed us.|{{Odo fed us.}}>", id="made secret"
        ),
        pytest.param(
            ("slept.", "slept. It rained all night."),
            ("slept.", "slept. It snowed all night."),
            "<It rained all night.|It snowed all night.>",
            id="the same thing added in other words",
        ),
    ],
)
def test_a_real_clash_holds_both_sides_and_nothing_else(mine, theirs, clash):
    result = joined(BASE, edited(*mine), edited(*theirs))

    assert (clash in result, result.count("<")) == (True, 1)


A, B, C, D = "We left at dawn.", "Odo fed us at the mill. He smiled.", "We crossed the river.", "We slept in a barn."
HOUSED = B.replace("fed", "housed")


@pytest.mark.parametrize(
    ("edit", "result"),
    [
        pytest.param([A, HOUSED, C, D], [A, C, D, HOUSED], id="a changed word"),
        pytest.param([A, f"{B} He fled.", C, D], [A, C, D, f"{B} He fled."], id="a new sentence"),
        pytest.param([A, B + " {{Poison.}}", C, D], [A, C, D, B + " {{Poison.}}"], id="a secret"),
        pytest.param([A, B, "{{Poison.}}", C, D], [A, C, D, B, "{{Poison.}}"], id="a secret below it"),
        pytest.param([A, "{{" + B + "}}", C, D], [A, C, D, "{{" + B + "}}"], id="all of it hidden"),
        pytest.param([A, C, D], [A, C, D], id="cut"),
        pytest.param([A, B, C, D, "The end."], [A, C, D, B, "The end."], id="a new last paragraph"),
    ],
)
def test_an_edit_follows_a_paragraph_that_the_other_side_moved(edit, result):
    base, moved, edit, result = map("\n\n".join, ([A, B, C, D], [A, C, D, B], edit, result))

    assert joined(base, moved, edit) == joined(base, edit, moved) == result


def test_a_paragraph_that_both_sides_moved_is_there_once():
    base, mine, theirs = map("\n\n".join, ([A, B, C, D], [A, C, D, B], [B, A, C, D]))

    assert joined(base, mine, theirs) == mine


def test_an_item_of_a_list_is_moved_and_changed():
    base, moved = "Loot:\n\n- a long rope\n- a lamp\n- salt", "Loot:\n\n- a lamp\n- salt\n- a long rope"

    assert joined(base, moved, base.replace("long", "short")) == moved.replace("long", "short")


def test_a_line_that_begins_as_the_other_sides_is_another_line():
    assert joined("Loot:", "Loot:\nGold 50", "Loot:\nGold 500") == "Loot:\nGold 500\nGold 50"


def test_with_no_known_base_every_difference_is_a_clash():
    assert joined(None, "One. Two. Three.", "One. Three. Four.") == "One.<Two.|> Three.<|Four.>"


@given(TEXTS, TEXTS)
def test_an_edit_on_one_side_alone_is_taken_as_it_is(base, edit):
    assert joined(base, edit, base) == joined(base, base, edit) == joined(base, edit, edit) == edit


@given(TEXTS, TEXTS, TEXTS)
def test_keeping_both_loses_no_word_that_either_side_added(base, mine, theirs):
    mine, theirs = f"{mine} Mine.".strip(), f"Theirs. {theirs}".strip()

    both = "".join(p.both if isinstance(p, Clash) else p for p in merge(base, mine, theirs))

    assert ("Mine." in both, "Theirs." in both, both.count("{{")) == (True, True, both.count("}}"))


@given(TEXTS, TEXTS)
def test_a_comparison_holds_both_texts_whole(old, new):
    runs = diffs.compare(old, new)

    assert "".join(run.text for run in runs if run.change != diffs.ADDED) == old
    assert "".join(run.text for run in runs if run.change != diffs.REMOVED) == new


def test_a_sentence_that_was_touched_up_is_marked_by_words():
    runs = diffs.compare("La canción era triste.", "La canción era alegre.")

    assert [(run.change, run.text) for run in runs if run.change != diffs.SAME] == [
        (diffs.REMOVED, "triste"),
        (diffs.ADDED, "alegre"),
    ]
