"""Keeping every version of a document, and finding those that a viewer may read."""

from django.db.models import QuerySet
from django.utils import timezone

from campaign.core import illustrations
from campaign.core.models import Campaign, MemberRole, Membership
from campaign.core.visibility import Viewer
from campaign.prose import anchors
from campaign.prose.documents import PLACED, TEXT, Document
from campaign.prose.hiding import Hidden
from campaign.prose.models import Version
from campaign.prose.secrets import Secret
from rules.frozen import replace


def of(campaign: Campaign, subject: str) -> QuerySet[Version]:
    """Newest first."""
    return campaign.versions.filter(subject=subject)


def readable(viewer: Viewer) -> QuerySet[Version]:
    """The versions that are not hidden from the viewer. The caller checks who may read their documents."""
    return viewer.campaign.versions.all() if viewer.is_gm else viewer.campaign.versions.filter(gm_only=False)


def base_of(campaign: Campaign, present: Document, was: str, *, with_secrets: bool) -> Document | None:
    """The version that a form began from, by the fingerprint that it carries."""
    if was == present.fingerprint(with_secrets=with_secrets):
        return present
    for pk in of(campaign, present.subject).values_list("pk", flat=True):  # nearly always one of the newest
        earlier = present.as_of(Version.objects.get(pk=pk))
        if was == earlier.fingerprint(with_secrets=with_secrets):
            return earlier
    return None


def secrets_after(campaign: Campaign, present: Document, text: str) -> list[Secret]:
    """Where a document's secrets stand in a player's new text."""
    placed = of(campaign, present.subject).filter(by_gm=True).first() if present.secrets else None
    home = (placed.text, placed.secrets) if placed else None
    return anchors.follow(present.values[TEXT], text, present.secrets, home)


def record(author: Membership, before: Document | None, after: Document) -> None:
    """Call it with the campaign locked, for each change to a document. `before` is None for a new one.

    The pictures that its texts place are kept for good.
    A document that knows its author and its time need not be recorded when it is new: its first edit does that.
    """
    campaign = author.campaign
    if before is not None:
        if before.typed(with_secrets=True) == after.typed(with_secrets=True):
            return
        _keep_unrecorded(campaign, before)
        _hide_what_became_secret(campaign, before, after)
    illustrations.keep(campaign, *PLACED.findall(" ".join(after.typed(with_secrets=True).values())))
    unchanged = before is not None and before.typed(with_secrets=False) == after.typed(with_secrets=False)
    signed = replace(after, author_name=author.user.username, created=timezone.now())
    _store(campaign, replace(signed, gm_only=after.gm_only or unchanged), by_gm=author.role == MemberRole.GM)


def _keep_unrecorded(campaign: Campaign, present: Document) -> None:
    """Store the present text as a version if none has it: it may predate versions, or an undo may have changed it."""
    newest = of(campaign, present.subject).first()
    if newest is None and present.typed(with_secrets=True):
        _store(campaign, present, by_gm=bool(present.secrets))
    elif newest and present.as_of(newest).typed(with_secrets=True) != present.typed(with_secrets=True):
        _store(campaign, replace(present, author_name="", created=None))


def _store(campaign: Campaign, document: Document, *, by_gm: bool = False) -> None:
    campaign.versions.create(
        subject=document.subject,
        author_name=document.author_name,
        created=document.created,
        by_gm=by_gm,
        gm_only=document.gm_only,
        fields={name: value for name, value in document.values.items() if value and name != TEXT},
        secrets=document.secrets,
        text=document.values.get(TEXT, ""),
    )


def _hide_what_became_secret(campaign: Campaign, before: Document, after: Document) -> None:
    """When a GM turns public words into a secret, players lose the earlier versions that hold those words."""
    public = of(campaign, after.subject).filter(gm_only=False)
    if after.gm_only and not before.gm_only:  # whatever it was hidden for must not come back with it
        public.update(gm_only=True)
    if hidden := Hidden(before, after):
        for pk in public.values_list("pk", flat=True):
            if hidden.words_in(public.values_list("text", flat=True).get(pk=pk)):
                public.filter(pk=pk).update(gm_only=True)
