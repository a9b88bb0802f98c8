"""The names of the house rules."""

from typing import Any

from django.utils.translation import gettext_lazy as _

WORDS: dict[str, Any] = {
    "house.suggested_targets": _("Targets to suggest, from easy to legendary"),
    "house.topography_bands": _("From topography"),
    "house.topography_xp": _("XP"),
    "house.meal_prices": _("Price of a meal"),
    "house.meal_modifiers": _("A meal, on the next health check"),
    "house.inn_prices": _("Price of a night"),
    "house.inn_modifiers": _("A night, on the next health check"),
    "house.ryuujin_told": _("Adventures told"),
    "house.ryuujin_life": _("Life points"),
    "house.ryuujin_blessings": _("Blessings an adventure"),
    "house.ryuujin_awakenings": _("Awakenings"),
    "house.ryuujin_artefacts": _("Artefacts"),
    "house.open_figures": _("Open figures: players see every monster's sheet"),
    "house.least_damage": _("A hit always deals at least 1 damage"),
    "house.spells_must_exceed": _("A spell must beat an NPC's health, and not just meet it"),
    "house.conditions_by_name": _("Conditions replace only those of the same name, not all of their type"),
    "house.day_km": _("Kilometres in a day on easy ground"),
    "house.riding_bonus": _("Riders' bonus on the march"),
    "house.hardest_ride": _("Hardest terrain for that bonus"),
    "house.heal_needs_herb": _("The Heal skill uses a herb"),
    "house.heal_needs_water": _("The Heal skill uses a water"),
    "house.free_grimoire": _("A caster's first grimoire is free"),
    "house.starting_gold": _("Starting gold"),
    "house.training_bonus": _("Weapon training, on a weapon already mastered"),
    "house.favour_total": _("The total that the dragon's favour gives (0: no favour)"),
    "house.sale_percent": _("What goods sell for, as a percentage of their price"),
    "house.repair_percent": _("A workshop's repair, as a percentage of the price"),
    "house.treatment_price": _("Treatment, for each point of severity"),
}
