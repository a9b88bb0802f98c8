"""Prose that is part of the game's state, and so is written by a command."""

from typing import Any

from campaign.core.commands import CommandForm, Play
from campaign.core.models import Event
from campaign.core.runner import Invalid
from campaign.prose import versions
from campaign.prose.documents import Document
from campaign.prose.forms import DocumentForm


class DocumentCommand(DocumentForm, CommandForm):
    """Its `apply` calls `merged_data` in place of reading `cleaned_data`. The new version is recorded for it."""

    def document(self, state: Any, new_id: str) -> Document | None:
        """What it edits, as this state has it. None if it is not there yet."""
        raise NotImplementedError

    def merged_data(self, play: Play[Any]) -> dict[str, Any]:
        if present := self.document(play.state, play.new_id):
            self.merge(play.viewer, present)
            self.full_clean()
            if self.errors:
                raise Invalid(self)
        return self.cleaned_data

    def saved(self, play: Play[Any], event: Event) -> None:
        if after := self.document(self.after, play.new_id):
            versions.record(play.viewer.member, self.document(play.state, play.new_id), after)
