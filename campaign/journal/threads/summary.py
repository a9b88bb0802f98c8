"""A run of results in a few sentences, for a thread's folds and for someone who comes back to a fight."""

from collections.abc import Sequence

from campaign.core.games import Game
from campaign.core.log import LogEntry
from campaign.core.outcomes import Outcome, outcome
from campaign.journal.drafts.foes import counted_in_words
from campaign.journal.drafts.grammar import language


def summarise(game: Game, events: Sequence[LogEntry]) -> Outcome:
    told = outcome(events, game.headlines, lambda phrase: counted_in_words(phrase, game.chronicle.foe_names))
    return Outcome(language().tidy(told.text), told.secret)
