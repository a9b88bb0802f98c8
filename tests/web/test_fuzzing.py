"""Whatever is typed into a notation or a diary is understood or refused in words. Importers have their own file."""

import pytest
from bs4 import BeautifulSoup
from django.forms import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from campaign.catalogues.ryuutama import effects
from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.combats.typed_enemies import read_groups
from campaign.core.wording import word
from campaign.journal import markup
from campaign.prose import secrets
from rules import free_dice
from rules.markup import stray_mark
from rules.ryuutama import notation
from rules.words import Refused

SIGNS = [*"+-−:,;.()×x*% \n\t", "0", "1", "2", "6", "99", "9" * 5_000, "٣", "²", "d", "D", "d6", "2d8", "İ", "ß"]
WORDS = ["str", "FUE", "Espíritu", "int", "damage", "cura", "poisoned", "defence", "for", "rounds", "días", "wolf"]
MARKS = [*"{}[]|!`\\*_#>-:() a\n", "\n\n", "```", "[[", "]]", "{{", "}}", "![", "](img:0123456789)", "|-|", "&lt;"]
MARKS += ["<img src=x onerror=a>", "](javascript:a)", "<https://example.com>", '"']


def mixes(pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=14).map("".join)


def read_or_refused(parse, typed):
    try:
        return repr(parse(typed))
    except ValidationError as error:
        return error.messages[0]
    except Refused as refusal:
        return word(refusal.reason)


@pytest.mark.parametrize(
    "parse",
    [
        notation.parse,
        free_dice.parse,
        effects.parse,
        lambda typed: read_groups(typed, dict(enumerate(MONSTERS.starters[:3]))),
    ],
    ids=["checks", "free dice", "effects", "monsters"],
)
@given(typed=mixes([*SIGNS, *WORDS]))
def test_a_notation_is_read_or_refused_in_words(parse, typed):
    assert read_or_refused(parse, typed)


@given(mixes(MARKS))
def test_no_mix_of_marks_runs_a_script_or_loads_a_file(typed):
    tags = BeautifulSoup(f"<p></p>{markup.render(typed)}", "html.parser").find_all()

    assert not [tag for tag in tags if tag.name in ("script", "img") or any(a.startswith("on") for a in tag.attrs)]
    assert not [tag for tag in tags if tag.get("href", "").lower().startswith("javascript")]
    assert "\n" not in markup.plain(typed)


@given(mixes(MARKS), mixes(MARKS))
def test_a_secret_is_taken_out_whatever_surrounds_it_or_else_the_text_is_refused(before, after):
    typed = f"{before} {{{{XYZZY}}}} {after}"

    assert stray_mark(typed) or "XYZZY" not in secrets.take_out(typed)[0]
