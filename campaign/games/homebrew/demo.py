"""The sample campaign of a game of one's own: the couriers of the Cloud Post, and a fight over the mail."""

from typing import Any

from django.utils.translation import gettext as _

from campaign.characters.models import Character
from campaign.core.models import Membership
from campaign.table import demo_adventures, demo_maps, demo_monsters, portraits, sketches
from campaign.table.staging import Stage

MAGPIE = (
    ("#22283a", "50 14 35 19 26 33 24 58 10 84 8 100 50 100"),
    ("#35679c", "24 62 11 86 9 100 22 100"),
    ("#f4eee0", "50 76 34 78 27 100 50 100"),
    ("#f4eee0", "32 36 39 33 43 40 37 44"),
    ("#221c26", "37 36 41 37 41 41 37 41"),
    ("#b5392a", "50 60 38 60 38 75 50 75"),
    ("#f3cd6e", "50 42 42 48 50 67"),
)


def _courier(name: str, about: str, dice: tuple[int, int, int], mount: str, gear: str, **more: str) -> dict[str, Any]:
    values = dict(zip(("daring", "wits", "heart"), dice, strict=True)) | {"mount": mount, **more}
    return {"name": name, "about": about, "gear": gear.split()} | {f"v-{key}": one for key, one in values.items()}


def _couriers() -> list[dict[str, Any]]:
    letter = _("A blue envelope, addressed to a lighthouse that nobody has built yet.")
    return [
        _courier(
            "Pía",
            _("Never late, seldom dry"),
            (10, 8, 6),
            "heron",
            "umbrella jacket",
            tricks=_("Diving 2, Knots 1"),
            letter=letter,
        ),
        _courier("Tobal", _("Reads any handwriting"), (6, 10, 8), "balloon", "spyglass", tricks=_("Weather lore 2")),
        _courier("Ilse", _("Knows every dog by name"), (8, 6, 10), "kite", "umbrella", tricks=_("Haggling 1")),
        _courier("Ramiro", _("One round from retiring"), (6, 8, 10), "balloon", "jacket"),
    ]


def _write_the_world(stage: Stage, players: list[Membership]) -> None:
    stage.cover(sketches.hills("#5aa3b5", "#fbe6b0", "#4f8a72"))
    office = stage.place(_("The sorting office"), _("It hangs under Anvil Isle, and sways at teatime."))
    face = portraits.person("#9cc9cf", "#28506b", "#d9a67e", "#e8e4dc", "cap")
    text = _("She has weighed every letter for forty years. {{She has read them, too.}}")
    stage.put(office, stage.person(_("Postmistress Olalla"), text, image=face))
    stage.hook(_("Who is stealing the stamps?"), _("Letters arrive bare, and smelling of feathers."), state="taken")
    text = _(
        "[[Postmistress Olalla]] handed us three sacks at [[The sorting office|the sorting office]], and told us to "
        "count the stamps twice.\n\n{{The magpies are papering a nest for something much larger.}}"
    )
    stage.write(stage.gm, _("The morning round"), text, days_ago=4, featured=players[0].user.username)
    sky = demo_maps.parchment(stage.campaign, _("The floating isles"), 40)
    start = demo_maps.pin(sky, _("The sorting office"), "town", 2800, 3700)
    peak = demo_maps.pin(sky, _("Weathercock Rock"), "peaks", 5600, 2200)
    nest = demo_maps.pin(sky, _("The paper nest"), "cave", 7000, 4300, secret=True)
    demo_maps.road(start, peak, bends=((4100, 2500),))
    demo_maps.road(peak, nest, secret=True)
    for stop in (start, peak):
        stage.do(stage.gm, "party.move", pin=stop.uuid)


def _keep_the_calendar(stage: Stage, players: list[Membership]) -> None:
    months = _("Updraught, Highsun, Squall, Stillair")
    first = months.split(", ")[0]
    stage.do(stage.gm, "time.calendar", day=9, month=first, year="73", months=months, month_days=40)
    stage.happening(
        players[0], 21, first, _("The herons' race"), _("Twice round the sorting office, with a full sack.")
    )
    stage.happening(stage.gm, 30, first, _("The paper egg hatches"), secret="on")


def _prepare(stage: Stage) -> None:
    goal = _("Get the mail to the last island with every stamp on it. {{One letter must not arrive.}}")
    last_round = demo_adventures.adventure(stage, _("Postage due"), goal)
    first = demo_adventures.scene(stage, last_round, _("Weathercock Rock"), _("Something glitters on every ledge."))
    stage.do(stage.gm, "adventure.play", scene=first)
    senses = _("The air tastes of tin, and the herons will not look up.")
    demo_adventures.scene(stage, last_round, _("Under the anvil cloud"), senses, enemies=_("Sulking thunderhead"))
    demo_adventures.prepare_fight(stage, _("The rest of the flock"), "4 × " + _("Stamp magpie"))


def _offer_a_courier(stage: Stage) -> None:
    """The GM runs her until a player takes her."""
    who = stage.do(
        stage.gm, "character.create", **_courier("Nuria", _("New this morning"), (8, 10, 6), "kite", "jacket")
    )
    notes = _("She has the whole map by heart, and has never left the ground.")
    Character.objects.filter(piece__uuid=who).update(player=None, offered=True, notes=notes)
    stage.do(stage.gm, "fight.move", who=who, place=len(stage.state.battle.order))


def play(stage: Stage, players: list[Membership]) -> None:
    gm = stage.gm
    stage.do(gm, "design.start", starter="cloud_post")
    ids = [stage.do(player, "character.create", **sheet) for player, sheet in zip(players, _couriers(), strict=True)]
    pia, tobal, ilse, ramiro = ids
    Character.objects.filter(piece__uuid=ramiro).update(secret_notes=_("He taught the first magpie to lick stamps."))
    stage.do(gm, "character.aside", character=ramiro, away=True)
    stage.do(players[0], "sheet.set", character=pia, figure="badge", value=1)
    stage.do(players[0], "sheet.save_roll", character=pia, name=_("Show off"), dice=_("Daring") + " + d6")
    _keep_the_calendar(stage, players)
    _write_the_world(stage, players)
    _prepare(stage)
    stage.do(players[1], "check", character=tobal, tap="feat|wits", **{"ask:feat:trick": "tricks:" + _("Weather lore")})
    stage.do(players[2], "meter.change", who=ilse, add="fluster", amount=2)
    stage.do(players[2], "meter.change", who="party", take="tailwind", amount=2)
    stage.do(gm, "fight.begin", count_magpie=2, count_thunderhead=1)
    magpie = {"name": _("Stamp magpie"), "picture": demo_monsters.drawn(stage, MAGPIE, "#bfe0dc"), "gear": ["beak"]}
    stage.do(gm, "fight.correct", who="B", text=_("It gives up at once for a first-class stamp."), **magpie)
    stage.do(gm, "fight.move", who=pia, place=1)
    stage.do(gm, "meter.change", who="B", take="pluck", amount=3)
    _offer_a_courier(stage)
