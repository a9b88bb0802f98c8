"""All that a page shows besides its own text."""

from typing import Any

from django.utils.translation import gettext as _

from campaign.journal.links import Links
from campaign.journal.models import Topic, TopicKind
from campaign.journal.world import backlinks, lines, linking, relations


def surroundings(links: Links, topic: Topic) -> dict[str, Any]:
    viewer, page = links.viewer, links.by_id[topic.uuid]
    inside = [other for other in links.pages if other.parent == page.uuid]
    groups = {
        _("Who lives here"): [other for other in inside if other.kind == TopicKind.PERSON],
        _("Places inside it"): [other for other in inside if other.is_place],
        _("Hooks"): [other for other in inside if other.is_hook],
    }
    others = sorted((other for other in links.pages if other is not page), key=lambda other: other.kind != page.kind)
    mentioning = backlinks.Backlinks(links, page)
    found = mentioning.all()
    return lines.sheet(links, topic) | {
        "around": links.around(page)[::-1],
        "inside": [(heading, pages) for heading, pages in groups.items() if pages],
        "relations": relations.of_page(links, topic),
        "relatable": others if viewer.plays and page.kind == TopicKind.PERSON else [],
        "mentions": backlinks.once_each(found),
        "more_posts": mentioning.has_older_posts,
        "linkable": sum(1 for _change in linking.changes(mentioning, found)),
    }
