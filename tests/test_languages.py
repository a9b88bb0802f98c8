"""Every code has its words, and every string has its Spanish."""

import ast
import gettext
import importlib
import io
import pkgutil
import re
from enum import StrEnum
from pathlib import Path

import pytest
from babel.messages.extract import extract
from django.utils import translation
from django.utils.translation.template import templatize

import rules
from campaign.core.games import installed_games
from campaign.core.wording import SUBJECTS, WORDS, word
from campaign.journal.drafts import NIGHT_FIGHT, SCENERY, STORY
from rules.persona import starters as shadows
from rules.ryuutama.starters.goods import HERBS, WARES
from rules.ryuutama.starters.monsters import MONSTERS
from rules.ryuutama.starters.spells import SPELLS
from rules.ryuutama.tables import Terrain, Weather
from rules.words import Phrase, term
from tests.spanish import SPANISH, catalogue

ROOT = Path(__file__).parent.parent
SOURCES = [path for package in ("rules", "campaign") for path in (ROOT / package).rglob("*.py")]
SPEAKERS = ("say", "note", "Refused", "Stale", "Forbidden")
NEVER_SHOWN = ("Audience", "Choice", "Gain", "Mark", "Turn", "Winner")
KEYWORDS = {"_": None, "gettext": None, "gettext_lazy": None, "ngettext": (1, 2), "ngettext_lazy": (1, 2)}
KEYWORDS |= dict.fromkeys(("pgettext", "pgettext_lazy"), ((1, "c"), 2))


def nodes():
    for path in SOURCES:
        if "wording" not in path.parts:
            yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def forms(text):
    return text if isinstance(text, tuple) else (text,)


def test_every_code_in_the_source_has_its_words():
    families = {code.partition(".")[0] for code in WORDS}
    strings = {node.value for node in nodes() if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    codes = {text for text in strings if re.fullmatch(r"[a-z_]+\.[a-z_]+", text) and text.partition(".")[0] in families}

    assert len(codes) > 150
    assert codes - set(WORDS).union(*(game.commands for game in installed_games().values())) == set()


def test_no_subject_rewords_anothers_code():
    assert sum(len(subject.WORDS) for subject in SUBJECTS) == len(WORDS)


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
    modules = [importlib.import_module(found.name) for found in pkgutil.walk_packages(rules.__path__, "rules.")]
    enums = {v for m in modules for v in vars(m).values() if isinstance(v, type) and issubclass(v, StrEnum)}
    codes = {term(member).code for enum in enums if enum.__name__ not in NEVER_SHOWN for member in enum}
    starters = (*MONSTERS.values(), *SPELLS.values(), *HERBS.values(), *WARES)
    starters += (*shadows.SKILLS, *shadows.WEAPONS, *shadows.ITEMS, *shadows.ENEMIES)
    codes |= {text.code for starter in starters for text in vars(starter).values() if isinstance(text, Phrase)}

    assert codes - set(WORDS) == set()
    assert set(STORY) - set(WORDS) == {NIGHT_FIGHT}
    assert set(SCENERY) == {term(member).code for member in (*Terrain, *Weather)}


def test_the_catalogue_has_exactly_the_strings_of_the_source():
    texts = [path.read_text(encoding="utf-8") for path in SOURCES]
    for path in (ROOT / "templates").rglob("*.html"):
        texts.append(re.sub(r"(?m)^\s+", "", templatize(path.read_text(encoding="utf-8"))))
    found = (extract("python", io.BytesIO(text.encode()), KEYWORDS) for text in texts)

    used = {(context, message) for messages in found for _line, message, _comments, context in messages}

    assert used == {(message.context, message.id) for message in catalogue()}, "run scripts/translate.py"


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
        pytest.param(r"^[^¿]*\?|^[^¡]*!", id="questions and exclamations open"),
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
