"""What a blank composer begins with, at the table and on a thread's page."""

from typing import Any

from django.http import HttpRequest, QueryDict

from campaign.core.forms import as_uuid
from campaign.core.visibility import Viewer
from campaign.journal.models import TopicKind
from campaign.journal.threads import visibility
from campaign.journal.threads.forms import GMS
from campaign.journal.threads.models import Post
from campaign.journal.threads.reading import Reader


def whisper_asked_for(request: HttpRequest, viewer: Viewer) -> tuple[Post | None, dict[str, Any]]:
    """The whisper named by `?reply=`, and initial values for the form that tick its listeners.

    `?whispered=`, which follows sending a whisper, ticks them too, or the next post would be public.
    """
    answered = _whisper(viewer, request.GET.get("reply", ""))
    whisper = answered or _whisper(viewer, request.GET.get("whispered", ""))
    return answered, {"listeners": [GMS, *(str(one.uuid) for one in whisper.listeners.all())] if whisper else []}


def _whisper(viewer: Viewer, post_id: str) -> Post | None:
    uuid = as_uuid(post_id)
    return visibility.posts(viewer).filter(whisper=True, uuid=uuid).first() if uuid else None


def as_initial(kept: QueryDict) -> dict[str, Any]:
    return {**kept.dict(), "listeners": kept.getlist("listeners")}


def people(reader: Reader) -> list[str]:
    """Names to suggest for a new NPC."""
    pages = reader.links.pages if reader.viewer.is_gm else []
    return [one.name for one in pages if one.kind == TopicKind.PERSON and not one.secret]
