"""Two dice and a stat against three bands, with no order of turns."""

from django.utils.translation import gettext as _

from campaign.games.homebrew.starters.parts import advantage, modifier, sections, stat, when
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
    Lasts,
    Option,
    SheetChange,
    Shift,
    Starting,
    TurnOrder,
    Turns,
)


def _fields() -> tuple[Field, ...]:
    stats = {"nerve": _("Nerve"), "craft": _("Handiness"), "warmth": _("Warmth"), "lore": _("Old lore")}
    watches = (Option("dusk", _("Dusk")), Option("midnight", _("Midnight")), Option("dawn", _("First light")))
    own = Holder.CHARACTERS
    return (
        *(
            Field(key, name, holder=own, section="stats", creation=Creation.ASSIGNED, minimum=-2, maximum=3)
            for key, name in stats.items()
        ),
        Field(
            "gloom", _("Gloom"), FieldKind.TRACK, section="state", start="6", creation=Creation.FIXED, takes_out=True
        ),
        Field("lessons", _("Lessons"), holder=own, section="state", creation=Creation.FIXED, minimum=0),
        Field("watch", _("Your watch"), FieldKind.CHOICE, own, "story", options=watches),
        Field("promise", _("A promise you have not kept"), FieldKind.TEXT, own, "story"),
        Field("menace", _("Menace"), holder=Holder.ENEMIES, section="stats", start="1", minimum=0),
        Field("shine", _("Shine"), holder=Holder.ITEMS, minimum=0),
        Field("oil", _("Lamp oil"), FieldKind.POOL, Holder.PARTY, start="8"),
    )


def _checks() -> tuple[Check, ...]:
    high, middle, low = when("total >= 10"), when("total >= 7", "total <= 9"), when("total <= 6")
    lesson = Effect(SheetChange.RAISE, "lessons", "1", Whom.USER)
    strike = Effect(SheetChange.HARM, "gloom", "2 + @{item.shine}")
    struck = Effect(SheetChange.HARM, "gloom", "@{target.menace}", Whom.USER)
    bright, flickering, dark = _("It burns bright"), _("It flickers"), _("It goes dark")
    return (
        Check(
            "venture",
            _("Venture"),
            _("When you try something that could go wrong."),
            "2d6 + @{ask.stat} + @{ask.modifier}",
            asks=(stat("nerve", "craft", "warmth", "lore"), modifier(), advantage()),
            outcomes=(
                CheckOutcome("bright", bright, high, text=_("You do it, just as you meant to.")),
                CheckOutcome("flickers", flickering, middle, text=_("You do it, and the GM names a price.")),
                CheckOutcome("dark", dark, low, Outcome.FAILURE, _("The night makes its move."), (lesson,)),
            ),
            holder=Holder.CHARACTERS,
        ),
        Check(
            "drive_back",
            _("Drive it back"),
            _("When you raise your light against something of the night."),
            "2d6 + @{nerve}",
            asks=(advantage(),),
            outcomes=(
                CheckOutcome("bright", bright, high, effects=(strike,)),
                CheckOutcome("flickers", flickering, middle, effects=(strike, struck)),
                CheckOutcome(
                    "dark",
                    dark,
                    low,
                    Outcome.FAILURE,
                    effects=(struck, Effect(SheetChange.GIVE, "shaken", whom=Whom.USER), lesson),
                ),
            ),
            attack=True,
            holder=Holder.CHARACTERS,
        ),
        Check(
            "loom",
            _("Loom over"),
            effects=(Effect(SheetChange.HARM, "gloom", "@{menace}"),),
            attack=True,
            holder=Holder.ENEMIES,
        ),
        Check(
            "gather",
            _("Gather round the lamp"),
            _("Each of you tells of something seen tonight."),
            effects=(Effect(SheetChange.SPEND, "oil", "1"), Effect(SheetChange.HEAL, "gloom", "3", Whom.ALLIES)),
            holder=Holder.CHARACTERS,
        ),
    )


def game() -> Definition:
    return Definition(
        name=_("The Lantern Keepers"),
        text=_("Keep the lamps lit along the marsh road. Roll two dice and add a stat: most successes have a price."),
        sections=sections(2, 1, 0, -1),
        fields=_fields(),
        checks=_checks(),
        conditions=(
            Condition("shaken", _("Unnerved"), shifts=(Shift("nerve", -1),), lasts=Lasts.FIGHT),
            Condition("soaked", _("Soaked through"), shifts=(Shift("venture", -1),)),
        ),
        gear=(
            Gear("lantern", _("Pole lantern"), values={"shine": 1}, starting=Starting.ALWAYS),
            Gear("mirror", _("Polished mirror"), values={"shine": 2}, starting=Starting.PICKED),
            Gear("stilts", _("Marsh stilts"), starting=Starting.PICKED),
            Gear("bell", _("Handbell"), starting=Starting.PICKED),
        ),
        picks=1,
        enemies=(
            Enemy("moths", _("Wick moths"), values={"gloom.max": 3, "menace": 1}),
            Enemy("snuffer", _("The Snuffer"), values={"gloom.max": 9, "menace": 2}),
        ),
        turns=Turns(TurnOrder.FREE),
    )
