"""Town and world sheets, which the whole table writes at once."""

import secrets
from typing import Any
from uuid import UUID, uuid5

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_POST

from campaign.core.commands import digest
from campaign.core.forms import LongText, tick
from campaign.core.pages import back, go_to, page, rejected
from campaign.core.visibility import Viewer, gm_of, player_of, viewer_of
from campaign.core.wording import word
from campaign.journeys.towns.models import Place, PlaceKind, PlaceLine
from campaign.prose import late_edits, versions
from campaign.prose.documents import Document, as_sent, document
from campaign.prose.forms import DocumentForm, no_secret
from campaign.prose.views import History, history_page
from rules.words import say

MAX_LINES = 500
# Each heading's title, and the question that gets a table talking.
HEADINGS: dict[str, dict[str, tuple[Any, Any]]] = {
    PlaceKind.TOWN: {
        "population": (_("Population"), _("How many live here, and who are they?")),
        "ruler": (_("Ruler"), _("Who has the last word?")),
        "surroundings": (_("Surroundings"), _("What land and weather is it set in?")),
        "landmarks": (_("Landmarks"), _("What would you point out from afar?")),
        "specialty": (_("Specialty goods"), _("What do people come here to buy?")),
        "senses": (_("Sights, sounds and smells"), _("What do you notice at the gate?")),
        "threats": (_("Threats"), _("What keeps its people awake?")),
    },
    PlaceKind.WORLD: {
        "shape": (_("Shape"), _("What would its map look like?")),
        "history": (_("History"), _("What does every child learn about the past?")),
        "countries": (_("Countries"), _("Who lives where?")),
        "threats": (_("Threats"), _("What keeps its people awake?")),
        "mysteries": (_("Mysteries"), _("What does nobody know?")),
    },
}


class NameForm(DocumentForm):
    name = forms.CharField(label=_("Name"), max_length=80, validators=[no_secret])


class NewPlaceForm(NameForm):
    kind = forms.ChoiceField(choices=PlaceKind.choices, widget=forms.HiddenInput)


class LineForm(DocumentForm):
    text = LongText(label=_("Text"), max_length=5_000)
    secret = tick(_("Only for the GM"))

    def clean(self) -> None:
        if not self.cleaned_data.get("secret"):
            try:
                no_secret(self.cleaned_data.get("text", ""))
            except forms.ValidationError as problem:
                self.add_error("text", problem)


class NewLineForm(LineForm):
    heading = forms.ChoiceField(widget=forms.HiddenInput)

    def __init__(self, data: Any, kind: str) -> None:
        super().__init__(data)
        self.fields["heading"].choices = [(key, key) for key in HEADINGS[kind]]  # type: ignore[attr-defined]


def _name_of(found: Place) -> Document:
    return document(f"place-name:{found.uuid}", name=found.name)


def _document_of(line: PlaceLine) -> Document:
    values = {"text": line.text, "secret": as_sent(line.secret)}
    return Document(f"line:{line.uuid}", values, gm_only=line.secret, author_name=line.author_name)


def _place(viewer: Viewer, place_id: UUID) -> Place:
    return get_object_or_404(viewer.campaign.places, uuid=place_id, removed=False)


def _readable(viewer: Viewer, found: Place) -> QuerySet[PlaceLine]:
    return found.lines.all() if viewer.is_gm else found.lines.filter(secret=False)


def _editable(viewer: Viewer, found: Place) -> QuerySet[PlaceLine]:
    """The lines that this viewer may edit: all for a GM, and for a player their own, unless a GM removed them."""
    lines = _readable(viewer, found) if viewer.plays else found.lines.none()
    return lines if viewer.is_gm else lines.filter(author=viewer.member, removed_by_gm=False)


def _once(request: HttpRequest, viewer: Viewer, form: forms.Form) -> UUID:
    """An id for what this form adds. It is the same if the form is sent twice, so nothing is added twice."""
    return uuid5(viewer.member.uuid, digest([request.POST.get("key") or secrets.token_urlsafe(), form.cleaned_data]))


