"""Taking and leaving seats. Those of an imported campaign are kept until each member takes theirs with its link."""

from collections.abc import Iterator
from typing import Any

from django.db import IntegrityError, models, transaction

from campaign.accounts.models import User
from campaign.core.locking import locked
from campaign.core.models import Campaign, Event, Invitation, MemberRole, Membership
from campaign.core.runner import announce
from campaign.core.signals import reseated
from campaign.core.visibility import Viewer
from rules.notes import note

RANKS = (MemberRole.READER, MemberRole.PLAYER, MemberRole.GM)


def placeholder(name: str) -> User:
    """An account that nobody can sign in to. No real name has an asterisk, so the name itself stays free."""
    marked = f"{User.normalize_username(name)[:60]}*"
    namesakes = User.objects.filter(username__istartswith=marked).count()
    while True:
        try:
            with transaction.atomic():
                return User.objects.create_user(f"{marked}{namesakes + 1 if namesakes else ''}", is_active=False)
        except IntegrityError:
            namesakes += 1


def character_names(seat: Membership) -> list[str]:
    return [
        sheet["name"] for sheet in seat.characters.filter(piece__in_play=True).values_list("piece__data", flat=True)
    ]


def take(invitation: Invitation, user: User) -> bool:
    """False if the link was used or replaced a moment ago. Whoever has a seat already has it merged with this."""
    with locked(invitation.campaign_id) as campaign:
        return _take(campaign, invitation, user)


def _take(campaign: Campaign, invitation: Invitation, user: User) -> bool:
    seat = campaign.memberships.filter(invitation__token=invitation.token).first()
    if seat is None:
        return False
    vacated, own = seat.user, campaign.memberships.filter(user=user).first()
    campaign.invitations.filter(seat=seat).delete()
    if own:
        _merge(seat, own)
    else:
        seat.user, seat.kept_for = user, ""
        seat.save(update_fields=["user", "kept_for"])
    vacated.delete()
    campaign.touch()
    return True


def leave_campaign(member: Membership) -> None:
    """Their characters stay, in the GM's hands. The campaign must be locked."""
    characters = list(member.characters.values_list("pk", flat=True))
    if names := character_names(member):
        who = member.kept_for or member.user.username
        announce(Viewer(member), [note("member.left", who=who, characters=tuple(names))])
    (member.user if member.kept_for else member).delete()
    reseated.send(Membership, campaign=member.campaign, characters=characters)
    member.campaign.touch()


def withdraw_kept(campaign: Campaign) -> None:
    """Before it is deleted for good. The accounts that stand in for its absent members would outlive it."""
    User.objects.filter(pk__in=list(campaign.memberships.exclude(kept_for="").values_list("user", flat=True))).delete()


def _merge(seat: Membership, own: Membership) -> None:
    roles = (seat.role, own.role)
    own.role = max(roles, key=RANKS.index)
    own.save(update_fields=["role"])
    changed = [member for member, role in zip((seat, own), roles, strict=True) if role != own.role]
    characters = [pk for member in changed for pk in member.characters.values_list("pk", flat=True)]
    _readdress(seat, own)
    for model, field in _references():
        rows = model._base_manager.filter(**{field: seat})
        for other in _unique_with(model, field):
            rows.filter(**{f"{other}__in": model._base_manager.filter(**{field: own}).values(other)}).delete()
        rows.update(**{field: own})
    reseated.send(Membership, campaign=own.campaign, characters=characters)


def _readdress(seat: Membership, own: Membership) -> None:
    """A private note names its readers by their UUIDs."""
    old, new = str(seat.uuid), str(own.uuid)
    for pk in list(Event.listeners.through.objects.filter(membership=seat).values_list("event", flat=True)):
        event = Event.objects.only("notes").get(pk=pk)
        for stored in event.notes:
            if isinstance(stored.get("audience"), list):
                stored["audience"] = [new if reader == old else reader for reader in stored["audience"]]
        event.save(update_fields=["notes"])


def _references() -> Iterator[tuple[Any, str]]:
    """Every column that points to a member, whichever app it belongs to."""
    for relation in Membership._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel):
            yield relation.related_model, relation.field.name


def _unique_with(model: Any, field: str) -> list[str]:
    """The things of which a member has one row each, such as a thread's read mark."""
    pairs = [*model._meta.unique_together, *(one.fields for one in model._meta.total_unique_constraints)]
    return [other for pair in pairs if field in pair for other in pair if other != field]
