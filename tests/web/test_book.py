"""The book's pages and files."""

import io
import re
import zipfile
from base64 import b64encode
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from campaign.exchange.book import contents, markdown
from campaign.journal import markup
from tests.web.bodies import body
from tests.web.diary import shown, upload
from tests.web.inputs import picture


def soup(response):
    assert response.status_code == 200
    return BeautifulSoup(response.getvalue(), "html.parser")


@pytest.fixture
def written(cast):
    cast.code = upload(cast.ana)
    cast.ana.post("portrait", cast.ana.traveller, portrait=picture())
    cast.ana.post("new_topic", kind="person", name="Odo", text="A miller of [[Mudford]].")
    cast.ana.post("new_topic", kind="place", name="Mudford", text="# Wet\n\nVery.")
    text = f"We met [[Odo|the miller]] and [[Nobody]].\n\n{{He sneezed.}}\n\n![His mill](img:{cast.code})"
    details = {"played_on": "2024-03-09", "days": "3 Frost", f"part_{cast.ana.traveller}": "present"}
    details |= {"featured": "Benny", "featured_for": "For singing", "credit_title": "Flour", "credit_author": "Eva"}
    cast.ana.post("new_entry", number=7, title="The mill", text=text, **details)
    cast.ben.post("new_entry", number=2, title="Setting out", text="# Dawn\n\nWe left.")
    cast.set_out()
    cast.gm.do("day.finish")
    return cast


def test_the_pages_turn_from_the_cover_to_the_appendix(written):
    url, titles = written.reader.url("book"), []
    while url:
        page = soup(written.reader.client.get(url))
        titles.append(page.select_one("h1:not(.unseen), h2").text)
        url = (page.select_one("[rel=next]") or {}).get("href")
        assert (page.select("script:not([src]), style, [style]"), len(page.select("h1"))) == ([], 1)

    assert titles == [
        *("The Long Road", "The party", "The route", "Diary no. 2: Setting out", "Diary no. 7: The mill"),
        "Appendix: People, places and hooks",
    ]
    assert written.reader.url("book") in written.reader.read("diary")


def test_a_chapter_tells_its_session_and_leads_to_the_appendix(written):
    page = soup(written.reader.get("book_entry", 7))

    told = ("3 Frost", "March 9, 2024", "With Anabel", "Benny", "For singing", "Flour, by Eva", "and Nobody.")
    assert [words for words in told if words not in page.text] == []
    assert [found.text.strip() for found in page.select("div.aside, figcaption")] == ["He sneezed.", "His mill"]
    assert [link["href"] for link in page.select(".prose a")] == [written.reader.url("book_appendix") + "#person-odo"]
    assert written.reader.client.get(page.img["src"])["Content-Type"] == "image/webp"
    assert shown(written.reader, "#person-odo .quiet", "book_appendix") == ["See entry 7"]


def test_each_game_introduces_its_party_and_has_no_empty_chapter(any_cast):
    reader, line = any_cast.reader, any_cast.kit.book_line

    assert line in shown(reader, ".character", "book_party")[0]
    assert shown(reader, ".contents li", "book") == ["The party"]
    assert [reader.get(name).status_code for name in ("book_route", "book_appendix")] == [404, 404]
    assert [line in body(reader.get(name)) for name in ("book_html", "book_md", "book_zip")] == [True] * 3


def test_the_cover_names_those_who_are_set_aside_last(cast):
    cast.gm.tap("Set aside", "sheet", cast.ana.character)

    assert shown(cast.reader, ".subtitle", "book") == ["The adventures of Benito and Anabel"]


def test_the_html_file_holds_all_that_it_refers_to(written):
    written.ana.post("new_topic", kind="person", name="Odo!", text="A namesake.")
    response = written.reader.get("book_html")
    page = soup(response)

    ids = [found["id"] for found in page.select("[id]")]
    assert response["Content-Disposition"] == 'attachment; filename="the-long-road.html"'
    assert len(ids) == len(set(ids))
    assert {found["href"] for found in page.select("[href]")} <= {"data:,", *(f"#{name}" for name in ids)}
    assert [image["src"] for image in page("img")] == [
        f"data:image/webp;base64,{b64encode(row.data).decode()}" for row in written.campaign.illustrations.all()
    ]
    assert re.findall(r'url\("([^,]*),', page.style.string) == ["data:font/ttf;base64"] * 2
    assert "SIL OPEN FONT LICENSE" in page.style.string
    assert page("script") == []


