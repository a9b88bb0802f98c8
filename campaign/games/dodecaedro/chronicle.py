"""How the diary's drafts tell the Dodecaedro's fights and contests."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from campaign.journal.drafts import Chronicle, Told
from rules.words import Phrase, say

SENTENCES: dict[str, Any] = {
    "fight.out": (
        ngettext_lazy("%(who)s could fight no more.", "%(who)s could fight no more.", "count"),
        ngettext_lazy("The fight went on without %(who)s.", "The fight went on without %(who)s.", "count"),
    ),
    "fight.back": _("The fight was not over yet for %(who)s."),
    "opposed.reached": (
        _("%(who)s got the better of %(opponent)s."),
        _("%(who)s proved too much for %(opponent)s."),
        _("%(who)s gained the upper hand over %(opponent)s."),
    ),
}


def _how_many(who: Any) -> int:
    """How many a name in a note stands for. It lists a group's members as ("1", "2", "5–7")."""
    numbers: Any = who.params["letter"] if isinstance(who, Phrase) else None
    runs = (run.split("–") for run in numbers) if isinstance(numbers, tuple) else [["1"]]
    return sum(int(run[-1]) - int(run[0]) + 1 for run in runs)


def _retell(notes: Iterable[Told]) -> Iterator[Told]:
    """Mark the enemies in each note. A lone enemy's name looks like a character's, so arrivals are remembered."""
    groups: set[str] = set()

    def named(who: Any) -> Any:
        who = who.params["who"] if isinstance(who, Phrase) and who.code == "opposed.using" else who
        name = who.params.get("name") if isinstance(who, Phrase) else who
        return say("foe.named", name=name, letter="") if name in groups or (name and name != who) else who

    for event, phrase in notes:
        params: dict[str, Any] = phrase.params
        if phrase.code in ("fight.began", "fight.enemies_joined"):
            groups.update(group.params["name"] for group in params["foes"])
        if phrase.code == "fight.out":
            for who in params["who"]:
                code = "foe.defeated" if isinstance(named(who), Phrase) else phrase.code
                yield from [(event, say(code, who=named(who)))] * _how_many(who)
        elif phrase.code == "fight.back":
            # The sentence would call several of a group "one of them", so they are left out.
            if singles := tuple(named(who) for who in params["who"] if _how_many(who) == 1):
                yield event, say(phrase.code, who=singles)
        elif phrase.code == "opposed.reached":
            yield event, say(phrase.code, who=named(params["who"]), opponent=named(params["opponent"]))
        else:
            yield event, phrase


CHRONICLE = Chronicle(sentences=SENTENCES, retell=_retell, gathered=("fight.out",), once=("opposed.reached",))
