"""On a small phone, the longest word that a field can hold wraps on every page, and ordinary words stay whole."""

import subprocess
import sys
from pathlib import Path

from tests import server
from tests.browser.test_every_page import SMALL_PHONE, arrive, tour  # noqa: F401

UNFOLD = """async (menu) => {
    delete document.getElementById("live")?.dataset.poll;
    for (const fold of document.querySelectorAll(`main details, ${menu ?? "#none"}`)) {
        fold.removeAttribute("name");
        fold.open = true;
    }
    await document.fonts.ready;
}"""
STICKING_OUT = """() => {
    if (document.documentElement.scrollWidth <= innerWidth) return [];
    const name = (one) => [one.localName, ...one.classList].join(".");
    const clipped = (one) => one && (getComputedStyle(one).overflowX !== "visible" || clipped(one.parentElement));
    const out = (one) => one.getBoundingClientRect().left + Math.max(one.offsetWidth, clipped(one) ? 0 : one.scrollWidth) > innerWidth + 1;
    const found = [...document.querySelectorAll("body *")].filter((one) => out(one) && !clipped(one.parentElement));
    const long = found.filter((one) => one.textContent.includes("WWW") && ![...one.children].some((child) => child.textContent.includes("WWW") && found.includes(child)));
    return [...new Set(long.map((one) => `${name(one.parentElement)} > ${name(one)}`)), "it scrolls sideways"];
}"""
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range(), found = new Set();
    const lines = () => new Set([...range.getClientRects()].map((box) => Math.round(box.bottom))).size;
    while (texts.nextNode()) {
        const text = texts.currentNode, parent = text.parentElement;
        range.selectNodeContents(text);
        if (!text.data.trim() || lines() < 2 || !parent.checkVisibility() || parent.closest(".unseen, .prose")) continue;
        for (const word of text.data.matchAll(/(?<=^|\\s)[\\p{L}\\d]{2,20}(?=\\s|$)/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const name = (one) => [one.localName, ...one.classList].join(".");
            if (lines() > 1) found.add(`${name(parent.parentElement)} > ${name(parent)} breaks “${word[0]}”`);
        }
    }
    return [...found];
}"""


def faults(page, tour, script):  # noqa: F811
    """As the role that sees most, in the language with the longer words."""
    for stop in tour["stops"]:
        assert arrive(page, tour, stop, stop["readers"][0], "es").status < 500, stop["name"]
        page.evaluate(UNFOLD, stop.get("menu"))
        yield from (f"{stop['name']}: {fault}" for fault in page.evaluate(script))


def test_long_words_wrap_and_short_ones_do_not(tour, open_browser, tmp_path):  # noqa: F811
    page = open_browser(tour["url"], SMALL_PHONE, has_touch=True)
    found = list(faults(page, tour, BROKEN_WORDS))

    data = {"DJANGO_SETTINGS_MODULE": "campaign.settings", "ANDANZAS_DATA_DIR": str(tmp_path / "data")}
    command = (sys.executable, "-m", "tests.browser.long_words")
    subprocess.run(command, cwd=Path(__file__).parents[2], env=server.environment() | data, check=True)
    found += faults(page, tour, STICKING_OUT)

    assert "W" * 100 in page.content()
    assert not found, "\n".join(found)
