"""What a folded run of Persona's results says of them."""

from django.utils.translation import pgettext_lazy

from campaign.core.outcomes import Headline, Weight

HEALED = Headline(Weight.ROUTINE, words=pgettext_lazy("persona", "%(who)s is back up to %(after)s HP."))
HEADLINES = {
    "pool.hp": Headline(Weight.NOTABLE, "health", pgettext_lazy("persona", "%(who)s is down to %(after)s HP."), HEALED),
    "blow.weak": Headline(Weight.NOTABLE, "foe"),
    "fall.down": Headline(Weight.ROUTINE, "footing"),
    "fall.up": Headline(Weight.DETAIL, "footing"),
    "ill.caught": Headline(Weight.NOTABLE, "ailment"),
    "ill.gone": Headline(Weight.DETAIL, "ailment"),
    "ill.flees": Headline(Weight.NOTABLE, "ailment"),
    "turn.all_out": Headline(Weight.NOTABLE, settles=("footing",)),
    **dict.fromkeys(("blow.weapon", "blow.skill", "turn.helps", "turn.passes"), Headline(Weight.DETAIL, "turn")),
    "xp.earned": Headline(Weight.ROUTINE, settles=("footing",)),
}
