"""What the runs of one or two routes come to. Routes that are compared share their plots' scales."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaign.forecasts import plots
from campaign.forecasts.figures import Bin, bins, enough, margin, share
from campaign.forecasts.plots import Finding
from rules.ryuutama.journey_forecast import Trek

Treks = Sequence[Trek]
MAX_BARS = 24
MAX_STEPS = 30


def report(runs: Sequence[Sequence[Mapping[str, Any]]], about: Mapping[str, Any]) -> dict[str, Any]:
    routes = [[Trek(**run) for run in own] for own in runs]
    horizon = about["horizon"]
    last = max(trek.arrived or horizon for treks in routes for trek in treks)
    sections = (
        ("flag", _("The day of arrival"), _arrivals(routes, horizon)),
        ("utensils", _("Running out of food or water"), _shortages(routes, last)),
        ("heart-pulse", _("Someone collapses"), _collapses(routes, last)),
        ("backpack", _("Rations that are enough 19 times in 20"), _rations(routes, about)),
    )
    return {
        "sections": [(icon, title, list(zip(about["routes"], found, strict=True))) for icon, title, found in sections],
        "glance": _glance(routes, horizon),
        "counts": [
            (route, len(treks), margin(len(treks))) for route, treks in zip(about["routes"], routes, strict=True)
        ],
        "too_heavy": [
            (route, warning)
            for route, treks in zip(about["routes"], routes, strict=True)
            if (warning := _too_heavy(treks, about))
        ],
        "given_up": any(not trek.arrived for treks in routes for trek in treks),
    }


def _arrival(treks: Treks, horizon: int, times: int, out_of: int) -> int:
    return enough([trek.arrived or horizon + 1 for trek in treks], times, out_of)


def _need(treks: Treks, supply: str) -> str:
    """With a plus if runs that were given up on might have raised it."""
    least = enough([getattr(trek, supply) for trek in treks], 19, 20)
    return f"{least}+" if any(not t.supplied_to_the_end and getattr(t, supply) <= least for t in treks) else str(least)


def _too_heavy(treks: Treks, about: Mapping[str, Any]) -> str:
    """A warning, if the rations to take are more than the party has room for. Older forecasts did not note its room."""
    needed = sum(enough([getattr(trek, supply) for trek in treks], 19, 20) for supply in ("food", "water"))
    if needed <= about.get("room", needed):
        return ""
    return _(
        "The party cannot carry the %(needed)s of food and water that it would need: it has room for about %(room)s. "
        "It must refill, forage, or take more animals and ask again, since they may eat too."
    ) % {"needed": needed, "room": about["room"]}


def _glance(routes: Sequence[Treks], horizon: int) -> list[tuple[str, list[object]]]:
    def day(treks: Treks, times: int, out_of: int) -> object:
        return found if (found := _arrival(treks, horizon, times, out_of)) <= horizon else f">{horizon}"

    return [
        (_("Usual day of arrival"), [day(treks, 1, 2) for treks in routes]),
        (_("At the latest, 19 times in 20"), [day(treks, 19, 20) for treks in routes]),
        (_("Food runs out"), [share([trek.hungry for trek in treks]) for treks in routes]),
        (_("Water runs out"), [share([trek.thirsty for trek in treks]) for treks in routes]),
        (_("Someone collapses"), [share([trek.collapsed for trek in treks]) for treks in routes]),
        (_("Food to take"), [_need(treks, "food") for treks in routes]),
        (_("Water to take"), [_need(treks, "water") for treks in routes]),
    ]


def _arrivals(routes: Sequence[Treks], horizon: int) -> list[Finding]:
    days = [trek.arrived for treks in routes for trek in treks if trek.arrived] or [horizon]
    low, high = max(min(days) - 1, 1), min(max(days) + 1, horizon)
    binned = [bins([trek.arrived or None for trek in treks], low, high, MAX_BARS) for treks in routes]
    top = plots.ceiling([one.here for own in binned for one in own])
    return [
        Finding(
            _arrival_sentence(treks, horizon),
            plots.histogram(own, top, _("Day")) if own[-1].so_far.count else None,
            (_("Day"), _("They arrive"), _("By then")),
            [(one.label, one.here, one.so_far) for one in own if one.here.count],
        )
        for treks, own in zip(routes, binned, strict=True)
    ]


def _arrival_sentence(treks: Treks, horizon: int) -> str:
    usual, late = _arrival(treks, horizon, 1, 2), _arrival(treks, horizon, 19, 20)
    if late > horizon:
        lost = share([not trek.arrived for trek in treks])
        return _("In %(share)s of the runs they are still on the road after day %(day)s.") % {
            "share": lost,
            "day": horizon,
        }
    if all(trek.arrived == usual for trek in treks):
        return _("They arrive on day %(day)s in every run.") % {"day": usual}
    return _("Half the time they have arrived by day %(usual)s, and 19 times in 20 by day %(late)s.") % {
        "usual": usual,
        "late": late,
    }


def _by_day(treks: Treks, event: str, last: int) -> list[Bin]:
    return bins([getattr(trek, event) or None for trek in treks], 1, last, MAX_STEPS)


def _risk(treks: Treks, event: str, never: str, sometimes: str) -> str:
    days = [getattr(trek, event) for trek in treks]
    risk = share(days)
    return sometimes % {"share": risk, "day": enough([day for day in days if day], 1, 2)} if risk.count else never


def _shortages(routes: Sequence[Treks], last: int) -> list[Finding]:
    binned = [(_by_day(treks, "hungry", last), _by_day(treks, "thirsty", last)) for treks in routes]
    top = plots.ceiling([own[-1].so_far for both in binned for own in both])
    hunger = (_("Food lasts in every run."), _("Food runs out in %(share)s of the runs, usually by day %(day)s."))
    thirst = (_("Water lasts in every run."), _("Water runs out in %(share)s of the runs, usually by day %(day)s."))
    keys = (("food", _("Food")), ("water", _("Water")))
    return [
        Finding(
            f"{_risk(treks, 'hungry', *hunger)} {_risk(treks, 'thirsty', *thirst)}",
            plots.curves({"food": food, "water": water}, top, _("By day"), keys),
            (_("By day"), _("Food"), _("Margin"), _("Water"), _("Margin")),
            [
                (f.high, f.so_far, f.so_far.interval, w.so_far, w.so_far.interval)
                for f, w in zip(food, water, strict=True)
                if f.here.count or w.here.count or f is food[-1]
            ],
        )
        for treks, (food, water) in zip(routes, binned, strict=True)
    ]


def _collapses(routes: Sequence[Treks], last: int) -> list[Finding]:
    binned = [_by_day(treks, "collapsed", last) for treks in routes]
    top = plots.ceiling([own[-1].so_far for own in binned])
    words = (
        _("Nobody collapses in any run."),
        _("Someone collapses in %(share)s of the runs, usually by day %(day)s."),
    )
    return [
        Finding(
            _risk(treks, "collapsed", *words),
            plots.curves({"harm": own}, top, _("By day")),
            (_("By day"), _("Someone collapses"), _("Margin")),
            [(one.high, one.so_far, one.so_far.interval) for one in own if one.here.count or one is own[-1]],
        )
        for treks, own in zip(routes, binned, strict=True)
    ]


def _rations(routes: Sequence[Treks], about: Mapping[str, Any]) -> list[Finding]:
    amounts = [amount for treks in routes for trek in treks for amount in (trek.food, trek.water)]
    low, high, found = max(min(amounts) - 1, 0), max(amounts) + 1, []
    keys = (("food", _("Food")), ("water", _("Water")), ("goal", _("19 times in 20")))
    for treks in routes:
        both = {"food": [trek.food for trek in treks], "water": [trek.water for trek in treks]}
        needs = {supply: _need(treks, supply) for supply in both}
        sentences = [_("Take %(food)s of food and %(water)s of water in all.") % needs]
        sentences.append(_("The party has %(food)s and %(water)s.") % about["stocks"])
        if about["refill_days"]:
            sentences.append(_("The water is what it must carry from one refill to the next."))
        if not all(trek.supplied_to_the_end for trek in treks):
            sentences.append(_("Only the first %(days)s days are counted.") % {"days": about["horizon"]})
        steps = sorted({enough(values, times, 20) for values in both.values() for times in range(1, 21)})
        found.append(
            Finding(
                " ".join(sentences),
                plots.curves({s: bins(v, low, high, 288) for s, v in both.items()}, 1, _("Rations"), keys, goal=0.95),
                (_("Rations"), _("Enough food"), _("Enough water")),
                [(step, *(share([value <= step for value in values]) for values in both.values())) for step in steps],
            )
        )
    return found
