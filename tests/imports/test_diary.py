"""Splitting a diary at its headings."""

import pytest

from tests.imports.reading import plan, refusal, understood


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("Diario de campaña nº 12: El vado", "El vado"),
        ("DIARIO DE CAMPANA N.º 12 - El vado", "El vado"),
        ("Diario de campaña n°12 El vado", "El vado"),
        ("Diario de campaña nº 12", "Diario de campaña nº 12"),
        ("## Campaign diary no. 12. The ford ##", "The ford"),
        ("**Sesión 12 — El vado**", "El vado"),
        ("Session #12: The ford\n-------", "The ford"),
        ("# 12. The ford", "The ford"),
    ],
)
def test_headings(heading, title):
    assert understood("diary", f"{heading}\r\n\r\nIt rained.\r\n") == [
        {"number": 12, "title": title, "text": "It rained."}
    ]


def test_only_the_series_headings_split_it_and_what_is_left_out_is_said():
    text = "# Diary 2019\nSession 5\n\nSession 9: Last\n\n\tRain {an aside}.\nSession 8 was worse.\n## Chapter 1\nMud."
    text += "\n\n* * *\n\nSession 6: First\n![](map.png)"

    found = plan("diary", text.encode("cp1252"))

    assert [tuple(line.normal.values()) for line in found.lines] == [
        (6, "First", "![](map.png)"),
        (9, "Last", "Rain {an aside}.\nSession 8 was worse.\n## Chapter 1\nMud."),
    ]
    assert found.notes == [
        "What comes before the first entry is not read: “# Diary 2019”.",
        "These headings have no text, and are not read: Session 5.",
        "No heading was found for these numbers: 7–8.",
        "Pictures are not carried over. Add them to each entry afterwards.",
    ]


def test_headings_without_numbers_are_numbered_in_order():
    entries = understood("diary", "# Ours\n## The ford\nRain.\n### Night\nCold.\n## 3 wolves\nTeeth.")

    assert [(entry["number"], entry["title"]) for entry in entries] == [(1, "The ford"), (2, "3 wolves")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Session 1\na\nSession 1: Again\nb", "Line 3 (Session 1: Again): Line 1 has the number 1 too."),
        ("Session 1\nThe miller {{lies", "Line 1 (Session 1): A secret is not closed"),
        pytest.param("Session 1\n" + "{{a}} " * 501, "500 secrets at most", id="more secrets than its editor takes"),
        ("Session 1: {{He lies}}\na", "Everyone reads the title"),
        ("Session 1000000\na", "Number: Ensure this value is less than or equal to 999999"),
        ("It rained all day.", "No entry was found."),
    ],
)
def test_refusals(text, message):
    assert message in refusal("diary", text)
