"""Words that are sent with an action: the composer's fields, which static/js/stream.js adds under a prefix.

Both are saved in one transaction, the words first, so a refused action posts nothing.
"""

from uuid import UUID

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from campaign.core.forms import as_uuid
from campaign.core.pages import WORDS
from campaign.core.runner import Invalid
from campaign.core.visibility import NotForThisRole, Viewer
from campaign.journal.threads import lifecycle
from campaign.journal.threads.forms import NewPostForm
from campaign.journal.threads.models import Post


def publish(form: NewPostForm) -> Post:
    """Saves a valid post, and first its thread, if this post begins one."""
    if form.post.thread.pk is None:
        lifecycle.begin_unannounced(form.post.thread)
    return form.save()


def post_with_action(request: HttpRequest, viewer: Viewer) -> None:
    """Posts the words that came with this request, if any. The caller holds the lock. Raises `Invalid`."""
    if not request.POST.get(f"{WORDS}text", "").strip():
        return
    if not viewer.plays:
        raise NotForThisRole(viewer)
    typed = QueryDict(mutable=True)
    for name, values in request.POST.lists():
        if name.startswith(WORDS):
            typed.setlist(name.removeprefix(WORDS), values)
    typed.setdefault("key", request.POST.get("key", ""))
    form = _form(viewer, typed, as_uuid(request.POST.get("told_in", "")))
    if not form.is_valid():
        refusal = forms.Form({})
        for problems in form.errors.values():
            refusal.add_error(None, _("Your post: %(problem)s") % {"problem": " ".join(map(str, problems))})
        raise Invalid(refusal)
    publish(form)


def _form(viewer: Viewer, typed: QueryDict, told_in: UUID | None) -> NewPostForm:
    thread = viewer.campaign.threads.filter(uuid=told_in).first() if told_in else None
    form = NewPostForm(typed, viewer=viewer, thread=thread or lifecycle.at_table(viewer.campaign))
    if thread and thread.closed:
        form.add_error(None, lifecycle.CLOSED)
    return form
