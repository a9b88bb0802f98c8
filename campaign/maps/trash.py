"""The maps, pins and roads that a GM has deleted, and may restore."""

from collections.abc import Iterator

from campaign.core.models import Campaign


def deleted(campaign: Campaign) -> Iterator[tuple[str, str, object]]:
    """The name of each, the route that restores it, and its id."""
    for name, uuid in campaign.maps.filter(removed=True).values_list("name", "uuid"):
        yield name, "remove_map", uuid
    pins = campaign.pins.filter(removed=True, map__removed=False)
    for name, page, map_name, uuid in pins.values_list("name", "topic__name", "map__name", "uuid"):
        yield f"{page or name} ({map_name})", "remove_pin", uuid
    roads = campaign.roads.filter(removed=True, start__map__removed=False)
    for name, start, end, uuid in roads.values_list("name", "start__name", "end__name", "uuid"):
        yield name or f"{start} – {end}", "remove_road", uuid
