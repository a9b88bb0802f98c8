"""Labelled relations between two pages. Both pages list each one, and a GM can keep it secret."""

from typing import Any
from uuid import UUID, uuid4, uuid5

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from campaign.core.commands import digest
from campaign.core.forms import PublicLine, tick
from campaign.core.pages import back, rejected
from campaign.core.visibility import Viewer, player_of
from campaign.core.wording import word
from campaign.journal import audiences, visibility
from campaign.journal.links import Links
from campaign.journal.models import Relation, Topic
from rules.texts import one_line
from rules.words import say

MAX_RELATIONS = 200  # from one page


class RelationForm(forms.Form):
    label = PublicLine(label=_("Relation"), max_length=80)
    other = forms.ModelChoiceField(Topic.objects.none(), label=_("To whom"), to_field_name="uuid")
    secret = tick(_("Only for the GM"))

    def __init__(self, data: Any, viewer: Viewer, topic: Topic) -> None:
        super().__init__(data)
        self.fields["other"].queryset = visibility.topics(viewer).exclude(pk=topic.pk)  # type: ignore[attr-defined]


def of_page(links: Links, topic: Topic) -> list[dict[str, Any]]:
    viewer = links.viewer
    rows = visibility.relations(viewer).filter(Q(topic=topic) | Q(other=topic))
    found = []
    for row in rows.values("uuid", "label", "secret", "author", "topic__uuid", "other__uuid"):
        outward = row["topic__uuid"] == topic.uuid
        if other := links.by_id.get(row["other__uuid" if outward else "topic__uuid"]):
            removable = viewer.is_gm or (viewer.plays and row["author"] == viewer.member.pk)
            shown = {name: row[name] for name in ("uuid", "label", "secret")}
            found.append(shown | {"other": other, "outward": outward, "removable": removable})
    return found


def _touch_readers(relation: Relation, *, gms_only: bool) -> None:
    if gms_only:
        relation.topic.campaign.touch(gms_only=True)
    else:
        audiences.touch_readers(relation.other if relation.other.secret else relation.topic)


@require_POST
def add(request: HttpRequest, campaign_id: UUID, topic_id: UUID) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    topic = get_object_or_404(visibility.topics(viewer), uuid=topic_id)
    form = RelationForm(request.POST, viewer, topic)
    if form.is_valid() and visibility.relations(viewer).filter(topic=topic).count() >= MAX_RELATIONS:
        form.add_error(None, word(say("refused.too_many", most=MAX_RELATIONS)))
    if not form.is_valid():
        return rejected(request, viewer, form)
    label, other = one_line(form.cleaned_data["label"]), form.cleaned_data["other"]
    values = {"label": label, "other": other, "secret": viewer.is_gm and form.cleaned_data["secret"]}
    # The same form sent twice adds one relation.
    new_id = uuid5(viewer.member.uuid, digest([request.POST.get("key") or uuid4(), topic.pk, label, other.pk]))
    relation = topic.relations.get_or_create(uuid=new_id, defaults=values | {"author": viewer.member})[0]
    _touch_readers(relation, gms_only=relation.secret)
    return back(request, viewer)


@require_POST
def change(request: HttpRequest, campaign_id: UUID, relation_id: UUID) -> HttpResponse:
    """Its author or a GM can `remove` it. A GM can `reveal` it, or `hide` it again."""
    viewer = player_of(request, campaign_id)
    rows = visibility.relations(viewer).filter(uuid=relation_id)
    relation = get_object_or_404((rows if viewer.is_gm else rows.filter(author=viewer.member))[:1])
    was_secret = relation.secret
    if "remove" in request.POST:
        relation.delete()
    elif viewer.is_gm and {"reveal", "hide"} & request.POST.keys():
        relation.secret = "hide" in request.POST
        relation.save(update_fields=["secret"])
    _touch_readers(relation, gms_only=was_secret and relation.secret)
    return back(request, viewer)
