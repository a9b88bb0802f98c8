"""Splitting a diary into entries, and numbering them."""

import pytest

from campaign.exchange.imports.plans import Unreadable
from tests.imports.diaries import as_read, draft_of, entries, in_zip, pages, understood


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
        ("Sesión 12 la huida", "la huida"),
        ("## Session Twelve: The ford", "The ford"),
        ("Capítulo XII. El vado", "El vado"),
        ("## 12ª sesión: El vado", "El vado"),
        ("---\ntitle: Session #12: The ford\n---", "The ford"),
        ('+++\ntitle = "The ford"\nsession = 12\n+++', "The ford"),
        ('{\n  "title": "Session 12 - The ford",\n  "draft": false\n}', "The ford"),
    ],
)
def test_headings(heading, title):
    assert understood(f"{heading}\r\n\r\nIt rained.\r\n") == [{"number": 12, "title": title, "text": "It rained."}]


def test_only_the_series_headings_split_it_and_what_fits_nowhere_is_kept():
    text = "# Diary 2019\nBy all of us.\nSession 5\n\nSession 9: Last\n\n\tRain {an aside}.\nSession 8 was worse.\n"
    text += "## Chapter 1\nMud.\n\n* * *\n\nSession 6: First\nSun."

    assert [tuple(one.values()) for one in understood({"ours.md": text.encode("cp1252")})] == [
        (5, "Session 5", ""),
        (6, "First", "Sun."),
        (9, "Last", "Rain {an aside}.\nSession 8 was worse.\n## Chapter 1\nMud."),
        ("Diary 2019", "note", [], False, "# Diary 2019\nBy all of us."),
    ]
    assert draft_of(text).remarks == ["No heading was found for these numbers: 7–8."]


@pytest.mark.parametrize(
    ("headings", "numbers"),
    [
        ("The ford|3 wolves", [1, 2]),
        ("The ferry|Session 2|The fair|Session 4", [1, 2, 3, 4]),
        ("Prologue|Session 1|Session 1.5|Session 2|Epilogue", [0, 1, 1.5, 2, 3]),
        ("Prólogo|Sesión 0|Sesión 1", [0, 0.5, 1]),
        ("Sesión 3|Sesión 3 bis|Sesión 5", [3, 3.5, 5]),
        ("Session 1|A dream|Another|Session 2", [1, 1.1, 1.2, 2]),
        ("Session 1|Session 2|Session 2: Again|Session 3", [1, 2, 2.5, 3]),
        ("Session 1: A|Session 2: B|Session 1: C|Session 2: D", [1, 2, 3, 4]),
        ("Session 1.9|Session 1.10|Session 2.1", [1, 2, 3]),
    ],
)
def test_every_evening_keeps_its_place(headings, numbers):
    found = understood("".join(f"## {heading}\n\nText {n}.\n\n" for n, heading in enumerate(headings.split("|"))))

    assert [(one["number"], one["text"]) for one in found] == [
        (number, f"Text {n}.") for n, number in enumerate(numbers)
    ]


def test_a_number_that_is_not_kept_stays_in_the_title():
    assert entries("Sesión 3\nA.\n\nSesión 3 bis: El sueño\nB.") == [(3, "Sesión 3"), (3.5, "Sesión 3 bis: El sueño")]


def test_newest_first_and_a_table_of_contents():
    assert entries("## Session 3\nC\n## A dream\nB\n## Session 2\nB\n## Session 1\nA")[2] == (2.5, "A dream")
    assert entries("Session 1: A\nSession 2: B\n\nSession 1: A\nRain.\n\nSession 2: B\nSun.") == [(1, "A"), (2, "B")]
    assert len(entries("## Session 1\nA\n## Loot\nB\n## Session 2\nC\n## Loot\nD")) == 2


def test_numbers_that_we_make_up_go_after_the_campaigns_own_unless_it_has_them_already():
    draft = draft_of("## The ford\nA\n## The mill\nB", taken={1: "Ours", 2: "The ford"})

    assert draft.notes[0].number == 2
    assert draft.notes[1].number > 2


