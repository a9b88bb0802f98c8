"""The only writer of game state: each command writes the pieces that it changed, and one event."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4, uuid5

from django.db.models import F, Q, QuerySet
from django.db.models.sql import Query
from django.forms import Form
from pydantic_core import to_jsonable_python

from campaign.core import codec, store
from campaign.core.commands import YES, Forbidden, Play, digest
from campaign.core.models import NOTICE, Campaign, Event, MemberRole, Membership
from campaign.core.prepared import insert, prepared, prepared_write, updating
from campaign.core.visibility import Viewer
from rules import roster
from rules.dice import Dice
from rules.notes import Audience, Note


@dataclass(frozen=True)
class Command:
    """Plain data, with no request behind it. The same actor, name, arguments and key run only once.

    Its event appears in `thread`, or else in the table's, and takes its `how` and `cause` from here.
    By default every question counts as `confirmed`, since nobody may be there to answer.
    """

    name: str
    actor: Membership
    args: Mapping[str, Any]
    key: str
    thread: UUID | None = None
    how: str = ""
    cause: Event | None = None
    confirmed: Collection[str] = (YES,)


@dataclass(frozen=True)
class Done:
    """`event` is None when the command changed nothing and had nothing to say. For a repeat, it is the earlier one.

    `state` is the game as it now stands. The command is `followed` if declared moves have changed it since.
    """

    event: Event | None
    new_id: str
    destination: str | None
    state: Any
    repeated: bool = False
    followed: bool = False


class Invalid(Exception):
    def __init__(self, form: Form) -> None:
        super().__init__(form.errors.as_json())
        self.form = form


@prepared
def _sent_before(campaign: UUID, key: str) -> QuerySet[Event, int]:
    return Event.objects.filter(campaign=campaign, key=key).order_by().values_list("pk", flat=True)


def run(command: Command, campaign: Campaign, state: Any, dice: Dice) -> Done:
    """The caller holds the campaign's lock, and has its present `state`.

    Raises `Invalid`, `Refused` or `ConfirmationNeeded`, and then has written nothing.
    """
    viewer, game = Viewer(command.actor).knowing(state), campaign.game
    form_class = game.commands[command.name]
    if not viewer.plays or (form_class.gm_only and not viewer.is_gm):
        raise Forbidden("forbidden.gm" if viewer.plays else "forbidden.reader")
    form = form_class(command.args, campaign=campaign)
    if not form.is_valid():
        raise Invalid(form)
    key = digest([command.actor.uuid, command.name, form.cleaned_data, command.key])
    new_id = str(uuid5(campaign.id, key))
    if _sent_before(campaign.pk, key):
        return Done(campaign.events.get(key=key), new_id, form.destination(new_id), state, repeated=True)
    play = Play(game.refreshed(campaign, state), viewer, dice, new_id, command.confirmed)
    result = form.apply(play).then(roster.tell_apart, state).then(game.settle, dice)
    changes = store.diff(campaign, state, result.state)
    if not changes and not result.notes:
        return Done(None, new_id, form.destination(new_id), state)
    store.write(campaign, changes)
    event = _record(campaign, command, form.cleaned_data, key, result.notes, changes)
    seen = event.public or (bool(changes) and game.in_view(state) != game.in_view(result.state))
    _touch_readers(campaign, event, in_view=seen)
    form.after = result.state
    form.saved(play, event)
    # A character who comes back takes their old place in the party, which only the stored rows know.
    returned = {one.id for one in game.characters(result.state)} - {one.id for one in game.characters(state)} - {new_id}
    return Done(event, new_id, form.destination(new_id), store.load(campaign) if returned else result.state)


def announce(
    viewer: Viewer, notes: Sequence[Note], *, in_view: bool = True, changes: store.Changes | None = None
) -> None:
    """Log a change made outside the game, and so outside undo. If not `in_view`, only its readers' pages refresh.

    `changes` are what it does to pieces, which are written here. Undoing an earlier command takes them back too.
    """
    if changes:
        store.write(viewer.campaign, changes)
    event = _record(viewer.campaign, Command(NOTICE, viewer.member, {}, ""), {}, uuid4().hex, notes, changes or [])
    _touch_readers(viewer.campaign, event, in_view=in_view)


def _record(
    campaign: Campaign,
    command: Command,
    args: Mapping[str, Any],
    key: str,
    notes: Sequence[Note],
    changes: Sequence[store.Change],
) -> Event:
    event = Event(
        campaign=campaign,
        actor=command.actor,
        actor_name=command.actor.user.username,
        command=command.name,
        args=to_jsonable_python(args),
        key=key,
        notes=[codec.dump(note) for note in notes],
        changes=changes,
        public=any(note.audience is Audience.EVERYONE for note in notes),
        thread=command.thread or campaign.table_thread,
        how=command.how,
        cause=command.cause,
    )
    insert(event)
    listed = {uuid for note in notes if isinstance(note.audience, tuple) for uuid in note.audience}
    if listed:
        event.listeners.set(campaign.memberships.filter(uuid__in=listed))
    return event


@prepared_write
def _touch_everyone(campaign: UUID) -> Query:
    return updating(Membership.objects.filter(campaign=campaign), revision=F("revision") + 1)


def _touch_readers(campaign: Campaign, event: Event, *, in_view: bool) -> None:
    """Move the revision of each member for whom something is new, so that their open pages refresh."""
    if event.public or in_view:
        _touch_everyone(campaign.pk)
    else:
        campaign.memberships.filter(Q(role=MemberRole.GM) | Q(pk__in=event.listeners.all())).touch()
