"""The sample Ryuutama campaign: three days into the ready adventure."""

from django.utils.translation import gettext as _
from PIL import Image, ImageDraw

from campaign.catalogues.ryuutama import catalogues
from campaign.characters.models import Character
from campaign.core.models import Membership
from campaign.core.wording import word
from campaign.games.ryuutama import demo_classes, demo_lands, demo_map, demo_thread
from campaign.games.ryuutama.ready_made import READY_MADE, party
from campaign.table import demo_adventures, demo_monsters, portraits, sketches
from campaign.table.ready_made.contents import worded
from campaign.table.ready_made.installing import write_adventure
from campaign.table.staging import Stage
from rules.ryuutama import actions, arms
from rules.ryuutama.goods import ItemKind
from rules.ryuutama.starters.goods import EMBER_RING
from rules.ryuutama.starters.spells import SPELLS


def play(table: Stage, players: list[Membership]) -> None:
    gm = table.gm
    sheets = (worded(one.sheet) for one in party.TRAVELLERS)
    ids = [table.do(player, "traveller.create", **picks) for player, picks in zip(players, sheets, strict=True)]
    owners = dict(zip(ids, players, strict=True))
    Character.objects.filter(piece__uuid=ids[2]).update(
        notes=_("Owes a song to the ferryman of Saltmere."), secret_notes=_("The ferryman is her father.")
    )
    scenes = [str(scene.uuid) for scene in write_adventure(table.campaign, READY_MADE).scenes.all()]
    demo_monsters.illustrate(
        table, catalogues.MONSTERS, "wolf", demo_monsters.drawn(table, demo_monsters.WOLF, "#27573f")
    )
    _set_the_stage(table, players)
    _choose(table, owners)
    _name_names(table, players)
    _open_the_markets(table)
    demo_map.draw(table.campaign, demo_lands.add(table))
    table.do(players[0], "sheet.save_roll", character=ids[0], name=_("Dice at the inn"), dice="4d6kh3")
    demo_adventures.prepare_fight(table, _("Wolves at the ford"), "3 × wolf")
    demo_adventures.prepare_fight(table, _("The marshal of the stubble field"), "straw marshal")
    table.do(gm, "adventure.play", scene=scenes[0])
    table.do(gm, "day.begin", kind="travel", weather="clear")
    table.do(gm, "day.finish")
    opening = _(
        "The harbour bell of [[Saltmere]] has cracked, and without it no boat finds its way home in the fog. The "
        "smith of [[Applewick]] has cast [[A clapper for the bell|a new clapper]], and **four neighbours who had "
        "never seen the sea** offered to carry it.\n\n{It took them half an hour to name the mule. She is called "
        "[[Duchess]].}"
    )
    sketch = table.picture(gm, _sketch(), _("The road to the sea, as the smith drew it for us"))
    secret = _("{{The bell did not crack by itself. [[The ferryman]] knows [[Who struck the bell?|who struck it]].}}")
    table.write(
        gm,
        _("A bell for Saltmere"),
        f"{opening}\n\n{sketch}\n\n…draft…\n\n{secret}",
        days_ago=14,
        days=_("12 Blossom, year 3 of the Heron"),
        featured=players[1].user.username,
        featured_for=_("For haggling with a mule, and losing."),
    )
    table.do(gm, "day.begin", kind="travel", weather="mist")
    table.do(gm, "day.finish")
    table.do(gm, "adventure.play", scene=scenes[1])
    _fight(table, owners)
    _share_the_spoils(table, players)
    _give_the_ring(table, ids[0])
    table.write(
        players[3],
        _("Eyes in Whistling Wood"),
        "…draft…\n\n"
        + _(
            "Nobody felt like singing afterwards, so Iria sang. Bruno says that [[Duchess]] slept through it all. "
            "Late at night Maite saw [[Lanterns among the trees|lanterns among the trees]], deep in "
            "[[Whistling Wood]], where no road goes."
        ),
        days_ago=7,
        days=_("13 Blossom, and the night after"),
        featured=players[2].user.username,
        featured_for=_("For really singing the song."),
    )
    table.roll_on(table.random_table(_("Heard at the ford"), _hearsay()))
    demo_classes.add(table)
    demo_thread.play(table, owners)


