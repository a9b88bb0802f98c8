"""A first draft of an entry, told from the public events that no entry covers yet."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Max
from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.log import public_notes
from campaign.core.markdown import escape
from campaign.core.models import Campaign
from campaign.core.wording import word
from rules.notes import Note
from rules.words import Phrase

# What is worth telling in every game, in the chronicler's voice.
SENTENCES: dict[str, Any] = {
    "party.left": _("We said goodbye to %(who)s."),
    "status.fainted": _("%(who)s fell unconscious."),
    "status.woke": _("%(who)s came round."),
    "fight.began": _("We had to fight %(foes)s."),
    "fight.enemies_joined": _("More arrived: %(foes)s."),
    "foe.defeated": _("%(hero)s brought down %(who)s."),
    "turn.declares": _("%(who)s tried something: “%(text)s”."),
    "fight.victory": _("We won the fight."),
    "fight.defeat": _("We lost the fight."),
    "fight.party_retreated": _("We ran for it."),
    "fight.enemies_retreated": _("They fled."),
    "fight.parley": _("In the end, words settled it."),
    "fight.called_off": _("The fight came to nothing."),
    "level.reached": _("%(who)s reached level %(level)s."),
    "party.entered": ngettext_lazy("%(who)s joined the party.", "%(who)s joined the party.", "count"),
    "party.aside": _("%(who)s stayed behind."),
    "party.back": _("%(who)s was with us again."),
}
FIGHT_NEWS = _("A fight began, against %(foes)s.")  # for someone catching up, to whom the fight may not be over
TURNING_POINTS = ("fight.", "level.", "status.")

Told = tuple[UUID, Phrase]  # a note's text, after the id of its event


@dataclass(frozen=True)
class Draft:
    title: str
    text: str
    covers: UUID | None


@dataclass(frozen=True)
class Summary:
    """An adventure that has been closed. The entry that sums it up takes its `id`."""

    id: str
    title: str
    draft: Callable[[], Draft]


@dataclass(frozen=True, kw_only=True)
class Chronicle:
    """What a game adds to the drafts. Each tuple lists note codes, and a note that has no sentence is not told."""

    sentences: Mapping[str, Any]
    retell: Callable[[Iterable[Told]], Iterable[Told]] = iter  # drops or rewrites notes before they are told
    blows: tuple[str, ...] = ()  # their `who` gets the credit for any enemy that falls later in the same event
    gathered: tuple[str, ...] = ()  # a run of one of these is one sentence, which lists each `who`
    dawns: tuple[str, ...] = ()  # they begin the day whose `number` they give
    fight_openings: tuple[str, ...] = ("fight.began",)
    new_paragraph: tuple[str, ...] = ()  # besides dawns and fights
    turning_points: tuple[str, ...] = ()  # codes, or their beginnings, that come first when catching up
    last_adventure: Callable[[Any], Summary | None] = lambda state: None

    @cached_property
    def words(self) -> dict[str, Any]:
        return {**SENTENCES, **self.sentences}


def _beats(chronicle: Chronicle, notes: list[tuple[UUID, Note]]) -> list[Phrase]:
    """The phrases worth telling. Enemies that one hero brings down one after another share a sentence."""
    attackers: dict[UUID, Any] = {}
    beats: list[Phrase] = []
    for event, phrase in chronicle.retell((event, note.text) for event, note in notes):
        if phrase.code in chronicle.blows:
            attackers[event] = phrase.params["who"]
        params: dict[str, Any] = {**phrase.params, "hero": attackers.get(event) or gettext("Something")}
        if phrase.code in ("party.entered", *chronicle.gathered):
            earlier: Any = beats.pop().params["who"] if beats and beats[-1].code == phrase.code else ()
            params = {"who": (*earlier, params["who"]), "count": len(earlier) + 1}
        if phrase.code == "foe.defeated" and beats and beats[-1].code == phrase.code:
            last: Any = beats[-1].params
            if last["hero"] == params["hero"]:
                beats.pop()
                params["who"] = (*(last["who"] if isinstance(last["who"], tuple) else [last["who"]]), params["who"])
        if phrase.code in chronicle.words:
            beats.append(Phrase(phrase.code, params))
    return beats


def _sentence(beat: Phrase, words: Mapping[str, Any]) -> str:
    sentence = capfirst(word(beat, words))
    return sentence if re.search(r"[.!?…]$", sentence) else f"{sentence}."


def highlights(chronicle: Chronicle, notes: list[tuple[UUID, Note]], most: int) -> list[str]:
    """At most `most` sentences, in the order of events. Turning points are chosen first, and then the latest others.

    A sentence names its day if that has changed. A dawn is told only if nothing has followed it.
    """
    news = chronicle.words | dict.fromkeys(chronicle.fight_openings, FIGHT_NEWS)
    beats, dated, day = _beats(chronicle, notes), [], None
    for index, beat in enumerate(beats):
        day = beat.params["number"] if beat.code in chronicle.dawns else day
        if beat.code not in chronicle.dawns or index == len(beats) - 1:
            dated.append((beat.code.startswith(TURNING_POINTS + chronicle.turning_points), index, day))
    told, named = [], None
    for _turning, index, day in sorted(sorted(dated)[-most:], key=lambda one: one[1]):
        heading = f"{gettext('Day %(number)s') % {'number': day}}: " if day != named else ""
        told.append(heading + _sentence(beats[index], news))
        named = day
    return told


def draft(campaign: Campaign) -> Draft:
    covered = campaign.entries.filter(removed=False).aggregate(last=Max("covers"))["last"] or 0
    notes, chronicle = public_notes(campaign, after=covered), campaign.game.chronicle
    beats = _beats(chronicle, notes)
    text = ""
    for beat in beats:
        text += "\n\n" if beat.code in (*chronicle.dawns, *chronicle.fight_openings, *chronicle.new_paragraph) else " "
        if beat.code in chronicle.dawns:
            text += "## " + gettext("Day %(number)s") % beat.params + "\n\n"
        text += escape(_sentence(beat, chronicle.words))
    days = [beat.params["number"] for beat in beats if beat.code in chronicle.dawns]
    title = gettext("Day %(number)s") % {"number": days[0]} if days else ""
    if len(days) > 1:
        title = gettext("Days %(first)s to %(last)s") % {"first": days[0], "last": days[-1]}
    return Draft(title, text.strip(), notes[-1][0] if notes else None)
