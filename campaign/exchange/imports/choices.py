"""Cells that choose: one of a list, several of it, or yes and no. A word that is not known is asked about."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.catalogues.forms import Terms
from campaign.catalogues.spreadsheet import NO_CHOICE
from campaign.core import lists
from campaign.core.forms import lazy_label, whole_lists
from campaign.core.wording import word, wordings
from campaign.exchange.imports.questions import LEAVE_OUT, Asker
from rules.texts import excerpt, key
from rules.words import say

Words = Mapping[str, Any]  # for a choice's value, its other names with commas, which may be translatable
YES = "yes, y, sí, s, true, verdadero, x, 1, on, ✓, ✔, ✅, ☑"
NO = "no, n, false, falso, 0, off, ☐, ✗, ✘, ❌"
NONE = "none, no, nothing, ninguno, ninguna, nada"
ALL = "all, any, anywhere, everywhere, todos, todas, todo, cualquiera, en todas partes, *"
LEFT_OUT = {LEAVE_OUT: gettext_lazy("Leave it out")}
NUMBERED = re.compile(r"(?i)^(?:[0-9]{1,2}|[ivx]{1,5}) ?[-–.:)] *(?=[^\W\d])")
AND = re.compile(r"(?i)[/+&]| (?:and|or|y|e|o|u) ")


def _key(text: str) -> str:
    """As `key`, but `1/2`, `1.2`, `-12` and `12` stay apart, and a lone symbol is kept."""
    text = re.sub(r"^[-−](?=\d)", "minus", re.sub(r"[.,]0+$", "", text.strip()))
    text = re.sub(r"(?<=\d) ?[/⁄] ?(?=\d)", "over", text.replace("½", "1/2").replace("¼", "1/4").replace("⅓", "1/3"))
    return key(re.sub(r"(?<=\d)\W+(?=\d)", "point", text)) or text[:1]


def _is_among(cell: str, words: str) -> bool:
    return _key(cell) in map(_key, words.split(","))


@dataclass
class Chooser:
    """The choices of one column, by their labels in any language and by the `words` of their game."""

    labels: Mapping[str, Any]
    words: Words
    heading: str
    asker: Asker

    def _names(self) -> Iterator[tuple[str, str]]:
        """Each with its choice. Of two that are spelt alike, the later wins."""
        for value in self.labels:
            yield from ((name, value) for name in ",".join(wordings(self.words.get(value, value))).split(","))
        for value, label in self.labels.items():
            yield from ((re.sub("^(The|El|La|Los) ", "", name), value) for name in (value, *wordings(label)))
            yield from [(f"1d{value}", value)] * value.isdecimal()
        for value, label in self.labels.items():
            yield from ((name, value) for name in wordings(label))

    @cached_property
    def _known(self) -> dict[str, str]:
        return {_key(name): value for name, value in self._names()}

    def find(self, cell: str) -> str | None:
        """It may be in the plural, or have its number before it."""
        name = _key(NUMBERED.sub("", cell))
        singulars = (name.removesuffix("s"), name.removesuffix("es")) if len(name) > 4 else ()
        return next((self._known[one] for one in (_key(cell), name, *singulars) if one in self._known), None)

    def one(self, cell: str) -> str:
        if (value := self.find(cell)) is not None:
            return value
        options = {value: label for value, label in self.labels.items() if label != NO_CHOICE}
        if all(map(str.isdecimal, options)):  # a die, which no word could explain
            problem = _("“%(name)s” is none of these: %(options)s.")
            raise forms.ValidationError(problem % {"name": excerpt(cell), "options": ", ".join(options.values())})
        answer = self.asker.ask(cell, self.heading, {value or "none": options[value] for value in options} | LEFT_OUT)
        return answer if answer and answer in self.labels else ""

    def several(self, cell: str) -> list[str]:
        parts = [part.strip(" .") for part in re.split("[,;\n]", cell)]
        parts = [one.strip() for part in parts for one in ([part] if self.find(part) else AND.split(f" {part}"))]
        return [value for part in parts if part and (value := self.one(part))]


def of_one(name: str, field: forms.ChoiceField, words: Words, heading: str, asker: Asker) -> Callable[[str], str]:
    """A game's words for leaving any field blank are under "", and those for this one under `not` and its name."""
    labels = {str(value): label for value, label in getattr(field, "choices", ())}
    if enums := getattr(field.widget, "enums", ()):  # their labels were worded in the reader's language only
        labels |= {member.value: lazy_label(member) for member in lists.known(*enums)}
    blank = ", ".join((NONE, words.get("", NONE), words.get(f"not {name}", NONE)))
    return Chooser(labels, {**words, "": blank}, heading, asker).one


def of_several(field: Terms, words: Words, heading: str, asker: Asker) -> Callable[[str], str]:
    """`All` becomes `*`, which the field takes for every one that it offers."""
    enums = whole_lists(field.members)
    offered = lists.offered(*enums) or field.members
    members = {member.value: member for member in (*lists.known(*enums), *offered)}
    chooser = Chooser({value: lazy_label(member) for value, member in members.items()}, words, heading, asker)

    def read(cell: str) -> str:
        if not chooser.find(cell) and _is_among(cell, f"{ALL}, {NONE}"):
            return "*" * _is_among(cell, ALL)
        return ", ".join(word(members[value]) for value in chooser.several(cell))

    return read


def of_tick(name: str, words: Words, heading: str, asker: Asker) -> Callable[[str], str]:
    """A game's words for ticking a field are under its name, and those for the opposite under `not` and its name."""
    labels = {"yes": lazy_label(say("value.yes")), "no": lazy_label(say("value.no"))}
    known = {"yes": f"{YES}, {words.get(name, YES)}", "no": f"{NO}, {words.get(f'not {name}', NO)}"}
    chooser = Chooser(labels, known, heading, asker)
    return lambda cell: "on" * ((chooser.find(cell) or asker.ask(cell, heading, labels)) == "yes")
