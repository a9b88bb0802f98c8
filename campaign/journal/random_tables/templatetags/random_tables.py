from django import template
from django.template import RequestContext

from campaign.core.templatetags.fragments import region
from campaign.core.wording import word
from campaign.journal.random_tables.library import library_of
from rules.words import Text, fold

register = template.Library()


@register.simple_tag(takes_context=True)
def tables_panel(context: RequestContext) -> str:
    """For a GM, a button for each random table."""
    viewer = context["viewer"]
    if not viewer.is_gm:
        return ""
    tables = [(table.id, table.name) for table in viewer.once(library_of).tables.values() if not table.removed]
    return region(context, "random-tables", "random_tables/_panel.html", tables=tables)


@register.filter
def by_name(tables: list[tuple[str, Text]]) -> list[tuple[str, Text]]:
    """Sorted here, so that the work is done only when the region is drawn anew."""
    return sorted(tables, key=lambda table: fold(word(table[1])))
