"""The sample Dodecaedro campaign: meters, weapons, a bestiary, a few checks, and a fight against twenty in ranks."""

from typing import Any

from django.utils.translation import gettext as _

from campaign.catalogues.dodecaedro.bestiary import CREATURES, CreatureForm
from campaign.characters.models import Character
from campaign.core.models import Membership
from campaign.games.dodecaedro.ready_made import CHARACTERS
from campaign.table import demo_adventures, demo_maps, demo_monsters, portraits, sketches
from campaign.table.ready_made.contents import worded
from campaign.table.staging import Stage


def _keep_the_calendar(stage: Stage, players: list[Membership]) -> None:
    months = _("Thaw, Reedmonth, Bargemonth, Lamp Days: 8, Mudmonth, Icemonth")
    weekdays = _("Keyday, Ropeday, Oarday, Tollday, Netday, Saltday, Bellday, Stillday")
    thaw = months.split(", ")[0]
    counting = {"months": months, "month_days": 32, "weekdays": weekdays, "week_name": "ochana"}
    stage.do(stage.gm, "time.calendar", day=1, month=thaw, year=_("year 212 of the Locks"), **counting)
    stage.do(stage.gm, "time.pass", count=3)
    stage.happening(stage.gm, 1, thaw, _("The first lock opens"), date_year=1)
    stage.happening(players[0], 16, thaw, _("The bargemen's regatta"), _("Berta has bet her boathook on it."))
    stage.happening(stage.gm, 24, thaw, _("The tin army reaches the capital"), secret="on")


def _name_the_meters(stage: Stage) -> None:
    stage.do(stage.gm, "meter.save", name=_("Wounds"), kind="track", maximum=10, takes_damage=True, puts_out=True)
    stage.do(stage.gm, "meter.save", name=_("Mana"), kind="pool")
    for name in (_("XP"), _("Crowns")):
        stage.do(stage.gm, "meter.save", name=name, kind="figure")


def _equip(stage: Stage, players: list[Membership], ids: list[str]) -> None:
    attack, mana = _("Attack"), _("Mana")
    stage.do(players[1], "sheet.maximum", character=ids[1], meter=mana, maximum=8)
    arms: list[dict[str, Any]] = [
        {"name": _("Boathook"), "skill": attack, "damage": "1d6+1"},
        {"name": _("Scalding ink"), "skill": _("Sorcery"), "damage": "2d6", "cost": 3, "meter": mana},
        {"name": _("Sweep's knife"), "skill": attack, "damage": "2d4kh1+1"},
        {"name": _("Bell hammer"), "skill": attack, "damage": "1d8+" + _("Smithing") + "/4"},
    ]
    for player, who, weapon, crowns in zip(players, ids, arms, (35, 4, 120, 60), strict=True):
        stage.do(player, "sheet.save_weapon", character=who, **weapon)
        stage.do(player, "meter.change", who=who, add=_("Crowns"), amount=crowns)
    stage.do(stage.gm, "fight.mark", who=ids, add=_("XP"), amount=240)
    stage.do(players[2], "meter.change", who=ids[2], add=_("Wounds"), amount=2)


def _fill_the_bestiary(stage: Stage) -> None:
    attack, parry, wounds = _("Attack"), _("Parry"), _("Wounds")
    army = {
        "name": _("Tin soldiers"),
        "text": _("They march in step, and rust in the rain. {{A key in the back winds each one.}}"),
        "skills": f"{attack} 5, {parry} 4",
        "maxima": f"{wounds} 6",
        "weapons": _("Bayonet") + f": {attack}, 1d4",
        "ranks": 4,
        "rank_names": _("Shields, Shields, Pikes, Pikes"),
        "rank_skills": _("Pikes") + f": {attack} 7, {parry} 2",
        "rank_turns": _("Pikes"),
        "picture": demo_monsters.drawn(stage, demo_monsters.SOLDIER, "#9fb4c4"),
    }
    major = {
        "name": _("The Drum Major"),
        "skills": f"{attack} 9, {parry} 8",
        "maxima": f"{wounds} 20, " + _("Mana") + " 4",
        "weapons": _("Baton") + f": {attack}, 1d6\n" + _("Drum roll") + f": {attack}, 2d6, 2 " + _("Mana"),
        "picture": demo_monsters.drawn(stage, demo_monsters.MASK, "#6e2a24"),
        "picture_secret": True,
    }
    eels = {"name": _("Mud eels"), "skills": f"{attack} 4", "maxima": f"{wounds} 2"}
    forms = [CreatureForm({"secret": True, **cells}, None) for cells in (army, major, eels)]
    CREATURES.add(stage.campaign, [form.entry() for form in forms if form.is_valid()])


