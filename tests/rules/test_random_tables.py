"""Reading tables as people paste them, and rolling them."""

import random
from fractions import Fraction

import pytest

from campaign.core.dice import ServerDice
from campaign.core.wording import word
from rules import free_dice, random_tables
from rules.notes import Audience
from rules.random_table_reading import Unreadable, read
from rules.words import Refused
from tests.builders import Always, Faces


def shown(text):
    table = read(text)
    rows = (f"{random_tables.spans(row.results, table.dice.ways)} {row.text}" for row in table.rows)
    return " / ".join([table.dice.notation, *rows])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wolf\n\nBear\nFox", "d3 / 1 Wolf / 2 Bear / 3 Fox"),
        ("3 wolves\n12 geese\n2d6 crows", "d3 / 1 3 wolves / 2 12 geese / 3 2d6 crows"),
        ("2d6 crows\nA fox", "d2 / 1 2d6 crows / 2 A fox"),
        ("Beasts\n- 1 wolf\n- 2 bears,\n  both asleep", "d2 / 1 1 wolf / 2 2 bears, both asleep"),
        ("1. Wolf\n2) Bear\n3: Fox\n(4) Owl", "d4 / 1 Wolf / 2 Bear / 3 Fox / 4 Owl"),
        ("1. Wolf\n1. Bear", "d2 / 1 Wolf / 2 Bear"),
        ("1.- Lobo\n2.- Oso", "d2 / 1 Lobo / 2 Oso"),
        ("1 - 3 wolves\n4 - Bear", "d4 / 1–3 wolves / 4 Bear"),
        ("1 - Wolf\n2 - 2d6 bears\n3 - Fox", "d3 / 1 Wolf / 2 2d6 bears / 3 Fox"),
        ("1. 3 wolves\n2. 12 geese", "d2 / 1 3 wolves / 2 12 geese"),
        ("1-3 Wolf\n4 – 5 Bear\n6 Fox", "d6 / 1–3 Wolf / 4–5 Bear / 6 Fox"),
        ("1-5 Nothing\n6-10 Wolf", "d10 / 1–5 Nothing / 6–10 Wolf"),
        ("1 a 4 Lobo\n5 o más Oso", "d6 / 1–4 Lobo / 5–6 Oso"),
        ("01–05 Wolf\n06–99 Bear\n00 Fox", "d100 / 1–5 Wolf / 6–99 Bear / 100 Fox"),
        ("d%\n01—95 Wolf\n96—00 Fox", "d100 / 1–95 Wolf / 96–100 Fox"),
        ("d100\n00-49 Wolf\n50-99 Fox", "d100−1 / 0–49 Wolf / 50–99 Fox"),
        ("d10\n1-9 Wolf\n0 Fox", "d10 / 1–9 Wolf / 10 Fox"),
        ("2-6 Wolf\n7-10 Bear\n11+ Fox", "2d6 / 2–6 Wolf / 7–10 Bear / 11–12 Fox"),
        ("Roll 2d6:\n6- Miss\n7-9 Cost\n10+ Hit", "2d6 / 2–6 Miss / 7–9 Cost / 10–12 Hit"),
        ("3-9 Wolf\n10-18 Fox", "3d6 / 3–9 Wolf / 10–18 Fox"),
        ("11-36 Wolf\n41-66 Fox", "d66 / 11–36 Wolf / 41–66 Fox"),
        ("1, 3 Wolf\n2, 4 Fox", "d4 / 1, 3 Wolf / 2, 4 Fox"),
        ("Roll,Result\n1-3,Wolf\n4,Fox", "d4 / 1–3 Wolf / 4 Fox"),
        ("d4\tBeast\tMood\n1-3\tWolf\tshy\t\n4\tFox\tbold", "d4 / 1–3 Wolf · shy / 4 Fox · bold"),
        ("1\tWolf\t3\tFox\n2\tBear\t4\tOwl", "d4 / 1 Wolf / 2 Bear / 3 Fox / 4 Owl"),
        ("| d4 | Beast |\n|:-:|---|\n| **1-3** | [[Odo|he]] |\n| 4 | Fox |", "d4 / 1–3 [[Odo|he]] / 4 Fox"),
        ("| Beast |\n|---|\n| Wolf |\n| Fox |", "d2 / 1 Wolf / 2 Fox"),
        ("1 A mer-\nchant who left\n3 days ago.\n2 A fox", "d2 / 1 A merchant who left 3 days ago. / 2 A fox"),
        ("1. A cart with\n2 wheels.\n2. A fox", "d2 / 1 A cart with 2 wheels. / 2 A fox"),
        ("d2\n1\nWolf\n2\nFox", "d2 / 1 Wolf / 2 Fox"),
        (
            "A merchant who has lost the way to\nthe fair.\nFox",
            "d2 / 1 A merchant who has lost the way to the fair. / 2 Fox",
        ),
        ("d2 Beasts\nWolf\nFox", "d2 / 1 Wolf / 2 Fox"),
        ("x3 Wolf\nBear (x2)\nFox ×2\n2d6 x10", "d8 / 1–3 Wolf / 4–5 Bear / 6–7 Fox / 8 2d6 x10"),
        ("70% Wolf\n30% Fox", "d100 / 1–70 Wolf / 71–100 Fox"),
        ("Wolf\t3\nFox\t1", "d4 / 1–3 Wolf / 4 Fox"),
        ("Peso\tBestia\n3\tLobo\n1\tZorro", "d4 / 1–3 Lobo / 4 Zorro"),
        ("Wolf x65\nFox", "d132 / 1–130 Wolf / 131–132 Fox"),
    ],
)
def test_what_people_paste(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1-2 Wolf\n\n5-6 Fox", "Line 3, “5-6 Fox”: before it, no row has 3–4."),
        ("1 Wolf\n2 Bear\n4 Fox", "Line 3, “4 Fox”: before it, no row has 3."),
        ("1-3 Wolf\n3 Bear\n4 Fox", "Line 2, “3 Bear”: line 1 already has 3."),
        ("d8\n1-3 Wolf\n4-6 Fox", "Line 3, “4-6 Fox”: after it, no row has 7–8, which d8 can roll."),
        ("2d6\n1-6 Wolf\n7-12 Fox", "Line 2, “1-6 Wolf”: 1-6 is beyond what 2d6 can roll."),
        ("d66\n11-16 Wolf\n31-66 Fox", "no row has 21–26"),
        ("3-1 Wolf\n4-6 Fox", "the lower number goes first"),
        ("1. Wolf\n2.\n3. Fox", "Line 2, “2”: it has numbers but no words."),
        ("d6\nWolf\nFox", "d6 has 6 results, but the rows take 2"),
        ("Wolf x0\nFox", "a weight must be"),
        ("Wolf {{a\nFox}}", "Line 1, “Wolf {{a”: a secret must open"),
        ("99d6 wolves\nFox", "Line 1"),
        ("1-5000 Wolf\n5001-9000 Fox", "1000 at most"),
        ("Wolf\n" * 501, "500 rows"),
        ("---", "at least one row"),
    ],
)
def test_problems_are_pointed_out_by_line(text, message):
    with pytest.raises(Unreadable) as unreadable:
        read(text)

    assert message in word(unreadable.value.problems[0])


