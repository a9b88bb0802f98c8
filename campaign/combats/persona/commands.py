"""The commands of a fight. A skill or an item can also be used outside one."""

from collections.abc import Mapping

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.persona.catalogues import ENEMIES, ITEMS, SKILLS, find_skills
from campaign.catalogues.persona.forms import EnemyForm
from campaign.characters.commands import CharacterForm
from campaign.characters.persona.offers import moment
from campaign.characters.roster import plays_any
from campaign.combats.corrections import EntryCorrectionForm
from campaign.combats.ending import EndFight
from campaign.combats.picking import PickerForm
from campaign.combats.prepared import PreparedFights, PrepareForm
from campaign.core.commands import CommandForm, Forbidden, Play, Stale
from campaign.core.forms import PublicLine, Whole, hidden, one_of
from campaign.core.models import Campaign
from campaign.core.wording import word
from rules.encounters import Encounter
from rules.frozen import replace
from rules.notes import Audience, Note, Result, note
from rules.persona import actions, ailments, fight, knowledge, turns, vitals
from rules.persona.fight import MAX_FOES, Band
from rules.persona.fighters import Enemy, Foe
from rules.persona.state import Table
from rules.persona.tables import Ailment, Stance
from rules.words import Refused, Text, say


class EnemiesForm(PickerForm[Enemy]):
    throws_by_hand = False
    shelf = ENEMIES
    most = MAX_FOES


def _bands(campaign: Campaign, encounter: Encounter) -> tuple[list[Band], list[Note]]:
    """Its enemies, and a note for the GM about any of their skills that is no longer in the catalogue."""
    enemies, skills, bands, notes = ENEMIES.read_all(campaign), SKILLS.read(campaign), [], []
    for key, count in encounter.counts.items():
        enemy = enemies[key]
        found, missing = find_skills(skills, enemy.skills)
        bands.append(Band(key, enemy, count, found))
        notes += [note("talent.unknown", who=enemy.name, skills=missing).only_for(Audience.GMS)] * bool(missing)
    return bands, notes


def _begin(campaign: Campaign, table: Table, fight_id: str, encounter: Encounter) -> Result[Table]:
    bands, notes = _bands(campaign, encounter)
    return fight.begin(table, fight_id, bands).noting(*notes)


