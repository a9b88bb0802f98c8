"""A journey holds copies of its ends' names, which follow when a place is renamed."""

from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast

from campaign.adventures.models import Scene
from campaign.core.models import Campaign
from campaign.core.wording import word
from campaign.journeys.ways import LONGEST_PLACE

ENDS = {"origin": "start", "destination": "end"}  # a journey's names, and the places of its course


def _replaced(value: Any, old: set[str], new: str) -> Any:
    """Only the names of ends, in a stored journey or in the edits that an event made to it."""
    if isinstance(value, list):
        return [_replaced(part, old, new) for part in value]
    if not isinstance(value, dict):
        return value
    names = ("before", "after") if value.get("at") in [[end] for end in ENDS] else ENDS
    return {
        key: new if key in names and isinstance(part, str) and part in old else _replaced(part, old, new)
        for key, part in value.items()
    }


def _names_for(journey: dict[str, Any], former: str, ids: set[str]) -> set[str]:
    """The place's name as this journey stores it. An end that is at another pin of that name is not the place."""
    places = {end: (journey.get("course") or {}).get(side, {}).values() for end, side in ENDS.items()}
    ours = (journey[end] for end, place in places.items() if not any(place) or ids.intersection(place))
    return {name for name in ours if word(name) == word(former)[:LONGEST_PLACE]}


def place_renamed(campaign: Campaign, former: str, name: str, ids: set[str]) -> None:
    """The log keeps the name that was said at the time. Events' edits change too, or undo would not fit."""
    name = name[:LONGEST_PLACE]
    for piece in campaign.pieces.filter(kind="journey"):
        if old := _names_for(piece.data, former, ids):
            campaign.pieces.filter(pk=piece.pk).update(data=_replaced(piece.data, old, name))
            events = campaign.events.annotate(text=Cast("changes", TextField())).filter(text__contains=str(piece.uuid))
            for pk, changes in list(events.values_list("pk", "changes")):
                new = [_replaced(one, old, name) if one["uuid"] == str(piece.uuid) else one for one in changes]
                if new != changes:
                    campaign.events.filter(pk=pk).update(changes=new)
    scenes = Scene.objects.filter(adventure__campaign=campaign)
    for pk, journey in list(scenes.values_list("pk", "journey")):
        if journey and (old := _names_for(journey, former, ids)):
            scenes.filter(pk=pk).update(journey=_replaced(journey, old, name))