def test_any_jumble_is_either_refused_or_has_a_row_for_every_result():
    chance = random.Random(1)
    bits = [
        "1",
        "2",
        "3-6",
        "00",
        "0",
        "11+",
        "6-",
        "≤2",
        "66",
        "d6",
        "2d6",
        "d66",
        "x2",
        "|",
        "\t",
        ".",
        "-",
        "Wolf",
        "#",
    ]
    bits += ["fox", "weight", "{{", "}}", "50%", ",", " ", " ", "\n", "\n", "\n"]
    for _ in range(3_000):
        try:
            table = read("".join(chance.choices(bits, k=chance.randint(1, 14))))
        except Unreadable:
            continue
        assert sum(random_tables.chances(table)) == 1
        assert random_tables.pick("", table, ServerDice(chance))[0].text


def test_chances_follow_the_dice():
    assert random_tables.chances(read("2 A\n3-11 B\n12 C")) == [Fraction(1, 36), Fraction(34, 36), Fraction(1, 36)]
    assert random_tables.chances(read("11-16 A\n21-66 B")) == [Fraction(1, 6), Fraction(5, 6)]


def test_a_d66_is_two_d6_as_tens_and_units():
    rolled = free_dice.roll("Ana", free_dice.parse("d66+1"), "", Faces(3, 5)).roll

    assert ([die.sides for die in rolled.dice], rolled.total) == ([6, 6], 36)


def rolled(text, dice, **others):
    return random_tables.roll("T", read(text), lambda name: (name, read(others[name.strip()])), dice)


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("2d6 wolves", "6 wolves"),
        ("[[2d6+1]], [d4] or [[/r 1d8-1]]", "7, 3 or 2"),
        ("1d6 × 1,000 G", "3000 G"),
        ("It deals `1d6`, says [[R2d6]] of Mad6", "It deals `1d6`, says [[R2d6]] of Mad6"),
        ("[[tabla: Inner]]!", "3 owls!"),
    ],
)
def test_a_row_rolls_what_it_holds(row, said):
    assert "".join(passage.text for passage in rolled(row, Always(3), Inner="d4 owls").passages) == said


def test_what_is_rolled_inside_a_secret_is_secret():
    result = rolled("d6 doors {{d4 traps, [[table: Inner]]}}", Always(2), Inner="d8 owls {{asleep}} here")

    assert "".join(passage.text for passage in result.passages if not passage.secret) == "2 doors "
    assert [word(note.text) for note in result.notes if note.audience is Audience.EVERYONE] == ["T", "d6"]


@pytest.mark.parametrize(
    ("row", "code"), [("[[table: A]]", "table.too_deep"), ("A" + " d6," * 60, "table.too_many_rolls")]
)
def test_a_roll_is_bounded_whatever_is_stored(row, code):
    with pytest.raises(Refused) as refusal:
        rolled(row, Always(1), A=row)

    assert refusal.value.reason.code == code
