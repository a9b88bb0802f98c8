"""A fight, or one round of it, as a post for a forum. It is made of the public notes, whoever asks."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.combats.prepared import BEGAN_A_FIGHT
from campaign.core import sums
from campaign.core.log import notes_of, public_notes
from campaign.core.markdown import escape
from campaign.core.models import Campaign, Event
from campaign.core.pages import page
from campaign.core.visibility import Viewer
from campaign.core.wording import label
from rules.fights import ENDING_NOTES
from rules.notes import Note
from rules.words import Text

EARLIER_FIGHTS = 20
ROUND = "fight.round"
CORRECTION = "log.corrected"
OPENING = ("blow.weapon", "blow.skill", "turn.", "ill.bites", "fight.", "log.")
LOUD = ("blow.weak", "blow.critical", "turn.all_out", "foe.defeated", "status.fainted", *ENDING_NOTES.values())


@dataclass(frozen=True)
class Style:
    title: str
    escape: Callable[[str], str]
    heading: str
    bold: str
    italic: str


def _without_tags(text: str) -> str:
    """BBCode has no escape that every forum reads, so an invisible space keeps a typed bracket from opening a tag."""
    return text.replace("[", "[\N{ZERO WIDTH SPACE}")


STYLES = {
    "markdown": Style("Markdown", escape, "### {}", "**{}**", "*{}*"),
    "bbcode": Style("BBCode", _without_tags, "[b][u]{}[/u][/b]", "[b]{}[/b]", "[i]{}[/i]"),
}


def _beginnings(campaign: Campaign) -> QuerySet[Event]:
    return campaign.events.filter(BEGAN_A_FIGHT, undone=False).only("uuid", "created", "campaign")


def _corrections(begun: Event) -> dict[UUID, list[Note]]:
    """The corrections of each event since `begun`, by that event's uuid. A correction's own corrections follow it."""
    later = begun.campaign.events.filter(corrects__pk__gte=begun.pk, public=True, undone=False)
    found: dict[UUID, list[Note]] = defaultdict(list)
    for event in later.select_related("corrects").only("uuid", "notes", "campaign", "corrects__uuid"):  # newest first
        assert event.corrects is not None
        found[event.corrects.uuid][:0] = [*notes_of(event), *found[event.uuid]]
    return found


def rounds_of(begun: Event) -> list[list[Note]]:
    """A fight's public notes, by round. Round 1 includes the opening, and the last round the XP that was earned.

    A correction follows what it corrects, whenever it was posted.
    """
    following = _beginnings(begun.campaign).filter(pk__gt=begun.pk).last()
    told = public_notes(begun.campaign, after=begun.pk - 1, before=following.pk if following else None)
    corrections = _corrections(begun)
    rounds: list[list[Note]] = [[]]
    for event, pairs in groupby(told, key=itemgetter(0)):
        notes, its_round = [said for _event, said in pairs if said.text.code != CORRECTION], rounds[-1]
        for said in notes:
            if said.text.code == ROUND and said.text.params["number"] != 1:
                rounds.append([])
            rounds[-1].append(said)
        its_round += corrections[event] if notes else []
        if any(said.text.code in ENDING_NOTES.values() for said in notes):
            break
    return rounds


def write(notes: Sequence[Note], closing: Sequence[Text], style: Style) -> str:
    paragraphs: list[list[str]] = [[]]
    for said in notes:
        code, text = said.text.code, style.escape(label(said.text))
        if code == ROUND:
            paragraphs += [[style.heading.format(text.removesuffix("."))], []]
            continue
        if code.startswith(OPENING):
            paragraphs.append([])
        if said.roll:
            text = style.italic.format(f"{text}: {style.escape(sums.result(said.roll))}.")
        elif not text.endswith((".", "!", "?")):
            text += "."
        paragraphs[-1].append(style.bold.format(text) if code in LOUD else text)
    status = "\n".join(f"- {style.escape(label(line))}" for line in closing)
    return "\n\n".join(filter(None, (*map(" ".join, paragraphs), status)))


def post_page(request: HttpRequest, viewer: Viewer, begun_id: UUID | None, status: Sequence[Text]) -> HttpResponse:
    """The page for copying a fight, by default the latest. `status` is added to a post that has the current round."""
    fights = _beginnings(viewer.campaign)
    latest = fights.first()
    begun = get_object_or_404(fights, uuid=begun_id) if begun_id else latest
    context: dict[str, Any] = {"fights": fights.values("uuid", "created")[:EARLIER_FIGHTS]}
    if begun:
        rounds, asked = rounds_of(begun), request.GET.get("round", "")
        numbers = [str(number) for number in range(1, len(rounds) + 1)]
        shown = [rounds[numbers.index(asked)]] if asked in numbers else rounds
        style = request.GET.get("style", "")
        style = style if style in STYLES else next(iter(STYLES))
        closing = status if begun == latest and shown[-1] is rounds[-1] else ()
        context |= {
            "begun": begun.uuid,
            "numbers": numbers,
            "round": asked if asked in numbers else "",
            "styles": STYLES.items(),
            "style": style,
            "text": write([said for notes in shown for said in notes], closing, STYLES[style]),
        }
    return page(request, viewer, "combats/post.html", context)
