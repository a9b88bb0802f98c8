"""The only writer of game state: one command, one transaction, one event."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.db.models import Q, QuerySet
from pydantic_core import to_jsonable_python

from campaign.core import codec, store
from campaign.core.commands import YES, CommandForm, Forbidden, Play, digest
from campaign.core.models import NOTICE, Campaign, Event, MemberRole, Membership
from campaign.core.prepared import prepared
from campaign.core.visibility import Viewer
from rules import roster
from rules.dice import Dice
from rules.notes import Audience, Note


@dataclass(frozen=True)
class Command:
    """Plain data, with no request behind it. The same actor, name, arguments and key run only once.

    Its event appears in `thread`, or else in the table's. `how` and `cause` are as in its event.
    Unless it lists what has been `confirmed`, it is asked nothing, since nobody may be there to answer.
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
    """`event` is None when the command changed nothing and had nothing to say. `state` is, unless it has just run.

    `campaign` is as it was read under the lock.
    """

    event: Event | None
    new_id: str
    destination: str | None
    campaign: Campaign
    state: Any = None


class Invalid(Exception):
    def __init__(self, form: CommandForm) -> None:
        super().__init__(form.errors.as_json())
        self.form = form


@prepared
def _sent_before(campaign: UUID, key: str) -> QuerySet[Event, int]:
    return Event.objects.filter(campaign=campaign, key=key).order_by().values_list("pk", flat=True)


def run(command: Command, form_class: type[CommandForm], dice: Dice) -> Done:
    """Raises `Invalid`, `Refused` or `ConfirmationNeeded`, and then has written nothing."""
    viewer = Viewer(command.actor)
    if not viewer.plays or (form_class.gm_only and not viewer.is_gm):
        raise Forbidden("forbidden.gm" if viewer.plays else "forbidden.reader")
    with transaction.atomic():
        campaign = viewer.campaign.locked()
        form = form_class(command.args, campaign=campaign)
        if not form.is_valid():
            raise Invalid(form)
        key = digest([command.actor.uuid, command.name, form.cleaned_data, command.key])
        new_id = str(uuid5(campaign.id, key))
        event, state = campaign.events.get(key=key) if _sent_before(campaign.pk, key) else None, None
        if event is None:
            play = Play(store.load(campaign), viewer, dice, new_id, command.confirmed)
            game = campaign.game
            result = form.apply(play).then(roster.tell_apart, play.state).then(game.settle, dice)
            changes = store.diff(campaign, play.state, result.state)
            if changes or result.notes:
                store.write(campaign, changes)
                event = _record(campaign, command, form.cleaned_data, key, result.notes, changes)
                _tell(campaign, event, in_view=game.in_view(play.state) != game.in_view(result.state))
                form.saved(play, event)
                state = result.state
        return Done(event, new_id, form.destination(new_id), campaign, state)


def announce(viewer: Viewer, notes: Sequence[Note]) -> None:
    """Log a change that was made outside the game, and so is outside undo."""
    _record(viewer.campaign, Command(NOTICE, viewer.member, {}, ""), {}, uuid4().hex, notes, [])
    viewer.campaign.touch()


def _record(
    campaign: Campaign,
    command: Command,
    args: Mapping[str, Any],
    key: str,
    notes: Sequence[Note],
    changes: Sequence[store.Change],
) -> Event:
    event = Event.objects.create(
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
    listed = {uuid for note in notes if isinstance(note.audience, tuple) for uuid in note.audience}
    if listed:
        event.listeners.set(campaign.memberships.filter(uuid__in=listed))
    return event


def _tell(campaign: Campaign, event: Event, *, in_view: bool) -> None:
    """Stir the open pages of those for whom something is new, and no others."""
    members = Membership.objects.filter(campaign=campaign)
    if not event.public and not in_view:
        members = members.filter(Q(role=MemberRole.GM) | Q(pk__in=event.listeners.all()))
    members.touch()