@require_GET
def places(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    found = viewer.campaign.places
    context = {
        "places": found.filter(removed=False).values("uuid", "kind", "name"),
        "removed": found.filter(removed=True).values_list("uuid", "name") if viewer.is_gm else (),
    }
    return page(request, viewer, "towns/places.html", context)


@require_POST
def add(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer, form = player_of(request, campaign_id), NewPlaceForm(request.POST)
    if not form.is_valid():
        return rejected(request, viewer, form)
    uuid, values = _once(request, viewer, form), {name: form.cleaned_data[name] for name in ("name", "kind")}
    viewer.campaign.places.get_or_create(uuid=uuid, defaults=values)
    viewer.campaign.touch()
    return go_to(request, reverse("place", args=[campaign_id, uuid]))


@require_GET
def place(request: HttpRequest, campaign_id: UUID, place_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    found = _place(viewer, place_id)
    own = set(_editable(viewer, found).values_list("uuid", flat=True))
    columns = ("uuid", "heading", "text", "author_name", "secret", "removed")
    lines = [
        {name: getattr(line, name) for name in columns}
        | {"editable": line.uuid in own, "was": _document_of(line).fingerprint(with_secrets=False)}
        for line in _readable(viewer, found)
    ]
    was = _name_of(found).fingerprint(with_secrets=False)
    context = {
        "place": {"uuid": found.uuid, "name": found.name, "kind": found.get_kind_display(), "was": was},
        "sections": [
            (key, title, prompt, [line for line in lines if line["heading"] == key and not line["removed"]])
            for key, (title, prompt) in HEADINGS[found.kind].items()
        ],
        "removed": [(line["uuid"], line["text"]) for line in lines if line["removed"] and line["editable"]],
    }
    return page(request, viewer, "towns/place.html", context)


@require_POST
def rename(request: HttpRequest, campaign_id: UUID, place_id: UUID) -> HttpResponse:
    viewer, form = player_of(request, campaign_id), NameForm(request.POST)
    found = _place(viewer, place_id)
    form.merge(viewer, _name_of(found))
    if not form.is_valid():
        return rejected(request, viewer, form)
    Place.objects.filter(pk=found.pk).update(name=form.cleaned_data["name"])
    viewer.campaign.touch()
    return back(request, viewer)


@require_POST
def remove(request: HttpRequest, campaign_id: UUID, place_id: UUID) -> HttpResponse:
    """Remove a sheet, or with `restore` bring it back."""
    viewer = gm_of(request, campaign_id)
    found = get_object_or_404(viewer.campaign.places, uuid=place_id)
    Place.objects.filter(pk=found.pk).update(removed="restore" not in request.POST)
    viewer.campaign.touch()
    return go_to(request, reverse("places", args=[campaign_id]))


@require_POST
def add_line(request: HttpRequest, campaign_id: UUID, place_id: UUID) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    found = _place(viewer, place_id)
    form = NewLineForm(request.POST, found.kind)
    if form.is_valid() and _readable(viewer, found).filter(removed=False).count() >= MAX_LINES:
        form.add_error(None, word(say("refused.too_many", most=MAX_LINES)))
    if not form.is_valid():
        return rejected(request, viewer, form)
    data, secret = form.cleaned_data, viewer.is_gm and form.cleaned_data["secret"]
    line = {"heading": data["heading"], "text": data["text"], "secret": secret}
    line |= {"author": viewer.member, "author_name": viewer.member.user.username}
    added, is_new = found.lines.get_or_create(uuid=_once(request, viewer, form), defaults=line)
    if is_new:
        versions.record(viewer.member, None, _document_of(added))
    viewer.campaign.touch(gms_only=secret)
    return back(request, viewer)


@require_POST
def edit_line(request: HttpRequest, campaign_id: UUID, place_id: UUID, line_id: UUID) -> HttpResponse:
    """Save an edited line, or `remove` or `restore` it."""
    viewer = player_of(request, campaign_id)
    found, form = _place(viewer, place_id), LineForm(request.POST)
    saving = "remove" not in request.POST and "restore" not in request.POST
    hidden_since = found.lines.filter(author=viewer.member).exclude(pk__in=_editable(viewer, found))
    if saving and request.POST.get("was") and (lost := hidden_since.filter(uuid=line_id).first()):
        if not form.is_valid():
            return rejected(request, viewer, form)
        lost.text = late_edits.keep(request, viewer, form, _document_of(lost), found.name).values["text"]
        lost.save(update_fields=["text"])
        return back(request, viewer)
    line = get_object_or_404(_editable(viewer, found), uuid=line_id)
    before = _document_of(line)
    if saving:
        form.merge(viewer, before)
        if not form.is_valid():
            return rejected(request, viewer, form)
        if form.cleaned_data["text"] != line.text and line.author and line.author != viewer.member:
            line.author_name = f"{line.author.user.username}, {viewer.member.user.username}"[:150]
        line.text, line.secret = form.cleaned_data["text"], viewer.is_gm and form.cleaned_data["secret"]
    line.set_removed("remove" in request.POST, by=viewer.member)
    line.save()
    versions.record(viewer.member, before, _document_of(line))
    viewer.campaign.touch(gms_only=before.gm_only and line.secret)
    return back(request, viewer)


@require_GET
def line_history(request: HttpRequest, campaign_id: UUID, place_id: UUID, line_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    found = _place(viewer, place_id)
    line = get_object_or_404(_readable(viewer, found), uuid=line_id, removed=False)
    may_edit = _editable(viewer, found).contains(line)
    history = History(
        _document_of(line),
        f"{found.name} · {HEADINGS[found.kind][line.heading][0]}",
        reverse("place", args=[campaign_id, place_id]),
        LineForm.base_fields,
        edit_url=reverse("edit_line", args=[campaign_id, place_id, line_id]) if may_edit else "",
        fixed={"secret": as_sent(line.secret)},  # restoring never changes who reads it
    )
    return history_page(request, viewer, history)
