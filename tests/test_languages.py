"""Every code has its words, and every string has its Spanish."""

import ast
import gettext
import importlib
import io
import re
from enum import StrEnum
from pathlib import Path

import pytest
from babel.messages.extract import extract
from django.utils import translation
from django.utils.translation.template import templatize

from campaign.core.games import installed_games
from campaign.core.wording import SHARED_WORDS, all_words, word
from campaign.games.ryuutama.chronicle.scenery import SCENERY
from rules.ryuutama.tables import Terrain, Weather
from rules.words import Phrase, term
from tests.spanish import SPANISH, catalogue
from tests.test_stored_format import A_GAME_IS_DELETED

ROOT = Path(__file__).parent.parent
SOURCES = [path for package in ("rules", "campaign") for path in (ROOT / package).rglob("*.py")]
SPEAKERS = ("say", "note", "Refused", "Stale", "Forbidden")
NEVER_SHOWN = ("Holder", "Saved", "Audience", "Choice", "Gain", "Mark", "Turn", "Winner")
KEYWORDS = {"_": None, "gettext": None, "gettext_lazy": None, "ngettext": (1, 2), "ngettext_lazy": (1, 2)}
KEYWORDS |= dict.fromkeys(("pgettext", "pgettext_lazy"), ((1, "c"), 2))


def is_wording(path):
    return "wording" in path.relative_to(ROOT).with_suffix("").parts


def game_of(path):
    parts = path.relative_to(ROOT).parts
    return "ryuutama" if "journeys" in parts else next((name for name in installed_games() if name in parts), None)


def nodes(paths=SOURCES):
    for path in paths:
        if not is_wording(path):
            yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def enums(paths=SOURCES):
    """Those of the rules, whose members' names are codes."""
    names = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths]
    modules = [importlib.import_module(name.removesuffix(".__init__")) for name in names if name.startswith("rules.")]
    found = {v for m in modules for v in vars(m).values() if isinstance(v, type) and issubclass(v, StrEnum)}
    return [enum for enum in found if enum.__name__ not in NEVER_SHOWN]


def forms(text):
    return text if isinstance(text, tuple) else (text,)


def test_every_code_in_the_source_has_its_words():
    families = {code.partition(".")[0] for code in all_words()}
    strings = {node.value for node in nodes() if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    codes = {text for text in strings if re.fullmatch(r"[a-z_]+\.[a-z_]+", text) and text.partition(".")[0] in families}
    games = installed_games().values()

    assert len(codes) > 150
    assert codes - set(all_words()).union(*({*game.commands, *game.chronicle.words} for game in games)) == set()


def test_no_code_has_words_in_two_places():
    trees = [
        ast.parse(path.read_text(encoding="utf-8")) for path in SOURCES if is_wording(path) and path.stem != "__init__"
    ]
    codes = [key.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Dict) for key in node.keys]

    assert sorted(codes) == sorted(all_words())


@pytest.mark.parametrize("owner", [None, *installed_games()])
def test_neither_a_game_nor_shared_code_needs_the_words_of_another_game(owner):
    paths = [path for path in SOURCES if game_of(path) == owner]
    codes = {node.value for node in nodes(paths) if isinstance(node, ast.Constant)}
    codes |= {term(member).code for enum in enums(paths) for member in enum}
    own = installed_games()[owner].words if owner else {}

    assert codes & set(all_words()) - set(SHARED_WORDS) - set(own) == set()


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_phrase_is_given_the_parameters_that_its_words_use(language):
    calls = [node for node in nodes() if isinstance(node, ast.Call) and getattr(node.func, "id", "") in SPEAKERS]
    phrases = [
        Phrase(code.value, {keyword.arg: 2 for keyword in call.keywords})
        for call in calls
        for code in (call.args[0], getattr(call.args[0], "body", None), getattr(call.args[0], "orelse", None))
        if isinstance(code, ast.Constant) and all(keyword.arg for keyword in call.keywords)
    ]

    with translation.override(language):
        assert len([word(phrase) for phrase in phrases]) > 150


def test_every_term_and_every_starter_has_its_words():
    codes = {term(member).code for enum in enums() for member in enum}
    shelves = [shelf for game in installed_games().values() for shelf in game.catalogues.values()]
    starters = [starter for shelf in shelves for starter in shelf.starters]
    codes |= {text.code for starter in starters for text in vars(starter).values() if isinstance(text, Phrase)}

    assert codes - set(all_words()) == set()
    assert set(SCENERY) == {term(member).code for member in (*Terrain, *Weather)}


def test_the_catalogue_has_exactly_the_strings_of_the_source():
    texts = [path.read_text(encoding="utf-8") for path in SOURCES]
    for path in (ROOT / "templates").rglob("*.html"):
        texts.append(re.sub(r"(?m)^\s+", "", templatize(path.read_text(encoding="utf-8"))))
    found = (extract("python", io.BytesIO(text.encode()), KEYWORDS) for text in texts)

    used = {(context, message) for messages in found for _line, message, _comments, context in messages}

    listed = {(message.context, message.id) for message in catalogue()}
    # A deleted game's strings stay in the catalogue until it is next collected.
    assert used == (listed & used if A_GAME_IS_DELETED else listed), "run scripts/translate.py"


def test_no_string_hides_from_the_catalogue_inside_an_f_string():
    """gettext does not look there."""
    calls = [
        call
        for node in nodes()
        if isinstance(node, ast.JoinedStr)
        for call in ast.walk(node)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in KEYWORDS
    ]
    known = {forms(message.id)[0] for message in catalogue()}

    assert [ast.unparse(call) for call in calls if not any(arg.value in known for arg in call.args[:2])] == []


def test_every_string_has_its_spanish_with_the_same_placeholders():
    def placeholders(text):
        return set(re.findall(r"%\(\w+\)s", text))

    wrong = [
        message.id
        for message in catalogue()
        for index, spanish in enumerate(forms(message.string))
        if message.fuzzy or not spanish or placeholders(spanish) != placeholders(forms(message.id)[min(index, 1)])
    ]

    assert wrong == []


@pytest.mark.parametrize(
    "wrong",
    [
        pytest.param(r'["“”]', id="quotes are angular"),
        pytest.param(r"^[^¿]*\?(?!\w+=)|^[^¡]*(?<!\d)!", id="questions and exclamations open"),
        pytest.param(r"\d\.\d", id="decimals have a comma"),
        pytest.param(r"(?i)\b(usted|introduzca|seleccione|elija|escriba|compruebe)\b", id="the reader is tú"),
        pytest.param(r"\b(GM|HP|MP|SP|XP|NPC|STR|DEX|SPI)s?\b", id="abbreviations are Spanish"),
    ],
)
def test_the_spanish_is_written_as_spanish(wrong):
    assert [text for message in catalogue() for text in forms(message.string) if re.search(wrong, text)] == []


def test_the_compiled_catalogue_matches_its_source():
    with (SPANISH / "django.mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)

    def lookup(message):
        if message.pluralizable:
            return tuple(compiled.ngettext(*message.id, count) for count in (1, 2))
        return compiled.pgettext(message.context, message.id) if message.context else compiled.gettext(message.id)

    assert [message.id for message in catalogue() if lookup(message) != message.string] == [], (
        "run scripts/translate.py"
    )


@pytest.mark.parametrize(
    ("names", "spanish"),
    [(("Ana", "Ben", "Eva"), "Ana, Ben y Eva"), (("Teo", "Iria"), "Teo e Iria"), (("sal", "hielo"), "sal y hielo")],
)
def test_spanish_lists(names, spanish):
    with translation.override("es"):
        assert word(names) == spanish
