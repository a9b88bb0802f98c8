"""Where dice come from in play: the system's randomness, or the hand of someone at the table."""

import random
from collections.abc import Sequence

from django.core import signing

from rules.dice import Die
from rules.words import Phrase


class ServerDice:
    """Dice that the server rolls, from the system's randomness unless it is given a seeded generator."""

    def __init__(self, source: random.Random | None = None) -> None:
        self.source = source or random.SystemRandom()

    def roll(self, sides: Sequence[int], purpose: Phrase) -> tuple[Die, ...]:
        return tuple(Die(size, self.source.randint(1, size)) for size in sides)


class FacesNeeded(Exception):
    """The command cannot go on until these dice are thrown. `typed` holds faces that were given and are not valid."""

    def __init__(self, sides: Sequence[int], purpose: Phrase, thrown: str, typed: Sequence[str] = ()) -> None:
        super().__init__(purpose.code)
        self.sides, self.purpose, self.thrown, self.typed = sides, purpose, thrown, typed


def is_face(typed: str, sides: int) -> bool:
    """Whether this is a valid face for the die. A blank is valid, and has the server roll that die."""
    return typed == "" or (typed.isascii() and typed.isdecimal() and len(typed) < 4 and 1 <= int(typed) <= sides)


class HandDice:
    """Dice thrown at the table. Each new throw raises `FacesNeeded`, and the command is then run again from the start.

    `thrown` carries the earlier throws, signed, so that a face which the server drew cannot be changed or relabelled.
    """

    def __init__(self, key: str, thrown: str, faces: Sequence[str], *, first_only: bool = False) -> None:
        self.first_only = first_only
        self.salt = f"hand-dice:{key}"
        try:
            self.earlier = [Die(*die) for die in signing.loads(thrown, salt=self.salt)]
        except signing.BadSignature:
            self.earlier = []
        self.faces = [face.strip() for face in faces]
        self.used: list[Die] = []
        self.handed_over = False

    def roll(self, sides: Sequence[int], purpose: Phrase) -> tuple[Die, ...]:
        if self.handed_over:
            return ServerDice().roll(sides, purpose)
        dice, self.earlier = self.earlier[: len(sides)], self.earlier[len(sides) :]
        if [die.sides for die in dice] != list(sides):
            # Earlier dice that no longer match mean that the sheet changed meanwhile: ask again from here.
            typed, self.faces = ([] if dice else self.faces), []
            if len(typed) != len(sides):
                raise FacesNeeded(sides, purpose, self._signed())
            if not all(map(is_face, typed, sides)):
                raise FacesNeeded(sides, purpose, self._signed(), typed)
            dice = [
                Die(size, int(face), by_hand=True) if face else ServerDice().roll([size], purpose)[0]
                for face, size in zip(typed, sides, strict=True)
            ]
            # If the server made this whole throw it makes the later ones too, or a player could see it and cancel.
            self.handed_over = self.first_only or not any(typed)
        self.used += dice
        return tuple(dice)

    def hand_over(self) -> None:
        self.handed_over = True

    def _signed(self) -> str:
        return signing.dumps([(die.sides, die.face, die.by_hand) for die in self.used], salt=self.salt)
