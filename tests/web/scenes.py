"""Playing in a scene through its pages."""

from bs4 import BeautifulSoup

from campaign.journal.threads.models import Post


def open_scene(person, title="The ford", **more):
    assert person.post("new_thread", title=title, **more).status_code == 303
    return person.campaign.threads.first()


def say(person, scene, text, *, to=(), **more):
    """`to` holds people, or "gm"."""
    listeners = [one if one == "gm" else one.member.uuid for one in to]
    assert person.post("thread", scene.uuid, text=text, listeners=listeners, **more).status_code == 303
    return Post.objects.last()


def soup(person, name, *args, **query):
    return BeautifulSoup(person.read(name, *args, **query), "html.parser")


def words(elements):
    return [" ".join(element.text.split()) for element in elements]


def prose(page):
    return words(page.select("#timeline > li > .post .prose"))
