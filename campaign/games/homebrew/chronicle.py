"""How a scene's folded results and the diary's drafts tell a game of one's own."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from campaign.core.outcomes import Headline, Weight
from campaign.journal.drafts import Chronicle

HEADLINES = {
    "turn.lands": Headline(Weight.ROUTINE, "blow"),
    "turn.misses": Headline(Weight.DETAIL, "blow"),
    "fight.out": Headline(Weight.DECISIVE, "health"),
    "fight.back": Headline(Weight.NOTABLE, "health"),
    "homebrew.changed": Headline(Weight.ROUTINE),
    "homebrew.given": Headline(Weight.NOTABLE, "condition"),
    "homebrew.lifted": Headline(Weight.ROUTINE, "condition"),
    "homebrew.acts": Headline(Weight.ROUTINE),
}

CHRONICLE = Chronicle(
    sentences={
        "fight.out": ngettext_lazy("%(who)s could fight no more.", "%(who)s could fight no more.", "count"),
        "fight.back": _("The fight was not over yet for %(who)s."),
        "homebrew.given": _("It left its mark on %(who)s: %(condition)s."),
        "homebrew.acts": _("%(who)s took time for this: %(check)s."),
        "item.given": _("%(who)s gave %(to)s something: %(item)s."),
    },
    blows=("turn.lands",),
    gathered=("fight.out",),
    once=("homebrew.given", "homebrew.acts"),
)
