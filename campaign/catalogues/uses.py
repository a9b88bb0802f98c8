"""Who or what uses a catalogue's entries, and the sentences that tell a GM what a change or a removal does to them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.models import Campaign
from campaign.core.wording import label, word
from rules.words import Text

MOST_NAMED = 12


class Hold(StrEnum):
    """How something has an entry."""

    COPY = "copy"  # it has figures of its own, which neither a change nor a removal reaches
    KEEPS = "keeps"  # it follows a change, and goes on working after a removal
    NEEDS = "needs"  # it follows a change, and loses the entry while that is removed


@dataclass(frozen=True)
class Use:
    key: str  # the entry's id
    who: Text
    hold: Hold


# Given the campaign, its state and some entries by id. It may also yield uses of other entries, which are ignored.
Users = Callable[[Campaign, Any, Mapping[str, Any]], Iterable[Use]]


def copies(names: Mapping[str, Text], held: Iterable[tuple[Text, Text]]) -> Iterator[Use]:
    """Copies do not remember their entry, so they are known by its name. `held` pairs a holder with a copy's name."""
    keys = {word(name): key for key, name in names.items()}
    return (Use(keys[word(name)], who, Hold.COPY) for who, name in held if word(name) in keys)


def in_prepared_fights(campaign: Campaign) -> Iterator[Use]:
    """The creatures that the prepared fights count, and those of adventures' scenes."""
    if fights := campaign.game.prepared_fights:
        for fight in fights.shelf.read(campaign).values():
            who = _("the prepared fight “%(name)s”") % {"name": fight.name} if fight.name else _("a prepared fight")
            yield from (Use(group.monster, who, Hold.KEEPS) for group in fight.groups)
    staged = campaign.adventures.filter(removed=False, scenes__removed=False, scenes__fight__isnull=False)
    for title, fight in staged.values_list("scenes__title", "scenes__fight"):
        who = _("the scene “%(name)s”") % {"name": title}
        yield from (Use(group["monster"], who, Hold.KEEPS) for group in (fight or {}).get("groups", ()))


def named(users: Iterable[Text]) -> str:
    names = list(dict.fromkeys(map(word, users)))
    if (more := len(names) - MOST_NAMED) > 1:
        names[MOST_NAMED:] = [_("%(count)s more") % {"count": more}]
    return word(names)


def _sentences(uses: Sequence[Use], wording: Mapping[tuple[Hold, ...], str]) -> list[str]:
    found = ((words, named(use.who for use in uses if use.hold in holds)) for holds, words in wording.items())
    return [words % {"who": who} for words, who in found if who]


def of_change(uses: Sequence[Use]) -> list[str]:
    wording: dict[tuple[Hold, ...], str] = {
        (Hold.KEEPS, Hold.NEEDS): _("A change applies at once to: %(who)s."),
        (Hold.COPY,): _("Copies already in play keep their old figures: %(who)s."),
    }
    return _sentences(uses, wording)


def of_removal(uses: Sequence[Use]) -> list[str]:
    wording: dict[tuple[Hold, ...], str] = {
        (Hold.NEEDS,): _("Once removed, it is lost to: %(who)s."),
        (Hold.KEEPS, Hold.COPY): _("Once removed, it still works for: %(who)s."),
    }
    return _sentences(uses, wording)


def warning(name: Text, sentences: Sequence[str]) -> str:
    return " ".join((_("“%(name)s” is in use.") % {"name": label(name)}, *sentences))
