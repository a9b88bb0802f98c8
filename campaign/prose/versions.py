"""Keeping every version of a document, and finding those that a viewer may read."""

from collections import Counter
from dataclasses import replace

from django.db.models import QuerySet
from django.utils import timezone

from campaign.core.models import Campaign, Membership
from campaign.core.visibility import Viewer
from campaign.prose import diffs
from campaign.prose.documents import TEXT, Document
from campaign.prose.models import Version

SHORTEST_PASSAGE = 3  # fewer words than this turn up in an unrelated secret by chance


def of(campaign: Campaign, subject: str) -> QuerySet[Version]:
    """Newest first."""
    return campaign.versions.filter(subject=subject)


def readable(viewer: Viewer) -> QuerySet[Version]:
    """It does not check that the viewer may read the documents themselves."""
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


def record(author: Membership, before: Document | None, after: Document) -> None:
    """Call it with the campaign locked, for each change to a document. `before` is None for a new one.

    A document that knows its author and its time need not be recorded when it is new: its first edit does that.
    """
    campaign = author.campaign
    if before is not None:
        if before.typed(with_secrets=True) == after.typed(with_secrets=True):
            return
        _keep_unrecorded(campaign, before)
        _hide_what_became_secret(campaign, before, after)
    unchanged = before is not None and before.typed(with_secrets=False) == after.typed(with_secrets=False)
    signed = replace(after, author_name=author.user.username, created=timezone.now())
    _store(campaign, replace(signed, gm_only=after.gm_only or unchanged))


def _keep_unrecorded(campaign: Campaign, present: Document) -> None:
    """It may be older than its versions, or have been changed by an undo."""
    newest = of(campaign, present.subject).first()
    if newest is None and present.typed(with_secrets=True):
        _store(campaign, present)
    elif newest and present.as_of(newest).typed(with_secrets=True) != present.typed(with_secrets=True):
        _store(campaign, replace(present, author_name="", created=None))


def _store(campaign: Campaign, document: Document) -> None:
    campaign.versions.create(
        subject=document.subject,
        author_name=document.author_name,
        created=document.created,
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
    if not (passages := _made_secret(before, after)):
        return
    for pk in public.values_list("pk", flat=True):
        held = diffs.words(public.values_list("text", flat=True).get(pk=pk))
        if any(_mostly(passage, within=held) for passage in passages):
            public.filter(pk=pk).update(gm_only=True)


def _made_secret(before: Document, after: Document) -> list[Counter[str]]:
    """The words of each passage that left the public text and is now in a secret, even reworded a little."""
    known = {secret.strip() for _offset, secret in before.secrets}
    changed = [diffs.words(secret) for _offset, secret in after.secrets if secret.strip() not in known]
    if not changed:
        return []
    old = diffs.words(" ".join(known - {secret.strip() for _offset, secret in after.secrets}))
    added = [new for secret in changed if (new := secret - old)]
    every = sum(changed, Counter[str]()) - old
    runs = diffs.compare(before.values.get(TEXT, ""), after.values.get(TEXT, ""))
    removed = [diffs.words(run.text) for run in runs if run.change == diffs.REMOVED]
    gone = sum(removed, Counter[str]())
    moved = [passage for passage in removed if passage.total() >= SHORTEST_PASSAGE and _mostly(passage, within=every)]
    return [passage & every for passage in moved] + [new & gone for new in added if _mostly(new, within=gone)]


def _mostly(words: Counter[str], *, within: Counter[str]) -> bool:
    return 2 * (words & within).total() >= words.total()
