"""The GM's page for correcting an enemy's whole sheet in the middle of a fight, in any game."""

from collections.abc import Mapping
from typing import Any

from django.urls import reverse

from campaign.catalogues.forms import EntryForm
from campaign.catalogues.illustrations import with_thumbnail
from campaign.catalogues.layout import grouped
from campaign.combats.illustrations import saved_picture
from campaign.core import codec
from campaign.core.commands import CommandForm, Play, digest, require_same
from campaign.core.forms import hidden
from rules.words import Refused, Text


class CorrectionForm(CommandForm):
    """`who` is an enemy's letter, and `was` the digest of the sheet that the GM saw."""

    gm_only = True

    who = hidden()
    was = hidden(required=False)

    @staticmethod
    def enemies(table: Any) -> Mapping[str, Text]:
        """The names of the enemies in the current fight that can be corrected, by their letters."""
        raise NotImplementedError

    def sheet(self, table: Any, who: str) -> Any:
        """The dataclass that the form replaces."""
        raise NotImplementedError

    def values_of(self, sheet: Any) -> dict[str, Any]:
        raise NotImplementedError

    def _version(self, table: Any, who: str) -> list[Any]:
        return [table.battle.id, codec.dump(self.sheet(table, who))]

    def start_from(self, table: Any, who: str) -> None:
        self.initial = self.values_of(self.sheet(table, who)) | {"who": who, "was": digest(self._version(table, who))}

    def unchanged(self, play: Play[Any]) -> Any:
        """The enemy's current sheet. Raises `Stale` if it has changed since the GM opened the form."""
        who = self.cleaned_data["who"]
        if who not in self.enemies(play.state):
            raise Refused("refused.not_in_fight")
        require_same(self.cleaned_data["was"], self._version(play.state, who))
        return self.sheet(play.state, who)

    def destination(self, new_id: str) -> str:
        return reverse("fight", args=[self.campaign.id])


class EntryCorrectionForm(CorrectionForm):
    """For an enemy that came from a catalogue. It has the fields of that catalogue's form, less those `left_out`."""

    entry_form: type[EntryForm]
    left_out: tuple[str, ...] = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        blank = self._page_form(None)
        self.fields.update({name: field for name, field in blank.fields.items() if name not in self.left_out})
        with_thumbnail(self, self.campaign)

    def groups(self) -> list[dict[str, Any]]:
        return grouped(self, self.entry_form.GROUPS)

    def values_of(self, sheet: Any) -> dict[str, Any]:
        return dict(self._page_form(sheet).initial)

    def _page_form(self, sheet: Any) -> EntryForm:
        form = self.entry_form(None, sheet)
        form.use_ticks()
        return form

    def corrected(self, old: Any) -> Any:
        form = self._page_form(old)
        form.cleaned_data = {name: self.cleaned_data.get(name, form.initial.get(name)) for name in form.fields}
        form.cleaned_data["picture"] = saved_picture(self)
        return form.entry()
