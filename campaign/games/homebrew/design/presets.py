"""Ready-made kinds of roll. Each uses the sheet's own stats, and adds any field that it needs and the sheet lacks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.games.homebrew.starters.parts import advantage, modifier, stat, when
from rules.dice import Outcome
from rules.frozen import replace
from rules.homebrew import redesign
from rules.homebrew.definition import (
    Ask,
    AskKind,
    Check,
    CheckOutcome,
    Definition,
    Effect,
    Field,
    FieldKind,
    Gear,
    Holder,
    SheetChange,
    Starting,
)
from rules.homebrew.formulas import reference
from rules.homebrew.redesign import Address
from rules.words import name_key

PLUS_STAT = "@{ask.stat} + @{ask.modifier}"
REACHED, UNDER = "total >= @{roll.target}", "total <= @{roll.target}"


class Builder:
    def __init__(self, definition: Definition) -> None:
        self.game = definition

    def field(self, label: str, kind: FieldKind = FieldKind.NUMBER, *, at: int = 0, **more: Any) -> Field:
        """The sheet's field of this label and sort, or else a new one in the section whose index is `at`."""
        of_items = more.get("holder") is Holder.ITEMS
        sorts = (kind, FieldKind.DERIVED) if kind is FieldKind.NUMBER else (kind,)
        for one in self.game.fields:
            if (
                name_key(one.label) == name_key(label)
                and one.kind in sorts
                and (one.holder is Holder.ITEMS) == of_items
            ):
                return one
        sections = [one.key for one in self.game.sections[: at + 1] if not of_items]
        field = Field(
            **redesign.free_name(self.game, Address("field"), label), kind=kind, section=(sections or [""])[-1], **more
        )
        self.game = redesign.put(self.game, Address("field"), field)
        return field

    def stats(self, kind: FieldKind = FieldKind.NUMBER, **if_new: Any) -> Ask:
        """A choice among the fields of this kind in the first section that has any, and among any such skills."""
        own = self.game.fields_of(Holder.CHARACTERS)
        found = [one for one in own if one.kind is kind]
        skills = [one for one in own if one.kind is FieldKind.SKILLS and bool(one.sizes) == (kind is FieldKind.DIE)]
        if not found and not skills:
            found = [self.field(label, kind, **if_new) for label in (_("Body"), _("Mind"), _("Heart"))]
        return stat(*(one.key for one in found if one.section == found[0].section), *(one.key for one in skills))

    def health(self) -> Field:
        meters = [one for one in self.game.fields_of(Holder.CHARACTERS) if one.is_meter]
        return meters[0] if meters else self.field(_("Vigour"), FieldKind.POOL, at=1, formula="6", takes_out=True)

    def check(self, label: str, dice: str, *outcomes: CheckOutcome, **more: Any) -> Check:
        check = Check(**redesign.free_name(self.game, Address("check"), label), dice=dice, outcomes=outcomes, **more)
        self.game = redesign.put(self.game, Address("check"), check)
        return check


def _success(*tests: str, effects: tuple[Effect, ...] = ()) -> CheckOutcome:
    return CheckOutcome("success", _("Success"), when(*tests), effects=effects)


def _partial(*tests: str) -> CheckOutcome:
    return CheckOutcome("partial", _("Success at a price"), when(*tests))


def _failure(*tests: str) -> CheckOutcome:
    return CheckOutcome("failure", _("Failure"), when(*tests), Outcome.FAILURE)


def _critical(*tests: str) -> CheckOutcome:
    return CheckOutcome("critical", _("Triumph"), when(*tests), Outcome.CRITICAL)


def _fumble(*tests: str) -> CheckOutcome:
    return CheckOutcome("fumble", _("Disaster"), when(*tests), Outcome.FUMBLE)


def _difficulty(usual: int) -> Ask:
    return Ask("difficulty", _("Difficulty"), default=usual)


def _bands(game: Builder) -> Check:
    outcomes = _success("total >= 10"), _partial("total >= 7", "total <= 9"), _failure("total <= 6")
    return game.check(
        _("Try it"), f"2d6 + {PLUS_STAT}", *outcomes, asks=(game.stats(minimum=-2, maximum=3), modifier())
    )


