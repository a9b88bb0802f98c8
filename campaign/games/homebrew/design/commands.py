"""The commands that change a definition as a whole or move its parts, and what every change has in common."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.catalogues import uses
from campaign.core.addresses import address
from campaign.core.commands import CommandForm, Play
from campaign.core.forms import hidden
from campaign.games.homebrew.design import files, presets
from campaign.games.homebrew.starters import STARTERS
from campaign.games.homebrew.starters.parts import sections
from rules.frozen import replace
from rules.homebrew import consequences, redesign
from rules.homebrew.definition import Definition, Holder
from rules.homebrew.redesign import Address
from rules.homebrew.state import Table
from rules.homebrew.validation import validate
from rules.notes import Audience, Note, Result, note
from rules.words import Refused, Text, say

BLANK = "blank"
TABS = {
    "section": "sheet",
    "field": "sheet",
    "check": "rolls",
    "condition": "conditions",
    "gear": "gear",
    "enemy": "enemies",
}


def note_on_part(code: str, kind: str, label: str, **params: str) -> Note:
    return note(code, part=say(f"design_part.{kind}", name=label), **params)


def _announced(game: Definition) -> Definition:
    """The parts whose changes players are told of. Enemies are left out, with their fields and checks, and all gear."""
    fields = tuple(one for one in game.fields if one.holder is not Holder.ENEMIES)
    checks = tuple(one for one in game.checks if one.holder is not Holder.ENEMIES)
    return replace(game, fields=fields, checks=checks, gear=(), enemies=(), retired=())


def _stranded_fights(play: Play[Table], new: Definition) -> Iterator[Text]:
    kept = {enemy.key for enemy in new.enemies}
    for enemy in (one for one in play.state.definition.enemies if one.key not in kept):
        if users := [use.who for use in uses.in_prepared_fights(play.viewer.campaign) if use.key == enemy.key]:
            yield say("design.enemy_in_use", name=enemy.label, users=uses.named(users))


def save_definition(play: Play[Table], new: Definition, said: Note, *warnings: Text) -> Result[Table]:
    """Checks the new definition, and asks first if any sheet would read differently."""
    if not new.name:
        raise Refused("creation.no_game")
    if new == play.state.definition:
        return Result.of(play.state)
    validate(new)
    lines = consequences.of_change(play.state, new)
    play.confirm(*warnings, *_stranded_fights(play, new), *([say("design.nothing_lost"), *lines] if lines else []))
    unseen = _announced(new) == _announced(play.state.definition)
    return Result.of(replace(play.state, definition=new), said.only_for(Audience.GMS) if unseen else said)


class DesignForm(CommandForm):
    gm_only = True
    asks_in_secret = True

    def list_url(self, where: Address) -> str:
        """The page that lists this part."""
        if where.check:
            return address("design_part", self.campaign.pk, "check", where.check)
        return address("design_tab", self.campaign.pk, TABS.get(where.kind, "game"))


class _Replace(DesignForm):
    def new_game(self) -> Definition:
        raise NotImplementedError

    def apply(self, play: Play[Table]) -> Result[Table]:
        old, new = play.state.definition, self.new_game()
        warnings = [say("design.replaces", name=old.name)] if old.name else []
        return save_definition(play, redesign.adopt(old, new), note("design.started", name=new.name), *warnings)

    def destination(self, new_id: str) -> str:
        return address("design", self.campaign.pk)


class Start(_Replace):
    starter = forms.ChoiceField(choices=[(key, key) for key in (*STARTERS, BLANK)], widget=forms.HiddenInput)

    def new_game(self) -> Definition:
        chosen = self.cleaned_data["starter"]
        return Definition(name=_("Our game"), sections=sections()) if chosen == BLANK else STARTERS[chosen]()


class Load(_Replace):
    file = forms.CharField(widget=forms.HiddenInput)

    def new_game(self) -> Definition:
        return files.read(self.cleaned_data["file"])


class AddPreset(DesignForm):
    preset = forms.ChoiceField(choices=[(key, key) for key in presets.PRESETS], widget=forms.HiddenInput)
    added = ""

    def apply(self, play: Play[Table]) -> Result[Table]:
        new, check = presets.add(play.state.definition, self.cleaned_data["preset"])
        self.added = check.key
        return save_definition(play, new, note_on_part("design.added", "check", check.label))

    def destination(self, new_id: str) -> str:
        return self.list_url(Address("outcome", check=self.added) if self.added else Address("check"))


class _OnPart(DesignForm):
    kind = forms.ChoiceField(
        choices=[(key, key) for key in (*redesign.LISTS, *redesign.WITHIN_CHECK)], widget=forms.HiddenInput
    )
    part = hidden()

    @property
    def where(self) -> Address:
        return Address.read(self.cleaned_data["kind"], self.cleaned_data["part"])

    def find_part(self, play: Play[Table]) -> Any:
        return redesign.find(play.state.definition, self.where)


class Remove(_OnPart):
    def apply(self, play: Play[Table]) -> Result[Table]:
        said = note_on_part("design.removed", self.where.kind, self.find_part(play).label)
        return save_definition(play, redesign.remove(play.state.definition, self.where), said)

    def destination(self, new_id: str) -> str:
        return self.list_url(self.where)


class Copy(_OnPart):
    copied: Address | None = None

    def apply(self, play: Play[Table]) -> Result[Table]:
        game, part = play.state.definition, self.find_part(play)
        copy = replace(part, **redesign.free_name(game, self.where, part.label))
        self.copied = replace(self.where, key=copy.key)
        return save_definition(
            play, redesign.put(game, self.where, copy), note_on_part("design.added", self.where.kind, copy.label)
        )

    def destination(self, new_id: str) -> str:
        if self.copied is None:  # it was sent twice
            return self.list_url(self.where)
        return address("design_part", self.campaign.pk, self.copied.kind, self.copied.path)


class Move(_OnPart):
    step = forms.TypedChoiceField(choices=[(-1, -1), (1, 1)], coerce=int, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        said = note_on_part("design.moved", self.where.kind, self.find_part(play).label)
        return save_definition(play, redesign.move(play.state.definition, self.where, self.cleaned_data["step"]), said)


class BringBack(DesignForm):
    part = hidden()

    def apply(self, play: Play[Table]) -> Result[Table]:
        new = redesign.bring_back(play.state.definition, self.cleaned_data["part"])
        return save_definition(
            play, new, note_on_part("design.added", "field", new.field[self.cleaned_data["part"]].label)
        )
