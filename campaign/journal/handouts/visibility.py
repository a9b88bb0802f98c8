"""Which handouts a viewer has, and how each looks to them. A page is shown without its secrets, even to a GM."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from campaign.core import illustrations
from campaign.core.visibility import Viewer
from campaign.journal import visibility as diary
from campaign.journal.handouts.models import Handout
from campaign.journal.links import Links, page_of


def handouts(viewer: Viewer) -> QuerySet[Handout]:
    """Newest first. A page is among them only while the viewer may read it."""
    found = viewer.campaign.handouts.filter(Q(page=None) | Q(page__in=diary.topics(viewer))).select_related("page")
    if viewer.is_gm:
        return found
    if viewer.previewing:
        return found.filter(everyone=True)
    given = Handout.recipients.through.objects.filter(handout=OuterRef("pk"), membership=viewer.member)
    return found.filter(Q(everyone=True) | Exists(given))


@dataclass(frozen=True)
class HandoutView:
    """`picture` and `thumbnail` are addresses. It is `private` unless every player has it."""

    uuid: UUID
    title: str
    picture: str
    thumbnail: str
    private: bool
    page: UUID | None = None
    icon: str = "image"
    html: str = ""

    @property
    def name(self) -> str:
        return self.title or _("A picture")


def view_of(viewer: Viewer, handout: Handout, *, with_text: bool = False) -> HandoutView:
    def addresses(code: str, small: str) -> tuple[str, str]:
        return illustrations.url(viewer, code), illustrations.url(viewer, small, small=True)

    if (topic := handout.page) is None:
        pictures = addresses(handout.picture, handout.picture)
        return HandoutView(handout.uuid, handout.caption, *pictures, not handout.everyone)
    page, html = page_of(viewer, topic), Links(viewer).html(topic.text) if with_text else ""
    pictures, private = addresses(page.picture, page.thumbnail), topic.secret or not handout.everyone
    return HandoutView(handout.uuid, page.name, *pictures, private, page.uuid, page.icon, html)


def in_front_of(viewer: Viewer) -> HandoutView | None:
    """What is being shown to this member, or on the television. It takes no query while nothing is."""
    uuid = viewer.campaign.showing if viewer.television else viewer.member.showing
    found = handouts(viewer).filter(uuid=uuid).first() if uuid else None
    return view_of(viewer, found, with_text=not viewer.is_gm) if found else None