def _set_the_stage(table: Stage, players: list[Membership]) -> None:
    gm = table.gm
    months = _("Thaw, Blossom, Haytime, Swelter, Harvest, Leaffall, Frost, Embers")
    date = {"day": 12, "month": months.split(", ")[1], "year": _("year 3 of the Heron"), "seasons_follow": True}
    weekdays = _("Larkday, Wrenday, Crowday, Gullday, Swanday, Owlday")
    table.do(gm, "time.calendar", season="spring", months=months, weekdays=weekdays, **date)
    blossom = months.split(", ")[1]
    crack = _("All [[Saltmere]] heard it, at three in the morning. {{[[The ferryman]] was already dressed.}}")
    table.happening(gm, 2, blossom, _("The bell cracks"), crack)
    table.happening(players[2], 21, blossom, _("The herring boats put out"), _("With a bell or without one."))
    table.happening(gm, 19, blossom, _("The great fog rolls in"), secret="on")
    sheet = {
        "shape": _("A one-legged gull"),
        "home": _("The space between two milestones"),
        "appearance": _("Tall and vague, with moss on her horns and ink on her sleeves."),
        "goal": _("To hear the story of someone who sees the sea for the first time."),
    }
    table.do(gm, "ryuujin.describe", name="Orvalle", colour="green", **sheet)
    artefact = _("Once a day, a traveller who asks it politely learns tomorrow's weather.")
    table.do(gm, "ryuujin.write", kind="artefact", name=_("The brass weathercock"), text=artefact)
    blessing = {"name": _("A tale of tailwinds"), "text": _("For one day, the wind pushes from behind.")}
    table.do(gm, "ryuujin.write", kind="blessing", effects="journey checks +2 (until dawn)", **blessing)
    table.do(gm, "ryuujin.introduce")


def _name_names(table: Stage, players: list[Membership]) -> None:
    table.cover(sketches.hills("#8fc1d4", "#fbe3b0", "#2f5d46"))
    harbour, orchards = sketches.town("#3f5f7d", "#e9c9a3", "#33404f"), sketches.hills("#f2b8a0", "#fdf0c8", "#6b7f3a")
    town = table.town(_("Saltmere"), _("A harbour of fog and herring, five days from [[Applewick]]."), image=harbour)
    table.line(town, players[0], "population", _("Six hundred people, and twice as many cats."))
    table.line(town, players[1], "specialty", _("Smoked herring, and rope that never rots."))
    table.line(town, players[2], "landmarks", _("A bell tower that leans out over the water."))
    table.line(town, table.gm, "threats", _("The ferryman earns well from boats that lose their way."), secret=True)
    home = table.town(_("Applewick"), _("Home: forty roofs, one forge and far too many orchards."), image=orchards)
    mule = table.person(
        _("Duchess"), _("Our mule. She carries the clapper, and decides when we stop."), image=sketches.mule()
    )
    face = portraits.person("#9db8c4", "#2f4a63", "#d9a47c", "#cfcac0", "cap", "beard")
    ferryman = table.person(
        _("The ferryman"), _("He rows lost boats into [[Saltmere]], for a price."), only_for=players[2:3], image=face
    )
    face = portraits.person("#d8c49a", "#7a3b2e", "#c98f6b", "#4a3324", "bun")
    mayor = table.person(_("Mayor Maren"), _("She has not slept since the bell of Saltmere cracked."), image=face)
    table.line(town, players[3], "ruler", _("[[Mayor Maren]], who is elected every year by **shouting**."))
    cove = table.place(_("Wreckers' Cove"), _("Where the lost boats really end up."), secret=True)
    coast = table.world(_("The Herring Coast"))
    table.line(coast, players[1], "mysteries", _("Nobody has seen where the fog goes at noon."))
    table.put(coast, home, town)
    table.put(town, mayor, cove)
    table.put(cove, ferryman)
    table.put(home, mule)
    table.relate(mule, _("once bit"), mayor)
    table.relate(mayor, _("owes money to"), ferryman, secret=True)
    table.show(mule)
    table.show(_sketch(), caption=_("The road to the sea, as the smith drew it for us"))
    table.show(sketches.key("#4f6f66"), players[1], caption=_("At the bottom of the saddlebag"))
    table.note(_("The herring bell"), _("It rings the boats home to [[Saltmere]]. {{It also keeps something asleep.}}"))
    errand = _("Carry it from [[Applewick]] to [[Saltmere]] before the herring boats put out.")
    table.hook(_("A clapper for the bell"), errand, state="taken")
    table.hook(_("Lanterns among the trees"), _("Five of them, in single file. {{They are looking for the bell too.}}"))
    table.hook(
        _("Who struck the bell?"),
        _("There is a hammer under the seat of [[The ferryman|a certain boat]]."),
        secret=True,
    )


