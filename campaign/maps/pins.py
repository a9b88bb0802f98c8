"""Dropping a pin, moving it and changing it."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import PublicLine, tick
from campaign.core.visibility import Viewer
from campaign.journal import audiences
from campaign.journal import visibility as journal
from campaign.journal.drafts.names import record_pin_rename
from campaign.journal.models import Topic, TopicKind
from campaign.journal.topics import TopicForm
from campaign.maps import visibility
from campaign.maps.forms import EditForm
from campaign.maps.models import MAX_PINS, Map, Pin, Symbol
from rules.words import name_key

NEW_PAGE = "new"


def pages(viewer: Viewer) -> list[tuple[str, str]]:
    """The id and name of each page that a pin may open. Call it through `viewer.once`."""
    found = journal.topics(viewer).values_list("uuid", "name")
    return sorted(((str(uuid), name) for uuid, name in found), key=lambda page: name_key(page[1]))


def no_room_for_a_pin(row: Map) -> str:
    full = row.pins.filter(removed=False).count() >= MAX_PINS
    return gettext("A map can have %(count)s pins at most.") % {"count": MAX_PINS} if full else ""


def _share(label: Any) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=0, max_value=100)


class PinForm(EditForm):
    """A new pin opens the page of its name, if there is one. Its place is typed as percentages, or tapped."""

    name = PublicLine(label=_("Name"), max_length=120, required=False)
    symbol = forms.ChoiceField(label=_("Drawn as"), choices=Symbol.choices)
    x = _share(_("From the left, in percent"))
    y = _share(_("From the top, in percent"))
    make_page = tick(_("Make a page for it"), help_text=_("Unless the pin is secret, players can read that page."))
    page = forms.ChoiceField(label=_("Its page"), required=False)
    opens = forms.ChoiceField(label=_("It opens the map"), required=False)
    secret = tick(_("Only GMs see this pin"))

    def __init__(self, data: Any, *, viewer: Viewer, pin: Pin) -> None:
        self.viewer, self.pin, row = viewer, pin, pin.map
        self.page_form: TopicForm | None = None  # of the page that saving creates or renames
        values: dict[str, Any] = {"symbol": pin.symbol, "x": 50, "y": 50, "make_page": True}
        if pin.pk:
            values |= {
                "name": pin.topic.name if pin.topic else pin.name,
                "x": round(100 * pin.x / row.width, 2),
                "y": round(100 * pin.y / row.height, 2),
                "page": str(pin.topic.uuid) if pin.topic else "",
                "opens": str(pin.opens.uuid) if pin.opens else "",
                "secret": pin.secret,
            }
        super().__init__(data, values, new=not pin.pk, auto_id="pin-%s" if pin.pk else "new-pin-%s")
        if pin.pk:
            self._offer_links()
        else:
            self.fields["name"].widget.attrs |= {"list": "map-pages", "autocomplete": "off"}
            del self.fields["page"], self.fields["opens"]

    def _offer_links(self) -> None:
        """A deleted page or map stays among the choices of a pin that has it, so that saving the pin keeps it."""
        topic, opens = self.pin.topic, self.pin.opens
        others = [one for one in self.viewer.once(visibility.listed) if one != self.pin.map]
        others += [opens] if opens and opens.removed else []
        gone = [(str(topic.uuid), topic.name)] if topic and topic.removed else []
        fields: Any = self.fields
        fields["page"].choices = [("", "—"), (NEW_PAGE, _("Make a page for it")), *gone, *self.viewer.once(pages)]
        fields["opens"].choices = [("", "—"), *((str(one.uuid), one.name) for one in others)]
        if topic and not topic.removed:
            fields["name"].help_text = _("Changing it renames its page too.")
        del fields["make_page"]

    def clean(self) -> None:
        data, row = self.cleaned_data, self.pin.map
        if not self.pin.pk and (problem := no_room_for_a_pin(row)):
            self.add_error(None, problem)
        if self.errors:
            return
        chosen = data.get("page", "")
        if not data["name"] and chosen in ("", NEW_PAGE):
            self.add_error("name", self.fields["name"].error_messages["required"])
            return
        if not self.pin.pk or chosen == NEW_PAGE:
            same = (uuid for uuid, name in self.viewer.once(pages) if name_key(name) == name_key(data["name"]))
            chosen = next(same, NEW_PAGE if data.get("make_page", True) else "")
        data["topic"] = self.viewer.campaign.topics.get(uuid=chosen) if chosen not in ("", NEW_PAGE) else None
        if chosen == NEW_PAGE:
            kind = TopicKind.TOWN if data["symbol"] == Symbol.TOWN else TopicKind.PLACE
            audience = audiences.GMS if data["secret"] or row.secret else audiences.EVERYONE
            self._prepare_page(None, name=data["name"], kind=kind, secret=audience)
        elif (page := data["topic"]) and page == self.pin.topic and data["name"] not in ("", page.name):
            if page.removed:
                self.add_error("name", gettext("Its page was deleted. To rename the pin, choose another page or none."))
            else:
                self._prepare_page(page, name=data["name"])

    def _prepare_page(self, topic: Topic | None, **values: str) -> None:
        self.page_form = TopicForm(values, viewer=self.viewer, topic=topic, initial={})
        for problems in self.page_form.errors.values():
            self.add_error("name", [str(problem) for problem in problems])

    def save(self) -> None:
        pin, row, data = self.pin, self.pin.map, self.cleaned_data
        topic: Topic | None = self.page_form.save() if self.page_form else data["topic"]
        former = pin.topic.name if pin.topic else pin.name
        pin.topic, pin.name = topic, topic.name if topic else data["name"]
        pin.x = min(round(data["x"] * row.width / 100), row.width - 1)
        pin.y = min(round(data["y"] * row.height / 100), row.height - 1)
        pin.opens = self.viewer.campaign.maps.get(uuid=data["opens"]) if data.get("opens") else None
        pin.symbol, pin.secret = data["symbol"], data["secret"]
        pin.save()
        if former not in ("", pin.name) and not (pin.secret or row.secret or (topic and topic.secret)):
            self.viewer.campaign.game.place_renamed(self.viewer.campaign, former, pin.name, {str(pin.uuid)})
            record_pin_rename(self.viewer.member, pin.uuid, former, pin.name)
