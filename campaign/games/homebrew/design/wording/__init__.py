"""The words of a definition: of its checks as they are played, of its parts, and of what can be wrong with it."""

from typing import Any

from campaign.games.homebrew.design.wording import checks, parts, problems

WORDS: dict[str, Any] = checks.WORDS | parts.WORDS | problems.WORDS
