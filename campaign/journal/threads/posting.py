"""A saved post: whom it reaches, whom it mentions, and how its versions are recorded."""

from django.db.models import Q

from campaign.core.models import MemberRole, Membership
from campaign.core.visibility import Viewer
from campaign.journal.mentions import People
from campaign.journal.threads.models import Post, Voice
from campaign.prose import secrets
from campaign.prose.documents import Document

KNOWN_NPC = "npc:"  # in the voice field, this comes before the name of an NPC


def touch_readers(post: Post, *, gms_only: bool = False) -> None:
    """Make the open pages of those who may read it refresh, and nobody else's."""
    members = Membership.objects.filter(campaign=post.thread.campaign_id)
    if gms_only:
        members = members.gms()
    elif post.whisper:
        members = members.filter(Q(role=MemberRole.GM) | Q(pk__in=post.listeners.all()))
    members.touch()


def mentioned(post: Post) -> list[Membership]:
    """The members whom a post mentions and who may read it, apart from its author. In a secret, only a GM counts."""
    whole = secrets.put_back(post.text, post.secrets)
    if post.removed or "@" not in whole:
        return []
    people = People(Viewer.onlooker(post.thread.campaign))
    public, named = ({one.member for one in people.named_in(text)} for text in (post.text, whole))
    if post.whisper:
        public &= set(post.listeners.all())
    members = (one for one in named | public if one and (one in public or one.role == MemberRole.GM))
    return sorted((member for member in members if member.pk != post.author_id), key=lambda member: member.pk)


def voice_of(post: Post) -> str:
    """The choice in the form that stands for a post's voice."""
    if post.voice == Voice.NPC:
        return KNOWN_NPC + post.speaker
    return str(post.character) if post.voice == Voice.CHARACTER else post.voice


def document_of(post: Post) -> Document:
    values = {"voice": voice_of(post), "text": post.text}
    return Document(f"post:{post.uuid}", values, post.secrets, False, post.author_name, post.edited or post.created)
