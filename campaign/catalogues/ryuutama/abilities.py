"""A monster's abilities as a field. On a page each is a fold, and in a file a line of one cell:

Frost breath | 4 MP, an area, 2 uses | damage d8, of frost; DEX −1 (2 rounds)
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama.effects import Effects, language
from campaign.core.effects.fields import Picked
from campaign.core.effects.language import plain
from campaign.core.forms import PublicLine, Renderer, Whole, die_of, one_of, tick
from campaign.core.wording import label, word, wordings
from rules.frozen import replace
from rules.ryuutama.effect_limits import Holder
from rules.ryuutama.effects import Reach, Spread
from rules.ryuutama.monsters import Ability, Contest
from rules.ryuutama.starters.monsters import MONSTERS
from rules.ryuutama.tables import MONSTER_DICE
from rules.words import Refused, Text, name_key, require_range, say

MAX_ABILITIES = 25
MAX_NAME = 60
BLANKS = 3
CHOICES = {"reach": Reach, "spread": Spread, "contest": Contest}
TICKS = ("free", "at_random")
COUNTS = {"cost": "ability.cost", "uses": "ability.uses"}


class AbilityForm(forms.Form):
    """It only draws one ability's fields. What they hold is checked as a line of text."""

    use_required_attribute = False

    name = PublicLine(label=_("Name"), max_length=MAX_NAME)
    effects = Effects(Holder.MONSTER)
    cost = Whole(label=_("Its cost in MP"), min_value=0)
    uses = Whole(label=_("Uses in a fight"), min_value=0)
    reach = one_of(Reach, label=_("Range"), initial=Reach.NEAR_AREA)
    spread = one_of(Spread, label=_("Targets"), initial=Spread.ONE)
    contest = one_of(Contest, label=_("Its roll"), initial=Contest.MAGIC)
    first_die = die_of(MONSTER_DICE, label=_("First die"))
    second_die = die_of(MONSTER_DICE, label=_("Second die"))
    free = tick(_("It does not take the turn"))
    at_random = tick(_("It falls on one of them, at random"))

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        for name in ("first_die", "second_die"):
            die: Any = self.fields[name]
            die.choices = [("", _("Its usual one")), *die.choices]


@cache
def _facts() -> list[tuple[re.Pattern[str], dict[str, Any]]]:
    """How each fact is typed, and the fields that it sets. None stands for the number in it."""
    said: list[tuple[Any, dict[str, Any]]] = [(one, {name: one}) for name, enum in CHOICES.items() for one in enum]
    said += [(say(code, count=count), {name: None}) for name, code in COUNTS.items() for count in (1, 2)]
    said += [(say(f"ability.{name}"), {name: True}) for name in TICKS]
    return [
        (re.compile(re.sub("[12]", "([0-9]{1,4})", re.escape(plain(typed)))), sets)
        for text, sets in said
        for typed in wordings(text)
    ]


@cache
def _starters() -> dict[str, Text]:
    names = (ability.name for monster in MONSTERS.values() for ability in monster.abilities)
    return {name_key(typed): name for name in names for typed in wordings(name)}


def _split(line: str) -> tuple[str, str, str]:
    """Its name, its facts and its effects, of which a line may leave out the facts, or those and the name."""
    *head, effects = (part.strip() for part in line.split("|", 2))
    name, facts = (*head, "", "")[:2]
    return name, facts, effects


def _read_facts(typed: str) -> Ability:
    ability = Ability()
    for fact in filter(None, (plain(part) for part in typed.split(","))):
        if dice := re.fullmatch(r"d([0-9]{1,2}) ?\+ ?d([0-9]{1,2})", fact):
            ability = replace(ability, dice=(int(dice[1]), int(dice[2])))
            if set(ability.dice) <= set(MONSTER_DICE):
                continue
        for pattern, sets in _facts():
            if found := pattern.fullmatch(fact):
                given: dict[str, Any] = {name: value or int(found[1]) for name, value in sets.items()}
                ability = replace(ability, **given)
                break
        else:
            raise Refused("notation.ability", part=fact[:40])
    return ability


def _read(line: str) -> Ability:
    name, facts, typed = _split(line)
    require_range(len(name), 0, MAX_NAME)
    if not (effects := language(Holder.MONSTER).parse(typed)):
        raise Refused("notation.no_effects", part=name)
    return replace(_read_facts(facts), name=_starters().get(name_key(name), name), effects=effects)


