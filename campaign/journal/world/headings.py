"""The headings of a town and of a world, which the whole table fills in at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.journal.models import TopicKind, TopicLine

# Each heading's title, and the question that gets a table talking.
HEADINGS: dict[str, tuple[Any, Any]] = {
    "population": (_("Population"), _("How many live here, and who are they?")),
    "ruler": (_("Ruler"), _("Who has the last word?")),
    "surroundings": (_("Surroundings"), _("What land and weather is it set in?")),
    "landmarks": (_("Landmarks"), _("What would you point out from afar?")),
    "specialty": (_("Specialty goods"), _("What do people come here to buy?")),
    "senses": (_("Sights, sounds and smells"), _("What do you notice at the gate?")),
    "shape": (_("Shape"), _("What would its map look like?")),
    "history": (_("History"), _("What does every child learn about the past?")),
    "countries": (_("Countries"), _("Who lives where?")),
    "threats": (_("Threats"), _("What keeps its people awake?")),
    "mysteries": (_("Mysteries"), _("What does nobody know?")),
}
OF_KIND: dict[str, tuple[str, ...]] = {
    TopicKind.TOWN: ("population", "ruler", "surroundings", "landmarks", "specialty", "senses", "threats"),
    TopicKind.WORLD: ("shape", "history", "countries", "threats", "mysteries"),
}


@dataclass(frozen=True)
class Section:
    key: str
    title: Any
    prompt: Any
    lines: Sequence[Any]


def sections(lines: Sequence[TopicLine], kind: str = "") -> list[Section]:
    """The headings that have lines, which a page keeps when it becomes another kind, and all of this `kind`'s."""
    every = (Section(key, *words, [one for one in lines if one.heading == key]) for key, words in HEADINGS.items())
    return [section for section in every if section.lines or section.key in OF_KIND.get(kind, ())]
