"""The pictures of a fight: its enemies', and the one behind its board."""

from typing import Any

from campaign.catalogues.illustrations import PictureCode, named_in
from campaign.core.commands import CommandForm, Play
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from rules import fights
from rules.notes import Result
from rules.words import Refused


class SetBackdrop(CommandForm):
    gm_only = True

    picture = PictureCode()

    def apply(self, play: Play[Any]) -> Result[Any]:
        return fights.set_backdrop(play.state, saved_picture(self))


def saved_picture(form: CommandForm) -> str:
    """The code in a command's `picture`, which is then kept for good, since an undo may bring it back."""
    code: str = form.cleaned_data["picture"]
    if code and not form.campaign.illustrations.filter(code=code).update(fresh=False):
        raise Refused("refused.gone", about="picture")
    return code


def shows(viewer: Viewer, code: str) -> bool:
    state = viewer.state
    return state.fight is not None and code in (state.fight.backdrop, *viewer.campaign.game.enemy_pictures(state))


def codes(campaign: Campaign) -> set[str]:
    return named_in(campaign.pieces.values_list("data"))
