"""Saving a page of the world, which is a `Topic`. Anyone who plays may edit one that they can see."""

from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core import illustrations
from campaign.core.forms import LongText, Names, hidden
from campaign.core.models import Campaign, Membership
from campaign.core.picture_field import PictureField
from campaign.core.visibility import Viewer
from campaign.journal import audiences, markup, visibility
from campaign.journal.audiences import EVERYONE, GMS, SOME, PlayersField, document_of
from campaign.journal.links import Page, key, page_of
from campaign.journal.models import HookState, Topic, TopicKind, TopicLine
from campaign.journal.naming import linkable, numbered
from campaign.journal.threads.models import Post
from campaign.journal.world import nesting, renames
from campaign.journal.writing import WritingForm
from campaign.prose import versions

MAX_NAME = 120


def removable(viewer: Viewer, *, removed: bool = False) -> QuerySet[Topic]:
    """A page is removed, and restored, by its author or a GM. Only a GM restores what a GM removed."""
    topics = visibility.topics(viewer, removed=removed) if viewer.plays else Topic.objects.none()
    return topics if viewer.is_gm else topics.filter(author=viewer.member, removed_by_gm=False)


def set_removed(viewer: Viewer, topic: Topic, removed: bool) -> None:
    """A restored page gets a number after its name if that was taken meanwhile, and loses any alias that was."""
    before = document_of(topic)
    if topic.removed and not removed:
        rivals = visibility.topics(viewer) if topic.secret else visibility.topics(viewer).filter(secret=False)
        taken = {name for rival in rivals for name in page_of(viewer, rival).keys}
        if key(topic.name) in taken:
            topic.name = numbered(topic.name, taken, MAX_NAME)
        topic.aliases = [alias for alias in topic.aliases if key(alias) not in taken]
    topic.set_removed(removed, by=viewer.member)
    topic.save(update_fields=["name", "aliases", "removed", "removed_by_gm"])
    versions.record(viewer.member, before, document_of(topic))
    audiences.touch_readers(topic)
    if not removed:
        renames.take(viewer.campaign, [topic.name, *topic.aliases], topic, secretly=topic.secret)


def _in_view(topic: Topic) -> object:
    """All that a player who reads a page can tell of it."""
    known = topic.parent and topic.campaign.topics.filter(uuid=topic.parent, secret=False).exists()
    place = topic.parent if known else None
    names = (topic.name, topic.aliases)
    return (topic.pk, topic.kind, names, topic.state, topic.picture, topic.text, topic.removed, place)


