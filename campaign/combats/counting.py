"""Reading a typed list of creatures."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext

from campaign.core.wording import word, wordings
from rules.words import fold

GROUP = re.compile(r"(?:([0-9]{1,3})\s*(?:[x×*](?=\s)|[×*]|\s)\s*)?(.+?)(?:\s*(?:\sx|[×*])\s*([0-9]{1,3}))?")


def read_groups(typed: str, known: Mapping[str, Any]) -> list[tuple[str, int]]:
    """`3 × wolf, jabalí x2`, as ids and counts. Part of a name will do, in either language, if only one has it."""
    names = {uuid: {fold(name) for name in wordings(monster.name)} for uuid, monster in known.items()}
    groups = []
    for part in map(str.strip, re.split(r"[,;+\n]", typed)):
        if not (match := GROUP.fullmatch(fold(part).strip())):
            continue
        wanted = match[2].strip()
        singulars: tuple[str, ...] = (wanted.removesuffix("s"), wanted.removesuffix("es"), re.sub("ves$", "f", wanted))
        singulars += tuple(re.sub(rf"{ending}\b", "", wanted) for ending in ("s", "es"))  # "sapos tetera"
        exact = [uuid for uuid, own in names.items() if wanted in own]
        exact = exact or [uuid for uuid, own in names.items() if own.intersection(singulars)]
        close = exact or [uuid for uuid, own in names.items() if any(s and s in n for s in singulars for n in own)]
        if not close:
            raise forms.ValidationError(gettext("The catalogue has no “%(name)s”.") % {"name": part})
        if len(close) > 1:
            options = ", ".join(word(known[uuid].name) for uuid in close[:6])
            raise forms.ValidationError(
                gettext("“%(name)s” could be: %(options)s.") % {"name": part, "options": options}
            )
        groups.append((close[0], int(match[1] or match[3] or 1)))
    return groups
