"""The commands that every game has."""

from campaign.adventures import commands as adventures
from campaign.characters.free_dice import RemoveFavourite, RollFreeDice, SaveFavourite
from campaign.characters.restoring import Restore
from campaign.combats.prepared import BeginPrepared
from campaign.core.commands import CommandForm
from campaign.core.held_rolls import Dismiss, Release
from campaign.core.undo import REDO, UNDO, Correct, Redo, Undo
from campaign.journal.calendar.commands import PassDays, SetCalendar
from campaign.journal.random_tables.commands import RollTable
from campaign.maps.party import MoveParty
from campaign.play_by_post.checks.posts import CallForPost
from campaign.table.ready_made.installing import RemoveReadyMade

SHARED_COMMANDS: dict[str, type[CommandForm]] = {
    UNDO: Undo,
    REDO: Redo,
    "roll.release": Release,
    "roll.dismiss": Dismiss,
    "correct": Correct,
    "post.call": CallForPost,
    "dice": RollFreeDice,
    "sheet.save_roll": SaveFavourite,
    "sheet.remove_roll": RemoveFavourite,
    "table.roll": RollTable,
    "party.move": MoveParty,
    "time.calendar": SetCalendar,
    "time.pass": PassDays,
    "character.restore": Restore,
    "fight.begin_prepared": BeginPrepared,
    "adventure.begin": adventures.Begin,
    "adventure.play": adventures.PlayScene,
    "adventure.shelve": adventures.Shelve,
    "adventure.close": adventures.Close,
    "adventure.remove_ready": RemoveReadyMade,
}
