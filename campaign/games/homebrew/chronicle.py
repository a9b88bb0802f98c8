"""How a scene's folded results and the diary's drafts tell a game of one's own."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from campaign.core.outcomes import Headline, Weight
from campaign.journal.drafts import Chronicle
from campaign.journal.drafts.chronicle import Told
from campaign.journal.drafts.foes import is_foe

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


def _retell(notes: Iterable[Told]) -> Iterator[Told]:
    """A diary is about the party: the conditions that enemies gain are left to the log."""
    return (told for told in notes if not (told[1].code == "homebrew.given" and is_foe(told[1].params["who"])))


CHRONICLE = Chronicle(
    sentences={
        "fight.out": ngettext_lazy("%(who)s could fight no more.", "%(who)s could fight no more.", "count"),
        "fight.back": _("The fight was not over yet for %(who)s."),
        "homebrew.given": _("It left its mark on %(who)s: %(condition)s."),
        "homebrew.acts": _("%(who)s took time for this: %(check)s."),
        "item.given": _("%(who)s gave %(to)s something: %(item)s."),
    },
    retell=_retell,
    blows=("turn.lands",),
    gathered=("fight.out",),
    once=("homebrew.given", "homebrew.acts"),
)
