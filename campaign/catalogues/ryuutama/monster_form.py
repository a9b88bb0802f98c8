"""A monster as a form."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.forms import EntryForm, Terms
from campaign.catalogues.illustrations import PictureCode
from campaign.catalogues.layout import Group
from campaign.catalogues.ryuutama.abilities import Abilities
from campaign.catalogues.ryuutama.effects import Effects
from campaign.catalogues.ryuutama.fields import filled_in, name_field, number_field, optional_number, prose_field
from campaign.core.forms import PublicLine, die_of, lazy_label, one_of, tick
from rules.ryuutama.effect_limits import Holder
from rules.ryuutama.effects import Reach, Spread
from rules.ryuutama.monsters import Ability, Monster, PictureShown, Trigger, first_ability
from rules.ryuutama.tables import MONSTER_DICE, Condition, Season, Stat, Terrain


class MonsterForm(EntryForm):
    GROUPS = (
        Group("", "name level | description"),
        Group(_("In a fight"), "max_hp max_mp health initiative defence | str dex int spi"),
        Group(_("Its attack"), "first_hit_die second_hit_die hit_bonus | damage_die damage_bonus | ranged"),
        Group(
            _("Abilities"), "effects trigger ability_cost reach spread | abilities | ability", folded=True, legend=True
        ),
        Group(_("Immunities"), "immunities", folded=True),
        Group(_("Habitat and spoils"), "everywhere | habitat | category season | material material_price", folded=True),
        Group(_("Picture"), "picture | picture_shown", folded=True),
    )
    SUMMARY = "level max_hp defence category habitat everywhere season"
    FIRST_ABILITY = ("effects", "trigger", "ability_cost", "reach", "spread")  # columns that only a file has

    name = name_field()
    level = number_field(_("Level"), 1, 99, 1)
    max_hp = number_field(_("HP"), 1, 9_999, 10)
    max_mp = number_field(_("MP"), 0, 9_999, 8)
    health = number_field(_("Health"), 0, 99, 6)
    initiative = number_field(_("Initiative"), 0, 99, 6)
    first_hit_die = die_of(MONSTER_DICE, label=_("To hit: first die"), initial=6)
    second_hit_die = die_of(MONSTER_DICE, label=_("To hit: second die"), initial=6)
    hit_bonus = number_field(_("Bonus to hit"), -99, 99, 0)
    damage_die = die_of(MONSTER_DICE, label=_("Damage die"), initial=6)
    damage_bonus = number_field(_("Bonus to damage"), -99, 99, 0)
    defence = number_field(_("Defence"), 0, 99, 0)
    ranged = tick(_("Ranged"))
    ranged.help_text = _("Attacks from the rear, as a bow does")
    description = prose_field(_("Description"), help_text=_("Players read it once they recognise it."))
    ability = prose_field(_("Special ability"))
    effects = Effects(Holder.MONSTER)
    trigger = one_of(Trigger, label=_("When"), required=False)
    ability_cost = optional_number(_("Its cost in MP"))
    reach = one_of(Reach, label=_("Range"), required=False)
    spread = one_of(Spread, label=_("Targets"), required=False)
    category = PublicLine(label=_("Category"), max_length=60, required=False)
    habitat = Terms(Terrain, _("Habitat"))
    season = one_of(Season, label=_("Season"), required=False)
    material = PublicLine(label=_("Material"), max_length=60, required=False)
    material_price = number_field(_("Its price"), 0, 999_999, 0)
    immunities = Terms(Condition, _("Immune to"))
    picture = PictureCode()
    picture_shown = one_of(PictureShown, label=_("Players see the picture"), required=False)
    picture_shown.help_text = _("Unless you choose, they see it once they recognise the creature.")
    everywhere = tick(_("Lives in every terrain"))
    abilities = Abilities()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for stat in Stat:
            self.fields[stat.value] = die_of(MONSTER_DICE, label=lazy_label(stat), initial=6)
        self.order_fields(["name", "level", *Stat])

    def use_ticks(self) -> None:
        """A page has one list of abilities, which begins with the one that a file gives in columns of its own."""
        super().use_ticks()
        self.fields = {name: field for name, field in self.fields.items() if name not in self.FIRST_ABILITY}
        self.fields["abilities"].label = _("Abilities")
        self.fields["ability"].label = _("Anything else that it can do, in words")
        if self.old:
            self.initial["abilities"] = self.old.all_abilities

    def pasted(self, values: dict[str, Any]) -> dict[str, Any]:
        first = {name: self.base_fields[name].clean(values.pop(name)) for name in self.FIRST_ABILITY if name in values}
        if first.get("effects"):
            further = self.fields["abilities"].clean(values.get("abilities"))
            values["abilities"] = (first_ability(**filled_in(first)), *further)
        return super().pasted(values)

    def cells_of(self, entry: Monster) -> dict[str, Any]:
        cells = super().cells_of(entry) | {stat.value: sides for stat, sides in entry.stats.items()}
        cells["first_hit_die"], cells["second_hit_die"] = entry.hit_dice
        cells["habitat"] = entry.habitats
        if not entry.picture and entry.picture_shown is PictureShown.RECOGNISED:
            cells["picture_shown"] = None
        return cells if entry.effects else cells | dict.fromkeys(("trigger", "ability_cost", "reach", "spread"))

    def normal(self) -> dict[str, Any]:
        return super().normal() | {"habitat": ", ".join(self.initial["habitat"])}

    def _in_columns(self, abilities: tuple[Ability, ...]) -> dict[str, Any]:
        """A page's list as a file has it, where the first ability has its own columns if they can hold it."""
        if self.old and abilities == self.old.all_abilities:
            return {name: getattr(self.old, name) for name in (*self.FIRST_ABILITY, "abilities")}
        if not abilities:
            return {}
        first = abilities[0]
        own: dict[str, Any] = {
            "effects": first.effects,
            "ability_cost": first.cost,
            "reach": first.reach,
            "spread": first.spread,
        }
        return own | {"abilities": abilities[1:]} if first_ability(**own) == first else {}

    def build(self, values: dict[str, Any]) -> Monster:
        values = filled_in(values)
        if "effects" not in self.fields:
            values |= self._in_columns(values["abilities"])
        hit_dice = (values.pop("first_hit_die"), values.pop("second_hit_die"))
        habitats, had = values["habitat"], self.old.habitats if self.old else ()
        habitats = had if set(habitats) == set(had) else habitats  # ticks come in the page's order
        values |= {"habitat": habitats[0] if habitats else None, "more_habitats": habitats[1:]}
        stats = {stat: values.pop(stat) for stat in Stat}
        return Monster(**values, stats=stats, hit_dice=hit_dice)
