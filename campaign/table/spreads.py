"""The odds of free dice: their range, their average, and the chance of reaching some of their totals."""

from fractions import Fraction
from itertools import accumulate

from django.template.loader import render_to_string

from campaign.core.percentages import percent
from rules.odds import Odds

MAX_COLUMNS = 10
NOTABLE = Fraction(1, 200)  # a rarer chance would read as "<1%" or ">99%"


def as_html(odds: Odds) -> str:
    totals, counts = zip(*odds.ways, strict=True)
    every = sum(counts)
    below = accumulate(counts, initial=0)
    at_least = [(total, every - fewer) for total, fewer in zip(totals, below, strict=False)][1:]
    if len(at_least) > MAX_COLUMNS:
        rare = int(every * NOTABLE)
        at_least = [(total, count) for total, count in at_least if rare < count < every - rare] or at_least
    if len(at_least) > MAX_COLUMNS:
        at_least = [at_least[at * (len(at_least) - 1) // (MAX_COLUMNS - 1)] for at in range(MAX_COLUMNS)]
    chances = [(total, Fraction(count, every)) for total, count in at_least or odds.ways]
    context = {
        "success": None if odds.success is None else percent(odds.success),
        "exact": odds.success,
        "low": totals[0],
        "high": totals[-1],
        "mean": sum(total * count for total, count in odds.ways) / every,
        "columns": [(total, percent(chance), chance, round(100 * chance)) for total, chance in chances],
    }
    return render_to_string("core/_spread.html", context).strip()