def test_a_file_for_each_evening():
    files = {
        "Session 10.md": "## What happened\nA\n## Loot\nB",
        "2021-03-04-session-9-the-ford.md": "C",
        "x.md": '---\ntitle: "Session #11 - The mill"\ndate: 2021-03-25 20:00:00 +0100\nlayout: post\n---\nD',
        "2021-03-30 A dream.md": "---\ntags: [session]\n---\nE",
        "Sesión 12.txt": "F",
        "Prologue.md": "G",
        "Brannoc.md": "## Session 9\nWe met him.\n## Session 10\nHe left.",
    }

    assert [(one["number"], one["title"], one.get("played_on")) for one in understood(files)[:-1]] == [
        (8, "Prologue", None),
        (9, "the ford", "2021-03-04"),
        (10, "Session 10", None),
        (11, "The mill", "2021-03-25"),
        (11.5, "A dream", "2021-03-30"),
        (12, "Sesión 12", None),
    ]
    assert list(pages(files)) == ["Brannoc"]


def test_a_date_that_could_be_two_days_is_not_guessed():
    found = understood("## Session 1 (03/04/2021)\nA\n## Session 2 (23/04/2021)\nB")

    assert [(one["title"], one.get("played_on")) for one in found] == [
        ("(03/04/2021)", None),
        ("(23/04/2021)", "2021-04-23"),
    ]


def test_a_second_arc_follows_the_first():
    files = {f"Arc {arc}/Session {n}.md": f"{arc}-{n}" for arc in (10, 2) for n in (1, 2)}

    assert [one["text"] for one in understood(in_zip(files))] == ["2-1", "2-2", "10-1", "10-2"]


def test_plain_text_reads_as_it_was_typed():
    typed = "Ren tiró 2*3 y 4*5.\n1. de mayo\n2019. Llovió\n- ¿Quién?\n+ <b> [[x]] y} _z_ ||c|| \\ &lt;\n===\n> 5%%"

    (entry,) = understood({"diario.txt": f"Sesión 1\n\n{typed}"})

    assert as_read(entry["text"]) == typed


def test_plain_text_keeps_its_asides_and_its_secrets():
    (entry,) = understood({"diario.txt": "Sesión 1\n\nLlovió {2*3 días}{{y nevó}}.\n\n{Ya veremos}."})

    assert entry["text"] == "Llovió {2\\*3 días}{{y nevó}}.\n\n{Ya veremos}."


def test_joining_what_was_split_gives_it_back_as_it_was():
    draft = draft_of("# Session 1\nRain.\n\nSun.")
    (whole,) = draft.notes

    draft.join(whole, draft.split(whole, len("Rain.\n\n"), set()))

    assert [note.text for note in draft.notes] == ["Rain.\n\nSun."]


def test_a_text_with_no_heading_is_one_entry_and_a_long_one_is_cut_without_opening_its_secret():
    found = understood("It rained. {{" + "The miller lies.\n\n" * 8_000 + "}} The end.")

    assert [len(one["text"]) < 100_000 for one in found] == [True, True]
    assert found[1]["text"].startswith("{{The miller")
    assert sum(one["text"].count("miller") for one in found) == 8_000


def test_a_saved_web_page_is_read_without_its_doctype():
    page = "<!DOCTYPE html><html><body><h3>Session 1</h3><p>Rain.</p><h3>Session 2</h3><p>Sun.</p></body></html>"

    assert [one["text"] for one in understood({"blog.html": page})] == ["Rain.", "Sun."]


@pytest.mark.parametrize("root", ["<feed xmlns='x'><entry>", "\n<!-- An export. -->\n<rss version='2.0'>"])
def test_a_blogs_xml_export_is_refused_and_not_published_raw(root):
    with pytest.raises(Unreadable, match="XML export cannot be read"):
        understood({"blog.xml": f"<?xml version='1.0'?>{root}An unpublished draft."})
