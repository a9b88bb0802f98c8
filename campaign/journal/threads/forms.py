"""The forms that write and edit a post: its words, its voice and its listeners."""

from typing import Any
from uuid import UUID, uuid4, uuid5

from django import forms
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.characters import roster
from campaign.characters.free_dice import parse_for
from campaign.core import codec, picture_field, store
from campaign.core.commands import digest
from campaign.core.forms import LongText, PublicLine, hidden
from campaign.core.models import MemberRole, Membership
from campaign.core.signals import posted
from campaign.core.visibility import Viewer
from campaign.journal import markup
from campaign.journal import visibility as diary
from campaign.journal.audiences import PlayersField, player_name
from campaign.journal.inline_dice import InlineRoll
from campaign.journal.links import Links
from campaign.journal.models import TopicKind
from campaign.journal.threads import rolling, visibility
from campaign.journal.threads.models import Post, Thread, Voice
from campaign.journal.threads.posting import KNOWN_NPC, document_of, touch_readers, voice_of
from campaign.journal.writing import WritingForm
from campaign.prose import secrets, versions
from rules import free_dice
from rules.expressions import Expression
from rules.texts import one_line
from rules.words import fold

MAX_POST = 20_000
NPCS_OFFERED = 20
GMS = "gm"
ATTACHED = "attached"


class VoiceName(forms.Field):
    """Shows the voice of a post's version by its name."""

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(label=_("Write as"))
        self.names = {sheet.id: sheet.name for sheet in store.characters(viewer.campaign)}
        self.names |= {Voice.NARRATOR: gettext("Narrator"), Voice.OUT_OF_CHARACTER: gettext("Out of character")}

    def prepare_value(self, value: str) -> Any:
        return value.removeprefix(KNOWN_NPC) if value.startswith(KNOWN_NPC) else self.names.get(value, "—")


def _npcs(viewer: Viewer) -> list[str]:
    """The NPCs to write as: those who spoke last, and then every person with a public page."""
    used = visibility.posts(viewer).filter(voice=Voice.NPC).values("speaker").annotate(last=Max("pk")).order_by("-last")
    people = diary.topics(viewer).filter(kind=TopicKind.PERSON, secret=False).values_list("name", flat=True)
    return [*(row["speaker"] for row in used[:NPCS_OFFERED]), *sorted(people, key=fold)]


def _voices(viewer: Viewer, cards: list[roster.Card[Any]]) -> dict[str, str]:
    """The first is the usual one."""
    played = {card.sheet.id: card.sheet.name for card in sorted(cards, key=lambda c: c.sheet.away) if card.playable}
    aside = {Voice.OUT_OF_CHARACTER.value: gettext("Out of character")}
    if not viewer.is_gm:
        return played | aside
    npcs = {KNOWN_NPC + name: name for name in _npcs(viewer)} | {Voice.NPC.value: gettext("A new NPC…")}
    return {Voice.NARRATOR.value: gettext("Narrator")} | npcs | aside | played


def _with_attachment(data: Any) -> Any:
    """Without JavaScript a picture comes with the form. It has been stored already, and goes at the end of the text."""
    if data and (code := data.get(ATTACHED)):
        data = data.copy()
        data["text"] = f"{data.get('text', '').rstrip()}\n\n{markup.picture(code)}".lstrip()
    return data


class PostForm(WritingForm):
    """The words of a post, and their voice."""

    voice = forms.CharField(label=_("Write as"), required=False, widget=forms.Select)
    speaker = PublicLine(label=_("The NPC's name"), max_length=150, required=False)
    text = LongText(label=_("Your post"), max_length=MAX_POST)

    def __init__(self, data: Any, viewer: Viewer, post: Post, initial: dict[str, Any]) -> None:
        super().__init__(_with_attachment(data), viewer, document_of(post) if post.pk else None, initial)
        del self.fields["caption"]
        self.post = post
        self._state = store.load(viewer.campaign)
        self.cards = list(roster.cards(viewer, viewer.campaign.game.characters(self._state)).values())
        self.voices = _voices(viewer, self.cards)
        if post.pk:  # a post keeps its voice, even that of a character who has left or changed hands
            self.voices.setdefault(voice_of(post), post.name)
        self.fields["voice"].widget.choices = list(self.voices.items())
        self.fields["speaker"].widget.attrs["list"] = "people"

    @property
    def voice_name(self) -> str:
        return self.voices.get(self["voice"].value()) or next(iter(self.voices.values()))

    @property
    def options_wanted(self) -> bool:
        """Whether the fold with the voice and the listeners starts open."""
        whispering = "listeners" in self.fields and self["listeners"].value()
        return bool(whispering or self.errors.keys() & {"voice", "speaker"})

    def clean_voice(self) -> str:
        voice: str = self.cleaned_data["voice"] or (voice_of(self.post) if self.post.pk else next(iter(self.voices)))
        if voice not in self.voices:
            raise forms.ValidationError(gettext("You cannot write as that character. Choose another voice."))
        return voice

    def clean_text(self) -> str:
        text = super().clean_text()
        if not secrets.take_out(text)[0].strip():
            raise forms.ValidationError(gettext("That is all secret. Take off the braces, and whisper it to the GMs."))
        self.rolls = self.rolls_in(text)
        return text

    def rolls_in(self, text: str) -> list[InlineRoll]:
        raise NotImplementedError

    def _is_page(self, name: str) -> bool:
        return self.viewer.once(Links).find(name) is not None

    def clean(self) -> None:
        if problem := self.data.get(ATTACHED + picture_field.PROBLEM):
            self.add_error("text", problem)
        if self.cleaned_data.get("voice") == Voice.NPC and self.cleaned_data.get("speaker") == "":
            self.add_error("speaker", gettext("Give the NPC a name."))

    def typed(self) -> Post:
        """The post with what was typed in it, not yet saved."""
        post, choice = self.post, self.cleaned_data["voice"]
        post.text, post.secrets = self.text_and_secrets()
        post.rolls = [codec.dump(one) for one in self.rolls]
        if post.pk and choice == voice_of(post):
            return post
        if choice in (Voice.NARRATOR, Voice.OUT_OF_CHARACTER):
            post.voice, post.speaker, post.character = choice, "", None
        elif choice == Voice.NPC or choice.startswith(KNOWN_NPC):
            name = self.cleaned_data["speaker"] if choice == Voice.NPC else self.voices[choice]
            post.voice, post.speaker, post.character = Voice.NPC, one_line(name), None
        else:
            post.voice, post.speaker, post.character = Voice.CHARACTER, self.voices[choice], UUID(choice)
        return post


