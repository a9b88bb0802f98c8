"""Making a campaign from an archive.

It is written a batch at a time, so that no other table waits for it, and nobody can reach it before its last line has
been checked. One that fails is deleted, and `deleting.sweep` deletes one that a crash cuts short.
"""

from collections.abc import Iterator, Sequence
from typing import IO, Any
from uuid import uuid4

from django.db import IntegrityError, connection, connections, transaction
from django.utils import timezone

from campaign.accounts.models import User
from campaign.core import seats
from campaign.core.models import Campaign, Invitation, Membership
from campaign.exchange.archives import deleting, layout
from campaign.exchange.archives.layout import Part
from campaign.exchange.archives.reading import Reader, Row
from campaign.exchange.archives.unpacking import MB
from campaign.forecasts.models import PlayerForecastAccess

BATCH_ROWS, BATCH_SIZE = 500, 4 * MB


def check(file: IO[bytes]) -> Reader:
    """Read it all, and store nothing. Raises `Unreadable`."""
    reader = Reader(file)
    for part in layout.PARTS:
        for _row in reader.rows(part):
            pass
    reader.finish()
    return reader


def bring_in(file: IO[bytes], gm: User | None) -> Membership:
    """Returns the GM's seat, in a campaign that is unconfirmed. With no `gm`, that seat is kept as the others are."""
    deleting.sweep()
    reader = Reader(file)
    campaign = _create(reader)
    try:
        writer = _Writer(campaign)
        for part in layout.PARTS:
            for batch in _batches(reader.rows(part)):
                writer.write(part, batch)
        reader.finish()
        return _open_the_doors(campaign, reader, gm)
    except BaseException:
        deleting.purge(campaign)
        raise


def _create(reader: Reader) -> Campaign:
    """It keeps its id, and so its addresses, unless that is taken. Nobody is late while the table is not back yet."""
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
def _open_the_doors(campaign: Campaign, reader: Reader, gm: User | None) -> Membership:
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

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.pks: dict[Any, dict[str, int]] = {part.model: {} for part in layout.PARTS}

    @transaction.atomic
    def write(self, part: Part, batch: Sequence[Row]) -> None:
        """The ORM would stamp each row with the present time."""
        meta, quote = part.model._meta, connection.ops.quote_name
        fields: list[Any] = [field for field in meta.concrete_fields if field is not meta.auto_field]
        own = connections[connection.alias]
        values = [[f.get_db_prep_save(self._value(part, f, row), own) for f in fields] for row in batch]
        names, marks = ", ".join(quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))
        with connection.cursor() as cursor:
            cursor.executemany(f"INSERT INTO {quote(meta.db_table)} ({names}) VALUES ({marks})", values)
        if part.key or meta.many_to_many:
            self._link(part, batch, self._written(part, batch))

    def _value(self, part: Part, field: Any, row: Row) -> Any:
        if field.related_model is Campaign:
            return self.campaign.pk
        if field.related_model is User:
            return seats.placeholder(row.values["kept_for"]).pk
        if field.name not in row.values:
            return field.get_default()
        value = row.values[field.name]
        return self.pks[field.related_model].get(value) if field.is_relation else value

    def _written(self, part: Part, batch: Sequence[Row]) -> list[int]:
        """The batch's primary keys. Nobody else writes to this campaign, so its rows are the newest."""
        if part.model._meta.auto_field is None:
            return [self._value(part, part.model._meta.pk, row) for row in batch]
        return list(part.rows(self.campaign).order_by("-pk").values_list("pk", flat=True)[: len(batch)])[::-1]

    def _link(self, part: Part, batch: Sequence[Row], pks: Sequence[int]) -> None:
        """Write what needed those keys: references within the batch, and lists of members."""
        known, written = self.pks[part.model], list(zip(batch, pks, strict=True))
        inward = [field.name for field in part.model._meta.concrete_fields if field.related_model is part.model]
        due = [
            (pk, name, key) for row, pk in written for name in inward if (key := row.values[name]) and key not in known
        ]
        known.update((row.key, pk) for row, pk in written if part.key)
        for pk, name, key in due:
            part.model._base_manager.filter(pk=pk).update(**{name: known[key]})
        listing: Any
        for listing in part.model._meta.many_to_many:
            through, others = listing.remote_field.through, self.pks[listing.related_model]
            own, other = listing.m2m_column_name(), listing.m2m_reverse_name()
            through.objects.bulk_create(
                through(**{own: pk, other: others[key]})
                for row, pk in written
                for key in dict.fromkeys(row.values[listing.name])
            )
