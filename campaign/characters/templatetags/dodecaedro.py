from django import template

from rules.dodecaedro import meters
from rules.dodecaedro.state import Adventurer, Meters
from rules.meters import Gauge

register = template.Library()


@register.filter
def gauges(sheet: Adventurer, named: Meters) -> list[Gauge]:
    """What a character's card shows of the campaign's meters."""
    return meters.at_a_glance(meters.read(named.in_use, sheet.counters, sheet.maxima))
