"""What a secret roll would do to the sheets, held apart from them until the GM releases it."""

from dataclasses import dataclass

from rules.notes import Note
from rules.words import Text

MAX_HELD = 50


@dataclass(frozen=True)
class HeldRoll:
    """`rolls` are the notes that show its dice. Each game adds what releasing it does."""

    id: str
    roller: Text
    rolls: tuple[Note, ...]
