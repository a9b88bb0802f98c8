"""The words of a game of one's own: of playing it, of its parts, and of what can be wrong with them."""

from typing import Any

from campaign.games.homebrew.wording import parts, play, problems

WORDS: dict[str, Any] = play.WORDS | parts.WORDS | problems.WORDS
