"""The geometry of a forecast's plots. `_plot.html` draws them, and CSS gives them their colours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from campaign.core.percentages import with_sign
from campaign.forecasts.figures import Bin, Share

LEFT, RIGHT, TOP, BOTTOM = 42, 330, 10, 130
LETTERS_ACROSS = 36
CEILINGS = (0.04, 0.1, 0.2, 0.4, 0.6, 0.8, 1)


@dataclass(frozen=True)
class Plot:
    """`shapes` are a class and a path each. `levels` are labels at their heights, and `ticks` along the bottom."""

    shapes: list[tuple[str, str]]
    levels: list[tuple[int, str]]
    ticks: list[tuple[int, str]]
    axis: str
    keys: Sequence[tuple[str, str]] = ()


def ceiling(shares: Sequence[Share]) -> float:
    return next(top for top in CEILINGS if all(share.value <= top for share in shares))


def _y(value: float, top: float) -> float:
    return round(BOTTOM - (BOTTOM - TOP) * value / top, 1)


def _x(place: float, count: int) -> float:
    return round(LEFT + (RIGHT - LEFT) * place / count, 1)


def _plot(
    shapes: list[tuple[str, str]], labels: Sequence[str], top: float, axis: str, keys: Sequence[tuple[str, str]] = ()
) -> Plot:
    levels = [(round(_y(level, top)), with_sign(round(100 * level))) for level in (0, top / 2, top)]
    grid = "".join(f"M{LEFT} {y}H{RIGHT}" for y, _label in levels)
    ticks = [(round(_x(index + 0.5, len(labels))), label) for index, label in enumerate(labels)]
    every = 1 if len(labels) <= 3 else ceil(len(labels) * (max(map(len, labels)) + 2) / LETTERS_ACROSS)
    return Plot([("grid", grid), *shapes], levels, ticks[::every], axis, keys)


def columns(bars: Sequence[tuple[str, Share, str]], top: float, axis: str) -> Plot:
    """A column for each label, share and class."""
    half = min(0.42, len(bars) / 12)
    shapes = [
        (
            f"column {css}",
            f"M{_x(at + 0.5 - half, len(bars))} {BOTTOM}V{min(_y(share.value, top), BOTTOM - 1)}"
            f"H{_x(at + 0.5 + half, len(bars))}V{BOTTOM}Z",
        )
        for at, (_label, share, css) in enumerate(bars)
        if share.count
    ]
    return _plot(shapes, [label for label, _share, _css in bars], top, axis)


def stacks(bars: Sequence[tuple[str, Sequence[Fraction]]], keys: Sequence[tuple[str, str]], axis: str) -> Plot:
    """A column for each label, divided into its shares from the top down. `keys` have each share's class and name."""
    half, shapes = min(0.44, len(bars) / 6), []
    for at, (_label, shares) in enumerate(bars):
        left, right, level = _x(at + 0.5 - half, len(bars)), _x(at + 0.5 + half, len(bars)), 1.0
        for (css, _name), share in zip(keys, shares, strict=False):
            top, level = level, level - float(share)
            if share:
                shapes.append((f"column {css}", f"M{left} {_y(top, 1)}H{right}V{_y(level, 1)}H{left}Z"))
    return _plot(shapes, [label for label, _shares in bars], 1, axis, keys)


def histogram(bins: Sequence[Bin], top: float, axis: str) -> Plot:
    return columns([(one.label, one.here, "") for one in bins], top, axis)


def curves(
    series: Mapping[str, Sequence[Bin]], top: float, axis: str, keys: Sequence[tuple[str, str]] = (), goal: float = 0
) -> Plot:
    """For each class, steps that show how often it had happened by then. `goal` is a level to mark."""
    shapes = [("goal", f"M{LEFT} {_y(goal, top)}H{RIGHT}")] if goal else []
    for css, bins in series.items():
        steps = "".join(f"V{_y(one.so_far.value, top)}H{_x(at + 1, len(bins))}" for at, one in enumerate(bins))
        shapes += [
            (f"wash {css}", f"M{LEFT} {BOTTOM}{steps}V{BOTTOM}Z"),
            (f"curve {css}", f"M{LEFT} {_y(bins[0].so_far.value, top)}{steps}"),
        ]
    return _plot(shapes, [str(one.high) for one in next(iter(series.values()))], top, axis, keys)


@dataclass(frozen=True)
class Finding:
    """One answer three ways: in words, as a plot, and as a table whose first column heads its rows."""

    sentence: str
    plot: Plot | None = None
    heads: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
