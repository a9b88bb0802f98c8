"""What a Ryuutama campaign can import: its catalogues from spreadsheets, and Foundry VTT's actors."""

from collections.abc import Iterator
from functools import partial, update_wrapper

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.forms import EntryForm
from campaign.catalogues.ryuutama.catalogues import GOODS, HERBS, MONSTERS, SPELLS
from campaign.catalogues.ryuutama.classes import CLASSES, CONDITIONS, SKILLS
from campaign.catalogues.ryuutama.lands import TERRAINS, WEATHERS
from campaign.exchange.imports.catalogues import Importer
from campaign.exchange.imports.headers import Columns
from campaign.exchange.imports.plans import Kind
from campaign.exchange.imports.tables import Record
from campaign.exchange.imports.views import bring_in
from campaign.games.ryuutama import foundry_import
from rules.ryuutama.foundry.monsters import dice_in
from rules.ryuutama.goods import ItemKind
from rules.ryuutama.tables import Stat
from rules.texts import excerpt
from rules.words import fold

ROLLS = {"hit_roll": ("first_hit_die", "second_hit_die", "hit_bonus"), "damage_roll": ("damage_die", "damage_bonus")}
SYNONYMS = {
    "price": "cost, coste, costo, gold, oro",
    "size": "tam",
    "description": "notes, notas, text, texto, desc",
    "effects": "effect, efecto",
    "tier": "level, nivel",
    "str": "strength, fuerza",
    "dex": "dexterity, destreza",
    "int": "intelligence, inteligencia",
    "spi": "spirit, espíritu",
    "max_hp": "pv, max pg, pg máx, hit points, puntos de golpe",
    "max_mp": "max pm, pm máx",
    "health": "condition, condición",
    "initiative": "init, ini",
    "defence": "defense, def, armour, armor, armadura",
    "ability": "habilidad, special, especial",
    "immunities": "inmunidades",
    "habitats": "habitat, terrain, terreno",
    "habitat": "habitats, terrain, terrains, terreno, terrenos",
    "difficulty": "difficulty, dificultad",
    "adds": "modifier, modificador, topography, topografía",
    "spread": "target, objetivo",
    "hit_roll": "to hit, hit, accuracy, attack, impacto, precisión, ataque",
    "damage_roll": "damage, daño",
}
EVERYWHERE = ("all", "any", "anywhere", "everywhere", "todos", "todas", "todo", "cualquiera", "en todas partes", "*")
COLUMNS = Columns(SYNONYMS, ROLLS)


def _read_monster(record: Record) -> None:
    """Fill in the fields that a spreadsheet gives in one cell: its rolls, and a habitat of "All"."""
    if habitat := record.given.get("habitat"):
        record.given.setdefault("everywhere", False)
        if fold(habitat).strip(" .") in EVERYWHERE:
            record.given |= {"habitat": "", "everywhere": True}
    for roll in ROLLS:
        if roll in record.given and not record.problems:
            record.given.update(_roll(record, roll))


def _roll(record: Record, roll: str) -> Iterator[tuple[str, str]]:
    """A stat stands for the die that the same row gives it, and a bare number for the damage die."""
    *dice_fields, bonus = ROLLS[roll]
    text = record.given.pop(roll)
    stats = {stat: int(record.given.get(stat) or 0) for stat in Stat}
    dice = dice_in(f"d{text}" if text.isdecimal() else text, stats, len(dice_fields))
    if dice is None:
        cause = _("“%(value)s” is no roll such as %(example)s.")
        example = "+".join(("d8", "d6")[: len(dice_fields)]) + "+1"
        record.fault(record.columns[roll], cause % {"value": excerpt(text), "example": example})
    elif dice.modifier and record.given.get(bonus):
        record.fault(record.columns[roll], _("Its bonus is also in another column. Keep one."))
    else:
        yield from zip(dice_fields, map(str, dice.sides), strict=True)
        yield bonus, record.given.get(bonus) or str(dice.modifier)


def _unguessable(form: EntryForm) -> dict[str, str]:
    """A good of a known kind takes that kind's price and size by default. Any other must give both."""
    if form.cleaned_data.get("kind") is not ItemKind.OTHER:
        return {}
    return {name: str(_("It is missing.")) for name in ("price", "size") if form.cleaned_data[name] is None}


KINDS = (
    Importer(SPELLS, COLUMNS).kind(),
    Importer(HERBS, COLUMNS).kind(),
    Importer(
        GOODS, COLUMNS, [_("Name, price and size are enough.")], missing=_unguessable, mentions_defaults=False
    ).kind(),
    Importer(
        MONSTERS,
        COLUMNS,
        [_("Or actors exported from Foundry VTT, as many as you like.")],
        read_rolls=_read_monster,
        read_json=foundry_import.monsters,
    ).kind(),
    *(Importer(shelf, COLUMNS).kind() for shelf in (CLASSES, SKILLS, CONDITIONS)),
    Importer(TERRAINS, COLUMNS).kind(),
    Importer(WEATHERS, COLUMNS).kind(),
    Kind(
        name="travellers",
        title=_("Travellers"),
        hints=[_("In Foundry VTT, right-click the actor and choose Export Data. Either Ryuutama system will do.")],
        plan=foundry_import.travellers,
        basis=foundry_import.party_names,
        shown_at=("party",),
        several_files=True,
        for_players=True,
    ),
)
import_travellers = update_wrapper(partial(bring_in, kind="travellers"), bring_in)
