"""What a folded run of the Dodecaedro's results says of them."""

from campaign.core.outcomes import Headline, Weight

HEADLINES = {
    "opposed.reached": Headline(Weight.NOTABLE, "opposed"),
    "opposed.held": Headline(Weight.ROUTINE, "opposed"),
    "check.counted": Headline(Weight.NOTABLE),
    "fight.out": Headline(Weight.NOTABLE, "foe"),
    "fight.back": Headline(Weight.NOTABLE, "foe"),
}
