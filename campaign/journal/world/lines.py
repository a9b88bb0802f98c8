"""The lines under a page's headings. Each member adds their own, so that nobody's writing replaces another's."""

from typing import Any
from uuid import UUID, uuid4, uuid5

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_POST

from campaign.core.commands import digest
from campaign.core.forms import LongText, tick
from campaign.core.pages import back, rejected
from campaign.core.visibility import Viewer, player_of, viewer_of
from campaign.core.wording import word
from campaign.journal import audiences, markup, visibility
from campaign.journal.links import Links
from campaign.journal.models import Topic, TopicLine
from campaign.journal.world import headings
from campaign.journal.writing import WritingForm
from campaign.prose import late_edits, versions
from campaign.prose.documents import Document, as_sent
from campaign.prose.views import History, history_page
from rules.frozen import replace
from rules.words import say

MAX_LINES, MAX_LENGTH = 500, 5_000


class LineForm(WritingForm):
    text = LongText(label=_("Text"), max_length=MAX_LENGTH)
    secret = tick(_("Only for the GM"))
    caption = None  # type: ignore[assignment]

    def __init__(self, data: Any, viewer: Viewer, present: Document | None = None) -> None:
        if data is not None:
            data = data.copy()
            data.setdefault("secret", "")  # a box that is not ticked is not sent
        super().__init__(data, viewer, present, {})

    def clean_secret(self) -> bool:
        return self.viewer.is_gm and self.cleaned_data["secret"]


class NewLineForm(LineForm):
    heading = forms.ChoiceField(choices=[(key, key) for key in headings.HEADINGS], widget=forms.HiddenInput)


def document_of(line: TopicLine) -> Document:
    values = {"text": line.text, "secret": as_sent(line.secret)}
    return Document(f"line:{line.uuid}", values, line.secrets, gm_only=line.secret, author_name=line.author_name)


def may_edit(viewer: Viewer, line: TopicLine) -> bool:
    """A GM edits any line. A player edits their own, unless a GM has hidden or removed it."""
    own = viewer.plays and line.author_id == viewer.member.pk
    return viewer.is_gm or (own and not line.secret and not line.removed_by_gm)


def _readable(viewer: Viewer, topic: Topic) -> QuerySet[TopicLine]:
    """With those that were removed."""
    return topic.lines.all() if viewer.is_gm else topic.lines.filter(secret=False)


def sheet(links: Links, topic: Topic) -> dict[str, Any]:
    """The headings of a page with their lines, and the removed lines that the viewer may restore."""
    viewer, lines = links.viewer, list(_readable(links.viewer, topic))

    def seen(line: TopicLine) -> dict[str, Any]:
        source = visibility.source(viewer, line)
        return {
            "uuid": line.uuid,
            "author_name": line.author_name,
            "secret": line.secret or (viewer.is_gm and not line.text),
            "only_for_gm": line.secret,
            "html": links.html(source),
            "source": source,
            "editable": may_edit(viewer, line),
            "was": document_of(line).fingerprint(with_secrets=viewer.is_gm),
        }

    written = [line for line in lines if visibility.source(viewer, line)]
    sections = headings.sections([line for line in written if not line.removed], topic.kind)
    gone = [line for line in written if line.removed and may_edit(viewer, line)]
    return {
        "sections": [replace(section, lines=list(map(seen, section.lines))) for section in sections],
        "removed": [(line.uuid, markup.plain(visibility.source(viewer, line))) for line in gone],
    }


def _touch_readers(topic: Topic, *, gms_only: bool) -> None:
    if gms_only:
        topic.campaign.touch(gms_only=True)
    else:
        audiences.touch_readers(topic)


@require_POST
def add(request: HttpRequest, campaign_id: UUID, topic_id: UUID) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    topic, form = get_object_or_404(visibility.topics(viewer), uuid=topic_id), NewLineForm(request.POST, viewer)
    if form.is_valid() and _readable(viewer, topic).filter(removed=False).count() >= MAX_LINES:
        form.add_error(None, word(say("refused.too_many", most=MAX_LINES)))
    if not form.is_valid():
        return rejected(request, viewer, form)
    data, (text, secrets) = form.cleaned_data, form.text_and_secrets()
    values = {"heading": data["heading"], "text": text, "secrets": secrets, "secret": data["secret"]}
    values |= {"author": viewer.member, "author_name": viewer.member.user.username}
    # The same form sent twice adds one line.
    new_id = uuid5(viewer.member.uuid, digest([request.POST.get("key") or uuid4(), data]))
    line, is_new = topic.lines.get_or_create(uuid=new_id, defaults=values)
    if is_new:
        versions.record(viewer.member, None, document_of(line))
    _touch_readers(topic, gms_only=line.secret or not line.text)
    return back(request, viewer)


@require_POST
def edit(request: HttpRequest, campaign_id: UUID, line_id: UUID) -> HttpResponse:
    """Save an edited line, or `remove` or `restore` it."""
    viewer = player_of(request, campaign_id)
    saving = "remove" not in request.POST and "restore" not in request.POST
    lines = TopicLine.objects.filter(topic__in=visibility.topics(viewer), uuid=line_id)
    if not viewer.is_gm:
        own = lines.filter(author=viewer.member)
        lines = own if saving and request.POST.get("was") else own.filter(secret=False, removed_by_gm=False)
    line = get_object_or_404(lines[:1])
    if not may_edit(viewer, line):
        return _keep_late_edit(request, viewer, line)
    before, was_removed = document_of(line), line.removed
    if saving:
        form = LineForm(request.POST, viewer, before)
        form.merge(viewer, before)
        if not form.is_valid():
            return rejected(request, viewer, form)
        (line.text, line.secrets), line.secret = form.text_and_secrets(), form.cleaned_data["secret"]
        if line.text != before.values["text"] and line.author and line.author != viewer.member:
            line.author_name = f"{line.author.user.username}, {viewer.member.user.username}"[:150]
    line.set_removed("remove" in request.POST, by=viewer.member)
    line.save()
    versions.record(viewer.member, before, after := document_of(line))
    looks_the_same = before.values == after.values and was_removed == line.removed
    _touch_readers(line.topic, gms_only=looks_the_same or (before.gm_only and line.secret))
    return back(request, viewer)


def _keep_late_edit(request: HttpRequest, viewer: Viewer, line: TopicLine) -> HttpResponse:
    form = LineForm(request.POST, viewer)
    if not form.is_valid():
        return rejected(request, viewer, form)
    after = late_edits.keep(request, viewer, form, document_of(line), line.topic.name)
    line.text, line.secrets = after.values["text"], after.secrets
    line.save(update_fields=["text", "secrets"])
    return back(request, viewer)


@require_GET
def history(request: HttpRequest, campaign_id: UUID, line_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    line, links = get_object_or_404(visibility.lines(viewer).filter(uuid=line_id)[:1]), Links(viewer)
    line_history = History(
        document_of(line),
        f"{line.topic.name} · {headings.HEADINGS[line.heading][0]}",
        reverse("topic", args=[campaign_id, line.topic.uuid]),
        LineForm.base_fields,
        edit_url=reverse("edit_line", args=[campaign_id, line_id]) if may_edit(viewer, line) else "",
        fixed={"secret": as_sent(line.secret)},  # restoring never changes who reads it
        masked=links.compared,
    )
    return history_page(request, viewer, line_history)
