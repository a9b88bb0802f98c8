"""The GM's pages of random tables."""

import re
import secrets
from typing import Any
from uuid import UUID, uuid5

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.accounts.middleware import keeps_post, kept_post
from campaign.core.pages import go_to, page, rejected
from campaign.core.percentages import percent
from campaign.core.visibility import Viewer, gm_of
from campaign.core.wording import label
from campaign.journal.links import Links
from campaign.journal.random_tables.forms import TableForm, set_removed
from campaign.journal.random_tables.library import Library, Listed
from campaign.prose.views import History, history_page
from rules import random_tables
from rules.words import Refused


def _listed(library: Library, table_id: UUID) -> Listed:
    found = library.tables.get(str(table_id))
    if found is None:
        raise Http404
    return found


@require_GET
def tables(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    library = Library(viewer.campaign)
    context = {"tables": library.listed(), "removed": [(one.id, one.name) for one in library.listed(removed=True)]}
    return page(request, viewer, "random_tables/tables.html", context)


@require_GET
def table(request: HttpRequest, campaign_id: UUID, table_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    library = Library(viewer.campaign)
    listed = _listed(library, table_id)
    uses = {use: f"{group}: {name}" for group, options in viewer.campaign.game.table_uses() for use, name in options}
    context: dict[str, Any] = {"table": listed, "use": uses.get(listed.use)}
    try:
        context |= _rows(viewer, library, listed)
    except Refused as refusal:
        context["problem"] = refusal.reason
    return page(request, viewer, "random_tables/table.html", context)


def _rows(viewer: Viewer, library: Library, listed: Listed) -> dict[str, Any]:
    read, links = library.rows(listed.id), Links(viewer)
    possible, chances = read.dice.ways, random_tables.chances(read)

    def as_markdown(mark: re.Match[str]) -> str:
        """Dice lose their brackets, which would make a link of them, and a table becomes a link."""
        if not mark["table"]:
            return mark[0].strip("[] ") if mark["dice"] or random_tables.expression_in(mark) else mark[0]
        if (inner := library.named(name := random_tables.REFERENCE.findall(mark["table"])[0])) is None:
            return str(name)
        return f"[*{label(inner.name)}*]({reverse('random_table', args=[viewer.campaign.pk, inner.id])})"

    rows = [
        {
            "numbers": random_tables.spans(row.results, possible),
            "html": links.html(random_tables.MARK.sub(as_markdown, label(row.text))),
            "chance": percent(chance),
            "share": round(100 * chance / max(chances)),
        }
        for row, chance in zip(read.rows, chances, strict=True)
    ]
    return {"dice": read.dice.notation if read.dice.sides else "", "headings": read.headings, "rows": rows}


@keeps_post
@require_http_methods(["GET", "POST"])
def write(request: HttpRequest, campaign_id: UUID, table_id: UUID | None = None) -> HttpResponse:
    """Saving a table that was removed meanwhile brings it back. The same new form sent twice makes one table."""
    viewer = gm_of(request, campaign_id)
    listed = _listed(Library(viewer.campaign), table_id) if table_id else None
    sent = (request.POST.get(name) or secrets.token_urlsafe() for name in ("key", "name"))
    key = listed.id if listed else str(uuid5(viewer.member.uuid, " ".join(sent)))
    if request.method == "GET":
        kept = kept_post(request)
        context = {"form": TableForm(kept, viewer=viewer, key=key), "kept": bool(kept), "table": listed}
        return page(request, viewer, "random_tables/write.html", context)
    form = TableForm(request.POST, viewer=viewer, key=key)
    if not form.is_valid():
        return rejected(request, viewer, form)
    form.save()
    form.tell_of_merge(request)
    return go_to(request, reverse("random_table", args=[campaign_id, key]))


@require_GET
def history(request: HttpRequest, campaign_id: UUID, table_id: UUID) -> HttpResponse:
    viewer, args = gm_of(request, campaign_id), [campaign_id, table_id]
    form = TableForm(None, viewer=viewer, key=str(table_id))
    if form.present is None:
        raise Http404
    url, edit_url = reverse("random_table", args=args), reverse("edit_random_table", args=args)
    return history_page(request, viewer, History(form.present, form.present.values["name"], url, form.fields, edit_url))


@require_POST
def remove(request: HttpRequest, campaign_id: UUID, table_id: UUID) -> HttpResponse:
    """Or, with `restore`, bring it back."""
    viewer = gm_of(request, campaign_id)
    library = Library(viewer.campaign)
    set_removed(viewer, library, _listed(library, table_id).id, "restore" not in request.POST)
    return go_to(request, reverse("random_tables", args=[campaign_id]))
