from itertools import islice
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET

from campaign.core.pages import page
from campaign.core.visibility import viewer_of
from campaign.table.search.query import Query
from campaign.table.search.sources import SOURCES, Search

HITS_OF_EACH = 8
HITS_OF_ONE = 100


class SearchForm(forms.Form):
    q = forms.CharField(label=_("Search"), max_length=100, required=False)

    def clean_q(self) -> Query:
        query = Query.of(self.cleaned_data["q"])
        if self.cleaned_data["q"] and not query.patterns:
            raise forms.ValidationError(gettext("Type a word of two letters or more."))
        return query


@require_GET
def search(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """A few hits from every source or, with `in`, many from one."""
    viewer, form = viewer_of(request, campaign_id), SearchForm(request.GET)
    only = request.GET.get("in") if request.GET.get("in") in SOURCES else None
    asked, most = form.is_valid() and bool(form.cleaned_data["q"].patterns), HITS_OF_ONE if only else HITS_OF_EACH
    groups: list[dict[str, Any]] = []
    for key, (title, source) in SOURCES.items() if asked else ():
        if only in (None, key) and (hits := list(islice(source(Search(viewer, form.cleaned_data["q"])), most + 1))):
            groups.append({"key": key, "title": title, "hits": hits[:most], "more": len(hits) > most})
    return page(request, viewer, "search/search.html", {"form": form, "asked": asked, "only": only, "groups": groups})
