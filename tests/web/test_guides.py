"""The guides say what the product says. Bold is kept for the words of a button, a tab or a fold."""

import re
from collections import defaultdict
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse
from django.utils.text import capfirst

from campaign.table.guide import pages
from tests.spanish import catalogue

GUIDES = ("players", "gms")


def quoted(name, language):
    text = " ".join(pages.source(name, language).split())
    return [label for path in re.findall(r"\*\*(.+?)\*\*", text) for label in path.split(" → ")]


@pytest.fixture(scope="module")
def spanish_for():
    found = defaultdict(set)
    for message in catalogue():
        if not message.pluralizable:
            found[capfirst(message.id)].add(capfirst(message.string))
    return found


@pytest.mark.parametrize("name", GUIDES)
def test_every_button_that_a_guide_names_is_in_the_product_in_both_languages(name, spanish_for):
    buttons = list(zip(quoted(name, "en"), quoted(name, "es"), strict=True))

    assert len(buttons) > 40
    assert [(english, spanish) for english, spanish in buttons if spanish not in spanish_for[english]] == []


@pytest.mark.parametrize("name", GUIDES)
def test_both_languages_have_the_same_sections_and_steps(name):
    english, spanish = (re.findall(r"<(h\d|ol|ul|li|a)\b", pages.read(name, code).html) for code in ("en", "es"))

    assert english == spanish


@pytest.mark.parametrize(("language", "title"), [("en", "GM's guide"), ("es", "Guía del DJ")])
def test_a_visitor_reads_them_in_their_language_and_every_link_leads_somewhere(db, client, language, title):
    urls = [reverse(f"{name}_guide") for name in GUIDES]
    read = {
        url: BeautifulSoup(client.get(url, headers={"Accept-Language": language}).text, "html.parser") for url in urls
    }
    places = {*urls} | {f"{url}#{one['id']}" for url, page in read.items() for one in page.select("[id]")}
    links = [(url, unquote(link["href"])) for url, page in read.items() for link in page.select("article a")]

    assert read[reverse("gms_guide")].h1.text == title
    assert len(links) > 20
    assert {url + to if to.startswith("#") else to for url, to in links} - places == set()


def test_each_menu_leads_to_its_readers_guide(cast):
    players, gms = (reverse(f"{name}_guide") for name in GUIDES)

    assert gms in cast.gm.read("members")
    assert players in cast.ana.read("members")
    assert players in cast.outsider.client.get("/").text
    assert players in cast.visitor.client.get(reverse("login")).text


def test_the_menu_offers_to_print_a_sheet_on_its_page_alone(cast):
    printing = cast.ana.url("print_sheet", cast.ana.character)

    assert printing in cast.ana.read("sheet", cast.ana.character)
    assert printing not in cast.ana.read("party")
