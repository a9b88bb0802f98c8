"""The page that edits one entry of any catalogue: a new one, a duplicate, or one that is there."""

from collections.abc import Callable
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign.accounts.middleware import keeps_post, kept_post
from campaign.catalogues import uses, versions
from campaign.catalogues.forms import EntryForm
from campaign.catalogues.illustrations import with_thumbnail
from campaign.catalogues.layout import grouped
from campaign.catalogues.locking import prepare_then_store
from campaign.catalogues.merging import fill, merge
from campaign.catalogues.shelves import Shelf, stored_state
from campaign.catalogues.views import list_url, report_changes, shelf_of
from campaign.core.decorators import unlocked
from campaign.core.models import Campaign
from campaign.core.pages import page
from campaign.core.visibility import Viewer, gm_of


def _form(shelf: Shelf[Any], campaign: Campaign, data: QueryDict | None, old: Any) -> EntryForm:
    form = shelf.form(data, old)
    form.use_ticks()
    if "text" in form.fields:  # the editor hides the label of a box whose id ends in "text"
        form.fields["text"].widget.attrs["id"] = "id_description"
    if "picture" in form.fields:
        with_thumbnail(form, campaign)
    return form


def _paste(form: EntryForm, shelf: Shelf[Any], campaign: Campaign, text: str) -> dict[str, Any]:
    """Fill in the form from a spreadsheet's row. Returns what the page says about it."""
    read = next(kind.read_entry for kind in campaign.game.imports if kind.name == shelf.kind and kind.read_entry)
    try:
        values, notes = read(text)
        values = form.pasted(values)
    except forms.ValidationError as error:
        return {"pasted": text, "paste_problems": error.messages}
    fill(form, values)
    return {"paste_notes": [_("The fields are filled in. Look them over, and save."), *notes]}


def _check(form: EntryForm, shelf: Shelf[Any], campaign: Campaign, uuid: str) -> dict[str, str]:
    """A valid entry's problems with the rest of the campaign, by field."""
    entry, saved = form.entry(), shelf.read(campaign).get(uuid)
    keeps_name = saved is not None and shelf.name(saved) == shelf.name(entry)
    obstacle = "" if keeps_name else shelf.obstacle(campaign, {uuid: entry})
    return {"name": obstacle} if obstacle else shelf.checker(campaign)(entry)


def _save(request: HttpRequest, viewer: Viewer, shelf: Shelf[Any], uuid: str, source: str) -> EntryForm | str:
    """Returns the id of the entry that was saved, or else the form with its errors. A new entry has no `uuid`."""
    campaign = viewer.campaign

    def prepare() -> Callable[[], EntryForm | str]:
        form = _form(shelf, campaign, request.POST, shelf.read_all(campaign).get(source))
        problems, own, saved_as = merge(form) if uuid else {}, shelf.read(campaign), uuid
        if form.is_valid() and not problems:
            entry = form.entry()
            # A new entry that is sent twice finds itself there already.
            saved_as = uuid or next((key for key, other in own.items() if shelf.alike(other, entry)), str(uuid4()))
            problems = _check(form, shelf, campaign, saved_as)
        for name, problem in problems.items():
            form.add_error(name, problem)
        if form.errors:
            return lambda: form
        changed = {} if saved_as in own and shelf.alike(own[saved_as], entry) else {saved_as: entry}

        def store() -> str:
            shelf.write_many(campaign, changed)
            report_changes(request, viewer, len(changed), secret=shelf.gms_only)
            for doubt in campaign.game.doubts(campaign, [entry]):
                messages.warning(request, doubt)
            return saved_as

        return store

    return prepare_then_store(campaign, stored_state, prepare)


@unlocked
@keeps_post
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, campaign_id: UUID, kind: str, listed_id: UUID | None = None) -> HttpResponse:
    """Without an id it adds an entry, which starts as a duplicate if the query has the id to `copy`."""
    viewer = gm_of(request, campaign_id)
    shelf, campaign, kept = shelf_of(viewer, kind), viewer.campaign, kept_post(request)
    uuid = str(listed_id or "")
    source = uuid or request.GET.get("copy", "")
    old = shelf.read_all(campaign).get(source)
    if source and old is None:
        raise Http404
    posted, context = request.method == "POST", dict[str, Any]()
    sent = request.POST if posted else kept
    pasting = sent is not None and bool("paste" in sent or sent.get("pasted", "").strip())
    if posted and not pasting:
        if isinstance(form := _save(request, viewer, shelf, uuid, source), str):
            another = "another" in request.POST
            return redirect("new_listed", campaign_id, kind) if another else redirect(list_url(shelf, campaign, form))
    else:
        form = _form(shelf, campaign, sent, old)
        if sent and pasting:
            context = _paste(form, shelf, campaign, sent.get("pasted", ""))
        if uuid:
            for name, clash in merge(form).items():
                form.add_error(name, clash)
        elif old:
            form.initial["name"] = _("%(name)s (copy)") % {"name": form.initial["name"][:50]}
    context = {"pasted": "", "paste_problems": (), "paste_notes": ()} | context
    context |= {
        "shelf": shelf,
        "uuid": uuid,
        "name": shelf.name(old) if uuid else "",
        "form": form,
        "groups": grouped(form, form.GROUPS),
        "kept": bool(kept),
        "legend": shelf.legend(),
        "list_url": list_url(shelf, campaign, source),
        "is_removed": uuid in shelf.contents(campaign, removed=True).entries,
        "secret": shelf.gms_only or (old is not None and shelf.secret(old)),
        "touches": uses.of_change(shelf.uses(campaign, [uuid]).get(uuid, [])) if uuid else [],
        "doubts": campaign.game.doubts(campaign, [old]) if uuid else [],
        "has_versions": bool(uuid) and versions.of(shelf, campaign).filter(entry__uuid=uuid).exists(),
    }
    return page(request, viewer, "catalogues/entry.html", context)
