"""Who is looking at a campaign, and in what role. Whatever decides what is shown starts from a `Viewer`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, cast
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from campaign.accounts.models import User
from campaign.core import lists, store
from campaign.core.models import Campaign, MemberRole, Membership
from campaign.core.prepared import prepared

T = TypeVar("T")
PREVIEWING = "previewing"


@dataclass(frozen=True)
class Viewer:
    """A member. One who is `previewing` sees what a player with no character would.

    The shared screen's viewer has its link's token in `television`, since it gets its pictures by that link.
    """

    member: Membership
    previewing: bool = False
    television: str = ""

    @property
    def campaign(self) -> Campaign:
        return self.member.campaign

    @cached_property
    def state(self) -> Any:
        """The whole game, secrets included, read once for a page. Whatever writes must load it under the lock."""
        return store.load(self.campaign)

    def knowing(self, state: Any) -> "Viewer":
        """The same viewer, with a state that has been read already."""
        viewer = Viewer(self.member, self.previewing, self.television)
        vars(viewer)["state"] = state
        return viewer

    @cached_property
    def _answers(self) -> dict[Any, Any]:
        return {}

    def once(self, read: Callable[["Viewer"], T]) -> T:
        """Calls `read` the first time and remembers its answer, for a query that several parts of a page need."""
        memory = self._answers
        if read not in memory:
            memory[read] = read(self)
        found: T = memory[read]
        return found

    @classmethod
    def onlooker(cls, campaign: Campaign, television: str = "") -> "Viewer":
        """For a screen or a channel that everyone sees. It is no member, and sees what every player may."""
        lists.activate(campaign)
        return cls(Membership(pk=0, campaign=campaign, role=MemberRole.READER), previewing=True, television=television)

    @property
    def is_gm(self) -> bool:
        return self.member.role == MemberRole.GM and not self.previewing

    @property
    def plays(self) -> bool:
        return self.member.role != MemberRole.READER and not self.previewing

    @property
    def may_throw_by_hand(self) -> bool:
        return self.is_gm or (self.plays and self.campaign.players_throw_by_hand)


class NotAMember(Http404):
    """templates/404.html knows it by this name."""


class NotForThisRole(PermissionDenied):
    def __init__(self, viewer: Viewer) -> None:
        super().__init__()
        self.viewer = viewer


@prepared
def _member(campaign: UUID, user: int) -> QuerySet[Membership]:
    return Membership.objects.live().select_related("campaign").filter(campaign=campaign, user=user)


def forget_member(request: HttpRequest) -> None:
    """After a write, so that `viewer_of` reads the member's revision and the campaign again."""
    vars(request).pop("member", None)


def viewer_of(request: HttpRequest, campaign_id: UUID) -> Viewer:
    """An outsider gets the same 404 as for a campaign that does not exist, and so does anyone for a deleted one."""
    member = vars(request).get("member")  # a route that depends on the game has asked already
    if member is None or member.campaign_id != campaign_id:
        if not (found := _member(campaign_id, request.user.pk)):
            raise NotAMember
        member = vars(request)["member"] = found[0]
        member.user = cast(User, request.user)
    lists.activate(member.campaign)
    return Viewer(member, member.role == MemberRole.GM and str(campaign_id) in request.session.get(PREVIEWING, ()))


def gm_of(request: HttpRequest, campaign_id: UUID) -> Viewer:
    viewer = viewer_of(request, campaign_id)
    if not viewer.is_gm:
        raise NotForThisRole(viewer)
    return viewer


def player_of(request: HttpRequest, campaign_id: UUID) -> Viewer:
    """A player or a GM, but not a reader."""
    viewer = viewer_of(request, campaign_id)
    if not viewer.plays:
        raise NotForThisRole(viewer)
    return viewer