def test_the_html_file_carries_its_games_fonts(any_cast):
    styles = soup(any_cast.gm.get("book_html")).style.string

    assert set(re.findall(r'url\("([^,"]*)', styles)) == {"data:font/ttf;base64"}
    assert styles.count("SIL OPEN FONT LICENSE") >= len(set(re.findall(r"@font-face { font-family: (.+?);", styles)))


def test_the_markdown_file_reads_as_text_and_keeps_its_pictures_at_the_end(written):
    text = written.reader.get("book_md").getvalue().decode()

    assert "We met [the miller](#person-odo) and Nobody.\n\n> He sneezed.\n\n" in text
    assert "\n## Diary no. 2: Setting out\n" in text
    assert "\n### Dawn\n" in text
    assert "\n- **Day 1** Woods, clear · 30 km\n" in text
    assert text.index("base64") > text.index("Very.")
    assert MarkdownIt().render(text).count('<img src="data:image/webp;base64,') == 2


def test_the_archive_has_a_file_for_each_picture_and_drawing(written):
    with zipfile.ZipFile(io.BytesIO(written.reader.get("book_zip").getvalue())) as archive:
        placed = re.findall(r"!\[[^]]*\]\(([^)]*)\)", archive.read("the-long-road.md").decode())
        drawing = ElementTree.fromstring(archive.read(placed[1]))

        assert archive.namelist() == ["the-long-road.md", *placed]
        assert archive.read(placed[2]) == written.campaign.illustrations.get(code=written.code).data
    assert "scenery-woods" in {element.get("id") for element in drawing.iter()}


@pytest.mark.parametrize(
    "source",
    [
        "**Bold**, *slanted*, ~~struck~~ and ***both***.\nA second line.",
        "- one\n  - nested\n- two\n\n3. three\n4. four",
        "> quoted\n>\n> - and listed",
        "| a | b |\n|---|---|\n| 1 | x \\| y |",
        "`` a`b `` and\n\n```\nnever closed <b>\n\n\n  indented\n",
        "<script>alert(1)</script> &amp;amp; \\*stars\\* \\[x\\]",
        "1\\. not a list\n\\- nor this\n\\===\n\n---\n\n## Heading",
        "[a link](<https://example.org/a b?c=1&d=2>) and <https://example.org>",
    ],
)
def test_markdown_says_what_the_html_says(source):
    html = markup.render(source)

    converted = "".join(markdown.convert([html], picture=""))

    strict = MarkdownIt().enable(["table", "strikethrough"])
    assert markup.CLEANER.clean(strict.render(converted)).split() == html.split()


def test_an_excerpt_has_its_entries_and_only_the_pages_that_they_link(written):
    page = soup(written.reader.get("book_whole", first=3))

    assert [found["id"] for found in page.select("main [id]:not(h2)")] == [
        *("contents", "entry-7", "appendix", "person-odo")
    ]
    assert page.select("#person-odo .prose a") == []
    assert "the-long-road-2-2.md" in written.reader.get("book_md", last=6)["Content-Disposition"]


@pytest.mark.parametrize("numbers", [{"first": "x"}, {"last": -1}, {"first": 10**30}, {"first": 7, "last": 2}])
def test_a_bad_range_is_explained(written, numbers):
    response = written.reader.get("book_html", **numbers)

    assert (response.status_code, 'role="alert"' in response.text) == (422, True)


def test_an_entry_that_is_not_there_is_not_found(written):
    assert [written.reader.get("book_entry", number).status_code for number in (3, 10**30)] == [404, 404]


def test_a_long_book_is_read_in_batches_and_sent_in_pieces(cast, django_assert_max_num_queries):
    code, count = upload(cast.ana), contents.ENTRIES_A_QUERY * 2 + 1
    for number in range(count):
        cast.campaign.entries.create(number=number, title="t", text=f"Tale {number}. ![](img:{code})")

    browser = cast.reader.client

    with django_assert_max_num_queries(20):
        pieces = [piece.decode() for piece in browser.get(cast.reader.url("book_whole")).streaming_content]

    assert [re.findall(r"Tale (\d+)", piece) for piece in pieces if "Tale" in piece] == [[str(n)] for n in range(count)]


def test_a_download_is_in_its_readers_language_even_if_another_request_comes_between(written):
    spanish = written.reader.client.get(written.reader.url("book_md"), headers={"Accept-Language": "es"})
    written.ana.read("book")

    assert "## Índice" in body(spanish)
