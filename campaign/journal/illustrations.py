"""The diary's pictures. A player gets one only if a text or a version that they may read has it."""

from typing import Any

from django.db.models import Q

from campaign.core import illustrations
from campaign.core.models import Campaign, MemberRole, Membership
from campaign.core.visibility import Viewer
from campaign.journal import markup, visibility
from campaign.journal.models import TopicLine
from campaign.journal.world import elsewhere
from campaign.prose import secrets, versions

SPARES_OFFERED = 12


def placing(code: str) -> Q:
    """The rows whose text places it, outside their secrets."""
    return Q(text__contains=f"](img:{code})")


def is_placed(viewer: Viewer, code: str) -> bool:
    """Whether an entry or a page that the viewer may read has it, outside its secrets."""
    return (
        visibility.topics(viewer).filter(placing(code) | Q(picture=code)).exists()
        or visibility.entries(viewer).filter(placing(code)).exists()
        or visibility.lines(viewer).filter(placing(code)).exists()
    )


def _was_placed(viewer: Viewer, code: str) -> bool:
    """Whether an earlier version that the viewer may read has it, and no present text has it only in a secret."""
    having = versions.readable(viewer).filter(placing(code) | Q(fields__picture=code))
    subjects = set(having.values_list("subject", flat=True))
    ids = [subject.partition(":")[2] for subject in subjects if subject.startswith(("entry:", "page:", "line:"))]
    kinds = (visibility.entries, visibility.topics, visibility.lines)
    readable = any(rows(viewer).filter(uuid__in=ids).exists() for rows in kinds)
    return readable and code not in codes(viewer.campaign)


def _placed_elsewhere(viewer: Viewer) -> set[str]:
    texts = (text for one in elsewhere.texts(viewer) for text in (*one.public, *one.gm_only) if "](img:" in text)
    return {code for text in texts for code in markup.placed_codes(secrets.readable(text, is_gm=viewer.is_gm))}


def shows(viewer: Viewer, code: str) -> bool:
    return is_placed(viewer, code) or _was_placed(viewer, code) or code in _placed_elsewhere(viewer)


def placed_in(*tables: Any) -> set[str]:
    """The codes in the texts of these entries, pages or posts: secret, removed or not."""
    found = set()
    for rows in tables:
        for text, hidden in rows.filter(Q(text__contains="](img:") | ~Q(secrets=[])).values_list("text", "secrets"):
            found.update(markup.placed_codes(secrets.put_back(text, hidden)))
    return found


def codes(campaign: Campaign) -> set[str]:
    placed = placed_in(campaign.entries, campaign.topics, TopicLine.objects.filter(topic__campaign=campaign))
    placed |= _placed_elsewhere(Viewer(Membership(campaign=campaign, role=MemberRole.GM)))
    return placed | set(campaign.topics.values_list("picture", flat=True))


def spare(viewer: Viewer, typed: str) -> list[str]:
    """The codes that the editor offers: for a player their own unsaved uploads, and for a GM any unused picture."""
    offered = viewer.campaign.illustrations.all() if viewer.is_gm else illustrations.unsaved(viewer)
    stored = list(offered.values_list("code", flat=True))
    used = set(markup.placed_codes(typed))
    if stored and viewer.is_gm:
        used |= illustrations.in_use(viewer.campaign)
    return [code for code in stored if code not in used][:SPARES_OFFERED]