class NewPostForm(PostForm):
    """With any `listeners` it is a whisper. One who is no longer a member is an error, never a public post."""

    key = hidden(required=False)
    listeners = forms.MultipleChoiceField(
        label=_("Only these read it, and the GM"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages=PlayersField.default_error_messages,
    )

    def __init__(self, data: Any, *, viewer: Viewer, thread: Thread, initial: dict[str, Any] | None = None) -> None:
        member = viewer.member
        post = Post(thread=thread, author=member, author_name=member.user.username, created=timezone.now())
        super().__init__(data, viewer, post, {"key": uuid4().hex} | (initial or {}))
        players = viewer.campaign.memberships.filter(role=MemberRole.PLAYER).exclude(pk=member.pk)
        self.players = {str(player.uuid): player for player in players.select_related("user")}
        choices = [(uuid, player_name(player, self.cards)) for uuid, player in self.players.items()]
        # A GM means to reach a player, and whispers to the GMs only as a note.
        choices = [*choices, (GMS, gettext("No player"))] if viewer.is_gm else [(GMS, gettext("The GM")), *choices]
        self.fields["listeners"].choices = choices  # type: ignore[attr-defined]

    def rolls_in(self, text: str) -> list[InlineRoll]:
        return rolling.of_new_post(text, self._is_page, self._parse)

    def _parse(self, typed: str) -> Expression:
        """A character's post can use the names on their sheet."""
        voice = self["voice"].value() or next(iter(self.voices))  # the text is cleaned before the voice is
        sheet = next((card.sheet for card in self.cards if card.playable and card.sheet.id == voice), None)
        return parse_for(self.viewer, self._state, sheet, typed) if sheet else free_dice.parse(typed)

    def audience(self) -> list[Membership]:
        """Nobody, for a public post."""
        chosen = self.cleaned_data["listeners"]
        return [self.viewer.member, *(one for uuid, one in self.players.items() if uuid in chosen)] if chosen else []

    def typed(self) -> Post:
        self.post.whisper = bool(self.cleaned_data["listeners"])
        return super().typed()

    def save(self) -> Post:
        """The same form sent twice makes one post."""
        post = self.typed()
        if self.cleaned_data["key"]:
            post.uuid = uuid5(self.viewer.member.uuid, digest([post.thread.uuid, self.cleaned_data]))
        if earlier := post.thread.posts.filter(uuid=post.uuid).first():
            return earlier
        rolling.roll(post, self._parse)
        post.save()
        post.listeners.set(self.audience())
        self.keep_pictures()
        posted.send(Post, author=self.viewer.member, whisper=post.whisper)
        touch_readers(post)
        return post


class EditPostForm(PostForm):
    """Who reads a post is settled when it is sent."""

    def __init__(self, data: Any, *, viewer: Viewer, post: Post, initial: dict[str, Any] | None = None) -> None:
        self._in_view = (voice_of(post), post.text)
        super().__init__(data, viewer, post, initial or {})

    def rolls_in(self, text: str) -> list[InlineRoll]:
        return rolling.after_edit(self.post, text, self._is_page, with_secrets=self.viewer.is_gm)

    def save(self) -> Post:
        """A change to its secrets alone leaves no mark."""
        post = self.typed()
        changed = self._in_view != (voice_of(post), post.text)
        if changed:
            post.edited = timezone.now()
        post.save()
        versions.record(self.viewer.member, self.present, document_of(post))
        touch_readers(post, gms_only=not changed)
        return post
