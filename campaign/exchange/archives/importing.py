"""Making a campaign from an archive.

It is written a batch at a time, so that no other table waits for it, and nobody can reach it before its last line has
been checked. One that fails is deleted, and `deleting.sweep` deletes one that a crash cuts short.
"""

from collections.abc import Iterator, Sequence
from typing import IO, Any
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.utils import timezone

from campaign.accounts.models import User
from campaign.catalogues.starters import stock
from campaign.core import seats
from campaign.core.models import Campaign, Invitation, Membership
from campaign.exchange.archives import deleting, layout
from campaign.exchange.archives.layout import Part
from campaign.exchange.archives.reading import Reader, Row
from campaign.exchange.archives.unpacking import MB
from campaign.forecasts.models import PlayerForecastAccess
from campaign.journal.migrations._towns import join_towns

BATCH_ROWS, BATCH_SIZE = 500, 4 * MB


def check(file: IO[bytes]) -> Reader:
    """Read it all, and store nothing. Raises `Unreadable`."""
    reader = Reader(file)
    for part in reader.parts:
        for _row in reader.rows(part):
            pass
    reader.finish()
    return reader


def import_campaign(file: IO[bytes], gm: User | None) -> Membership:
    """Creates an unconfirmed campaign, and returns its GM's membership. With no `gm`, an invitation will give that."""
    deleting.sweep()
    reader = Reader(file)
    campaign = _create(reader)
    try:
        writer = _Writer(campaign, reader.campaign["id"])
        for part in reader.parts:
            for batch in _batches(reader.rows(part)):
                writer.write(part, batch)
        reader.finish()
        if layout.TOWNS in reader.parts:
            join_towns(campaign.topics.all())
        stock(campaign)
        return _hand_out_seats(campaign, reader, gm)
    except BaseException:
        deleting.purge(campaign)
        raise


def _create(reader: Reader) -> Campaign:
    """The campaign keeps its id, and so its addresses, unless that is taken. Deadlines are paused as of the export."""
    values = reader.campaign | {"deleted": timezone.now(), "unconfirmed": True}
    if values["deadline_hours"] and not values["deadlines_paused"]:
        values["deadlines_paused"] = reader.exported
    try:
        with transaction.atomic():
            campaign = Campaign.objects.create(**values)
    except IntegrityError:
        campaign = Campaign.objects.create(**values | {"id": uuid4()})
    Campaign.objects.filter(pk=campaign.pk).update(created=values["created"])
    return campaign


@transaction.atomic
def _hand_out_seats(campaign: Campaign, reader: Reader, gm: User | None) -> Membership:
    if reader.players_forecast:
        PlayerForecastAccess.objects.create(campaign=campaign)
    links = {
        str(seat.uuid): Invitation(campaign=campaign, seat=seat, role=seat.role) for seat in campaign.memberships.all()
    }
    Invitation.objects.bulk_create(links.values())
    if gm:
        seats.take(links[reader.gm], gm)
    return campaign.memberships.select_related("campaign").get(uuid=reader.gm)


def _batches(rows: Iterator[Row]) -> Iterator[list[Row]]:
    batch: list[Row] = []
    size = 0
    for row in rows:
        batch.append(row)
        size += row.size
        if len(batch) == BATCH_ROWS or size > BATCH_SIZE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class _Writer:
    """It remembers the primary key that each line got, for the lines that refer to it."""

    def __init__(self, campaign: Campaign, former_id: UUID) -> None:
        self.campaign, self.former_id = campaign, former_id
        self.pks: dict[Any, dict[str, int]] = {part.model: {} for part in layout.PARTS}

    @transaction.atomic
    def write(self, part: Part, batch: Sequence[Row]) -> None:
        rows, known = part.model._base_manager, self.pks[part.model]
        fields: list[Any] = [f for f in part.model._meta.concrete_fields if f is not part.model._meta.auto_field]
        created = rows.bulk_create(part.model(**{f.attname: self._value(f, row) for f in fields}) for row in batch)
        written = list(zip(batch, created, strict=True))
        known.update((row.key, stored.pk) for row, stored in written if part.key)
        # Creating a row stamps it with the present time, and cannot refer to another row of the same batch.
        for field in fields:
            if getattr(field, "auto_now_add", False) or field.related_model is part.model:
                pending = [(row, stored) for row, stored in written if not field.is_relation or row.values[field.name]]
                for row, stored in pending:
                    setattr(stored, field.attname, self._value(field, row))
                rows.bulk_update([stored for _row, stored in pending], [field.name])
        self._write_lists(part, written)

    def _value(self, field: Any, row: Row) -> Any:
        if field.related_model is Campaign:
            return self.campaign.pk
        if field.related_model is User:
            return seats.placeholder(row.values["kept_for"]).pk
        if field.name not in row.values:
            return field.get_default()
        value = row.values[field.name]
        if field.name in ("text", "secrets") and self.former_id != self.campaign.pk:
            return self._readdressed(value)
        return self.pks[field.related_model].get(value) if field.is_relation else value

    def _readdressed(self, value: Any) -> Any:
        """A copy's links to its own entries must not lead to the original's."""
        if isinstance(value, str):
            return value.replace(f"](/c/{self.former_id}/", f"](/c/{self.campaign.pk}/")
        return [self._readdressed(one) for one in value] if isinstance(value, list | tuple) else value

    def _write_lists(self, part: Part, written: Sequence[tuple[Row, Any]]) -> None:
        """Many-to-many fields, such as who hears a whisper."""
        field: Any
        for field in part.model._meta.many_to_many:
            through, others = field.remote_field.through, self.pks[field.related_model]
            own, other = field.m2m_column_name(), field.m2m_reverse_name()
            through.objects.bulk_create(
                through(**{own: stored.pk, other: others[key]})
                for row, stored in written
                for key in dict.fromkeys(row.values.get(field.name, ()))
            )
