from django import template

from campaign.core import store
from campaign.core.visibility import Viewer
from campaign.table.games import KITS

register = template.Library()


@register.simple_tag
def waiting_for(viewer: Viewer) -> dict[str, bool]:
    """Whether the table is waiting for this member, so that any page can say so."""
    state = store.load(viewer.campaign)
    return {"you": KITS[viewer.campaign.game].waiting(viewer, state), "fight": state.fighting}
