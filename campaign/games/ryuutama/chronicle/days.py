"""A journey's notes as a chronicler would choose them: quiet days are joined, and routine is not repeated."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any

from django.utils.translation import gettext

from campaign.catalogues.ryuutama import looks
from campaign.core import lists
from campaign.core.wording import word
from campaign.games.ryuutama.chronicle.scenery import across, under
from campaign.games.ryuutama.chronicle.sentences import SENTENCES
from campaign.journal.drafts import Told
from campaign.journal.drafts.chronicle import POST
from campaign.journal.drafts.grammar import language
from campaign.journal.drafts.grammar.nouns import lower_first
from campaign.journal.drafts.sentences import SENTENCES as SHARED_SENTENCES
from rules.ryuutama.lands import Sky
from rules.ryuutama.tables import Terrain, Weather
from rules.words import OWN, Phrase, term

DAWNS = ("day.travel", "day.halt", "day.town")
# A direction check and the distance that came of it are told as one.
WALKS = {
    ("direction.success", "journey.walked"): "journey.guided",
    ("direction.failure", "journey.walked"): "journey.astray",
    ("direction.fumble", "journey.stood_still"): "journey.circled",
}
DISTANCES = ("journey.walked", "journey.guided", "journey.astray")
WANTS = ("meal.hungry", "meal.thirsty")
# These make no day eventful, and are not told two days running.
ROUTINE = {
    *("health.boosted", "health.sleepless", "march.critical", "march.failure", "march.hard", "direction.known"),
    *("forage.found", "forage.nothing", "skill.hunted", "skill.hunted_nothing", "skill.played", "meal.short"),
    *("skill.used", "skill.used_on"),
    *("camp.critical", "camp.success", "camp.failure", "camp.indoors"),
}
ROUTINE_A_DAY = 2
DAYS_APART = {"meal.short": 6}  # hunger can last for weeks
HARSH = (Sky.DARK, Sky.STORM, Sky.BLIZZARD)
MANY = 3  # more than this, and a hard march is everyone's


@dataclass
class _Day:
    """What came before the first dawn is a day too, and has no `dawn`."""

    dawn: Told | None = None
    notes: list[Told] = field(default_factory=list)
    before: "_Day | None" = None

    @property
    def params(self) -> dict[str, Any]:
        return self.dawn[1].params if self.dawn else {}

    @property
    def number(self) -> int:
        return int(self.params.get("number", 0))

    def having(self, *codes: str) -> list[Any]:
        return [phrase for _event, phrase in self.notes if phrase.code in codes]

    def same(self, name: str) -> bool:
        """Whether yesterday was a day of the same kind, with the same weather or terrain."""
        yesterday = self.before.dawn if self.before else None
        if not self.dawn or not yesterday or yesterday[1].code != self.dawn[1].code:
            return False
        return bool(yesterday[1].params[name] == self.params[name])

    @cached_property
    def told(self) -> list[Told]:
        return list(_reworded(self))

    @cached_property
    def codes(self) -> set[str]:
        codes = {phrase.code for _event, phrase in self.told}
        return {code for code in codes if code in SENTENCES or code in SHARED_SENTENCES or code == POST}

    @property
    def quiet(self) -> str:
        """Its kind, if it is over and nothing happened in it that is worth a sentence of its own."""
        if not self.dawn or (looks.sky(Weather.named_by(self.params["weather"])) in HARSH and not self.same("weather")):
            return ""
        is_over = any(code.startswith("camp.") for code in self.codes)
        return self.dawn[1].code if is_over and self.codes <= {*ROUTINE, *DISTANCES} else ""


def _days(notes: Iterable[Told]) -> list[_Day]:
    days = [_Day()]
    for event, phrase in notes:
        today, value = days[-1], phrase.params.get("value")
        if phrase.code in DAWNS:
            days.append(_Day((event, Phrase(phrase.code, dict(phrase.params))), before=today))
        elif phrase.code != "day.amended":
            today.notes.append((event, phrase))
        elif today.dawn and not today.having(*DISTANCES):  # the GM has put the morning right
            today.params.update(
                (name, value)
                for name, kind in (("weather", Weather), ("terrain", Terrain))
                if value in [*map(term, lists.known(kind))]
            )
    return days


def _reworded(day: _Day) -> Iterator[Told]:
    walks = {pair: code for pair, code in WALKS.items() if all(map(day.having, pair))}
    tired, in_camp = day.having("march.failure"), False
    for event, phrase in day.notes:
        code, params = phrase.code, dict[str, Any](phrase.params)
        if pair := next((pair for pair in walks if code in pair), None):
            if code == pair[0]:
                continue
            code, params = walks[pair], day.having(pair[0])[-1].params | params
        elif code == "march.failure" and len(tired) > MANY:
            code, params = "march.hard", {}
        elif code == "march.failure":  # they are told together, whatever came between them
            yield from ((event, one) for one in tired if phrase is tired[0])
            continue
        elif code in WANTS and day.before and day.before.having(code):
            code, params = "meal.short", {}
        elif code == "fight.began" and in_camp:
            code = "fight.at_night"
        elif code == "condition.gained":
            ailment = params["condition"]  # one that the campaign has named is told by that name
            usual = ailment.code != OWN and ailment.code not in lists.active().names
            code = ailment.code.replace("condition.", "ailing.") if usual else "condition.own"
        in_camp = in_camp or code.startswith("camp.")
        yield event, Phrase(code, _in_story_words(code, params))


def _in_story_words(code: str, params: dict[str, Any]) -> dict[str, Any]:
    if code == "item.broke":
        return params | {"item": lower_first(word(params["item"]))}
    if code == "work.made":
        return params | {"item": language().some(language().noun(word(params["item"]), kind=True))}
    if code.startswith("forage.") and "supply" in params:
        supply = params["supply"]
        return params | {
            "supply": word(supply, {supply.code: gettext("something to eat")}) if "ration" in supply.code else supply
        }
    return {"who": params["who"]} if code == "condition.cured" else params


def _in_full(day: _Day, routine: set[str]) -> Iterator[Told]:
    """The dawn, all that was notable, and the `routine` that was chosen for this day."""
    if day.dawn:
        event, code = day.dawn[0], day.dawn[1].code
        if code == "day.travel":
            alike = {(True, True): "day.same", (True, False): "day.same_land", (False, True): "day.same_sky"}
            code = alike.get((day.same("terrain"), day.same("weather")), code)
        scenery = {"sky": under(day.params["weather"]), "land": across(day.params["terrain"])}
        yield event, Phrase(code, day.params | scenery)
    yield from (told for told in day.told if told[1].code not in ROUTINE - routine)


def _joined(days: list[_Day]) -> Told:
    event, dawn = days[0].dawn or days[0].notes[0]
    lost = sum("journey.astray" in day.codes for day in days)
    params: dict[str, Any] = {
        "number": dawn.params["number"],
        "last": days[-1].params["number"],
        "days": language().number(len(days)),
        "km": sum(walk.params["km"] for day in days for walk in day.having("journey.walked")),
        "land": tuple(dict.fromkeys(across(day.params["terrain"]) for day in days)),
    }
    return event, Phrase("days.astray" if 2 * lost >= len(days) else dawn.code.replace("day.", "days."), params)


def retell(notes: Iterable[Told]) -> Iterator[Told]:
    last_told: dict[str, int] = {}  # the day on which each piece of routine was last told

    def is_due(code: str, day: _Day) -> bool:
        return code not in last_told or day.number - last_told[code] >= DAYS_APART.get(code, 2)

    for quiet, group in groupby(_days(notes), lambda day: day.quiet):
        if len(days := list(group)) > 1 and quiet:
            yield _joined(days)
            short = [told for day in days for told in day.told if told[1].code == "meal.short"]
            if short and is_due("meal.short", days[-1]):
                last_told["meal.short"] = days[-1].number
                yield short[0]
            continue
        for day in days:
            due = sorted((last_told.get(code, -1), code) for code in day.codes & ROUTINE if is_due(code, day))
            chosen = {code for _when, code in due[:ROUTINE_A_DAY]}
            last_told |= dict.fromkeys(chosen, day.number)
            yield from _in_full(day, chosen)
