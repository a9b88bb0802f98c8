"""The baselines, which share the server, its middleware and its database connection with what is measured."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils import timezone

from campaign import urls
from campaign.accounts.middleware import sessionless
from campaign.accounts.models import User


@sessionless
@login_not_required
def bare(request: HttpRequest) -> HttpResponse:
    return HttpResponse(status=204)


def one_row(request: HttpRequest) -> HttpResponse:
    User.objects.filter(pk=request.user.pk or 0).update(date_joined=timezone.now())
    return HttpResponse("ok")


handler403, handler500 = urls.handler403, urls.handler500
urlpatterns = [*urls.urlpatterns, path("baseline/bare/", bare), path("baseline/one-row/", one_row)]
