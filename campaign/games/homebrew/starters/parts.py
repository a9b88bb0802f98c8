"""Short ways to write the parts that starting points and ready-made rolls have in common."""

from django.utils.translation import gettext as _

from rules.homebrew.definition import Ask, AskKind, Comparison, Section, Sign


def when(*sentences: str) -> tuple[Comparison, ...]:
    """Each is like `total >= 10`, and is about the throw."""
    parts = (sentence.split(" ", 2) for sentence in sentences)
    return tuple(Comparison(f"roll.{fact}", Sign(sign), value) for fact, sign, value in parts)


def stat(*among: str) -> Ask:
    return Ask("stat", _("Stat"), AskKind.STAT, among)


def modifier() -> Ask:
    return Ask("modifier", _("Modifier"))


def advantage() -> Ask:
    return Ask("advantage", _("Advantage"), AskKind.ADVANTAGE)


def sections(*array: int) -> tuple[Section, ...]:
    """The stats share out `array`."""
    return Section("stats", _("Stats"), array), Section("state", _("How you are")), Section("story", _("Who you are"))
