from collections.abc import Sequence
from dataclasses import dataclass

from rules.words import Text


@dataclass(frozen=True)
class Target:
    """One button of `_targets.html`. The name of a `secret` one is the GM's alone, and so is what lies `behind`.

    One that `backfires` is only ever taken by name. Its `warning` names whom it would touch on the wrong side, and
    one that is `misaimed` would harm friends and nobody else.
    """

    key: str
    name: Text
    details: Sequence[Text] = ()
    secret: bool = False
    behind: Text = ""
    backfires: bool = False
    warning: Text = ""
    misaimed: bool = False