def _target(game: Builder) -> Check:
    asks = game.stats(minimum=-2, maximum=5), _difficulty(12), modifier(), advantage()
    outcomes = _critical("natural = 20"), _success(REACHED), _failure()
    return game.check(_("Try it"), f"d20 + {PLUS_STAT}", *outcomes, against="@{ask.difficulty}", asks=asks)


def _under(game: Builder) -> Check:
    asks = game.stats(start="10", minimum=3, maximum=18), modifier(), advantage()
    outcomes = _critical("natural = 1"), _fumble("natural = 20"), _success(UNDER), _failure()
    return game.check(_("Try it"), "d20", *outcomes, against=PLUS_STAT, asks=asks, low_is_good=True)


def _percentile(game: Builder) -> Check:
    asks = game.stats(start="40", minimum=0, maximum=100), modifier()
    outcomes = _fumble("natural = 100"), _critical(f"{UNDER} / 10"), _success(UNDER), _failure()
    return game.check(_("Try it"), "d100", *outcomes, against=PLUS_STAT, asks=asks, low_is_good=True)


def _steps(game: Builder) -> Check:
    asks = game.stats(FieldKind.DIE, start="6"), _difficulty(4), modifier()
    outcomes = _critical("margin >= 4"), _success("margin >= 0", "margin <= 3"), _failure()
    return game.check(_("Try it"), PLUS_STAT, *outcomes, against="@{ask.difficulty}", asks=asks)


def _pool_asks(game: Builder) -> tuple[Ask, ...]:
    return game.stats(start="2", minimum=0, maximum=5), Ask("extra", _("Extra dice"))


def _highest(game: Builder) -> Check:
    outcomes = _critical("tops >= 2"), _success("total = 6"), _partial("total >= 4", "total <= 5"), _failure()
    return game.check(_("Try it"), "(max(1, @{ask.stat} + @{ask.extra}))d6kh1", *outcomes, asks=_pool_asks(game))


def _successes(game: Builder) -> Check:
    asks, outcomes = (*_pool_asks(game), _difficulty(1)), (_critical("margin >= 2"), _success(REACHED), _failure())
    return game.check(
        _("Try it"), "(@{ask.stat} + @{ask.extra})d6>=5", *outcomes, against="@{ask.difficulty}", asks=asks
    )


def _opposing(game: Builder) -> Check:
    asks = game.stats(start="2", minimum=0, maximum=4), modifier()
    outcomes = _success("beaten = 2"), _partial("beaten = 1"), _failure()
    return game.check(_("Try it"), f"d8 + {PLUS_STAT}", *outcomes, against="2d12", asks=asks)


def _doubles(game: Builder) -> Check:
    asks = game.stats(minimum=-2, maximum=4), _difficulty(9), modifier()
    outcomes = _critical("matching = 2", REACHED), _fumble("matching = 2"), _success(REACHED), _failure()
    return game.check(_("Try it"), f"2d8 + {PLUS_STAT}", *outcomes, against="@{ask.difficulty}", asks=asks)


def _weapon(game: Builder) -> str:
    """The name of an item's dice. If items have none yet, everyone is given something to fight with."""
    damage = next((one for one in game.game.fields_of(Holder.ITEMS) if one.kind is FieldKind.DICE), None)
    if damage is None:
        damage, where = game.field(_("Damage"), FieldKind.DICE, holder=Holder.ITEMS), Address("gear")
        named = redesign.free_name(game.game, where, _("A plain weapon"))
        game.game = redesign.put(game.game, where, Gear(**named, values={damage.key: "d6"}, starting=Starting.ALWAYS))
    return reference(f"item.{damage.key}")


def _attack(game: Builder) -> Check:
    has_dice = any(one.kind is FieldKind.DIE for one in game.game.fields_of(Holder.CHARACTERS))
    asks = game.stats(FieldKind.DIE if has_dice else FieldKind.NUMBER, minimum=-2, maximum=3), modifier(), advantage()
    harm = Effect(SheetChange.HARM, game.health().key, f"max(1, {_weapon(game)})")
    defence = reference(f"target.{game.field(_('Defence'), at=1, start='7').key}")
    outcomes = _success(REACHED, effects=(harm,)), _failure()
    dice = f"{'d6' if has_dice else '2d6'} + {PLUS_STAT}"
    return game.check(_("Attack"), dice, *outcomes, against=defence, asks=asks, attack=True)


