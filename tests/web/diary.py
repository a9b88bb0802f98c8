"""Writing in the diary as a browser would."""

import re

from campaign.journal import markup
from tests.web.inputs import picture
from tests.web.pages import form_with
from tests.web.regions import ONE_OFF
from tests.web.scenes import soup, words


def send(person, page, button, **typed):
    action, data = form_with(page, button)
    return person.client.post(action, data | typed)


def save_entry(person, entry=None, **typed):
    """The saved entry, or the reply if it was not saved."""
    page = person.read("edit_entry", entry.uuid) if entry else person.read("new_entry")
    reply = send(person, page, "Save the entry", **({} if entry else {"title": "First", "text": "Words."}) | typed)
    return person.campaign.entries.get(uuid=reply.url.split("/")[-2]) if reply.status_code == 302 else reply


def save_page(person, topic=None, **typed):
    page = person.read("edit_topic", topic.uuid) if topic else person.read("new_topic")
    reply = send(person, page, "Save the page", **typed)
    return person.campaign.topics.get(uuid=reply.url.split("/")[-2]) if reply.status_code == 302 else reply


def typed_text(reply):
    return form_with(reply.text, "Preview")[1]["text"][0]


def upload(person, size=(90, 60)):
    """The code of a picture that is in no text yet."""
    return markup.placed_codes(typed_text(person.post("new_entry", upload=1, pictures=picture(size))))[0]


def shown(person, selector, route, *args, **query):
    """The words of each matching element of a page."""
    return words(soup(person, route, *args, **query).select(selector))


def steady(page):
    """A page without what differs each time that it is asked for."""
    return re.sub(r'name="uuid" value="[^"]*"', "", ONE_OFF.sub("", page))
