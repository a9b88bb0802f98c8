"""Dice that step up and down, freely named skills, and turns by a roll."""

from django.utils.translation import gettext as _

from campaign.games.homebrew.starters.parts import advantage, modifier, sections, stat, when
from rules.dice import Outcome
from rules.effects import Whom
from rules.homebrew.definition import (
    Ask,
    AskKind,
    Check,
    CheckOutcome,
    Condition,
    Creation,
    Definition,
    Effect,
    Enemy,
    Field,
    FieldKind,
    Gear,
    Holder,
    Lasts,
    Option,
    SheetChange,
    Shift,
    Starting,
    TurnOrder,
    Turns,
)


def _fields() -> tuple[Field, ...]:
    stats = {"daring": _("Daring"), "wits": _("Wits"), "heart": _("Heart")}
    mounts = {"heron": _("A giant heron"), "kite": _("A patched kite"), "balloon": _("A kettle balloon")}
    own, fixed = Holder.CHARACTERS, Creation.FIXED
    return (
        *(
            Field(key, name, FieldKind.DIE, section="stats", start="6", creation=Creation.ASSIGNED)
            for key, name in stats.items()
        ),
        Field("pluck", _("Pluck"), FieldKind.POOL, section="state", formula="4 + @{heart}", takes_out=True),
        Field("fluster", _("Fluster"), FieldKind.TRACK, own, "state", start="4", creation=fixed, condition="dizzy"),
        Field(
            "dodge", _("Swerve"), FieldKind.DERIVED, section="state", formula="3 + @{wits} / 2 + @{equipped.padding}"
        ),
        Field("tricks", _("Tricks of the trade"), FieldKind.SKILLS, own, "story", minimum=0, maximum=3),
        Field(
            "mount",
            _("What you fly"),
            FieldKind.CHOICE,
            own,
            "story",
            options=tuple(Option(*one) for one in mounts.items()),
        ),
        Field("badge", _("Has earned the silver badge"), FieldKind.TICK, own, "story", creation=fixed),
        Field("letter", _("The letter you never delivered"), FieldKind.TEXT, own, "story"),
        Field("damage", _("Damage"), FieldKind.DICE, Holder.ITEMS),
        Field("padding", _("Padding"), holder=Holder.ITEMS, minimum=0),
        Field("weight", _("Weight"), holder=Holder.ITEMS, start="1", minimum=0, limit="@{daring}"),
        Field("tailwind", _("Tailwind"), FieldKind.POOL, Holder.PARTY, start="5"),
    )


def _checks() -> tuple[Check, ...]:
    skies = (Option("fair", _("Fair skies"), 5), Option("gusty", _("Gusty"), 7), Option("storm", _("A tempest"), 10))
    reached, doubles = "total >= @{roll.target}", "matching = 2"
    blow = "max(1, @{item.damage})"
    return (
        Check(
            "feat",
            _("Pull it off"),
            _("Roll a stat's die with a d6, and add a trick if one fits. Doubles make it memorable."),
            "@{ask.stat} + d6 + @{ask.trick} + @{ask.modifier}",
            "@{ask.sky}",
            (
                stat("daring", "wits", "heart"),
                Ask("trick", _("Trick"), AskKind.STAT, ("tricks",)),
                Ask("sky", _("Difficulty"), AskKind.CHOICE, options=skies, default=7),
                modifier(),
            ),
            outcomes=(
                CheckOutcome(
                    "soaring",
                    _("With a flourish"),
                    when(reached, doubles),
                    Outcome.CRITICAL,
                    effects=(Effect(SheetChange.HEAL, "tailwind", "1"),),
                ),
                CheckOutcome("passed", _("Success"), when(reached)),
                CheckOutcome(
                    "tailspin",
                    _("Tailspin"),
                    when(doubles),
                    Outcome.FUMBLE,
                    effects=(Effect(SheetChange.HARM, "fluster", "2"),),
                ),
                CheckOutcome(
                    "failed", _("Failure"), tone=Outcome.FAILURE, effects=(Effect(SheetChange.HARM, "fluster", "1"),)
                ),
            ),
        ),
        Check(
            "swoop",
            _("Swoop"),
            dice="@{daring} + d6",
            against="@{target.dodge}",
            asks=(advantage(),),
            outcomes=(
                CheckOutcome(
                    "square",
                    _("Square on"),
                    when(reached, doubles),
                    Outcome.CRITICAL,
                    effects=(Effect(SheetChange.HARM, "pluck", f"{blow} + 2"), Effect(SheetChange.GIVE, "spinning")),
                ),
                CheckOutcome("hit", _("It lands"), when(reached), effects=(Effect(SheetChange.HARM, "pluck", blow),)),
                CheckOutcome("missed", _("It misses"), tone=Outcome.FAILURE),
            ),
            attack=True,
        ),
        Check(
            "tea",
            _("Stop for tea"),
            _("Find a cloud that will bear your weight, and put the kettle on."),
            effects=(
                Effect(SheetChange.SPEND, "tailwind", "1"),
                Effect(SheetChange.RESTORE, "pluck", whom=Whom.ALLIES),
                Effect(SheetChange.RESTORE, "fluster", whom=Whom.ALLIES),
                Effect(SheetChange.LIFT, "dizzy", whom=Whom.ALLIES),
            ),
            holder=Holder.CHARACTERS,
        ),
    )


def game() -> Definition:
    return Definition(
        name=_("The Cloud Post"),
        text=_("Fly the mail between floating islands. Each stat is a die that steps up and down, and doubles matter."),
        sections=sections(10, 8, 6),
        fields=_fields(),
        checks=_checks(),
        conditions=(
            Condition("dizzy", _("Giddy"), shifts=(Shift("daring", -1), Shift("wits", -1))),
            Condition("spinning", _("In a spin"), shifts=(Shift("dodge", -2),), lasts=Lasts.TURN),
        ),
        gear=(
            Gear("satchel", _("Mail satchel"), values={"damage": "d4", "weight": 2}, starting=Starting.ALWAYS),
            Gear(
                "umbrella",
                _("Stout umbrella"),
                values={"damage": "d4 + floor(@{daring.max} / 4)"},
                starting=Starting.PICKED,
            ),
            Gear("jacket", _("Quilted jacket"), values={"padding": 1, "weight": 2}, starting=Starting.PICKED),
            Gear("spyglass", _("Spyglass"), starting=Starting.PICKED),
            Gear("beak", _("Sharp beak"), values={"damage": "d4", "weight": 0}),
            Gear("hail", _("Hailstones"), values={"damage": "d6 + 1", "weight": 0}),
        ),
        picks=2,
        enemies=(
            Enemy("magpie", _("Stamp magpie"), values={"daring": 6, "wits": 8, "pluck.max": 5}, gear=("beak",)),
            Enemy(
                "thunderhead",
                _("Sulking thunderhead"),
                values={"daring": 10, "wits": 4, "pluck.max": 16},
                gear=("hail",),
            ),
        ),
        turns=Turns(TurnOrder.ROLL, "@{wits} + d6"),
    )