def _contest(game: Builder) -> Check:
    own = game.stats(minimum=0, maximum=4)
    theirs = Ask("defence", _("Defends with"), AskKind.TARGET_STAT, own.among)
    hit = _success("margin >= 1", effects=(Effect(SheetChange.HARM, game.health().key, "@{roll.margin}"),))
    outcomes = hit, replace(_partial("margin = 0"), label=_("A tie"), tone=Outcome.FAILURE), _failure()
    asks = own, theirs, modifier()
    return game.check(
        _("Clash"), f"4dF + {PLUS_STAT}", *outcomes, against="4dF + @{ask.defence}", asks=asks, attack=True
    )


def _damage(game: Builder) -> Check:
    first = game.health()
    if not first.overflow:
        second = game.field(_("Life force"), FieldKind.POOL, at=1, formula="10", takes_out=True)
        falls = replace(_failure(), effects=(Effect(SheetChange.HARM, second.key, "1"),))
        save = game.check(
            _("Stay on your feet"), "d20", _success(UNDER), falls, against=reference(second.key), low_is_good=True
        )
        if second.key != first.key:
            game.game = redesign.put(
                game.game, Address("field"), replace(first, overflow=second.key, save=save.key, takes_out=False)
            )
    armour = reference(f"target.{game.field(_('Armour'), at=1, minimum=0).key}")
    harm = Effect(SheetChange.HARM, first.key, f"@{{roll.total}} - {armour}")
    return game.check(_("Strike a blow"), f"max(1, {_weapon(game)})", effects=(harm,), asks=(advantage(),), attack=True)


def _rest(game: Builder) -> Check:
    return game.check(
        _("Take a rest"), "", effects=(Effect(SheetChange.RESTORE, game.health().key),), holder=Holder.CHARACTERS
    )


@dataclass(frozen=True)
class Preset:
    title: Any
    hint: Any
    icon: str
    build: Callable[[Builder], Check]


PRESETS = {
    "bands": Preset(
        gettext_lazy("A sum against bands"),
        gettext_lazy("2d6 and a stat: 10 or more, 7 to 9, or less."),
        "chart-no-axes-column",
        _bands,
    ),
    "target": Preset(
        gettext_lazy("Reach a difficulty"), gettext_lazy("A d20 and a stat, against a number."), "target", _target
    ),
    "under": Preset(
        gettext_lazy("Roll under a stat"),
        gettext_lazy("A d20. A 1 always passes, and a 20 always fails."),
        "arrow-down-to-line",
        _under,
    ),
    "percentile": Preset(
        gettext_lazy("Percentile"), gettext_lazy("A d100 under a stat or a skill."), "percent", _percentile
    ),
    "steps": Preset(gettext_lazy("Step dice"), gettext_lazy("Each stat is a die, from d4 to d12."), "pentagon", _steps),
    "highest": Preset(
        gettext_lazy("A pool, keeping the highest"),
        gettext_lazy("As many dice as the stat. The best one counts."),
        "crown",
        _highest,
    ),
    "successes": Preset(
        gettext_lazy("A pool, counting successes"),
        gettext_lazy("As many dice as the stat. Each 5 or 6 counts."),
        "tally-5",
        _successes,
    ),
    "opposing": Preset(
        gettext_lazy("Against several dice"),
        gettext_lazy("One roll tries to beat two opposing dice."),
        "scale",
        _opposing,
    ),
    "doubles": Preset(
        gettext_lazy("Doubles matter"),
        gettext_lazy("Two dice. Matching faces make it better or worse."),
        "dices",
        _doubles,
    ),
    "attack": Preset(
        gettext_lazy("An attack that must hit"),
        gettext_lazy("Against a defence, and then the weapon's damage."),
        "swords",
        _attack,
    ),
    "contest": Preset(
        gettext_lazy("Both sides roll"),
        gettext_lazy("Fudge dice and a stat each. The margin is the harm."),
        "swords",
        _contest,
    ),
    "damage": Preset(
        gettext_lazy("Damage less armour"),
        gettext_lazy("It overflows into a second meter, and calls for a save."),
        "shield",
        _damage,
    ),
    "rest": Preset(
        gettext_lazy("An action with no roll"), gettext_lazy("Such as resting, which restores a meter."), "tent", _rest
    ),
}


def add(definition: Definition, preset: str) -> tuple[Definition, Check]:
    builder = Builder(definition)
    check = PRESETS[preset].build(builder)
    return builder.game, check
