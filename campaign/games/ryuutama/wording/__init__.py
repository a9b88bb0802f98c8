"""The words of Ryuutama's codes, by subject."""

from typing import Any

from campaign.games.ryuutama.wording import (
    classes,
    effects,
    fight,
    foundry,
    house,
    journey,
    lands,
    magic,
    monsters,
    orders,
    refusals,
    sheet,
    skills,
    starters,
    story,
    terms,
    towns,
)

SUBJECTS = (
    classes,
    effects,
    fight,
    foundry,
    house,
    journey,
    lands,
    magic,
    monsters,
    orders,
    refusals,
    sheet,
    skills,
    starters,
    story,
    terms,
    towns,
)
WORDS: dict[str, Any] = {code: words for subject in SUBJECTS for code, words in subject.WORDS.items()}