class Begin(EnemiesForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return _begin(self.campaign, play.state, play.new_id, self.encounter())

    def destination(self, new_id: str) -> str:
        return reverse("fight", args=[self.campaign.id])


class Prepare(PrepareForm, EnemiesForm):
    pass


PREPARED_FIGHTS = PreparedFights(form=Prepare, begin=_begin, has_forecast=True)


class Reinforce(EnemiesForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        bands, notes = _bands(self.campaign, self.encounter())
        return fight.reinforce(play.state, bands).noting(*notes)


class Correct(EntryCorrectionForm):
    entry_form = EnemyForm
    left_out = ("text",)

    @staticmethod
    def enemies(table: Table) -> Mapping[str, Text]:
        return {foe.id: foe.name for foe in table.battle.foes}

    def sheet(self, table: Table, who: str) -> Enemy:
        foe, skills = _foe(table, who), SKILLS.read_all(self.campaign)
        names = tuple(skills[key].name for key in foe.skills)
        sheet = Enemy(foe.species, foe.arcana, foe.level, foe.stats, foe.weapon, foe.affinities, names, foe.xp)
        return replace(sheet, picture=foe.picture, picture_secret=foe.picture_secret)

    def apply(self, play: Play[Table]) -> Result[Table]:
        old = self.unchanged(play)
        foe, new = _foe(play.state, self.cleaned_data["who"]), self.corrected(old)
        skills = foe.skills
        if self.cleaned_data["skills"] != self.fields["skills"].clean(", ".join(map(word, old.skills))):
            held = {key: skill for key, skill in SKILLS.read_all(self.campaign).items() if key in foe.skills}
            skills, missing = find_skills(held | SKILLS.read(self.campaign), new.skills)
            if missing:
                raise Refused("refused.not_listed", about="skills", name=missing[0])
        return fight.correct(play.state, foe.id, Band(foe.kind, new, 1, skills))


def _foe(table: Table, who: str) -> Foe:
    return next(foe for foe in table.battle.foes if foe.id == who)


def _require_moment(table: Table, at: str) -> None:
    if at not in ("", moment(table)):
        raise Stale("stale.turn", who=table.fighter(table.battle.queue[0]).name)


class TurnForm(CharacterForm):
    """The `character` may be an enemy's letter. `at` is the turn that the command was meant for."""

    players_throw_first_only = True

    at = hidden(required=False)
    target = hidden(required=False)

    def take(self, play: Play[Table], who: str, target: str) -> Result[Table]:
        raise NotImplementedError

    def apply(self, play: Play[Table]) -> Result[Table]:
        who = self.who(play)
        _require_moment(play.state, self.cleaned_data["at"])
        return self.take(play, who, self.cleaned_data["target"])


class Attack(TurnForm):
    def take(self, play: Play[Table], who: str, target: str) -> Result[Table]:
        return actions.attack(play.state, who, target, play.dice)


class UseSkill(TurnForm):
    what = hidden()

    def take(self, play: Play[Table], who: str, target: str) -> Result[Table]:
        skills = SKILLS.read_all(self.campaign)
        return actions.use_learnt(play.state, who, self.cleaned_data["what"], skills, target, play.dice)


class UseItem(UseSkill):
    def take(self, play: Play[Table], who: str, target: str) -> Result[Table]:
        key = self.cleaned_data["what"]
        if (item := ITEMS.read_all(self.campaign).get(key)) is None:
            raise Refused("refused.item_gone")
        return actions.use_item(play.state, who, key, item, target, play.dice)


class HelpUp(TurnForm):
    def take(self, play: Play[Table], who: str, target: str) -> Result[Table]:
        return actions.help_up(play.state, who, target)


class Pass(TurnForm):
    text = PublicLine(label=_("What"), max_length=500, required=False)

    def take(self, play: Play[Table], who: str, target: str) -> Result[Table]:
        return actions.pass_turn(play.state, who, self.cleaned_data["text"], overrule=play.viewer.is_gm)


class AllOut(TurnForm):
    throws_by_hand = False

    def take(self, play: Play[Table], who: str, target: str) -> Result[Table]:
        return actions.all_out(play.state, who, play.dice)


class Waive(CommandForm):
    at = hidden(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        _require_moment(play.state, self.cleaned_data["at"])
        if not plays_any(play.viewer, (hero.id for hero in turns.declarers(play.state))):
            raise Forbidden("forbidden.character")
        return actions.waive(play.state)


class FighterForm(CharacterForm):
    gm_only = True


class SetStance(FighterForm):
    stance = one_of(Stance, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return vitals.set_stance(play.state, self.who(play), self.cleaned_data["stance"])


class SetAilment(FighterForm):
    ailment = one_of(Ailment, label=_("Ailment"))
    turns = Whole(label=_("Turns"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        return ailments.set_turns(play.state, self.who(play), self.cleaned_data["ailment"], self.cleaned_data["turns"])


class Reveal(FighterForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return knowledge.reveal(play.state, self.who(play))


class Join(FighterForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.bring_in(play.state, self.who(play))


class Leave(FighterForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        if isinstance(one := play.state.combatant(self.who(play)), Foe):
            play.confirm(say("ask.enemy_leaves", who=one.name), *[say("ask.foe_xp_lost", xp=one.xp)] * bool(one.xp))
        return fight.dismiss(play.state, one.id)


class End(EndFight):
    rule = staticmethod(fight.end)

    def apply(self, play: Play[Table]) -> Result[Table]:
        play.confirm(*fight.lost_by_ending(play.state, self.cleaned_data["ending"]))
        return super().apply(play)


class LeaveWorld(CommandForm):
    gm_only = True

    def apply(self, play: Play[Table]) -> Result[Table]:
        if play.state.fighting:
            play.confirm(say("ask.fight_abandoned"))
        return fight.leave_demon_world(play.state)
