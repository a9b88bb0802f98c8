"""On a small phone, the longest word that a field can hold wraps on every page, and ordinary words stay whole."""

import subprocess
import sys
from pathlib import Path

from tests import server
from tests.browser.test_every_page import SMALL_PHONE, arrive, tour  # noqa: F401

WRAPPING = Path(__file__).with_name("wrapping.js").read_text(encoding="utf-8")


def faults(page, tour, *, stretched):  # noqa: F811
    """As the role that sees most, in the language with the longer words."""
    for stop in (stop for stop in tour["stops"] if stretched or not stop.get("again")):
        assert arrive(page, tour, stop, stop["readers"][0], "es").status < 500, stop["name"]
        found = page.evaluate(WRAPPING, {"menu": stop.get("menu"), "stretched": stretched})
        yield from (f"{stop['name']}: {fault}" for fault in found)


def test_long_words_wrap_and_short_ones_do_not(tour, open_browser, tmp_path):  # noqa: F811
    page = open_browser(tour["url"], SMALL_PHONE, has_touch=True)
    found = list(faults(page, tour, stretched=False))

    data = {"DJANGO_SETTINGS_MODULE": "campaign.settings", "ANDANZAS_DATA_DIR": str(tmp_path / "data")}
    command = (sys.executable, "-m", "tests.browser.long_words")
    subprocess.run(command, cwd=Path(__file__).parents[2], env=server.environment() | data, check=True)
    found += faults(page, tour, stretched=True)

    assert not found, "\n".join(found)
    assert "W" * 50 in page.title(), "the campaign's name was not stretched"
