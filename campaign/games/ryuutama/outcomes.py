"""What a folded run of Ryuutama's results says of them."""

from django.utils.translation import gettext_lazy as _

from campaign.core.outcomes import Headline, Weight

DAWN = Headline(Weight.ROUTINE, "dawn", _("Day %(number)s dawns."))
HEALED = Headline(Weight.ROUTINE, words=_("%(who)s is back up to %(after)s HP."))
HEADLINES = {
    "change.hp": Headline(Weight.NOTABLE, "health", _("%(who)s is down to %(after)s HP."), HEALED),
    "status.died": Headline(Weight.DECISIVE, "health"),
    "foe.subdued": Headline(Weight.NOTABLE, "foe"),
    "condition.gained": Headline(Weight.NOTABLE, "condition"),
    "condition.cured": Headline(Weight.ROUTINE, "condition"),
    "day.travel": DAWN,
    "day.halt": DAWN,
    "day.town": DAWN,
    "health.today": Headline(Weight.DETAIL),
    "direction.success": Headline(Weight.ROUTINE, "way"),
    "direction.failure": Headline(Weight.DECISIVE, "way", _("We got lost.")),
    "direction.fumble": Headline(Weight.DECISIVE, "way", _("We walked in circles.")),
    "journey.planned": Headline(Weight.NOTABLE),
    "journey.turned_back": Headline(Weight.NOTABLE),
    "journey.walked": Headline(Weight.NOTABLE, words=_("%(left)s km to go."), settles=("journey.planned",)),
    "journey.arrived": Headline(Weight.DECISIVE, settles=("journey.walked",)),
    "forage.found": Headline(Weight.ROUTINE),
    "forage.nothing": Headline(Weight.DETAIL),
    "spell.cast": Headline(Weight.ROUTINE),
    "attack.made": Headline(Weight.DETAIL),
}
