"""The open calls: whom they wait for, and their answers as one viewer may read them."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaign.characters import roster
from campaign.characters.roster import Card
from campaign.core import codec
from campaign.core.log import Line, events_for, log_entries
from campaign.core.models import Campaign
from campaign.core.prepared import prepared
from campaign.core.visibility import Viewer
from campaign.play_by_post.checks import posts
from campaign.play_by_post.checks.commands import present, unanswered
from campaign.play_by_post.checks.models import Answer, Call, CallVisibility
from campaign.play_by_post.orders.waits import Due
from rules.words import Phrase

PREFIX = "call:"


@prepared
def _open(campaign: UUID) -> QuerySet[Call]:
    calls = Call.objects.open().filter(campaign=campaign)
    return calls.select_related("event").only("title", "arguments", "characters", "heard", "wants_post", "event__uuid")


def _open_for(viewer: Viewer) -> list[Call]:
    return list(_open(viewer.campaign.pk))


def dues(campaign: Campaign, state: Any) -> list[Due]:
    found = []
    for call in reversed(_open(campaign.pk)):
        prefix, among = (posts.PREFIX, posts.in_party) if call.wants_post else (PREFIX, present)
        moment, title, names = f"{prefix}{call.event.uuid}", codec.parse(Phrase, call.title), among(campaign, state)
        public = call.heard == CallVisibility.OPEN
        found += [Due(moment, title, who, names[who], public) for who in unanswered(call, names)]
    return found


@dataclass(frozen=True)
class AwaitedPost:
    """It is `mine` for a viewer who is one of those waited for."""

    uuid: UUID
    names: tuple[str, ...]
    question: Any
    secret: bool
    mine: bool


def awaited_posts(viewer: Viewer, state: Any) -> list[AwaitedPost]:
    """The open calls for a post. In a secret one, a player sees only their own characters."""
    found = []
    for call in (call for call in viewer.once(_open_for) if call.wants_post):
        cards = roster.cards(viewer, viewer.campaign.game.characters(state)).values()
        secret, question = call.heard != CallVisibility.OPEN, codec.parse(Phrase, call.title).params.get("question")
        if called := [one for one in cards if one.sheet.id in call.characters and (one.playable or not secret)]:
            names, mine = tuple(one.sheet.name for one in called), any(one.mine for one in called)
            found.append(AwaitedPost(call.event.uuid, names, question, secret, mine))
    return found


@dataclass(frozen=True)
class Row:
    """One character in a call. `line` is their roll, or None if they have not rolled or the viewer may not see it."""

    card: Card[Any]
    due: bool
    line: Line | None


@dataclass(frozen=True)
class Called:
    """It is `past` once the viewer has nothing to roll for it, and the table has done something else."""

    uuid: UUID
    title: Phrase
    heard: CallVisibility
    rows: list[Row]
    successes: int | None
    past: bool
    arguments: dict[str, Any]  # none for a blind call


def _moved_on(campaign: Campaign, call: Call) -> bool:
    """Whether anything has happened since the call. Only public events count, so a secret answer does not show."""
    newest = campaign.events.filter(public=True, pk__gt=call.event_id).values_list("pk", flat=True).first()
    return newest is not None and not call.answers.filter(event=newest).exists()


def _called(viewer: Viewer, call: Call, cards: dict[str, Card[Any]], names: dict[str, str]) -> Called:
    answers = dict(Answer.objects.filter(call=call, event__undone=False).values_list("event__uuid", "who"))
    read = log_entries(viewer, events_for(viewer).filter(uuid__in=answers))
    # A helper's roll comes before the one that it helps.
    lines = {answers[event.uuid]: line for event in read for line in event.lines if line.roll}
    shown = [
        who for who in call.characters if who in cards and (call.heard == CallVisibility.OPEN or cards[who].playable)
    ]
    answered = set(answers.values())
    rows = [Row(cards[who], who not in answered, lines.get(who)) for who in shown if who in answered or who in names]
    rolls = [row.line.roll for row in rows if row.line and row.line.roll]
    counted = len(rolls) == len(rows) > 1 and all(roll.outcome for roll in rolls)
    successes = sum(roll.succeeded for roll in rolls) if counted else None
    past = not any(row.due and row.card.playable for row in rows) and _moved_on(viewer.campaign, call)
    title, arguments = codec.parse(Phrase, call.title), {} if call.heard == CallVisibility.BLIND else call.arguments
    return Called(call.event.uuid, title, CallVisibility(call.heard), rows, successes, past, arguments)


def open_calls(viewer: Viewer, state: Any) -> list[Called]:
    """In a private or blind call, a player sees only the rows of their own characters."""
    calls = [call for call in viewer.once(_open_for) if not call.wants_post]
    cards = roster.cards(viewer, viewer.campaign.game.characters(state)) if calls else {}
    found = (_called(viewer, call, cards, present(viewer.campaign, state)) for call in calls)
    return [called for called in found if called.rows]
