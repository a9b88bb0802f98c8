"""Small definitions and tables for the engine's tests."""

from campaign.games.homebrew.starters.parts import when
from rules.homebrew.definition import Check, CheckOutcome, Definition, Field, FieldKind
from rules.homebrew.sheets import Sheet
from rules.homebrew.state import Character, Fight, Foe, Table
from rules.homebrew.validation import validate

STAT, DIE = Field("stat", "Stat"), Field("die", "Die", FieldKind.DIE)


def game(*fields, **parts):
    definition = Definition(name="Game", fields=fields, **parts)
    validate(definition)
    return definition


def one_roll(dice, *outcomes, **more):
    """Each outcome is its comparisons, with "and" between them."""
    listed = (
        CheckOutcome(f"o{at}", f"O{at}", when(*filter(None, one.split(" and ")))) for at, one in enumerate(outcomes)
    )
    return game(STAT, DIE, checks=(Check("try", "Try", dice=dice, outcomes=tuple(listed), **more),))


def table_of(definition, sheet=None, foe=None, *, secret=False, **values):
    """Ana, who has this sheet or these values, and Teo, in a fight with the enemy A."""
    party = Character("ana", "Ana", sheet=sheet or Sheet(values)), Character("teo", "Teo")
    return Table(party, definition, fight=Fight("fight", (Foe("A", "Crab", foe or Sheet(enemy=True), secret=secret),)))
