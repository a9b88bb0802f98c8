"""How the diary's drafts tell Persona's fights."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.journal.drafts import Chronicle, Told
from rules.words import Phrase

SENTENCES: dict[str, Any] = {
    "blow.weak": (
        _("We found that %(element)s was too much for %(who)s."),
        _("One touch of %(element)s showed us how to hurt %(who)s."),
    ),
    "ill.flees": (_("%(who)s fled in terror."), _("Fear got the better of %(who)s, who ran.")),
    "turn.all_out": (
        _("At a word from %(who)s, we all charged."),
        _("%(who)s saw the opening, and we went in together."),
    ),
    "world.left": (_("We left the demon world."), _("We came back to our own world.")),
}


def _retell(notes: Iterable[Told]) -> Iterator[Told]:
    """Each of an enemy's weaknesses is told once, and nobody gets the credit for what an ailment does."""
    weaknesses: list[tuple[Any, Any]] = []
    for event, phrase in notes:
        if phrase.code == "ill.bites":
            phrase = Phrase(phrase.code, {"who": ""})
        elif phrase.code == "blow.weak":
            who = phrase.params["who"]  # an enemy's name is a phrase, and a hero's is a string
            if not isinstance(who, Phrase) or (found := (who.params["name"], phrase.params["element"])) in weaknesses:
                continue
            weaknesses.append(found)
        yield event, phrase


CHRONICLE = Chronicle(
    sentences=SENTENCES,
    retell=_retell,
    foe_names={"shadow.late_homework": _("piece of late homework")},
    blows=("blow.weapon", "blow.skill", "blow.repel", "ill.bites"),
    once=("turn.all_out",),
    turning_points=("world.",),
)
