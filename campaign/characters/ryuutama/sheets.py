"""What the sheet page shows, worked out by the rules."""

from dataclasses import dataclass
from typing import Any

from campaign.catalogues.ryuutama.effects import legend
from campaign.characters import roster
from campaign.characters.ryuutama import growth, offers, picking
from campaign.characters.ryuutama.checks import NEGOTIATE, TAPS
from campaign.characters.ryuutama.choices import BLURBS
from campaign.characters.ryuutama.edits import Describe
from campaign.characters.ryuutama.efforts import efforts
from campaign.characters.ryuutama.sheet_offers import steady_offers
from campaign.characters.ryuutama.uses import effect_key
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from rules.frozen import replace
from rules.ryuutama import arms, carrying, clock, figures, inventory, lasting, packing, spells
from rules.ryuutama.checks import NEGOTIATION, free_check
from rules.ryuutama.effect_kinds import EffectKind, RollKind
from rules.ryuutama.effects_in_force import bonuses_of, time_left
from rules.ryuutama.goods import Item
from rules.ryuutama.growth import next_xp
from rules.ryuutama.inventory import ItemFigure
from rules.ryuutama.sheet import Figure
from rules.ryuutama.state import Table
from rules.ryuutama.tables import WEAPONS, Condition, Skill, Stat
from rules.ryuutama.throws import throw, throw_of
from rules.ryuutama.traveller import Traveller, in_force
from rules.words import Phrase

LESSER_FIGURES = (Figure.LEVEL, Figure.XP, Figure.MAX_HP, Figure.MAX_MP, Figure.HUNGRY_DAYS, Figure.THIRSTY_DAYS)
CARRIED = "load capacity arm mastered hit damage defence dodge inventory companions remedies readonly"


@dataclass(frozen=True)
class Packed:
    """An item with what lies in it."""

    item: Item
    contents: list["Packed"]
    filled: int
    limit: int
    figures: list[tuple[ItemFigure, int]]
    destinations: tuple[tuple[Item, int], ...]
    keeps: Phrase | None


def _packed(traveller: Traveller, holder_id: int | None) -> list[Packed]:
    return [
        Packed(
            item,
            _packed(traveller, item.id),
            packing.filled(traveller, item),
            packing.limit(traveller, item),
            [(figure, getattr(item, figure)) for figure in inventory.figures(item)],
            inventory.destinations(traveller, item),
            time_left(hours) if (hours := clock.hours_to_spoil(traveller, item)) else None,
        )
        for item in traveller.contents(holder_id)
    ]


def _abilities(viewer: Viewer, table: Table, traveller: Traveller) -> dict[str, Any]:
    return {
        "passives": [skill for skill in traveller.skills if skill.passive or not skill.is_action],
        "may_learn_song": bool(traveller.working_as(Skill.MUSIC)) and (viewer.is_gm or not traveller.song_learnt),
        "places": [*table.terrains.offered, *table.weathers.offered],
        "terrain": table.day.terrain if table.day else None,
        "work_left": time_left(traveller.work.hours) if traveller.work else None,
        "caster": spells.is_caster(traveller),
    }


def _ailment(traveller: Traveller, condition: Condition) -> dict[str, Any]:
    return {
        "entry": traveller.lists.conditions[condition],
        "severity": traveller.conditions[condition],
        "in_force": in_force(traveller, condition),
        "immune": condition is traveller.immunity,
        "suspended": bool(bonuses_of(traveller.standing_effects, EffectKind.SUSPEND, condition)),
    }


@dataclass(frozen=True)
class Traits:
    """What the form for a traveller's traits begins from. The form is made only if its region has to be drawn."""

    values: dict[str, Any]

    @property
    def initial(self) -> dict[str, Any]:
        return Describe.initial_from(self.values)

    def form(self) -> Describe:
        return Describe(campaign=Campaign(), initial=self.initial, auto_id="trait_%s")


def fields_of(traveller: Traveller, names: str) -> dict[str, Any]:
    """The part of a traveller that one region shows, so that a change to the rest does not draw it again."""
    return {name: getattr(traveller, name) for name in names.split()}


def _part(whole: dict[str, Any], names: str) -> dict[str, Any]:
    return {name: whole[name] for name in names.split()}