def _line(name: str, facts: list[str], effects: str) -> str:
    return " | ".join((name, ", ".join(facts), effects)).strip()


class Drafts(str):
    """The lines, with what each fold held, which can be drawn again even if its line cannot be read."""

    folds: list[dict[str, Any]]
    previewing = False


class AbilitiesInput(forms.Widget):
    template_name = "catalogues/ryuutama/_abilities.html"
    use_fieldset = True

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        if name in data or f"{name}-0-name" not in data:
            return data.get(name)
        folds = []
        for at in range(MAX_ABILITIES + BLANKS):
            if f"{name}-{at}-name" in data and not data.get(f"{name}-{at}-remove"):
                fold = {bound.name: bound.data or "" for bound in AbilityForm(data=data, prefix=f"{name}-{at}")}
                folds += [fold] * bool(fold["name"].strip() or fold["effects"])
        drafts = Drafts("\n".join(map(_posted_line, folds)))
        drafts.folds = folds
        drafts.previewing = any(key.startswith(f"{name}-") and key.endswith("-preview") for key in data)
        return drafts

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        folds = value.folds if isinstance(value, Drafts) else [_fold(line) for line in _lines(value)[:MAX_ABILITIES]]
        folds = [*folds, *[{}] * min(BLANKS, MAX_ABILITIES - len(folds))]
        drawn = [
            {
                "form": AbilityForm(initial=fold, prefix=f"{name}-{at}", renderer=Renderer()),
                "held": fold,
                "problem": _problem(fold),
            }
            for at, fold in enumerate(folds)
        ]
        return super().get_context(name, value, attrs) | {"folds": drawn}


def _lines(value: Any) -> list[str]:
    return [line for line in str(value or "").splitlines() if line.strip()]


def _posted_line(fold: Mapping[str, Any]) -> str:
    chosen: dict[str, Any] = {name: enum(fold[name]) for name, enum in CHOICES.items() if fold[name] in tuple(enum)}
    counts = {name: str(fold[name]).strip() for name in COUNTS if str(fold[name]).strip()}
    unreadable = [typed for typed in counts.values() if not re.fullmatch("[0-9]{1,4}", typed)]
    chosen |= {name: int(typed) for name, typed in counts.items() if typed not in unreadable}
    dice = [int(fold[name]) for name in ("first_die", "second_die") if fold[name] in map(str, MONSTER_DICE)]
    chosen |= {name: bool(fold[name]) for name in TICKS}
    ability = Ability(**chosen, dice=(dice[0], dice[-1]) if dice else ())
    name, effects = (" ".join(str(fold[part]).replace("|", "/").split()) for part in ("name", "effects"))
    return _line(name, [*map(word, ability.facts), *unreadable], effects)


def _fold(line: str) -> dict[str, Any]:
    name, facts, effects = _split(line)
    try:
        ability = _read_facts(facts)
    except Refused:
        ability = Ability()
    fold = {field: getattr(ability, field) or "" for field in (*CHOICES, *COUNTS, *TICKS)}
    return fold | dict(zip(("first_die", "second_die"), ability.dice, strict=False), name=name, effects=effects)


def _problem(fold: Mapping[str, Any]) -> bool:
    try:
        return bool(fold) and (
            (isinstance(fold["effects"], Picked) and fold["effects"].previewing)
            or not language(Holder.MONSTER).parse(fold["effects"])
        )
    except Refused:
        return True


class Abilities(forms.CharField):
    widget = AbilitiesInput

    def __init__(self) -> None:
        super().__init__(label=_("Further abilities"), max_length=12_000, required=False)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, tuple):
            return value
        typed = language(Holder.MONSTER).text_of
        return "\n".join(_line(word(one.name), list(map(word, one.facts)), typed(one.effects)) for one in value)

    def clean(self, value: Any) -> tuple[Ability, ...]:
        try:
            if len(lines := _lines(super().clean(value))) > MAX_ABILITIES:
                raise Refused("refused.too_many", most=MAX_ABILITIES)
            abilities = tuple(map(_read, lines))
        except Refused as refusal:
            raise forms.ValidationError(label(refusal.reason)) from None
        if getattr(value, "previewing", False):
            raise forms.ValidationError(_("This is how it reads. Save when it is right."), code="preview")
        return abilities