def _prepare(stage: Stage) -> None:
    """An adventure whose first scene is played, and a fight that waits."""
    goal = _("Find out who is draining the canal. {{The water turns a wheel under the foundry.}}")
    hardest = _("The wheel room, where the Drum Major keeps the time.")
    adventure = demo_adventures.adventure(stage, _("The tin army"), goal, hardest=hardest)
    senses, purpose = _("Hot sand, and a ticking behind every wall."), _("Let them count the empty moulds.")
    first = demo_adventures.scene(stage, adventure, _("The casting floor"), senses, purpose=purpose)
    senses, guards = _("Spray, and a drum that the wheel beats."), "8 × " + _("Tin soldiers")
    demo_adventures.scene(stage, adventure, _("The wheel room"), senses, enemies=guards)
    demo_adventures.prepare_fight(stage, _("In the canal bed"), "6 × " + _("Mud eels"))
    stage.do(stage.gm, "adventure.play", scene=first)


def play(stage: Stage, players: list[Membership]) -> None:
    _keep_the_calendar(stage, players)
    gm = stage.gm
    sheets = (worded(one.sheet) for one in CHARACTERS)
    ids = [stage.do(player, "character.create", **sheet) for player, sheet in zip(players, sheets, strict=True)]
    _name_the_meters(stage)
    _equip(stage, players, ids)
    berta, _oto, yune, ferro = ids
    Character.objects.filter(piece__uuid=ferro).update(secret_notes=_("He cast the tin soldiers' moulds himself."))
    stage.do(gm, "character.aside", character=ferro, away=True)
    stage.do(gm, "check.group", who=ids[:3], skill=_("Notice"), difficulty=15)
    stage.do(players[0], "sheet.save_roll", character=berta, name=_("With advantage"), dice="2d12kh1+" + _("Attack"))
    climb = {"roller": f"{yune}:" + _("Climb"), "modifier_0": -2, "reason_0": _("wet slates")}
    stage.do(players[2], "check", against="18", **climb)
    _write_the_diary(stage, players)
    _draw_the_map(stage)
    _fill_the_bestiary(stage)
    _prepare(stage)
    stage.do(gm, "fight.begin", typed="20 × " + _("Tin soldiers"))
    stage.do(gm, "fight.reinforce", typed=_("The Drum Major"))
    stage.do(players[0], "fight.attack", roller=f"{berta}#" + _("Boathook"), target="A1")
    stage.do(gm, "fight.mark", who=["A2", "A4"], add=_("Wounds"))
    stage.do(gm, "fight.mark", who=["A3"], add=_("Wounds"), amount=6)


def _write_the_diary(stage: Stage, players: list[Membership]) -> None:
    """Imports a hundred entries, as a group that had kept its diary elsewhere would."""
    stage.cover(sketches.town("#35505a", "#f0b46a", "#3d2a22", seed=12))
    foundry = stage.place(_("The old foundry"), _("It cast bells once. Its chimney has been warm for a week."))
    face = portraits.person("#c99a6b", "#4a2f4f", "#e3b590", "#8d8a90", "bun")
    widow = stage.person(_("Widow Sarabia"), _("She owns eleven barges, and all are sitting in the mud."), image=face)
    stage.show(widow)
    keeper = stage.person(_("The lock-keeper"), _("He owes Yune a favour, and hates it."), only_for=players[2:3])
    stage.put(foundry, keeper)
    stage.relate(widow, _("owns"), foundry)
    stage.relate(widow, _("owes money to"), keeper, secret=True)
    stage.show(sketches.key("#6b4a35"), players[2], caption=_("In the ashes of the foundry"))
    stage.hook(_("Who is draining the canal?"), _("[[Widow Sarabia]] pays by the inch of water."), state="taken")
    stage.hook(_("A drum under the quay"), _("The eel-catchers hear it at low water."))
    text = _(
        "[[Who is draining the canal?|Someone has been draining the canal]] by night, one lock at a time, and "
        "[[Widow Sarabia]] has had enough. Nobody had time for [[A drum under the quay|the eel-catchers' story]]. "
        "The company followed the mud to [[The old foundry|the old foundry]], and Yune went in by the chimney.\n\n"
        "{Ferro stays with the barge until his player is back.}\n\n"
        "{{The water is for a wheel that winds the whole tin army.}}"
    )
    stage.write(
        stage.gm,
        _("Low water"),
        text,
        number=101,
        days_ago=6,
        days=_("3 and 4 Thaw, year 212 of the Locks"),
        featured=players[2].user.username,
        featured_for=_("For going down the chimney head first."),
    )


def _draw_the_map(stage: Stage) -> None:
    valley = demo_maps.parchment(stage.campaign, _("The canal country"), 60)
    foundry = demo_maps.pin(valley, _("The old foundry"), "ruins", 5400, 2400)
    wharf = demo_maps.pin(valley, _("The wharf"), "town", 2700, 3900)
    store = demo_maps.pin(valley, _("Where the moulds are kept"), "cave", 6300, 4400, secret=True)
    demo_maps.pin(valley, _("Mirror Lake"), "lake", 1900, 4500)
    demo_maps.pin(valley, _("The Anvils"), "peaks", 3300, 1400)
    demo_maps.road(wharf, foundry, bends=((4300, 3500),))
    demo_maps.road(foundry, store, secret=True)
    for stop in (wharf, foundry):
        stage.do(stage.gm, "party.move", pin=stop.uuid)
