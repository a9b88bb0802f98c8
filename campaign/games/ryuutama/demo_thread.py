"""The thread at the sample campaign's table: the third morning, told in posts among its rolls."""

from django.utils.translation import gettext as _

from campaign.core.models import Membership
from campaign.table import portraits, sketches
from campaign.table.staging import Stage


def play(table: Stage, owners: dict[str, Membership]) -> None:
    """It leaves the march half rolled."""
    gm, (maite, _bruno, iria, teo) = table.gm, owners
    burner = _("The charcoal burner")
    face = portraits.person("#a9b79a", "#5b4636", "#c9966f", "#d8d4cc", "bun")
    table.person(burner, _("She has tended the same fire in [[Whistling Wood]] for forty years."), image=face)
    thread = table.thread(_("Smoke in the rain"), sketches.hills("#8d9ea6", "#dfe2d3", "#27463a"))
    table.do(gm, "day.begin", kind="travel", weather="rain")
    table.do(gm, "day.finish_step")
    opening = _(
        "The third morning drips. Where the path forks, an old woman is raking a mound that smokes in the rain."
    )
    table.post(thread, gm, "narrator", opening)
    table.post(thread, owners[maite], maite, _("“Good morning, grandmother. Did you see lanterns go by in the night?”"))
    answer = _(
        "“Five, and not one footprint. Keep to the left, and if the trees whistle, **do not whistle back**.” "
        "{{She sold them the oil.}}"
    )
    table.post(thread, gm, "npc", answer, npc=burner)
    table.post(thread, owners[iria], iria, _("I stop whistling, and take the left fork rather quickly."))
    for who in (iria, teo):
        if table.state.traveller(who).standing:
            table.do(owners[who], "day.roll", character=who)
