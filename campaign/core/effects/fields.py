"""The form field for a list of effects: a row of pickers for each, under its sentence, and a box to type them in.

Its value is the typed text, so a file and a page are read alike. A changed row rewrites its own sentence there.
"""

import re
from collections.abc import Callable, Mapping
from itertools import groupby
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.effects.language import QUOTES, Clause, EffectLanguage, Part, What, sentences_of
from campaign.core.wording import label
from rules.effects import COUNTED, Span, When, Whom
from rules.frozen import replace
from rules.words import Refused

MAX_LENGTH = 1_500
LanguageSource = EffectLanguage[Any] | Callable[[], EffectLanguage[Any]]  # a function is called at each use


class Picked(str):
    """The typed text, with what each row of pickers held, by its sentence. An unfinished row cannot be parsed back."""

    clauses: Mapping[str, Clause] = {}
    previewing = False


def _posted(language: EffectLanguage[Any], data: Mapping[str, Any], row: str) -> Clause | None:
    def value(name: str) -> str:
        """Without what would end its place in the sentence: quotes, and outside a quoted name a semicolon."""
        ends = f"[{QUOTES}]" if name.endswith("name") else f"[;{QUOTES}]"
        return " ".join(re.sub(ends, " ", str(data.get(f"{row}-{name}", ""))[:100]).split())

    def part(what: What, at: str) -> Part:
        subject = value(f"{at}name") if what.named else value(f"{at}subject")
        return Part(what.key, subject if what.named or subject in what.subjects else "", value(f"{at}amount"))

    def chosen(members: Any, name: str, default: Any) -> Any:
        return next((member for member in members if member == value(name)), default)

    if (what := language.what(value("what"))) is None:
        return None
    options = tuple(
        part(option, f"{option.key}-")
        for option in language.options
        if any(value(f"{option.key}-{name}") for name in ("on", "subject", "name", "amount"))
    )
    span, count = chosen(Span, "span", None), value("count")
    rounds = (int(count) if re.fullmatch("[0-9]{1,4}", count) else 0 if count else 1) if span in COUNTED else 0
    return Clause(
        part(what, ""), chosen(When, "when", When.USED), chosen(Whom, "whom", Whom.TARGET), span, rounds, options
    )


def _picker(what: What, part: Part | None, name: str) -> dict[str, Any]:
    hidden = {"", *(key for key in what.removed if not part or key != part.subject)}
    subjects = [(key, label(text)) for key, text in what.subjects.items() if key not in hidden]
    return {"what": what, "name": name, "part": part or Part(), "on": part is not None, "subjects": subjects}


class EffectsInput(forms.Widget):
    """With `can_preview`, a browser without JavaScript has a button that brings the form back with its sentences."""

    template_name = "forms/_effects.html"
    use_fieldset = True

    def __init__(self, language: LanguageSource, *, can_preview: bool = True) -> None:
        super().__init__()
        self.source, self.can_preview = language, can_preview

    @property
    def language(self) -> EffectLanguage[Any]:
        return self.source if isinstance(self.source, EffectLanguage) else self.source()

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        if f"{name}-0-what" not in data:
            return data.get(name)
        parts, clauses = sentences_of(str(data.get(name, ""))), {}
        for row in (f"{name}-{at}" for at in range(self.language.most + 1)):
            clause = None if data.get(f"{row}-remove") else _posted(self.language, data, row)
            was, now = str(data.get(f"{row}-was", "")), self.language.write(clause) if clause else ""
            if clause:
                clauses[now] = clause
            if now == str(data.get(f"{row}-drawn", "")) and not data.get(f"{row}-remove"):
                continue
            if was in parts:
                parts[parts.index(was)] = now
            elif now not in parts:  # the text may have been given this sentence already
                parts.append(now)
        picked = Picked("; ".join(filter(None, parts)))
        picked.clauses, picked.previewing = clauses, f"{name}-preview" in data
        return picked

    def _row(self, name: str, typed: str, held: Clause | None) -> dict[str, Any]:
        language, problem = self.language, ""
        try:
            clause = language.describe(language.parse_one(typed)) if typed else Clause(when=language.whens[0])
        except Refused as refusal:
            problem = label(refusal.reason)
            clause = held or next(iter(language.readings(typed)), Clause())
        if held and not problem:  # the game may have filled in a duration, but the rest stays as it was picked
            clause = replace(held, span=clause.span, count=clause.count)
        what, options = language.what(clause.what.key), {part.key: part for part in clause.options}
        return {
            "name": name,
            "typed": typed,
            "drawn": language.write(clause) if what else "",
            "problem": problem,
            "clause": clause,
            "counted": clause.span in COUNTED,
            "picker": _picker(what, clause.what, f"{name}-") if what else None,
            "options": [_picker(one, options.get(one.key), f"{name}-{one.key}-") for one in language.options],
        }

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        language, held = self.language, getattr(value, "clauses", {})
        parts = sentences_of(str(value or "")[:MAX_LENGTH])[: language.most]
        rows = [*parts, ""] if len(parts) < language.most else parts
        return super().get_context(name, value, attrs) | {
            "language": language,
            "can_preview": self.can_preview,
            "rows": [self._row(f"{name}-{at}", part, held.get(part)) for at, part in enumerate(rows)],
            "groups": [(group, list(whats)) for group, whats in groupby(language.whats, key=lambda what: what.group)],
            "subjects": [_picker(what, None, "") for what in language.whats if what.subjects],
            "any_named": any(what.named for what in language.whats),
        }


class EffectsField(forms.CharField):
    """Cleans to a tuple of the game's effects. A form whose language depends on its campaign sets `language` later."""

    def __init__(
        self, language: LanguageSource, *, required: bool = False, can_preview: bool = True, **options: Any
    ) -> None:
        options.setdefault("label", _("Effects"))
        widget = EffectsInput(language, can_preview=can_preview)
        super().__init__(max_length=MAX_LENGTH, required=required, widget=widget, **options)

    @property
    def language(self) -> EffectLanguage[Any]:
        language: EffectLanguage[Any] = self.widget.language
        return language

    @language.setter
    def language(self, language: EffectLanguage[Any]) -> None:
        self.widget.source = language

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}  # a `maxlength` would silently cut what is pasted

    def prepare_value(self, value: Any) -> Any:
        return self.language.text_of(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[Any, ...]:
        try:
            effects = self.language.parse(super().clean(value))
        except Refused as refusal:
            raise forms.ValidationError(label(refusal.reason)) from None
        if getattr(value, "previewing", False):
            raise forms.ValidationError(gettext("This is how it reads. Save when it is right."), code="preview")
        self.validate(effects)
        return effects
