"""Telling what happened in sentences: for the first draft of an entry, and for someone who is catching up."""

from campaign.journal.drafts.chronicle import Chronicle, Draft, Summary, Told
from campaign.journal.drafts.entry import draft
from campaign.journal.drafts.narration import highlights

__all__ = ["Chronicle", "Draft", "Summary", "Told", "draft", "highlights"]
