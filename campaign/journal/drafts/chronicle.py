"""What a game gives to the drafts, and what it gets back."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from uuid import UUID

from campaign.core.markdown import escape
from campaign.journal.drafts.sentences import SENTENCES
from rules.words import Phrase

Told = tuple[UUID, Phrase]  # a note's text, after the id of its event
POST = "post"  # the code of a post among the notes. Its `text` is markup, which goes into the draft as it is.


@dataclass(frozen=True)
class Draft:
    """`covers` is its last event and `covers_post` its last post. It is `cut_short` if one entry cannot hold it all."""

    title: str
    text: str
    covers: UUID | None
    covers_post: UUID | None = None
    cut_short: bool = False


@dataclass(frozen=True)
class Summary:
    """An adventure that has been closed. The entry that sums it up takes its `id`."""

    id: str
    title: str
    draft: Callable[[], Draft]


def outline(state: Any) -> Summary | None:
    """The last adventure's goal and scenes, for the chronicler to fill out."""
    if not state.tales_told:
        return None
    tale = state.tales_told[-1]
    scenes = "\n".join(f"{number}. {escape(scene.title)}" for number, scene in enumerate(tale.scenes, 1))
    return Summary(tale.id, tale.title, lambda: Draft(tale.title, f"{escape(tale.goal)}\n\n{scenes}".strip(), None))


@dataclass(frozen=True, kw_only=True)
class Chronicle:
    """What a game adds to the drafts. Each tuple lists note codes, and a note that has no sentence is not told.

    A code's sentence may be a tuple of them, which take turns.
    """

    sentences: Mapping[str, Any]
    retell: Callable[[Iterable[Told]], Iterable[Told]] = iter  # drops or rewrites notes before they are told
    foe_names: Mapping[str, Any] = field(default_factory=dict)  # for starters whose own names cannot be counted
    blows: tuple[str, ...] = ()  # their `who` gets the credit for any enemy that falls later in the same event
    falls: tuple[str, ...] = ("foe.defeated",)  # their `who` is an enemy that is out of the fight
    arrivals: tuple[str, ...] = ("fight.enemies_joined",)  # their `foes` join the fight
    sightings: tuple[str, ...] = ()  # their `foes` are creatures that were unknown until then
    gathered: tuple[str, ...] = ()  # a run of one of these is one sentence, which lists each `who`
    once: tuple[str, ...] = ()  # these are not told again in the same words within a day or a fight
    dawns: tuple[str, ...] = ()  # they begin the day whose `number` they give, or tell the days from it to `last`
    fight_openings: tuple[str, ...] = ("fight.began",)
    headings: tuple[str, ...] = ("adventure.scene",)  # their `title` heads what follows
    new_paragraph: tuple[str, ...] = ("adventure.began",)  # besides dawns and fights
    turning_points: tuple[str, ...] = ()  # codes, or their beginnings, that come first when catching up
    last_adventure: Callable[[Any], Summary | None] = outline

    @cached_property
    def words(self) -> dict[str, Any]:
        return {**SENTENCES, **self.sentences}

    def tells(self, phrase: Phrase) -> bool:
        return phrase.code in self.words or phrase.code == POST