def page_context(viewer: Viewer, table: Table, who: str) -> dict[str, Any]:
    """The whole `context` with the offers, and a smaller one for each region that shows much of it."""
    traveller = table.traveller(who)
    whole = context(viewer, table, who) | steady_offers(viewer, table, traveller)
    heading = fields_of(traveller, "name classes emblem archetypes level xp standing status away ally roles")
    facts = fields_of(traveller, "mastered trained specialties immunity favour favourite")
    return whole | {
        "head": {
            "traveller": heading,
            "card": replace(whole["card"], sheet=heading),
            "carrier": whole["carrier"] and roster.named(whole["carrier"]),
            "next_xp": whole["next_xp"],
            "stats": whole["stats"],
        },
        "growing": fields_of(traveller, "id name levels_due"),
        "skills_part": _part(whole, "skills passives readonly work_left may_learn_song places terrain")
        | {"traveller": fields_of(traveller, "id songs craft work"), "card": whole["brief"]},
        "conditions_part": _part(whole, "conditions effects all_conditions legend")
        | {"traveller": fields_of(traveller, "id immunity"), "card": whole["brief"]},
        "checks_part": _part(whole, "targets efforts tools taps negotiate") | {"traveller": whole["brief"].sheet},
        "inventory_part": _part(whole, CARRIED)
        | {"traveller": whole["brief"].sheet, "card": whole["brief"]}
        | {"adding": picking.adding(viewer, traveller, {}) if whole["card"].playable else None},
        "traits_part": {
            "facts": {"traveller": facts, "blurbs": whole["blurbs"]},
            "traits": Traits(Describe.values_of(traveller)),
            "card": whole["brief"],
            "lesser_figures": whole["lesser_figures"],
            "rest_modifier": whole["figures"]["rest_modifier"],
        },
    }


def printed_context(viewer: Viewer, table: Table, who: str) -> dict[str, Any]:
    traveller = table.traveller(who)
    return context(viewer, table, who) | {
        "skills": offers.skill_offers(viewer, table, traveller),
        "spells": offers.spell_offers(viewer, table, traveller),
    }


def context(viewer: Viewer, table: Table, who: str) -> dict[str, Any]:
    traveller = table.traveller(who)
    arm = arms.held(traveller)
    weapon = WEAPONS[arm.weapon]
    merchant = any(one.effect.subject is RollKind.NEGOTIATION for one in traveller.standing_effects)
    card = roster.cards(viewer, [traveller])[who]
    return _abilities(viewer, table, traveller) | {
        "card": card,
        "brief": roster.brief(card),
        "has_choices": card.playable and growth.has_choices(viewer.campaign, traveller),
        "readonly": not card.playable,
        "next_xp": next_xp(traveller.xp),
        "effects": [(effect_key(one), one) for one in lasting.for_display(table, traveller)],
        "legend": legend,
        "carrier": carrying.carrier_of(table, who),
        "traveller": traveller,
        "stats": [
            (stat, figures.die(traveller, stat), traveller.stats[stat], figures.steps(traveller, stat)) for stat in Stat
        ],
        "blurbs": [(one, table.lists.classes[one].text) for one in traveller.classes]
        + [(one, str(BLURBS[one])) for one in traveller.archetypes],
        "lesser_figures": [(figure, getattr(traveller, figure)) for figure in LESSER_FIGURES],
        "figures": {figure.value: (figure, getattr(traveller, figure)) for figure in Figure},
        "penalties": figures.penalties(traveller),
        "conditions": [_ailment(traveller, condition) for condition in traveller.conditions],
        "all_conditions": table.lists.conditions.offered,
        "taps": [(tap, throw(traveller, stats)) for tap, stats in TAPS.items() if tap != NEGOTIATE],
        "negotiate": throw_of(traveller, free_check(traveller, NEGOTIATION, negotiating=True)) if merchant else None,
        "targets": table.house.suggested_targets,
        "efforts": efforts(table, traveller),
        "companions": [roster.named(other) for other in table.party if other.id != who],
        "tools": [item for item in traveller.items if item.wears_out and not item.broken],
        "arm": arm,
        "mastered": figures.masters(traveller, arm.weapon),
        "hit": throw(traveller, weapon.hit, arms.hit_bonuses(traveller, arm, table.house), RollKind.HIT),
        "damage": throw(traveller, (weapon.damage,), arms.damage_bonuses(traveller, arm), RollKind.DAMAGE),
        "defence": figures.defence(traveller),
        "dodge": figures.dodge(traveller),
        "load": figures.load(traveller),
        "capacity": figures.capacity(traveller),
        "inventory": sorted(_packed(traveller, None), key=lambda packed: not packed.item.worn),
    }
