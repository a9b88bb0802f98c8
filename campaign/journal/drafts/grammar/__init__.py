"""A name as a noun in the reader's language: its plural, its gender and its articles."""

from django.utils.translation import get_language

from campaign.journal.drafts.grammar import english, spanish
from campaign.journal.drafts.grammar.nouns import Language, Noun

LANGUAGES = {"en": english.English(), "es": spanish.Spanish()}


def language() -> Language:
    return LANGUAGES.get((get_language() or "")[:2], LANGUAGES["en"])


__all__ = ["Language", "Noun", "language"]
