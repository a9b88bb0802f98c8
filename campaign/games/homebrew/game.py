"""Your own game: its commands, its pages' addresses, and all that shared code knows of it."""

from django.urls import path
from django.utils.translation import gettext_lazy as _

from campaign.adventures.parts import Adventures
from campaign.characters.commands import Remove, SetAside
from campaign.characters.homebrew import commands as sheets
from campaign.characters.homebrew import views as characters
from campaign.characters.homebrew.creation import Create
from campaign.characters.homebrew.rolls import Roll
from campaign.combats.homebrew import commands as fights
from campaign.combats.homebrew import views as combats
from campaign.combats.homebrew.board import board
from campaign.combats.homebrew.corrections import Correct
from campaign.combats.illustrations import SetBackdrop
from campaign.core.commands import CommandForm
from campaign.core.games import Game, MapPaper
from campaign.games.commands import SHARED_COMMANDS
from campaign.games.homebrew import checks, chronicle, demo, pacing, page, storage, wording
from campaign.games.homebrew.design import effects, importing, registry
from campaign.games.homebrew.house import HouseRulesForm
from campaign.games.homebrew.ready_made import READY_MADE
from campaign.maps import party
from campaign.table.staging import Demo
from rules import roster
from rules.homebrew import fight, secret_rolls, writing
from rules.trail import mark_fight

COMMANDS: dict[str, type[CommandForm]] = {
    "character.create": Create,
    "character.aside": SetAside,
    "character.remove": Remove,
    "sheet.write": sheets.Write,
    "sheet.set": sheets.SetValue,
    "sheet.skill": sheets.SetSkill,
    "sheet.condition": sheets.SetCondition,
    "meter.change": sheets.MoveMeter,
    "item.add": sheets.AddItem,
    "item.change": sheets.ChangeItem,
    "check": Roll,
    "check.call": checks.Call,
    "check.answer": checks.Answer,
    "fight.begin": fights.Begin,
    "fight.reinforce": fights.Reinforce,
    "fight.correct": Correct,
    "fight.reveal": fights.Reveal,
    "fight.leave": fights.Leave,
    "fight.mark": fights.Mark,
    "fight.step_forward": fights.StepForward,
    "fight.attack": fights.Attack,
    "fight.act": fights.Act,
    "fight.end_turn": fights.EndTurn,
    "fight.move": fights.Move,
    "fight.backdrop": SetBackdrop,
    "fight.end": fights.End,
}

ROUTES = [
    path("", page.table, name="table"),
    path("party/new/", characters.create, name="create_character"),
    path("party/<uuid:character_id>/", characters.sheet, name="sheet"),
    path("party/<uuid:character_id>/history/<str:part>/", characters.history, name="sheet_history"),
    path("fight/", combats.fight, name="fight"),
]

GAME = Game(
    name="homebrew",
    title=_("Your own game"),
    own_title=lambda table: table.definition.name,
    blurb=_("Make up the sheet, the rolls and the enemies, or start from a game of ours."),
    words=wording.WORDS,
    kinds=storage.KINDS,
    sheet_kind="character",
    assemble=storage.assemble,
    pieces=storage.pieces,
    is_valid=storage.is_valid,
    settle=lambda table, dice: fight.settle(table, dice).then(mark_fight),
    in_view=fight.in_view,
    characters=lambda table: table.characters,
    able=lambda table: table.party if table.definition.checks else (),
    sheet_names=lambda table, character: table.figures(character.id).sheet_names,
    sheet_texts=writing.texts,
    bring_back=roster.bring_back,
    held_rolls=lambda table: table.held_rolls,
    hold=secret_rolls.hold,
    release=secret_rolls.release,
    commands=SHARED_COMMANDS | COMMANDS | registry.COMMANDS,
    bookkeeping=("sheet.", "meter.", "item.", "design."),
    routes=[*ROUTES, *registry.ROUTES],
    effect_language=effects.language_of,
    style_sheets=("css/meters.css",),
    imports=[importing.KIND],
    headlines=chronicle.HEADLINES,
    pacing=pacing.PACING,
    prepared_fights=fights.PREPARED_FIGHTS,
    adventures=Adventures(),
    house_form=HouseRulesForm,
    demo=Demo(_("Special Delivery"), seed=3, play=demo.play),
    ready_made=READY_MADE,
    enemy_pictures=lambda table: (fight.as_known(foe).picture for foe in table.fight.foes),
    trail=party.lines,
    map_paper=MapPaper("#fffef7", "#eef4ec", "#d3e2df", margin="#fbeeb0", ink="#2c5560"),
    party_map=party.current_map,
    map_parts=party.parts,
    board=board,
    texts=page.enemy_texts,
    television=page.television,
    thread_checks=characters.rollers,
    printed_sheet=page.printed_sheet,
    chronicle=chronicle.CHRONICLE,
)
