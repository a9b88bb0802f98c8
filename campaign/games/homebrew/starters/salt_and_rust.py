"""A d20 under a stat, damage that overflows into a save, and turns by sides."""

from django.utils.translation import gettext as _

from campaign.games.homebrew.starters.parts import advantage, sections, stat, when
from rules.dice import Outcome
from rules.effects import Whom
from rules.homebrew.definition import (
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
    Option,
    SheetChange,
    Shift,
    Starting,
)


def _fields() -> tuple[Field, ...]:
    rolled, own = Creation.ROLLED, Holder.CHARACTERS
    pasts = {
        "diver": _("Pearl diver"),
        "cook": _("Ship's cook"),
        "smuggler": _("Smuggler"),
        "clerk": _("Harbour clerk"),
    }
    return (
        Field("brawn", _("Brawn"), FieldKind.POOL, section="stats", start="2d6 + 4", creation=rolled, takes_out=True),
        Field("knack", _("Knack"), section="stats", start="2d6 + 4", creation=rolled, minimum=1, maximum=19),
        Field("grit", _("Grit"), section="stats", start="2d6 + 4", creation=rolled, minimum=1, maximum=19),
        Field(
            "breath",
            _("Breath"),
            FieldKind.POOL,
            section="state",
            start="d4 + 2",
            creation=rolled,
            overflow="brawn",
            save="stay_up",
        ),
        Field("armour", _("Armour"), FieldKind.DERIVED, section="state", formula="min(3, @{equipped.protection})"),
        Field("coins", _("Coins"), holder=own, section="state", start="3d6", creation=rolled, minimum=0),
        Field(
            "past",
            _("Before this"),
            FieldKind.CHOICE,
            own,
            "story",
            creation=rolled,
            options=tuple(Option(*one) for one in pasts.items()),
        ),
        Field("damage", _("Damage"), FieldKind.DICE, Holder.ITEMS),
        Field("protection", _("Protection"), holder=Holder.ITEMS, minimum=0),
        Field("slots", _("Slots"), holder=Holder.ITEMS, start="1", minimum=0, limit="4 + @{brawn.max} / 2"),
        Field("water", _("Fresh water"), FieldKind.POOL, Holder.PARTY, start="6"),
    )


def _checks() -> tuple[Check, ...]:
    under = when("total <= @{roll.target}")
    return (
        Check(
            "risk",
            _("Take a risk"),
            _("Roll your stat or less. A 1 always passes, and a 20 always fails."),
            "d20",
            "@{ask.stat}",
            (stat("brawn", "knack", "grit"), advantage()),
            outcomes=(
                CheckOutcome("lucky", _("A lucky tide"), when("natural = 1"), Outcome.CRITICAL),
                CheckOutcome("unlucky", _("A rotten plank"), when("natural = 20"), Outcome.FUMBLE),
                CheckOutcome("passed", _("Success"), under),
                CheckOutcome("failed", _("Failure"), tone=Outcome.FAILURE),
            ),
            low_is_good=True,
        ),
        Check(
            "strike",
            _("Strike a blow"),
            _("Every blow lands. What Breath cannot take comes off Brawn."),
            "max(1, @{item.damage})",
            asks=(advantage(),),
            effects=(Effect(SheetChange.HARM, "breath", "@{roll.total} - @{target.armour}"),),
            attack=True,
        ),
        Check(
            "stay_up",
            _("Stay on your feet"),
            dice="d20",
            against="@{brawn}",
            outcomes=(
                CheckOutcome("passed", _("Still standing"), under),
                CheckOutcome(
                    "failed", _("Knocked down"), tone=Outcome.FAILURE, effects=(Effect(SheetChange.GIVE, "down"),)
                ),
            ),
            low_is_good=True,
        ),
        Check(
            "rest",
            _("Catch your breath"),
            effects=(
                Effect(SheetChange.SPEND, "water", "1"),
                Effect(SheetChange.RESTORE, "breath", whom=Whom.ALLIES),
                Effect(SheetChange.LIFT, "down", whom=Whom.ALLIES),
            ),
            holder=Holder.CHARACTERS,
        ),
    )


def game() -> Definition:
    return Definition(
        name=_("Salt and Rust"),
        text=_(
            "Salvage the wrecks that a vanished sea left behind. Roll a d20 under your stat, and keep fights short."
        ),
        sections=sections(),
        fields=_fields(),
        checks=_checks(),
        conditions=(
            Condition("down", _("Knocked down"), takes_out=True),
            Condition("parched", _("Parched"), shifts=(Shift("knack", -2), Shift("grit", -2))),
        ),
        gear=(
            Gear("crowbar", _("Crowbar"), values={"damage": "d6"}, starting=Starting.ALWAYS),
            Gear("harpoon", _("Harpoon"), values={"damage": "d8", "slots": 2}, starting=Starting.PICKED),
            Gear("coat", _("Riveted coat"), values={"protection": 1, "slots": 2}, starting=Starting.PICKED),
            Gear("line", _("Line and hook"), starting=Starting.PICKED),
            Gear("pincers", _("Pincers"), values={"damage": "d6", "slots": 0}),
        ),
        picks=2,
        enemies=(
            Enemy("crab", _("Hull crab"), values={"brawn.max": 8, "breath.max": 3, "armour": 1}, gear=("pincers",)),
            Enemy("wrecker", _("Rival wrecker"), values={"brawn.max": 11, "breath.max": 5}, gear=("harpoon",)),
        ),
    )
