from collections.abc import Sequence
from dataclasses import dataclass

from rules.frozen import replace
from rules.words import Text


@dataclass(frozen=True)
class Target:
    """One button of `_targets.html`. Only GMs see the name of a `secret` target, or any target's `behind`.

    A target that `backfires` is never picked automatically. `warning` names whom it would affect on the wrong side, and
    it is `misaimed` if it would harm friends and nobody else.
    """

    key: str
    name: Text
    details: Sequence[Text] = ()
    secret: bool = False
    behind: Text = ""
    backfires: bool = False
    warning: Text = ""
    misaimed: bool = False


def without_own_details(targets: Sequence[Target], who: str) -> list[Target]:
    """For the sheet of `who`, which shows their figures already: an edit would otherwise change every list."""
    return [replace(target, details=()) if target.key == who else target for target in targets]
