"""A document's history. Its own app decides who may read it, and restoring sends an old version to its own form."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.core.forms import as_uuid
from campaign.core.pages import back, page
from campaign.core.visibility import Viewer, gm_of
from campaign.prose import diffs, versions
from campaign.prose.documents import Document
from campaign.prose.forms import is_long, shown

VERSIONS_A_PAGE = 10
CONTEXT = 80  # characters shown on each side of a change


@dataclass(frozen=True)
class History:
    """`edit_url` takes the document's `fields`, and is blank for someone who may not edit it.

    `fixed` is sent there too, and outranks an old version's values. `html` draws a long field in a way of
    its own, and `masked` takes out of the typed text whatever `html` would not show to this viewer.
    """

    document: Document
    title: str
    url: str
    fields: Mapping[str, forms.Field]
    edit_url: str = ""
    fixed: Mapping[str, Any] = field(default_factory=dict)
    html: Callable[[str], str] | None = None
    masked: Callable[[str], str] = str


def history_page(request: HttpRequest, viewer: Viewer, history: History) -> HttpResponse:
    """The versions, newest first, each with what it changed. With `?version=`, that one whole."""
    present, rows = history.document, versions.readable(viewer).filter(subject=history.document.subject)
    context: dict[str, Any] = {"title": history.title, "url": history.url, "gm_only": present.gm_only}
    context["editable"] = bool(history.edit_url)
    if "version" in request.GET:
        old = present.as_of(get_object_or_404(rows, uuid=as_uuid(request.GET["version"])))
        return page(request, viewer, "prose/version.html", context | _whole(viewer, history, old))
    newest = rows.first()
    recorded = newest and _typed(viewer, present.as_of(newest)) == _typed(viewer, present)
    pks = [*([] if recorded else [None]), *rows.values_list("pk", flat=True)]
    paged = Paginator(pks, VERSIONS_A_PAGE).get_page(request.GET.get("page"))
    wanted = pks[paged.start_index() - 1 : paged.end_index() + 1]  # with the one that the last is compared with
    found = rows.in_bulk([pk for pk in wanted if pk])
    unsigned = present if newest is None else Document(present.subject, present.values, present.secrets)
    documents = [present.as_of(found[pk]) if pk else unsigned for pk in wanted]
    context["versions"] = [
        {
            "uuid": found[pk].uuid if pk and pk != pks[0] else "",
            "author_name": document.author_name,
            "created": document.created,
            "gm_only": document.gm_only,
            "changes": _changes(viewer, history, earlier, document),
        }
        for pk, document, earlier in zip(paged, documents, [*documents[1:], None], strict=False)
    ]
    context["shown"] = paged
    return page(request, viewer, "prose/history.html", context)


def _typed(viewer: Viewer, document: Document) -> dict[str, str]:
    return document.typed(with_secrets=viewer.is_gm)


def _changes(
    viewer: Viewer, history: History, earlier: Document | None, document: Document
) -> list[tuple[Any, list[diffs.Run]]]:
    """Each field that changed, by its label. The first version shows how its long fields begin."""

    def masked(one: Document) -> dict[str, str]:
        return {name: history.masked(text) for name, text in _typed(viewer, one).items()}

    new = masked(document)
    if earlier is None:
        long = {name: one for name, one in history.fields.items() if is_long(one) and name in new}
        return [(one.label, _trimmed([diffs.Run(diffs.SAME, new[name])])) for name, one in long.items()]
    old = masked(earlier)
    return [
        (one.label, _trimmed(diffs.compare(*(shown(one, side.get(name, "")) for side in (old, new)))))
        for name, one in history.fields.items()
        if old.get(name) != new.get(name)
    ]


def _trimmed(runs: list[diffs.Run]) -> list[diffs.Run]:
    """What did not change is cut to the words next to a change."""
    trimmed = []
    for index, run in enumerate(runs):
        if run.change == diffs.SAME and len(run.text) > 3 * CONTEXT:
            head = run.text[:CONTEXT].rsplit(" ", 1)[0] if index or len(runs) == 1 else ""
            tail = run.text[-CONTEXT:].split(" ", 1)[-1] if index < len(runs) - 1 else ""
            run = diffs.Run(diffs.SAME, f"{head} … {tail}")
        trimmed.append(run)
    return trimmed


def _whole(viewer: Viewer, history: History, old: Document) -> dict[str, Any]:
    values, present = _typed(viewer, old), history.document
    fields = {name: one for name, one in history.fields.items() if name in present.values or name in values}
    filled = {name: one for name, one in fields.items() if name in values}
    sent = {name: values.get(name, "") for name in fields} | {"was": present.fingerprint(with_secrets=viewer.is_gm)}
    return {
        "version": {"author_name": old.author_name, "created": old.created, "gm_only": old.gm_only},
        "lines": [(one.label, shown(one, values[name])) for name, one in filled.items() if not is_long(one)],
        "texts": [
            (one.label, values[name], history.html(values[name]) if history.html else "")
            for name, one in filled.items()
            if is_long(one)
        ],
        "edit_url": history.edit_url,
        "sent": list((sent | dict(history.fixed) | {"next": history.url}).items()) if history.edit_url else [],
    }


@require_POST
def hide(request: HttpRequest, campaign_id: UUID, version_id: UUID) -> HttpResponse:
    """Keep a version from the players. Or, with `show`, let them read it."""
    viewer = gm_of(request, campaign_id)
    version = get_object_or_404(viewer.campaign.versions, uuid=version_id)
    version.gm_only = "show" not in request.POST
    version.save(update_fields=["gm_only"])
    viewer.campaign.touch()
    return back(request, viewer)
