"""Choosing some of the players, and changing who reads a page."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from campaign.characters import roster
from campaign.core.models import MemberRole, Membership
from campaign.core.visibility import Viewer
from campaign.journal.models import Topic
from campaign.prose import versions
from campaign.prose.documents import Document

EVERYONE, SOME, GMS = "", "some", "on"  # who reads a page, as its form and its versions say it


def players(viewer: Viewer) -> dict[Membership, str]:
    """Each player, named by their characters and their account."""
    cards = roster.cards(viewer, viewer.campaign.game.characters(viewer.state)).values()
    members = viewer.campaign.memberships.filter(role=MemberRole.PLAYER).select_related("user")
    return {member: player_name(member, cards) for member in members}


def player_name(member: Membership, cards: Iterable[roster.Card[Any]]) -> str:
    played = ", ".join(card.sheet.name for card in cards if card.player == member.user.username)
    return f"{played} ({member.user.username})" if played else member.user.username


class PlayersField(forms.MultipleChoiceField):
    """Cleans to a list of members. One who is no longer a player is an error, and is never just left out."""

    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"invalid_choice": _("Someone you chose is no longer at this table. Choose again.")}

    def __init__(self, viewer: Viewer, **options: Any) -> None:
        named = viewer.once(players)
        self.members = {str(member.uuid): member for member in named}
        choices = [(uuid, named[member]) for uuid, member in self.members.items()]
        super().__init__(choices=choices, required=False, **options)

    def clean(self, value: Any) -> list[Membership]:
        return [self.members[uuid] for uuid in super().clean(value)]


def audience_of(topic: Topic) -> str:
    return EVERYONE if not topic.secret else SOME if topic.readers.exists() else GMS


def document_of(topic: Topic) -> Document:
    audience = audience_of(topic)
    values = {"name": topic.name, "kind": topic.kind, "state": topic.state, "aliases": ", ".join(topic.aliases)}
    values |= {"secret": audience, "picture": topic.picture, "text": topic.text}
    return Document(f"page:{topic.uuid}", {k: str(v) for k, v in values.items()}, topic.secrets, audience == GMS)


def touch_readers(topic: Topic) -> None:
    """Make the open pages of those who may read it refresh, and nobody else's."""
    members = Membership.objects.filter(campaign=topic.campaign_id)
    (members.filter(Q(role=MemberRole.GM) | Q(pk__in=topic.readers.all())) if topic.secret else members).touch()


def store(topic: Topic, *, secret: bool, readers: Iterable[Membership]) -> None:
    """Set who reads a saved page. Whoever gains a secret page does not get the versions that were written for others.

    The caller then records a version.
    """
    readers, present = set(readers), set(topic.readers.all())
    if (secret, readers) == (topic.secret, present):
        return
    if topic.secret and (not secret or readers - present):
        versions.of(topic.campaign, f"page:{topic.uuid}").update(gm_only=True)
    touch_readers(topic)
    topic.secret = secret
    topic.save(update_fields=["secret"])
    topic.readers.set(readers)
    touch_readers(topic)


def change(gm: Membership, topic: Topic, *, secret: bool, readers: Iterable[Membership]) -> None:
    before = document_of(topic)
    store(topic, secret=secret, readers=readers)
    versions.record(gm, before, document_of(topic))
