"""What an import from Foundry VTT says of its actors and items."""

from typing import Any

from django.utils.translation import gettext_lazy as _

WORDS: dict[str, Any] = {
    "foundry.arrived": _("%(who)s comes from Foundry VTT, at level %(level)s and with %(gold)s G."),
    "foundry.json": _("Line %(line)s is not valid JSON. Export the actor from Foundry VTT again."),
    "foundry.too_deep": _("The JSON is nested more than %(most)s levels deep."),
    "foundry.too_large": _("The JSON has more than %(most)s values. Split it into smaller files."),
    "foundry.too_long": _(
        "Its JSON is longer than %(most)s characters. Take out any pictures that are pasted into it."
    ),
    "foundry.no_actor": _("This is no traveller or monster of Ryuutama for Foundry VTT."),
    "foundry.number": _("%(path)s must be a whole number from %(low)s to %(high)s."),
    "foundry.die": _("%(path)s is no die that Andanzas has."),
    "foundry.unbuilt": _("It needs a name, a level, a class and an archetype. Finish it in Foundry VTT first."),
    "foundry.stats": _("“%(formula)s” was not understood. It rolls by its stats instead."),
    "foundry.xp": _("XP was raised from %(before)s to %(after)s, the least for its level."),
    "foundry.loose": _("%(item)s does not fit in %(holder)s here, and is carried loose."),
    "foundry.spilt": _("water that no container can hold"),
    "foundry.portrait": _("picture"),
    "foundry.biography": _("biography and notes"),
    "foundry.descriptions": _("descriptions of items"),
    "foundry.skills": _("skills, which here come with the class"),
    "foundry.spells": _("spells that the catalogue lacks, or that they cannot learn"),
    "foundry.effects": _("active effects"),
    "foundry.qualities": _("qualities and enchantments"),
    "foundry.suits": _("the terrain or weather that these suit"),
    "foundry.herbs": _("what these herbs do"),
    "foundry.others": _("other entries"),
    "foundry.ability_text": _("its abilities' other rules, which are kept as text"),
    "foundry.habitats": _("habitats that are not among your terrains"),
    "foundry.resistances": _("its modifiers against magical and physical damage"),
    "foundry.also_suits": _("what else it is good for"),
    "foundry.no_weapon": _("its attack: it is of no kind of weapon, and comes as plain gear"),
    "foundry.weapon_stats": _("its own stats: it rolls those of its kind, %(kind)s"),
    "foundry.no_price": _("It had no price, and costs %(price)s G here."),
    "foundry.new_skills": _("skills that you do not have yet (import it again once you do)"),
    "foundry.our_rules": _("its rules in Foundry VTT: it is standard, and keeps those that it has here"),
    "foundry.repeated": _("its repeats in the file"),
    "foundry.source": _("the book that it is from"),
    "foundry.duration": _("duration"),
    "foundry.target": _("target"),
    "foundry.range": _("its range, which is touch here"),
    "foundry.minutes": _("%(count)s min"),
    "foundry.instant": _("instant"),
    "foundry.ritual": _("while the ritual lasts"),
    "foundry.permanent": _("permanent"),
}
