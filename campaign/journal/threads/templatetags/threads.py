from typing import Any

from django import template
from django.template import RequestContext
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.core.games import installed_games
from campaign.core.log import LogEntry
from campaign.core.outcomes import Outcome
from campaign.core.templatetags.fragments import Placer, key_of
from campaign.core.wording import label
from campaign.journal.drafts.foes import counted_in_words
from campaign.journal.drafts.grammar import language
from campaign.journal.threads import stream, unread
from campaign.journal.threads.reading import PostView
from campaign.journal.threads.summary import summarise
from rules.words import Phrase

register = template.Library()


@register.simple_tag(takes_context=True)
def unread_posts(context: RequestContext) -> dict[str, Any]:
    """The threads with unread posts, and their total. The query runs once for each request."""
    known = vars(context.request)
    if "unread_posts" not in known:
        counts = unread.counts_for(context["viewer"])
        known["unread_posts"] = {"threads": counts, "total": sum(number for _thread, number in counts)}
    return dict(known["unread_posts"])


@register.simple_tag(takes_context=True)
def outcome(context: RequestContext, events: list[LogEntry]) -> Outcome:
    return summarise(installed_games()[context["campaign"].game_name], events)


@register.simple_tag(takes_context=True)
def log_line(context: RequestContext, text: Any) -> str:
    """A line of the log, worded as a story: “two wolves”, and not “2 × Wolf”."""
    if not isinstance(text, Phrase) or not isinstance(text.params.get("foes"), tuple):
        return label(text)
    names = installed_games()[context["campaign"].game_name].chronicle.foe_names
    return language().tidy(label(counted_in_words(text, names)))


@register.simple_tag(takes_context=True)
def timeline_items(context: RequestContext, blocks: list[stream.Block], reply_url: str) -> SafeString:
    """Each block is a region. Every reply has dozens, for which a loop in a template is slow."""
    place, items = Placer(context).cached, []
    for item in blocks:
        if isinstance(item, stream.Result):
            event = item.event
            items.append(place("core/_event.html", {"event": event}, str(event.uuid), key_of(event.version)))
        elif isinstance(item, PostView):
            said = {"said": item, "reply_url": reply_url}
            items.append(place("threads/_posted.html", said, str(item.uuid), (item, reply_url)))
        elif isinstance(item, stream.Run):
            versions = key_of([event.version for event in item.events])
            items.append(place("threads/_run.html", {"events": item.events}, item.key, versions))
        else:
            items.append(context.template.engine.get_template(f"threads/_{item.kind}_line.html").render(context))  # type: ignore[union-attr]
    return SafeString("".join(items))


@register.simple_tag(takes_context=True)
def table_composer(context: RequestContext) -> str:
    """A region whose digest is that of the voices that it offers, so a browser that holds it costs no form or query."""
    digest = context["composer_digest"]
    if digest in context["held_regions"]:
        return format_html('<template data-region="composer" data-digest="{}"></template>', digest)
    with context.push(dict(context["composer"])):
        html = context.template.engine.get_template("threads/_composer.html").render(context)  # type: ignore[union-attr]
    return format_html('<div data-region="composer" data-digest="{}">{}</div>', digest, html)
