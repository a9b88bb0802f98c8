"""The texts of the starter monsters."""

from typing import Any

from django.utils.translation import gettext_lazy as _

WORDS: dict[str, Any] = {
    "monster_category.beast": _("Beast"),
    "monster_category.plant": _("Plant"),
    "monster_category.folk": _("Folk"),
    "monster_category.spirit": _("Spirit"),
    "monster.crumb_thief": _("Crumb thief"),
    "monster.crumb_thief.description": _("A long-fingered squirrel that can undo any knot between itself and lunch."),
    "monster.crumb_thief.ability": _("In place of dealing damage, it may snatch one ration and run."),
    "monster.thistle_runner": _("Thistle runner"),
    "monster.thistle_runner.description": _("A dry ball of thorns that rolls against the wind, towards warm ankles."),
    "monster.thistle_runner.ability": _("Any open flame sends it rolling off the field."),
    "monster.wolf": _("Wolf"),
    "monster.wolf.description": _("Lean, grey and patient. It has been following since the last stream."),
    "monster.wolf.ability": _("The last of the pack flees as soon as it can."),
    "monster.slinger": _("Toll slinger"),
    "monster.slinger.description": _("A robber who charges for a bridge that somebody else built."),
    "monster.slinger.ability": _("Will always stop to talk if gold is mentioned."),
    "monster.kettle_toad": _("Kettle toad"),
    "monster.kettle_toad.description": _("Round as a pot, it simmers in the mud and whistles before it spits."),
    "monster.kettle_toad.ability": _("Its critical hit scalds: injured 4."),
    "monster.lantern_moth": _("Lantern moth"),
    "monster.lantern_moth.description": _("Its wings glow like the window of an inn that is not there."),
    "monster.lantern_moth.ability": _("Its critical hit dazzles: dazed 5."),
    "monster.moss_boar": _("Moss boar"),
    "monster.moss_boar.description": _("It sleeps so long that ferns take root on it, and wakes in a foul mood."),
    "monster.moss_boar.ability": _("Its critical hit throws the target into the rear."),
    "monster.milestone": _("Wandering milestone"),
    "monster.milestone.description": _("A waymarker that grew tired of standing still, and hates being doubted."),
    "monster.milestone.ability": _("It stands down if someone reads its worn inscription aloud."),
    "monster.glass_skate": _("Glass skate"),
    "monster.glass_skate.description": _("A flat, clear fish that swims under the dunes, seen only by its wake."),
    "monster.glass_skate.ability": _("It smells water, and goes for whoever carries the most."),
    "monster.bell_vine": _("Bell vine"),
    "monster.bell_vine.description": _("Its flowers chime sweetly while its roots close the path behind you."),
    "monster.bell_vine.ability": _("Its critical hit leaves sap in the wound: poisoned 7."),
    "monster.thunder_ram": _("Thunder ram"),
    "monster.thunder_ram.description": _("Storms gather in its fleece. Shepherds count the seconds between its steps."),
    "monster.thunder_ram.ability": _("In a storm, give it +2 to damage."),
    "monster.frost_shepherd": _("Frost shepherd"),
    "monster.frost_shepherd.description": _("A tall, silent figure that drives the avalanches down to pasture."),
    "monster.frost_shepherd.ability": _(
        "Its critical hit chills to the bone: sick 9. It spares whoever shares a meal."
    ),
}
