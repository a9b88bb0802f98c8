from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_GET

from campaign.table.guide import pages


@login_not_required
@require_GET
def guide(request: HttpRequest, name: str) -> HttpResponse:
    return render(request, "guide/guide.html", {"name": name, "guide": pages.read(name, get_language())})
