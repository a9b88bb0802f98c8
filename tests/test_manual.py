"""The manual's links lead somewhere, and it names every setting."""

import re
from pathlib import Path

import pytest
from django.conf import settings

from campaign.hosting import LISTENING
from tests.test_stored_format import FORMAT_1

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
# A game's page is deleted with it, and the links to that page are left for whoever rewrites the manual.
DELETED_GAMES = {name.split(".")[0] for name in FORMAT_1["shapes"]} - set(settings.GAMES)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^#)]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        if target.stem not in DELETED_GAMES:
            assert target.exists(), path
            assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_setting_is_named():
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("campaign/**/*.py"))
    names = set(re.findall(r'"(ANDANZAS_[A-Z_]+)"', source)) - {LISTENING}  # which only the server sets

    assert [name for name in names if name not in MANUAL] == []
