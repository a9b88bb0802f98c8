"""The catalogues of terrains and weathers: their forms, and who uses an entry."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.forms import EntryForm, listable_name
from campaign.catalogues.layout import Group
from campaign.catalogues.ryuutama.catalogues import GOODS, HERBS, MONSTERS
from campaign.catalogues.ryuutama.named import keys_named, name_checker
from campaign.catalogues.shelves import Shelf
from campaign.catalogues.uses import Hold, Use
from campaign.core.forms import Whole, one_of, tick
from campaign.core.models import Campaign
from rules.ryuutama import lands
from rules.ryuutama.lands import MAX_TOPOGRAPHY, Hue, Scenery, Sky, Speed, TerrainEntry, WeatherEntry
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Terrain, Weather
from rules.words import Text

# fmt: off
ICONS = {
    Scenery.GRASSLAND: "flower-2", Scenery.WASTELAND: "bone", Scenery.WOODS: "tree-deciduous", Scenery.HILLS: "sunrise",
    Scenery.ROCKY: "gem", Scenery.DEEP_FOREST: "trees", Scenery.SWAMP: "droplets", Scenery.MOUNTAIN: "mountain",
    Scenery.DESERT: "sun", Scenery.JUNGLE: "tree-palm", Scenery.ALPINE: "mountain-snow", Scenery.SEA: "sailboat",
}
# fmt: on


class TerrainForm(EntryForm):
    GROUPS = (
        Group("", "name | difficulty speed | barren | no_riding"),
        Group(_("How it is drawn"), "scenery hue"),
    )
    SUMMARY = "difficulty speed barren no_riding"

    name = listable_name()
    difficulty = Whole(label=_("Topography"), min_value=1, max_value=MAX_TOPOGRAPHY, initial=8)
    difficulty.help_text = _("The target of the day's checks, in clear weather.")
    speed = one_of(Speed, label=_("Speed"), initial=Speed.FULL)
    speed.help_text = _("Against a day's distance in the house rules.")
    barren = tick(_("Nothing to graze"), help_text=_("Every animal needs food and water."))
    no_riding = tick(_("No riding"), help_text=_("A mount gives no bonus to the march, however easy the way."))
    scenery = one_of(Scenery, label=_("Drawn as"), initial=Scenery.GRASSLAND)
    hue = one_of(Hue, label=_("Colour of the ground"), required=False, help_text=_("Blank for the drawing's own."))

    def build(self, values: dict[str, Any]) -> TerrainEntry:
        return TerrainEntry(**values)


class WeatherForm(EntryForm):
    GROUPS = (Group("", "name | adds sky"),)
    SUMMARY = "adds"

    name = listable_name()
    name.help_text = _("Dawn offers it when a random table of weather has this name in a row.")
    adds = Whole(label=_("Adds to the topography"), min_value=-5, max_value=MAX_TOPOGRAPHY, initial=0)
    sky = one_of(Sky, label=_("Drawn as"), initial=Sky.CLOUDY)

    def build(self, values: dict[str, Any]) -> WeatherEntry:
        return WeatherEntry(**values)


def _in_play(table: Table) -> Iterator[tuple[Any, Text]]:
    """Each terrain or weather that the state names, with whom it is for."""
    if table.day:
        yield from ((key, gettext("the day under way")) for key in (table.day.terrain, table.day.weather))
    if table.on_the_road:
        journey = gettext("the journey to %(place)s") % {"place": table.road.destination}
        yield from ((leg.terrain, journey) for leg in table.road.legs)
    for one in table.travellers:
        places = (*one.specialties, *(song.place for song in one.songs))
        places += tuple(place for item in one.items for place in item.suited)
        yield from ((key, one.name) for key in places)


def _prepared(campaign: Campaign) -> Iterator[tuple[Any, Text]]:
    """The same for maps, adventures, random tables and the other catalogues."""
    roads = campaign.roads.filter(removed=False, start__removed=False, end__removed=False, start__map__removed=False)
    for start, end, stretches in roads.values_list("start__name", "end__name", "stretches"):
        road = gettext("the road from %(start)s to %(end)s") % {"start": start, "end": end}
        yield from ((terrain, road) for terrain, _km in stretches)
    scenes = campaign.adventures.filter(removed=False, scenes__removed=False)
    for title, *keys, journey in scenes.values_list(
        *(f"scenes__{c}" for c in ("title", "terrain", "weather", "journey"))
    ):
        keys += [leg["terrain"] for leg in (journey or {}).get("legs", ())]
        yield from ((key, gettext("the scene “%(name)s”") % {"name": title}) for key in keys)
    for name, use in campaign.random_tables.filter(removed=False).values_list("name", "use"):
        yield use.split(":", 2)[-1], gettext("the table “%(name)s”") % {"name": name}
    for monster in MONSTERS.read(campaign).values():
        yield from ((key, monster.name) for key in monster.habitats)
    for item in (*GOODS.read(campaign).values(), *HERBS.read(campaign).values()):
        yield from ((key, item.label) for key in (*item.suited, *item.habitats))
    yield from keys_named(campaign)


def _users(campaign: Campaign, table: Table, entries: Mapping[str, Any]) -> Iterator[Use]:
    ids = {entry.key: uuid for uuid, entry in entries.items()}
    return (Use(ids[key], who, Hold.KEEPS) for key, who in (*_in_play(table), *_prepared(campaign)) if key in ids)


TERRAINS = Shelf(
    "terrains",
    TerrainEntry,
    _("Terrains"),
    name=lambda entry: entry.name,
    group=lambda entry: entry.difficulty,
    form=TerrainForm,
    icon=lambda entry: ICONS[entry.scenery],
    starters=tuple(lands.TERRAINS.values()),
    checker=name_checker(Weather, _("A weather has that name.")),
    users=_users,
    keys=Terrain,
    standard=lands.TERRAINS,
)
WEATHERS = Shelf(
    "weathers",
    WeatherEntry,
    _("Weathers"),
    name=lambda entry: entry.name,
    group=lambda entry: entry.adds,
    form=WeatherForm,
    icon=lambda entry: entry.sky,
    starters=tuple(lands.WEATHERS.values()),
    checker=name_checker(Terrain, _("A terrain has that name.")),
    users=_users,
    keys=Weather,
    standard=lands.WEATHERS,
)
