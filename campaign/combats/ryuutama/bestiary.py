"""The form that corrects a monster on the board."""

from collections.abc import Mapping
from typing import Any

from campaign.catalogues.ryuutama.effects import legend
from campaign.catalogues.ryuutama.monster_form import MonsterForm
from campaign.combats.corrections import EntryCorrectionForm
from campaign.core.commands import Play
from campaign.core.forms import lazy_label
from rules.notes import Result
from rules.ryuutama import corrections
from rules.ryuutama.combatants import true_name
from rules.ryuutama.monsters import Monster
from rules.ryuutama.sheet import Figure
from rules.ryuutama.state import Table
from rules.words import Text


class Correct(EntryCorrectionForm):
    entry_form = MonsterForm
    legend = staticmethod(legend)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for figure in (Figure.MAX_HP, Figure.MAX_MP):  # on the board, plain "HP" is what it has left
            self.fields[figure].label = lazy_label(figure)

    @staticmethod
    def enemies(table: Table) -> Mapping[str, Text]:
        return {one.id: true_name(table, one) for one in table.battle.combatants if one.monster}

    def sheet(self, table: Table, who: str) -> Monster | None:
        return table.battle.combatant(who).monster

    def apply(self, play: Play[Table]) -> Result[Table]:
        return corrections.correct_monster(play.state, self.cleaned_data["who"], self.corrected(self.unchanged(play)))
