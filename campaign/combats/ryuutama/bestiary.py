"""A campaign's monsters: finding them by name, and the page's form that edits one."""

import re
from copy import copy
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama import catalogues
from campaign.catalogues.ryuutama.forms import MonsterForm
from campaign.core import codec
from campaign.core.commands import digest
from campaign.core.forms import hidden, some_of, tick
from campaign.core.models import Campaign
from campaign.core.wording import word, wordings
from rules.ryuutama.monsters import Monster
from rules.ryuutama.tables import Condition
from rules.words import fold, say

GROUP = re.compile(r"(?:([0-9]{1,3})\s*(?:[x×*](?=\s)|[×*]|\s)\s*)?(.+?)(?:\s*(?:\sx|[×*])\s*([0-9]{1,3}))?")


def monsters(campaign: Campaign, *, removed: bool = False) -> dict[str, Monster]:
    """By id, the weakest first."""
    return catalogues.MONSTERS.read(campaign, removed=removed)


def read_groups(typed: str, known: dict[str, Monster]) -> list[tuple[str, int]]:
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
            raise forms.ValidationError(gettext("The bestiary has no “%(name)s”.") % {"name": part})
        if len(close) > 1:
            options = ", ".join(word(known[uuid].name) for uuid in close[:6])
            raise forms.ValidationError(
                gettext("“%(name)s” could be: %(options)s.") % {"name": part, "options": options}
            )
        groups.append((close[0], int(match[1] or match[3] or 1)))
    return groups


class MonsterPageForm(MonsterForm):
    was = hidden(required=False)
    ranged = tick(_("Attacks from the rear, as a bow does"))
    immunities = some_of(Condition, label=_("Immune to"))

    def cells_of(self, entry: Monster) -> dict[str, Any]:
        return super().cells_of(entry) | {"was": digest(codec.dump(entry))}

    def clean(self) -> None:
        if self.cleaned_data.pop("was", "") not in ("", self.initial.get("was")):
            self.data = copy(self.data)
            self.data["was"] = self.initial.get("was", "")  # type: ignore[index]
            raise forms.ValidationError(word(say("stale.sheet")))
