"""What is laid out for paper stays within its width, since whatever passes the edge is never printed."""

from tests.browser.conftest import LAPTOP

A4_WITHIN_MARGINS = {"width": 640, "height": 900}
WIDE_TABLE = "|" + " Northumberland |" * 12 + "\n|" + "---|" * 12 + "\n|" + " Gloucestershire |" * 11 + " Last |"
PAST_THE_EDGE = """() => [...document.querySelectorAll("main *")]
    .filter((one) => !one.closest("svg") && one.getBoundingClientRect().right > innerWidth + 1)
    .map((one) => one.outerHTML.slice(0, 80))"""


def test_a_wide_table_in_the_book_is_printed_whole(at_table):
    gm = at_table("gm", viewport=LAPTOP)
    gm.goto(gm.table + "diary/new/")
    gm.fill("textarea[name=text]", WIDE_TABLE)
    gm.get_by_role("button", name="Save the entry").click()
    gm.locator(".prose table").wait_for()

    gm.goto(gm.table + "diary/book/whole/")
    gm.set_viewport_size(A4_WITHIN_MARGINS)
    gm.emulate_media(media="print")

    assert gm.locator("td", has_text="Last").is_visible()
    assert gm.evaluate(PAST_THE_EDGE) == []
