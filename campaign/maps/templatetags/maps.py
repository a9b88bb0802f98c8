from typing import Any

from django import template
from django.template import RequestContext

from campaign.core.addresses import address
from campaign.maps import drawing, tiles, visibility
from campaign.maps.visibility import MapView, PinView

register = template.Library()


@register.simple_tag(takes_context=True)
def map_drawing(context: RequestContext, view: MapView, *, linked: bool = False, **options: Any) -> str:
    """A map on a member's page. The `options` are those of `drawing.svg`. A `linked` one has tiles for its picture."""
    campaign_id = context["campaign"].id
    if linked:
        return drawing.svg(view, campaign_id=campaign_id, **options)
    picture = f"{address('map_picture', campaign_id, view.id)}?v={tiles.version(view)}"
    return drawing.svg(view, picture_url=picture, **options)


@register.simple_tag
def map_around(view: MapView, pin: PinView) -> drawing.Box:
    return drawing.around(view, pin.at)


@register.simple_tag(takes_context=True)
def pinned_places(context: RequestContext, page_id: object) -> list[tuple[MapView, PinView]]:
    return visibility.places_of(context["viewer"], page_id)


register.filter("tiles_version", tiles.version)
