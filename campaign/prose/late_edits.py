"""An edit that arrives after a GM hid or removed its document. It is kept for the GM, and brings nothing back."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.core.runner import announce
from campaign.core.visibility import Viewer
from campaign.prose import anchors, versions
from campaign.prose.documents import TEXT, Document
from campaign.prose.forms import DocumentForm, joined
from rules.frozen import replace
from rules.notes import Audience, note


def keep(request: HttpRequest, viewer: Viewer, form: DocumentForm, present: Document, name: str) -> Document:
    """Returns the document with the valid form's text joined into it, for the caller to store.

    The writer cannot be shown the other side of a clash, so both are kept. All that they sent becomes a version.
    """
    present = replace(present, gm_only=True)
    base = versions.base_of(viewer.campaign, present, form.cleaned_data["was"], with_secrets=False)
    sent, old = form.sent(present), present.values[TEXT]
    own = _with_text(replace(present, values={**present.values, **sent}), base or present, sent[TEXT])
    text = joined(
        form.fields,
        base.typed(with_secrets=False) if base else None,
        {TEXT: sent[TEXT]},
        present.typed(with_secrets=False),
        lambda _name, clash, _before: clash.both,
    )[TEXT]
    fits = len(text) <= form.fields[TEXT].max_length  # type: ignore[attr-defined]
    after = _with_text(present, present, text if fits else old)
    versions.record(viewer.member, present, own)
    versions.record(viewer.member, own, after)
    announce(viewer, [note("prose.late_edit", who=viewer.member.user.username, name=name).only_for(Audience.GMS)])
    messages.info(request, _("That is no longer open to you, so your text has been passed to the GM."))
    return after


def _with_text(document: Document, source: Document, text: str) -> Document:
    secrets = anchors.follow(source.values[TEXT], text, source.secrets)
    return replace(document, values={**document.values, TEXT: text}, secrets=secrets)
