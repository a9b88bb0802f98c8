"""Growing: the guided level-up, the choices still open, and the grimoire."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama import catalogues
from campaign.characters.ryuutama.choices import Option, Question, incantations, questions
from campaign.characters.ryuutama.edits import SheetForm
from campaign.core.commands import Play, Stale
from campaign.core.forms import Ids, Whole, hidden, one_of
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from rules.notes import Result
from rules.ryuutama import actions, levels, spells
from rules.ryuutama.goods import ItemKind
from rules.ryuutama.levels import Gain, Growth
from rules.ryuutama.sheet import Trait
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Stat
from rules.ryuutama.traveller import Traveller
from rules.words import say


class LevelUp(SheetForm):
    """Take a level. `level` is the level that the form was shown for, so that a stale form is refused."""

    level = Whole(required=False, widget=forms.HiddenInput)
    hp = Whole(label=_("Points for max HP"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update({gain.value: hidden(required=False) for gain in Gain})

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, traveller = self.cleaned_data, self.traveller(play)
        if data["level"] not in (None, levels.next_level(traveller)):
            raise Stale("stale.level", level=data["level"])
        growth = Growth(data["hp"], {gain: data[gain] for gain in Gain})
        return levels.level_up(
            play.state, traveller.id, growth, catalogues.usual_goods(self.campaign)[ItemKind.GRIMOIRE]
        )


class Choose(SheetForm):
    trait = one_of(Trait, widget=forms.HiddenInput)
    option = hidden()

    def apply(self, play: Play[Table]) -> Result[Table]:
        return levels.choose(
            play.state, self.traveller(play).id, self.cleaned_data["trait"], self.cleaned_data["option"]
        )


class Learn(SheetForm):
    spells = Ids(error_messages={"required": _("Tick the incantations to learn.")})

    def apply(self, play: Play[Table]) -> Result[Table]:
        who, catalogue = self.traveller(play).id, catalogues.SPELLS.read(self.campaign)
        return spells.learn(play.state, who, catalogue, self.cleaned_data["spells"], overrule=play.viewer.is_gm)


class Forget(SheetForm):
    gm_only = True

    spell = hidden()

    def apply(self, play: Play[Table]) -> Result[Table]:
        catalogue = catalogues.SPELLS.read(self.campaign)
        return spells.forget(play.state, self.traveller(play).id, catalogue, self.cleaned_data["spell"])


def has_choices(campaign: Campaign, traveller: Traveller) -> bool:
    if traveller.dead:
        return False
    if levels.next_level(traveller) or levels.open_choices(traveller):
        return True
    return spells.is_caster(traveller) and spells.picks_left(traveller, catalogues.SPELLS.read(campaign)) > 0


def context(viewer: Viewer, table: Table, traveller: Traveller) -> dict[str, Any]:
    catalogue = catalogues.SPELLS.read(viewer.campaign) if spells.is_caster(traveller) else {}
    level, known = levels.next_level(traveller), spells.known(traveller, catalogue)

    gains, lists = levels.options(table, traveller), table.lists
    steps = [
        Option(stat, say("level.step", before=traveller.stats[stat], after=levels.raised(traveller, stat)))
        for stat in Stat
        if stat in gains.get(Gain.STAT, ())
    ]
    return {
        "level": level,
        "splits": levels.splits(traveller),
        "learns_feint": level == actions.FEINT_LEVEL,
        "gains": [Question(q.name, steps) if q.name is Gain.STAT else q for q in questions(gains, catalogue, lists)],
        "choices": questions(levels.open_choices(traveller), catalogue, lists),
        "picks": spells.picks_left(traveller, catalogue),
        "learnable": incantations(spells.learnable(traveller, catalogue)),
        "studied": [(key, spell) for key, spell in known.items() if spell.season is None],
    }
