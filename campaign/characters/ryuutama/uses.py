"""The commands that use a skill, a spell or an item. In a fight each takes the turn."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama import catalogues
from campaign.catalogues.ryuutama.effects import Effects
from campaign.characters.ryuutama.checks import EffortForm
from campaign.characters.ryuutama.edits import SheetForm
from campaign.core.commands import CommandForm, Play, Stale, digest
from campaign.core.forms import Ids, PublicLine, Whole, hidden, one_of
from rules.notes import Result
from rules.ryuutama import (
    actions,
    carrying,
    crafts,
    feats,
    fieldcraft,
    lasting,
    losses,
    magic,
    notation,
    powers,
    remedies,
    skill_effects,
)
from rules.ryuutama.checks import BareDice
from rules.ryuutama.combatants import public_name
from rules.ryuutama.effects_in_force import Lasting
from rules.ryuutama.goods import Item
from rules.ryuutama.notation import LIMIT
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Skill, Terrain, Weather
from rules.words import Refused, say


def turn_moment(table: Table) -> str:
    """A token for the current turn. A form sends it back as `at`, so that one from an earlier turn is refused."""
    if not table.fighting:
        return "peace"
    battle = table.battle
    who = battle.current.id if battle.current else ""
    return f"{battle.id[:8]}:{battle.round}:{who}" + "+" * battle.extra_turns.count(who)


def require_turn(table: Table, at: str) -> None:
    if at not in ("", turn_moment(table)):
        raise Stale("stale.turn", who=public_name(table, actions.actor(table)))


class UseForm(SheetForm, EffortForm):
    """`what` is the skill, or the id of the spell or the item."""

    what: forms.Field = hidden()
    target = hidden(required=False)
    at = hidden(required=False)

    def use(self, play: Play[Table], who: str) -> Result[Table]:
        raise NotImplementedError

    def apply(self, play: Play[Table]) -> Result[Table]:
        who = self.traveller(play).id
        require_turn(play.state, self.cleaned_data["at"])
        return actions.as_action(play.state, who, lambda table: self.use(play, who))


class Cast(UseForm):
    npc_health = Whole(label=_("The NPC's health"), min_value=0, max_value=LIMIT, required=False)

    def use(self, play: Play[Table], who: str) -> Result[Table]:
        data, spells = self.cleaned_data, catalogues.SPELLS.read(self.campaign)
        options = {"at": data["target"], "npc_health": data["npc_health"], "effort": self.effort()}
        return magic.cast(play.state, who, spells, data["what"], play.dice, **options)


class UseItem(UseForm):
    what = Whole(widget=forms.HiddenInput)

    def use(self, play: Play[Table], who: str) -> Result[Table]:
        return remedies.use(play.state, who, self.cleaned_data["what"], self.cleaned_data["target"], play.dice)


class UseSkill(UseForm):
    """Use a skill. `target` is an id, or `traveller:condition` for first aid, or `traveller:item` for a repair."""

    what = one_of(Skill, widget=forms.HiddenInput)
    target = forms.CharField(max_length=150, required=False, widget=forms.HiddenInput)
    subject = PublicLine(label=_("About"), max_length=100, required=False)
    difficulty = Whole(label=_("Target"), min_value=1, max_value=LIMIT, required=False)
    versus = forms.CharField(label=_("The opponent rolls"), max_length=60, required=False)
    herb = Whole(required=False, widget=forms.HiddenInput)

    def use(self, play: Play[Table], who: str) -> Result[Table]:
        data, table, rolled = self.cleaned_data, play.state, (play.dice, self.effort())
        target, _colon, detail = data["target"].partition(":")
        skill: Skill = data["what"]
        match table.lists.skills[skill].works_as:
            case Skill.LORE:
                return feats.recall(table, who, skill, data["subject"], data["difficulty"], *rolled)
            case Skill.ETIQUETTE:
                return feats.impress(table, who, self._opponent(), *rolled, skill=skill)
            case Skill.MUSIC:
                return feats.play_music(table, who, *rolled, skill=skill)
            case Skill.HEAL:
                return feats.heal(table, who, target, *rolled, herb=data["herb"], skill=skill)
            case Skill.FIRST_AID:
                ailment = next((one for one in table.lists.conditions if one == detail), None)
                return feats.first_aid(table, who, target, ailment, *rolled, skill=skill)
            case Skill.TRACK:
                return fieldcraft.track(table, who, *rolled, skill=skill)
            case Skill.HUNT:
                return fieldcraft.hunt(table, who, *rolled, skill=skill)
            case Skill.BUTCHER:
                return fieldcraft.butcher(table, who, target, *rolled, skill=skill)
            case Skill.GATHER:
                return fieldcraft.gather(table, who, self._ware(play, target), *rolled, skill=skill)
            case Skill.CRAFT:
                return crafts.craft(table, who, self._ware(play, target), *rolled, skill=skill)
            case Skill.REPAIR:
                return crafts.repair(table, who, target, int(detail) if detail.isdecimal() else 0, *rolled, skill=skill)
        return skill_effects.use(table, who, skill, data["target"], data["difficulty"], *rolled)

    def _opponent(self) -> BareDice:
        typed = self.cleaned_data["versus"]
        if not typed or not isinstance(dice := notation.parse(typed, about="versus"), BareDice):
            raise Refused("refused.needs_dice", about="versus")
        return dice

    def _ware(self, play: Play[Table], uuid: str) -> Item:
        if (item := catalogues.wares(self.campaign, unlisted=play.viewer.is_gm).get(uuid)) is None:
            raise Refused("refused.gone" if uuid else "refused.no_target")
        return item


class LearnSong(SheetForm):
    name = PublicLine(label=_("Name, if any"), max_length=60, required=False)
    place = one_of([*Terrain, *Weather], label=_("Terrain or weather"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, who = self.cleaned_data, self.traveller(play).id
        return feats.learn_song(play.state, who, data["name"], data["place"], overrule=play.viewer.is_gm)


class AbandonWork(SheetForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        artisan = self.traveller(play)
        play.confirm(*losses.of_abandoning(artisan))
        return crafts.abandon(play.state, artisan.id)


class Carry(SheetForm):
    friend = hidden()

    def apply(self, play: Play[Table]) -> Result[Table]:
        who = self.traveller(play).id
        return actions.as_action(play.state, who, lambda table: carrying.carry(table, who, self.cleaned_data["friend"]))


class Impose(CommandForm):
    """The GM applies effects to any travellers, and to monsters in the fight."""

    gm_only = True

    who = Ids()
    source = PublicLine(label=_("Cause"), max_length=60, required=False)
    effects = Effects(required=True, can_preview=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        targets = list(dict.fromkeys(data["who"]))
        return powers.impose(play.state, data["source"] or say("reason.situation"), data["effects"], targets, play.dice)


def effect_key(one: Lasting) -> str:
    return digest([repr(one.source), repr(one.effect.identity)])[:12]


class EndEffect(CommandForm):
    gm_only = True

    who = hidden()
    effect = hidden()

    def apply(self, play: Play[Table]) -> Result[Table]:
        who, key = self.cleaned_data["who"], self.cleaned_data["effect"]
        keys = [effect_key(one) for one in lasting.on(play.state, who)]
        return lasting.end(play.state, who, keys.index(key) if key in keys else -1)
