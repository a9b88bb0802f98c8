"""Dice among the words of a post: `[[2d6+1]]`.

The text holds only what was typed. The results are in the post's `rolls`, in the order of their marks, and are written
once, when the post is sent. An edit must keep the same dice in the same order, so it has nothing to roll or to choose.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from django.utils.html import format_html
from django.utils.translation import gettext as _

from campaign.core import codec, sums
from campaign.core.markdown import escape
from campaign.core.wording import word
from campaign.journal.syntax import LINK
from rules.dice import Roll
from rules.expressions import is_meant_as_dice

MAX_ROLLS = 20
GAP = "\0"  # no stored text holds it
# What a roll leaves behind in a story: the brackets or emphasis around it, and the space or colon before it.
DRESSED_GAP = re.compile(rf"\( ?{GAP} ?\)|(\*{{1,3}}|_{{1,3}}|\|\|){GAP}\1|{GAP}(?:[ ,+]{{0,3}}{GAP})+")
LAST_GAP = re.compile(rf":? ?{GAP}(?= ?(?:[.,;!?)]|$))", re.MULTILINE)


@dataclass(frozen=True)
class InlineRoll:
    """It has no `roll` until its post is sent. It is `secret` while its mark is inside a GM's secret."""

    notation: str
    roll: Roll | None = None
    secret: bool = False

    @property
    def sum(self) -> str:
        """Every die and modifier. Blank for one die alone, which is its own total."""
        if self.roll and self.roll.working:
            return sums.written_out(self.roll.working)
        if self.roll is None or len(self.roll.dice) + len(self.roll.modifiers) == 1:
            return ""
        faces = " + ".join(str(Roll((die,)).total) for die in self.roll.dice)
        return faces + "".join(f" {'−' if one.value < 0 else '+'} {abs(one.value)}" for one in self.roll.modifiers)

    @property
    def total(self) -> str:
        if self.roll is None:
            return "?"
        return f"{word(self.roll.total)}, {word(self.roll.outcome)}" if self.roll.outcome else word(self.roll.total)

    @property
    def text(self) -> str:
        return f"🎲 {self.notation}: {f'{self.sum} = ' if self.sum else ''}{self.total}"

    @property
    def html(self) -> str:
        result = self.total if self.roll else _("rolled when you post")
        parts = (self.notation, f"{self.sum} = " if self.sum else "", result)
        return format_html("<small>{}</small> {}<b>{}</b>", *parts)


class Rolled(Protocol):
    """A post."""

    text: str
    rolls: Any


def _notation(link: re.Match[str]) -> str:
    """Blank unless the link is dice."""
    name = (link[1] or "").strip() if link[2] is None else ""
    return name if is_meant_as_dice(name) else ""


def notations(source: str) -> list[str]:
    return [notation for link in LINK.finditer(source) if (notation := _notation(link))]


def readable(post: Rolled, *, with_secrets: bool = False) -> list[InlineRoll]:
    rolls = codec.parse(list[InlineRoll], post.rolls) if post.rolls else []
    return [one for one in rolls if with_secrets or not one.secret]


def replaced(source: str, rolls: Sequence[InlineRoll], replacement: Callable[[int], str]) -> str:
    """`replacement` is given the index of each mark's roll. A mark with no roll is a link like any other."""
    seen = Counter[str]()

    def replace(link: re.Match[str]) -> str:
        notation = _notation(link)
        alike = [at for at, one in enumerate(rolls) if one.notation == notation]
        seen[notation] += 1
        return replacement(alike[seen[notation] - 1]) if seen[notation] <= len(alike) else link[0]

    return LINK.sub(replace, source) if rolls else source


def spelled_out(post: Rolled) -> str:
    """The post's public text with each roll's sum in words, for an excerpt, a mail or a file."""
    rolls = readable(post)
    return replaced(post.text, rolls, lambda at: escape(rolls[at].text))


def without_dice(post: Rolled) -> str:
    """The post's public text with its dice taken out, for a chapter or a draft."""
    if not post.rolls:
        return post.text
    text = replaced(post.text, readable(post), lambda at: GAP)
    text = DRESSED_GAP.sub(GAP, DRESSED_GAP.sub(GAP, text))
    return re.sub(rf"(?m)^{GAP} ?| {GAP}|{GAP}", "", LAST_GAP.sub("", text)).strip()