class TopicForm(WritingForm):
    key = hidden(required=False)
    draft = hidden(required=False)
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME)
    kind = forms.ChoiceField(label=_("It is a"), choices=TopicKind.choices)
    state = forms.ChoiceField(label=_("How it stands"), choices=HookState.choices)
    # A list, where a tick would do, because the browser's draft keeps values and would forget a tick.
    secret = forms.ChoiceField(
        label=_("Who sees it"),
        choices=[(EVERYONE, _("Everyone")), (SOME, _("Some players")), (GMS, _("GMs only"))],
        required=False,
    )
    parent = forms.CharField(label=_("It is in"), required=False, widget=forms.Select)
    parent_was = hidden(required=False)
    readers_were = forms.CharField(required=False, widget=forms.HiddenInput)
    aliases = Names(
        _("Other names"),
        each=MAX_NAME,
        max_length=600,
        help_text=_("With commas between them. Links to any of them lead here."),
    )
    text = LongText(label=_("Description"), max_length=100_000, required=False)

    def __init__(self, data: Any, *, viewer: Viewer, topic: Topic | None, initial: dict[str, Any]) -> None:
        self.topic, self.saved = topic, page_of(viewer, topic) if topic else None
        super().__init__(data, viewer, document_of(topic) if topic else None, initial)
        if topic is None:
            for name, usual in (("kind", TopicKind.PERSON.value), ("state", HookState.OPEN.value)):
                self.initial.setdefault(name, usual)
                self.data.setdefault(name, usual)  # type: ignore[attr-defined]
        self.fields["picture"] = PictureField(viewer)
        self.fields["parent"].widget.choices = self.places = nesting.choices(viewer, topic)
        if topic and str(topic.parent) in dict(self.places):
            self.initial = {"parent": str(topic.parent), "parent_was": str(topic.parent)} | dict(self.initial)
        self.readers = set(topic.readers.all()) if topic and topic.secret else set()
        if viewer.is_gm:
            self.fields["readers"] = PlayersField(viewer, label=_("These players, and the GMs"))
            self.initial.setdefault(
                "readers", [str(one.uuid) for one in viewer.once(audiences.players) if one in self.readers]
            )
            self.initial.setdefault("readers_were", " ".join(self.initial["readers"]))
        else:
            del self.fields["secret"], self.fields["readers_were"]

    def clean_name(self) -> str:
        return linkable(self.cleaned_data["name"])

    def clean_aliases(self) -> tuple[str, ...]:
        return tuple(map(linkable, self.cleaned_data["aliases"]))

    @property
    def moved(self) -> bool:
        """Only a choice that changed counts, so a form that was open for long undoes nobody else's."""
        return "parent" in self.data and self.data["parent"] != self.data.get("parent_was", "")

    def clean_parent(self) -> UUID | None:
        if not self.moved or not (chosen := self.cleaned_data["parent"]):
            return None
        if chosen not in dict(self.places):
            raise forms.ValidationError(gettext("That place is no longer there. Choose another."))
        if self.topic:
            nesting.require_no_loop(self.viewer, self.topic, UUID(chosen))
        return UUID(chosen)

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.viewer.is_gm:
            data["secret"] = audiences.audience_of(self.topic) if self.topic else EVERYONE
        elif "readers" in data:
            self.readers = self._chosen_readers() if data.get("secret") == SOME else set()
            if data.get("secret") == SOME and not self.readers:
                self.add_error("readers", gettext("Choose at least one player."))
        others = [page_of(self.viewer, topic) for topic in visibility.topics(self.viewer) if topic != self.topic]
        taken = {name: page for page in others for name in page.keys}
        # A player may have given a page the name of a secret one. Both may keep it, until the secret page is revealed.
        reappearing = self.topic and (self.topic.removed or (self.topic.secret and not data.get("secret")))
        held = self.saved.keys | {key(self.topic.name)} if self.topic and self.saved and not reappearing else set()
        for field, names in (("name", [data.get("name", "")]), ("aliases", data.get("aliases", ()))):
            if clash := next((taken[key(n)] for n in names if key(n) in taken and key(n) not in held), None):
                self.add_error(field, gettext("The page “%(name)s” already has that name.") % {"name": clash.name})

    def _chosen_readers(self) -> set[Membership]:
        """Only the ticks that changed count, so a form that was open for long undoes nobody else's choice."""
        were, ticked = self.cleaned_data.get("readers_were", "").split(), set(self.cleaned_data["readers"])
        kept = {one for one in self.readers if one in ticked or str(one.uuid) not in were}
        return kept | {one for one in ticked if str(one.uuid) not in were or not self.readers}

    def typed(self) -> Page:
        data = self.cleaned_data
        kind, state, secret = TopicKind(data["kind"]), HookState(data["state"]), bool(data.get("secret"))
        secret, private = secret and self.viewer.is_gm, secret and not self.viewer.is_gm
        name, aliases, text = data["name"], data["aliases"], data["text"]
        return Page(uuid4(), kind, name, aliases, state, secret, text, picture=data["picture"], private=private)

    def save(self, new_id: UUID | None = None) -> Topic:
        campaign, typed = self.viewer.campaign, self.typed()
        secret = typed.secret or typed.private
        topic = self.topic or Topic(campaign=campaign, author=self.viewer.member, secret=secret)
        if self.topic is None and new_id and not campaign.topics.filter(uuid=new_id).exists():
            topic.uuid = new_id
        before, reappearing = _in_view(topic), topic.removed or (topic.secret and not secret)
        held, former = self.saved.keys if self.saved else set(), topic.name
        for name in (topic.name, *topic.aliases) if self.topic else ():
            if key(name) not in typed.keys:
                self._remember_name(topic, name)
        topic.text, topic.secrets = self.text_and_secrets()
        topic.kind, topic.name, topic.aliases = typed.kind, typed.name, list(typed.aliases)
        topic.state, topic.picture = typed.state, typed.picture
        topic.set_removed(False, by=self.viewer.member)
        topic.save()
        if self.viewer.is_gm:
            audiences.store(topic, secret=secret, readers=self.readers)
        illustrations.keep(campaign, typed.picture)
        versions.record(self.viewer.member, self.present, document_of(topic))
        if self.moved:
            nesting.move(self.viewer, topic, self.cleaned_data["parent"])
        if before == _in_view(topic):
            campaign.touch(gms_only=True)
        else:
            audiences.touch_readers(topic)
        gained = [name for name in (typed.name, *typed.aliases) if reappearing or key(name) not in held]
        renames.take(campaign, gained, topic, secretly=secret)
        if former not in ("", topic.name) and not secret:
            ids = {topic.uuid, *topic.pins.values_list("uuid", flat=True)}
            campaign.game.place_renamed(campaign, former, topic.name, set(map(str, ids)))
        topic.refresh_from_db()
        return topic

    def _remember_name(self, topic: Topic, name: str) -> None:
        """A name that the page gives up still leads to it: for the GMs alone, if players never knew that name."""
        names = topic.former_names if not topic.secret or _is_used(topic.campaign, name) else topic.secret_names
        if name not in names:
            names.append(name)


def _is_used(campaign: Campaign, name: str) -> bool:
    """Whether an NPC speaks under this name, or a text links it outside its secrets."""
    posts = Post.objects.filter(thread__campaign=campaign, whisper=False)
    lines = TopicLine.objects.filter(topic__campaign=campaign, secret=False)
    tables: tuple[Any, ...] = (
        campaign.entries,
        campaign.topics,
        campaign.happenings.filter(secret=False),
        lines,
        posts,
    )
    texts = (text for rows in tables for text in rows.filter(text__contains="[[").values_list("text", flat=True))
    linked = {key(one) for text in texts for one in markup.linked_names(text)}
    return key(name) in linked or posts.filter(speaker=name).exists()