def _open_the_markets(table: Stage) -> None:
    """The party is on the road, so a GM who tries the demo says in the shop which town it is in."""
    harbour, home = (table.campaign.topics.get(name=name).uuid for name in (_("Saltmere"), _("Applewick")))
    names = {kind: word(item.label) for kind, item in catalogues.on_sale(table.campaign).items()}
    table.do(table.gm, "market.terms", town=harbour, percent=120)
    table.do(table.gm, "market.stock", town=harbour, name=names[ItemKind.DELICIOUS_RATION], price=40, speciality=True)
    table.do(table.gm, "market.stock", town=harbour, name=names[ItemKind.COMPASS], left=1, speciality=True)
    table.do(table.gm, "market.stock", town=home, name=names[ItemKind.BARREL], price=5, left=12, speciality=True)


def _sketch() -> Image.Image:
    """A map of the road, drawn large and then reduced, which smooths its lines."""
    image = Image.new("RGB", (1800, 900), "#efe0bb")
    pen, ink = ImageDraw.Draw(image), "#5a4326"
    pen.ellipse((1480, -300, 2400, 1300), "#a9c8cf", ink, 5)
    for x, y in ((760, 250), (880, 190), (1000, 260), (840, 350), (960, 620), (1080, 690), (820, 720), (1130, 200)):
        pen.line((x, y, x, y + 90), ink, 10)
        pen.regular_polygon((x, y + 20, 70), 3, fill="#6f9660", outline=ink)
    road = ((330, 690), (560, 640), (760, 520), (1050, 460), (1250, 500), (1380, 440))
    pen.line(road, "#a2372a", 12, joint="curve")
    for x, y, height in ((160, 720, 70), (260, 670, 80), (1420, 400, 190), (1330, 380, 70)):
        pen.rectangle((x - 35, y - height, x + 35, y), "#fffaef", ink, 5)
        pen.polygon(((x - 52, y - height), (x, y - height - 55), (x + 52, y - height)), "#c2543f", ink, 5)
    return image.reduce(2)


def _choose(table: Stage, owners: dict[str, Membership]) -> None:
    _maite, bruno, iria, teo = owners
    table.do(owners[bruno], "traveller.choose", character=bruno, trait="side_job", option="repair")
    table.do(owners[iria], "skill.learn_song", character=iria, name=_("The long way round"), place="woods")
    table.do(owners[teo], "traveller.choose", character=teo, trait="seasons", option="spring")
    wanted = (SPELLS["hearth_spark"], SPELLS["needle_north"])
    keys = [key for key, spell in catalogues.SPELLS.read(table.campaign).items() if spell in wanted]
    table.do(owners[teo], "spell.learn", character=teo, spells=keys)


def _give_the_ring(table: Stage, who: str) -> None:
    ring = next(key for key, good in catalogues.GOODS.read(table.campaign).items() if good == EMBER_RING)
    table.do(table.gm, "item.add", character=who, kind=ring)
    table.do(table.gm, "item.equip", character=who, item=table.state.traveller(who).last_item_id)


def _fight(table: Stage, owners: dict[str, Membership]) -> None:
    table.do(table.gm, "fight.all_initiatives")
    table.do(table.gm, "fight.reveal", who="A", knowledge="rough")
    while (state := table.state).fighting:
        current = actions.actor(state)
        reach, unarmed = arms.in_reach(state, current)
        blow = {"target": reach[0].id, "unarmed": unarmed} if reach else {}
        table.do(owners.get(current.id, table.gm), "fight.act", action="attack" if reach else "defend", **blow)


def _share_the_spoils(table: Stage, players: list[Membership]) -> None:
    """One thing is left for whoever tries the demo to take."""
    table.do(table.gm, "spoils.set_gold", value=120)
    table.do(table.gm, "spoils.add", name=_("A dented lantern"), price=40)
    table.do(players[1], "spoils.split")


def _hearsay() -> str:
    return _(
        "x3 In [[Saltmere]] they have lost 1d4+1 boats to the fog. {{[[The ferryman]] found every one.}}\n"
        "[[table: Rumours]]"
    )
