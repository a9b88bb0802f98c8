"""The shared field for effects, with a language that belongs to no game."""

import pytest
from bs4 import BeautifulSoup
from django import forms
from django.utils import translation

from campaign.core import wording
from campaign.core.effects.fields import EffectsField
from campaign.core.effects.language import Clause, EffectLanguage, Part, What
from rules.effects import Span, When, Whom


class Toy(EffectLanguage):
    whats = (
        What("meter", "change", "toy.meter", {"hp": "Puntos de Vida", "xp": "XP"}, amount="d6"),
        What("call", "call", "toy.call", named=True),
    )
    options = (What("quiet", "quietly", "toy.quiet"),)
    whens, whoms, spans = (When.USED, When.EACH_ROUND), tuple(Whom), (Span.ROUNDS, Span.FIGHT)

    def build(self, clause, part):
        return clause

    def describe(self, effect):
        return effect


class Form(forms.Form):
    effects = EffectsField(Toy())


@pytest.fixture(autouse=True)
def toy_words(monkeypatch):
    for code, words in {"meter": "%(subject)s %(amount)s", "call": "call %(subject)s", "quiet": "quietly"}.items():
        monkeypatch.setitem(wording.all_words(), f"toy.{code}", words)


def sent(form, **changes):
    """What a browser without JavaScript posts from this form, after these changes."""
    page = BeautifulSoup(str(form), "html.parser")
    data = {i["name"]: i.get("value", "on" if i.has_attr("checked") else "") for i in page.select("input")}
    data |= {s["name"]: (s.select_one("[selected]") or s.option)["value"] for s in page.select("select")}
    return Form(data | {name.replace("_", "-"): value for name, value in changes.items()})


MENDING = Clause(Part("meter", "hp", "+2d6"), When.EACH_ROUND, Whom.USER, Span.ROUNDS, 3, (Part("quiet"),))
CALL = Clause(Part("call", "Ñu; el Gris (always)"))


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_sentence_typed_back_is_the_same_effect_whoever_reads_it(language):
    with translation.override(language):
        typed = Toy().text_of([MENDING, CALL])

    assert Toy().parse(typed) == (MENDING, CALL)


def test_a_row_of_pickers_adds_its_sentence_to_what_is_typed():
    picks = {"what": "meter", "subject": "xp", "amount": "5", "span": "rounds", "count": "2"}
    form = sent(Form(), effects="call Lobo", **{f"effects_0_{name}": value for name, value in picks.items()})

    assert form.is_valid()
    assert form["effects"].value() == "call Lobo; XP 5 (2 rounds)"


def test_a_changed_row_rewrites_only_its_own_sentence_and_a_removed_one_goes():
    saved = Form(initial={"effects": (MENDING, CALL)})

    assert sent(saved).is_valid()
    assert sent(saved)["effects"].value() == saved["effects"].value()
    assert sent(saved, effects_0_amount="1", effects_1_remove="on")["effects"].value() == (
        "each round: Puntos de Vida 1, quietly, on oneself (3 rounds)"
    )


def test_an_unfinished_row_comes_back_as_it_was_picked():
    unfinished = sent(Form(), effects_0_what="meter", effects_0_subject="xp", effects_0_when="each_round")

    assert "not a whole effect" in unfinished.errors["effects"][0]
    assert sent(unfinished, effects_0_amount="3")["effects"].value() == "each round: XP 3"


def test_a_preview_saves_nothing():
    assert not sent(Form(), effects="XP 1", effects_preview="1").is_valid()


def test_a_duration_that_the_language_lacks_is_refused():
    assert "cannot be used here" in Form({"effects": "XP 1 (2 days)"}).errors["effects"][0]
